/// \file
/// The parts of host_rules(), and what the recorder says beside its findings.
#pragma once

#include "verdict/wording/rule.hpp"

namespace workbook {

/// Each explains why a call returns an error, as it would with any driver.
Rules failed_call_rules();

/// What goes unchecked in a kernel that uses `feature`, which cannot be traced.
std::vector<std::string> unchecked_without_tracing(const std::string& feature);
std::string unchecked_in_native_function();

/// Advice that several rules share.
inline constexpr const char* kRectUnits =
    "In an origin or a region, only the first number counts bytes: the second counts rows, and the "
    "third slices. Pitches count bytes.";

}  // namespace workbook
