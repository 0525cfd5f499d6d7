/// \file
/// The whole Fashion-MNIST data set, as it is published. For the training and the tests; a check
/// gets the files unpacked.
#pragma once

#include <string>

#include "course/exercise_command.hpp"
#include "os/files.hpp"
#include "pictures.hpp"

namespace workbook::fashion {

/// Where Debian's and Ubuntu's dataset-fashion-mnist puts it.
inline constexpr const char* kPackageFolder = "/usr/share/datasets/fashion-mnist";

/// `set` is "train" or "t10k". Throws std::runtime_error, naming the file and its fault.
inline Pictures read_set(const fs::path& folder, const std::string& set) {
  const std::string pictures = set + "-images-idx3-ubyte";
  const std::string labels = set + "-labels-idx1-ubyte";
  return parse_pictures({read_unpacked(folder, pictures), to_text(folder / pictures)},
                        {read_unpacked(folder, labels), to_text(folder / labels)});
}

}  // namespace workbook::fashion
