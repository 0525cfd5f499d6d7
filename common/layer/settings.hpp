/// \file
/// What `workbook sanitize` has asked of the layer.
#pragma once

#include <string>

#include "os/files.hpp"
#include "os/os.hpp"
#include "verdict/program_log.hpp"

namespace workbook::layer {

struct Settings {
  fs::path folder = to_path(os::environment(layer_setting::kFolder));
  std::string clang = os::environment(layer_setting::kClang);
  std::string device = os::environment(layer_setting::kDevice);
  bool as_gpu = !os::environment(layer_setting::kAsGpu).empty();
  bool strict = !os::environment(layer_setting::kStrict).empty();
  bool every_launch = !os::environment(layer_setting::kEveryLaunch).empty();
  bool page = !os::environment(layer_setting::kPage).empty();
};

}  // namespace workbook::layer
