/// \file
/// `workbook sanitize`: the detectors on any OpenCL program.
#pragma once

#include <string>
#include <vector>

#include "engine/layer_run.hpp"

namespace workbook {

struct SanitizeCall {
  std::vector<std::string> command{};
  std::string report{};
  std::string suppressions{};
  LayerOptions layer{};  ///< Its `device` is a part of a name, as the user has typed it.
};

int sanitize_program(const Installation& installation, const SanitizeCall& call);

}  // namespace workbook
