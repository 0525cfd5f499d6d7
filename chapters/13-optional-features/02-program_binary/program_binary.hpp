#pragma once

#include <string>
#include <vector>

#include "ocl/bindings.hpp"

// What an application keeps in a file from one run to the next. At first all three are empty.
struct SavedProgram {
  std::string source{};
  std::string options{};
  std::vector<unsigned char> binary{};  // Of that source, built with those options.
};

// Returns a built program for `device`, the only one in `context`. It comes from `saved` if that is
// of this source and these options, and the driver accepts it. Otherwise it comes from the source,
// and takes the place of what was saved. If the source does not build, this throws a cl::Error and
// leaves `saved` as it was.
cl::Program load_or_build(const cl::Context& context, const cl::Device& device,
                          const std::string& source, const std::string& options,
                          SavedProgram& saved);
