#include "teach/gradebook/scale.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "teach/sheets/worksheet.hpp"
#include "teach/text/numbers.hpp"
#include "teach/text/unicode.hpp"
#include "text/text.hpp"

namespace workbook {

Scale::Scale(const Roster& gradebook, std::size_t column, const Assignment& assignment)
    : max_total_(assignment.max_total()) {
  std::size_t row = gradebook.points_row.value_or(0);
  std::string cell = gradebook.points_row ? gradebook.cell(row, column) : "";
  if (gradebook.site == Site::moodle) {
    row = gradebook.students.front().row;
    cell = gradebook.cell(row, worksheet_columns(gradebook).maximum);
    if (contains(cell, "\n")) {
      take_words(gradebook, cell, assignment);
      return;
    }
  }
  take_number(gradebook, row, cell, assignment);
  if (out_of_ > 0) return;
  throw UsageError(fmt::format(
      "what is \"{}\" in {} out of? {} Add this to the course file, above its first table:\n"
      "    out_of = POINTS\nThe totals are out of {}, and will be scaled to that.",
      gradebook.cell(gradebook.header, column), gradebook.file,
      cell.empty() ? "The file does not say."
                   : fmt::format("Row {} has \"{}\", which is not clear.", row + 1, cell),
      score_text(max_total_)));
}

void Scale::take_number(const Roster& gradebook, std::size_t row, const std::string& cell,
                        const Assignment& assignment) {
  WrittenNumber number = parse_number(cell).value_or(WrittenNumber{});
  // Canvas writes two decimals, and its delimiter is never its decimal mark.
  const bool thousands = gradebook.site == Site::canvas &&
                         gradebook.sheet.delimiter == (number.decimal_mark == ',' ? ',' : ';');
  if (number.ambiguous && (thousands || assignment.out_of == to_hundredths(1000 * number.value)))
    number = {to_hundredths(1000 * number.value), number.decimal_mark == ',' ? '.' : ','};
  decimal_mark_ = number.decimal_mark;
  const bool in_file = number.value > 0 && !number.ambiguous;
  if (in_file && assignment.out_of && assignment.out_of != number.value)
    throw UsageError(fmt::format("the course file has out_of = {}, but row {} of {} says {}",
                                 score_text(assignment.out_of), row + 1, gradebook.file, cell));
  out_of_ = in_file ? number.value : assignment.out_of.value_or(0);
  description_ = fmt::format(
      "{} points here are {} there, as {} says", score_text(max_total_), score_text(out_of_),
      in_file ? fmt::format("row {} of {}", row + 1, gradebook.file) : "the course file");
}

void Scale::take_words(const Roster& gradebook, const std::string& cell,
                       const Assignment& assignment) {
  std::string lines = "    [scale]";
  for (const std::string_view line : lines_of(cell)) {
    const std::string word(trim(line));
    lines += fmt::format("\n    {} = PERCENT", in_quotes(word));
    if (assignment.scale.contains(word)) words_[assignment.scale.at(word)] = word;
  }
  if (words_.size() != assignment.scale.size() || !words_.contains(0))
    throw UsageError(fmt::format(
        "{} has a scale of words, and no maximum. In the course file, give each word that you use "
        "the least percentage that earns it, starting from 0:\n{}",
        gradebook.file, lines));
  std::vector<std::string> steps;
  steps.reserve(words_.size());
  for (const auto& [least, word] : words_)
    steps.push_back(fmt::format("\"{}\" from {}%", word, score_text(least)));
  description_ = join(steps, ", ") + ", as the course file says";
}

std::string Scale::number_text(double number) const {
  std::string text = score_text(number);
  std::replace(text.begin(), text.end(), '.', decimal_mark_);
  return text;
}

std::string Scale::cell_for(double total) const {
  const double share = max_total_ > 0 ? total / max_total_ : 0;
  if (words_.empty()) return number_text(share * out_of_);
  return std::prev(words_.upper_bound(to_hundredths(100 * share)))->second;
}

std::string Scale::maximum() const {
  return words_.empty() ? number_text(out_of_) : "";
}

}  // namespace workbook
