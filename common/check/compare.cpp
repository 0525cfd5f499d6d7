#include "check/compare.hpp"

#include <algorithm>

#include "check/session.hpp"
#include "text/text.hpp"

namespace workbook::check {
namespace {

// Some eighty roundings of a float, all in one direction. Far below any term that matters.
constexpr double kTolerance = 1e-5;

bool right(const detail::Cell& cell) {
  return std::abs(cell.actual - cell.expected.value) <= kTolerance * cell.expected.magnitude;
}

std::string element(const std::string& name, Shape shape, Index at) {
  if (shape.dimensions() == 3) return fmt::format("{}[{}][{}][{}]", name, at.z, at.y, at.x);
  if (shape.dimensions() == 2) return fmt::format("{}[{}][{}]", name, at.y, at.x);
  return fmt::format("{}[{}]", name, at.x);
}

// Whole numbers in full, others with six digits unless more are needed to tell the two apart.
std::string mismatch(double actual, double expected) {
  const auto shown = [](double value, int digits) {
    const bool whole = value == std::floor(value) && std::abs(value) < 1e10;
    return fmt::format("{:.{}g}", value, whole ? 10 : digits);
  };
  const int digits = shown(actual, 6) == shown(expected, 6) ? 9 : 6;
  return fmt::format("is {}, expected {}", shown(actual, digits), shown(expected, digits));
}

}  // namespace

testing::AssertionResult failure(Finding finding) {
  if (overlooks(finding.kind)) return testing::AssertionSuccess();
  testing::AssertionResult result = testing::AssertionFailure() << finding.message;
  report_finding(std::move(finding));
  return result;
}

testing::AssertionResult detail::compare(const std::string& name, Shape shape, bool pixels,
                                         std::size_t actual_count,
                                         const std::function<Cell(std::size_t)>& cell_at,
                                         const Explain& explain) {
  if (actual_count != static_cast<std::size_t>(shape.count())) {
    return failure(
        {Kind::wrong_value, fmt::format("{} has {}, expected {}", name,
                                        count_of(actual_count, "value"), shape.count())});
  }
  case_record::note_result(name, pixels ? Shape{shape.height, shape.depth} : shape,
                           pixels ? shape.width : 1, [&](std::size_t i) {
                             const Cell cell = cell_at(i);
                             return case_record::Compared{cell.actual, cell.expected.value,
                                                          cell.poison && !right(cell), right(cell)};
                           });
  std::vector<Index> wrong;
  Cell first;
  int unwritten = 0;
  const int rows = std::max(shape.height, 1);
  for (int i = 0; i < shape.count(); ++i) {
    const Cell cell = cell_at(i);
    if (right(cell)) continue;
    if (wrong.empty()) first = cell;
    wrong.push_back({i % shape.width, i / shape.width % rows, i / shape.width / rows});
    unwritten += cell.poison ? 1 : 0;
  }
  if (wrong.empty()) return testing::AssertionSuccess();

  std::string message = element(name, shape, wrong.front()) + " ";
  message += first.poison ? fmt::format("holds garbage, expected {:g}", first.expected.value)
                          : mismatch(first.actual, first.expected.value);
  if (explain.source) {
    const std::string source = explain.source(wrong.front());
    for (const std::string_view line : lines_of(source)) message += fmt::format("\n    {}", line);
  }
  const std::string cause = explain.cause && !first.poison ? explain.cause(wrong) : "";
  if (!cause.empty()) {
    message += "\n" + cause;
  } else if (first.poison) {
    message += shape.count() == 1
                   ? "\nNothing wrote it, or it was copied from memory that nothing wrote."
                   : fmt::format(
                         "\nNothing wrote {} of the {} values, or they were copied from "
                         "memory that nothing wrote.",
                         unwritten, shape.count());
  } else if (shape.count() > 1) {
    message += fmt::format("\nWrong values: {} of {}.", wrong.size(), shape.count());
  }
  return failure({Kind::wrong_value, message});
}

}  // namespace workbook::check
