/// \file
/// The JSON of scenes. It is put together as text, since a trace has too many numbers for a tree.
#pragma once

#include <string>
#include <vector>

#include "check/data.hpp"
#include "trace/recorder.hpp"

namespace workbook::check::scenes {

/// More values of one array are left out, or cut to a window.
inline constexpr int kMostValues = 128 * 128;

/// "[…]" with the text that `element` gives for each index below `count`.
template <typename Element>
std::string list_json(std::size_t count, const Element& element) {
  std::string text = "[";
  for (std::size_t i = 0; i < count; ++i) (text += i > 0 ? "," : "") += element(i);
  return text + "]";
}

template <typename Numbers>
std::string list_json(const Numbers& numbers) {
  return list_json(numbers.size(), [&](std::size_t i) { return std::to_string(numbers[i]); });
}

/// Infinities and NaN become strings.
std::string number_json(double value);
std::string shape_json(Shape shape);
/// The totals of each site, and some of its requests. Null if there are none.
std::string traffic_json(const trace::Trace& trace);
/// `shapes` has one for each argument, or is empty.
std::string launch_json(const trace::Command& launch, const std::vector<Shape>& shapes);

}  // namespace workbook::check::scenes
