/// \file
/// Checks of optional features. They ask the device first, since trying may end the process.
#pragma once

#include <string>

#include "check/check.hpp"

namespace workbook::check {

/// Call it first in a check, or in its fixture's constructor. A device that does not have the
/// feature skips the exercise, and the verdict says where to get one that does.
/// `feature` follows the words "the device lacks".
inline void require_feature(bool present, const std::string& feature) {
  if (present) return;
  skip(feature +
       "\nNo other exercise builds on this feature. Intel's runtime for x86-64 CPUs has it, "
       "and docs/student/setup.md has the details:\n"
       "    micromamba create -p ~/intel -c conda-forge intel-opencl-rt\n"
       "    export OCL_ICD_VENDORS=~/intel/etc/OpenCL/vendors\n"
       "    export LD_LIBRARY_PATH=~/intel/lib");
}

}  // namespace workbook::check
