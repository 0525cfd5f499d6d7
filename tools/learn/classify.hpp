/// \file
/// `workbook classify`: an answer to `cnn` on the whole of Fashion-MNIST's test set.
#pragma once

#include <string>

#include "cli/requests.hpp"

namespace workbook {

/// `data` is the folder with the test set, or empty for Debian's. Returns the exit code.
int classify_test_set(Engine& engine, const Call& call, const std::string& data);

}  // namespace workbook
