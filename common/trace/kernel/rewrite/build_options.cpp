#include "trace/kernel/rewrite/build_options.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>

namespace workbook::trace {

// The rewritten source is preprocessed already, and is OpenCL C 1.2 at least.
SortedOptions sort_options(const std::string& options) {
  SortedOptions sorted{{"-cl-std=CL1.2"}, "-w"};
  std::string version = "-cl-std=CL1.2";
  std::istringstream words(options);
  for (std::string word; words >> word;) {
    if (word.starts_with("-D") || word.starts_with("-I") || word.starts_with("-U")) {
      std::string value = word.substr(2);
      if (value.empty()) words >> std::quoted(value);
      sorted.for_clang.push_back(word.substr(0, 2) + value);
      if (value.starts_with("__opencl_c_")) sorted.for_driver += " -D" + value;
    } else if (word.starts_with("-cl-std=")) {
      sorted.for_clang.front() = word;
      version = std::max(version, word);
    } else if (word.starts_with("-cl-") && word != "-cl-opt-disable") {
      sorted.for_driver += " " + word;
      if (word == "-cl-single-precision-constant" || word == "-cl-fast-relaxed-math")
        sorted.for_clang.push_back(word);
    }
  }
  sorted.for_driver += " " + version;
  sorted.version = version.starts_with("-cl-std=CL3")   ? 300
                   : version.starts_with("-cl-std=CL2") ? 200
                                                        : 120;
  // A driver defines this, and clang does not.
  sorted.for_clang.push_back("-D__OPENCL_VERSION__=" + std::to_string(sorted.version));
  return sorted;
}

}  // namespace workbook::trace
