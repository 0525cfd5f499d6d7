/// \file
/// Our solution against the student's answer.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/display.hpp"
#include "engine/engine.hpp"

namespace workbook {

/// A line of either text, or of both.
struct LinePair {
  std::optional<std::string_view> yours{};
  std::optional<std::string_view> ours{};
};

/// Pairs as many lines as can be, in order. Lines that differ only in spacing are alike.
std::vector<LinePair> align_lines(std::string_view yours, std::string_view ours);

/// Side by side if the display is wide enough, and else with the lines interleaved. `rung` is the
/// name of one to show, or empty for the solution. `device` is the student's kind: "CPU" or "GPU".
std::string solution_text(const Request& request, const std::string& device,
                          const std::string& rung, const Display& display);

}  // namespace workbook
