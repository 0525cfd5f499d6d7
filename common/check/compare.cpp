#include "check/compare.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "check/inputs_used.hpp"
#include "check/session.hpp"
#include "text/text.hpp"

namespace workbook::check {
namespace {

bool right(const detail::Cell& cell) {
  return cell.expected.accepts(cell.actual);
}

std::string element(const std::string& name, Shape shape, Index at) {
  if (shape.dimensions() == 3) return fmt::format("{}[{}][{}][{}]", name, at.z, at.y, at.x);
  if (shape.dimensions() == 2) return fmt::format("{}[{}][{}]", name, at.y, at.x);
  return fmt::format("{}[{}]", name, at.x);
}

// Whole numbers in full, others with six digits unless more are needed to tell the two apart.
Fields both_values(double actual, double expected) {
  const auto shown = [](double value, int digits) {
    const bool whole = value == std::floor(value) && std::abs(value) < 1e10;
    return fmt::format("{:.{}g}", value, whole ? 10 : digits);
  };
  const int digits = shown(actual, 6) == shown(expected, 6) ? 9 : 6;
  return {{"actual", shown(actual, digits)}, {"expected", shown(expected, digits)}};
}

struct WrongCells {
  std::vector<Index> places{};
  detail::Cell first{};
  std::size_t first_index = 0;
  int unwritten = 0;
};

Finding finding_about(const std::string& name, Shape shape, const WrongCells& wrong,
                      const Explain& explain) {
  const detail::Cell& first = wrong.first;
  const Index at = wrong.places.front();
  WrongOutput output{name, wrong.first_index, first.bytes};
  if (std::optional<Finding> lost = find_lost_update(output)) return *lost;

  Fields fields =
      first.poison ? elements_written(name) : both_values(first.actual, first.expected.value);
  if (first.poison) fields.emplace_back("expected", fmt::format("{:g}", first.expected.value));
  fields.emplace_back("element", element(name, shape, at));
  const std::string source = explain.source ? explain.source(at) : "";
  if (!source.empty())
    fields.emplace_back("source", fmt::format("    {}", fmt::join(lines_of(source), "\n    ")));
  const std::string cause = explain.cause && !first.poison ? explain.cause(wrong.places) : "";
  if (!cause.empty()) {
    fields.emplace_back("cause", cause);
  } else if (shape.count() == 1) {
    fields.emplace_back("single", "");
  } else {
    fields.emplace_back("wrong", first.poison ? wrong.unwritten : std::ssize(wrong.places));
    fields.emplace_back("count", shape.count());
  }
  if (first.poison) return finding_for("unwritten-element", fields);

  output.has_cause = !cause.empty();
  if (explain.uses) output.uses = explain.uses(at);
  const Evidence evidence = inputs_used_for(output);
  fields.insert(fields.end(), evidence.fields.begin(), evidence.fields.end());
  return finding_for("wrong-element", fields, evidence.file, evidence.line);
}

}  // namespace

testing::AssertionResult failure(Finding finding) {
  testing::AssertionResult result = overlooks(finding.kind) || tolerates(finding)
                                        ? testing::AssertionSuccess()
                                        : testing::AssertionFailure() << finding.message;
  report_finding(std::move(finding));
  return result;
}

testing::AssertionResult detail::compare(const std::string& name, Shape shape, bool pixels,
                                         std::size_t actual_count,
                                         const std::function<Cell(std::size_t)>& cell_at,
                                         const Explain& explain) {
  if (actual_count != static_cast<std::size_t>(shape.count())) {
    return failure(finding_for("wrong-length", {{"name", name},
                                                {"values", count_of(actual_count, "value")},
                                                {"expected", shape.count()}}));
  }
  case_record::note_result(name, pixels ? Shape{shape.height, shape.depth} : shape,
                           pixels ? shape.width : 1, [&](std::size_t i) {
                             const Cell cell = cell_at(i);
                             return case_record::Compared{cell.actual, cell.expected.value,
                                                          cell.poison && !right(cell), right(cell)};
                           });
  WrongCells wrong;
  for (int i = 0; i < shape.count(); ++i) {
    const Cell cell = cell_at(i);
    if (right(cell)) continue;
    if (wrong.places.empty()) {
      wrong.first = cell;
      wrong.first_index = i;
    }
    wrong.places.push_back(shape.index_at(i));
    wrong.unwritten += cell.poison ? 1 : 0;
  }
  if (wrong.places.empty()) return testing::AssertionSuccess();
  return failure(finding_about(name, shape, wrong, explain));
}

}  // namespace workbook::check
