/// \file
/// All that a check file includes. docs/instructor/adding-an-exercise.md shows how it is used.
#pragma once

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "check/case_record.hpp"
#include "check/compare.hpp"
#include "check/data.hpp"
#include "check/devices.hpp"
#include "check/host.hpp"
#include "check/launch.hpp"
#include "check/programs.hpp"
#include "check/read_only.hpp"
#include "ocl/errors.hpp"

namespace workbook::check {

/// The fixture of every check. It finds the device before the check, and leaks after it, when the
/// members of a derived fixture are gone.
class Check : public testing::Test {
 public:
  Check(const Check&) = delete;
  Check& operator=(const Check&) = delete;

 protected:
  Check();
  ~Check() override;
};

void describe_case(std::string description);

/// Starts a case, and names it for findings: `describe("input {}", in.shape)`. The group size and
/// the seed are added. A check that has already failed ends here.
template <typename... Arguments>
void describe(fmt::format_string<Arguments...> description, Arguments&&... arguments) {
  describe_case(fmt::format(description, std::forward<Arguments>(arguments)...));
}

/// Ends the check with this finding.
[[noreturn]] void stop(Finding finding);

/// Ends the check, and skips the exercise, because the device lacks `feature`.
[[noreturn]] void skip(const std::string& feature);

}  // namespace workbook::check
