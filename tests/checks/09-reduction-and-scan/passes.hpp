/// \file
/// What this chapter's checks of several passes share.
#pragma once

#include <cstdlib>
#include <string>
#include <vector>

#include "check/check.hpp"

namespace workbook::check::trees {

inline constexpr const char* kGiven = "09-reduction-and-scan/given.cl";

/// Whose kernels the answer's host code is handed.
enum class Kernels { given, answers };

/// The values as the given kernels see them. However many passes there are, the result is then that
/// of these values, and not what the host would get by itself.
template <typename T>
std::vector<T> without_signs(std::vector<T> values) {
  for (T& value : values) value = std::abs(value);
  return values;
}

/// An output of ints that starts as poison under Oclgrind too, where a plain one reads as 0. A 0 that
/// a kernel fails to write would otherwise be laid at the door of the next kernel that reads it.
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

/// Whether at most `most` ints or floats come back to the host. A map before the first launch does
/// not count, since it is a way to fill a buffer.
inline testing::AssertionResult reads_back_at_most(int most, const std::string& advice) {
  bool has_launched = false;
  std::size_t bytes = 0;
  const Command* first_too_large = nullptr;
  const Command* first = nullptr;
  for (const Command& command : last_call().commands) {
    has_launched = has_launched || command.type == CL_COMMAND_NDRANGE_KERNEL;
    const bool fetches = command.type == CL_COMMAND_READ_BUFFER ||
                         command.type == CL_COMMAND_READ_BUFFER_RECT ||
                         command.type == CL_COMMAND_MAP_BUFFER;
    if (!has_launched || !fetches) continue;
    bytes += command.bytes;
    if (first == nullptr) first = &command;
    if (first_too_large == nullptr && command.bytes > most * sizeof(int))
      first_too_large = &command;
  }
  if (bytes <= most * sizeof(int)) return testing::AssertionSuccess();
  return failure({.kind = Kind::over_budget,
                  .message = fmt::format("the host reads back {} numbers, and may read {}\n{}",
                                         bytes / sizeof(int), most, advice),
                  .frames = (first_too_large != nullptr ? first_too_large : first)->frames});
}

}  // namespace workbook::check::trees
