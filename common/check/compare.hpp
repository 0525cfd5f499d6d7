/// \file
/// Predicates for EXPECT_TRUE that turn a failure into a finding.
#pragma once

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cstring>
#include <functional>
#include <string>
#include <string_view>

#include "check/case_record.hpp"
#include "check/data.hpp"
#include "trace/recorder.hpp"
#include "verdict/finding.hpp"

namespace workbook::check {

/// Reports the finding, and returns a failure.
testing::AssertionResult failure(Finding finding);

/// Fails with this finding unless the condition holds.
template <typename... Arguments>
testing::AssertionResult that(bool condition, Kind kind, fmt::format_string<Arguments...> message,
                              Arguments&&... arguments) {
  if (condition) return testing::AssertionSuccess();
  return failure({kind, fmt::format(message, std::forward<Arguments>(arguments)...)});
}

/// "`what` is 3, expected 4", for numbers and strings, compared exactly.
template <typename A, typename B>
testing::AssertionResult same_value(std::string_view what, const A& actual, const B& expected) {
  show_output(what, actual);
  const auto wrong = [&](const std::string& got, const std::string& wanted) {
    return failure(
        finding_for("wrong-result", {{"name", what}, {"actual", got}, {"expected", wanted}}));
  };
  if constexpr (std::is_convertible_v<A, std::string_view>) {
    if (actual != expected)
      return wrong(testing::PrintToString(actual), testing::PrintToString(expected));
  } else {
    if (actual != static_cast<A>(expected))
      return wrong(fmt::format("{}", actual), fmt::format("{}", expected));
  }
  return testing::AssertionSuccess();
}

/// A block of the launch's input `name`. What lies beyond the input's edges is left out.
struct Part {
  std::string name{};
  Index corner{};
  Shape size{1};
  bool is_optional = false;  ///< A right answer may use it, but need not.
};

/// How a comparison explains its failure. All are optional.
struct Explain {
  /// What the first wrong value should have come from, such as its window.
  std::function<std::string(Index)> source{};
  /// Given all wrong places, the cause that they point to, or "" if they show none.
  std::function<std::string(const std::vector<Index>&)> cause{};
  /// The inputs that an output should be made from. The finding sets them beside those that the
  /// trace shows, and leaves out any buffer that no part names.
  std::function<std::vector<Part>(Index)> uses{};
};

namespace detail {

struct Cell {
  double actual = 0;
  Sum expected{};
  bool poison = false;
  std::string_view bytes{};  ///< Of the actual value.
};

testing::AssertionResult compare(const std::string& name, Shape shape, bool pixels,
                                 std::size_t actual_count,
                                 const std::function<Cell(std::size_t)>& cell_at,
                                 const Explain& explain);

}  // namespace detail

/// Expected values of type Sum are matched within their tolerance, all others exactly.
/// NaN matches nothing.
template <typename T, typename E>
testing::AssertionResult same_grid(const Grid<T>& actual, const Grid<E>& expected,
                                   const Explain& explain = {}) {
  const auto cell_at = [&](std::size_t i) {
    detail::Cell cell{static_cast<double>(actual.values[i])};
    cell.bytes = {reinterpret_cast<const char*>(&actual.values[i]), sizeof(T)};
    if constexpr (std::is_same_v<E, Sum>) {
      cell.expected = expected.values[i];
    } else {
      cell.expected.value = static_cast<double>(expected.values[i]);
    }
    if constexpr (sizeof(T) == sizeof(std::uint32_t)) {
      std::uint32_t word = 0;
      std::memcpy(&word, &actual.values[i], sizeof word);
      cell.poison = trace::is_poison(word);
    }
    return cell;
  };
  return detail::compare(actual.name, expected.shape, actual.pixels, actual.values.size(), cell_at,
                         explain);
}

/// same_grid() for vectors, whose lengths must match too.
template <typename T, typename E>
testing::AssertionResult same_values(const std::string& name, const std::vector<T>& actual,
                                     const std::vector<E>& expected, const Explain& explain = {}) {
  Grid<T> named({static_cast<int>(actual.size())}, actual);
  named.name = name;
  return same_grid(named, Grid<E>({static_cast<int>(expected.size())}, expected), explain);
}

}  // namespace workbook::check
