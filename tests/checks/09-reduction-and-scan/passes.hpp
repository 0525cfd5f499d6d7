/// \file
/// What this chapter's checks of several passes share.
#pragma once

#include <cstdlib>
#include <string>
#include <vector>

#include "check/check.hpp"
#include "check/read_back.hpp"

namespace workbook::check::trees {

inline cl::Kernel stand_in(const std::string& name) {
  return given_kernel("09-reduction-and-scan/given.cl", name, {.prelude = "#define STEP 1\n"});
}

/// Whose kernels the answer's host code is handed.
enum class Kernels { given, answers };

/// The values as the given kernels see them. However many passes there are, the result is then that
/// of these values, and not what the host would get by itself.
template <typename T>
std::vector<T> without_signs(std::vector<T> values) {
  for (T& value : values) value = std::abs(value);
  return values;
}

/// An output of ints whose poison counts as set. An element that a kernel fails to write
/// would otherwise be laid at the door of the next kernel that reads it.
inline Argument poisoned_output(std::string name, int count) {
  Argument argument = in_out(std::move(name), std::vector<int>(count));
  trace::poison(argument.bytes.data(), argument.bytes.size(), 1);
  return argument;
}

/// Whether every launch has a local size of at most `most`.
inline testing::AssertionResult keeps_to_group_size(int most) {
  for (const Command& pass : last_call().launches()) {
    const auto size = static_cast<int>(pass.local[0]);
    if (size > 0 && size <= most) continue;
    const std::string message =
        size == 0 ? fmt::format(
                        "{} is launched without a local size\nThe sizes of its buffers "
                        "depend on its groups, so the driver must not pick those.",
                        pass.name)
                  : fmt::format("{} is launched in groups of {}, but group_size is {}", pass.name,
                                size, most);
    return failure({.kind = Kind::task_not_done, .message = message, .frames = pass.frames});
  }
  return testing::AssertionSuccess();
}

}  // namespace workbook::check::trees
