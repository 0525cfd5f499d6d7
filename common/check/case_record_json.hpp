/// \file
/// The JSON of case records.
#pragma once

#include <nlohmann/json.hpp>
#include <string_view>
#include <vector>

#include "check/data.hpp"
#include "trace/recorder.hpp"

namespace workbook::check::case_record {

using Json = nlohmann::json;

/// More values of one array are left out, or cut to a window.
inline constexpr int kMostValues = 128 * 128;

/// A record has only the first ones: an answer may make calls in a loop that never ends.
inline constexpr std::size_t kMostCalls = 300;
inline constexpr std::size_t kMostCommands = 100;
inline constexpr std::size_t kMostLaunches = 12;

/// Adds a line to the record of the current case.
void write(std::string_view key, const Json& value);

/// With the seven digits of a float. Infinities and NaN become strings.
Json number_json(double value);
Json shape_json(Shape shape);
/// The totals of each site, and some of its requests. Null if there are none.
Json traffic_json(const trace::Trace& trace);
/// Its past is given only among the `count` commands from `first` on.
Json command_json(const trace::Command& command, std::size_t first, std::size_t count);
/// `shapes` has one for each argument, or is empty.
Json launch_json(const trace::Command& launch, const std::vector<Shape>& shapes);

}  // namespace workbook::check::case_record
