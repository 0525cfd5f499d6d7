/// \file
/// A budget for what host code fetches from the device.
#pragma once

#include <string>

#include "check/check.hpp"

namespace workbook::check {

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
  return failure(
      at_call(finding_for("read-back-budget",
                          {{"count", bytes / sizeof(int)}, {"allowed", most}, {"advice", advice}}),
              (first_too_large != nullptr ? first_too_large : first)->frames));
}

}  // namespace workbook::check
