#include "teach/gradebook/gradebook.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "teach/gradebook/column.hpp"
#include "teach/gradebook/upload.hpp"
#include "teach/text/unicode.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

std::string listed(const std::set<std::string>& labels) {
  return shorten(join({labels.begin(), labels.end()}, "; "), 4000);
}

}  // namespace

Gradebook::Gradebook(const Roster& sheet, const std::string& heading, const Assignment& assignment)
    : sheet_(sheet),
      assignment_(assignment),
      column_(column_to_fill(sheet, heading, assignment.title)),
      scale_(sheet, column_, assignment) {}

// Canvas applies its own late policy, if it has one, to each grade that is entered.
bool Gradebook::may_lose_points_twice(const Student& student, Site site) const {
  return site == Site::canvas && sheet_.site == Site::canvas && student.lateness.marked_late &&
         student.lateness.percent > 0 &&
         assignment_.late->applied_by == LatePolicy::AppliedBy::not_said;
}

std::string Gradebook::filled(const Class& all, const std::vector<std::optional<double>>& totals,
                              const std::vector<std::string>& comments, const std::string& earlier,
                              std::vector<Review>& reviews) const {
  const std::vector<SheetMatch> matches = match_students(all.students, sheet_);
  std::vector<int> claims(sheet_.students.size());
  for (const SheetMatch& match : matches) {
    if (match.entry) ++claims[*match.entry];
  }
  NewCells cells;
  NewCells new_comments;
  std::set<std::string> without_row;
  std::set<std::string> late;
  std::set<std::string> above_maximum;
  for (const auto& [index, entry] : matches) {
    const Student& student = all.students[index];
    if (!entry || claims[*entry] > 1) {
      without_row.insert(student.label);
      continue;
    }
    const std::size_t row = sheet_.students[*entry].row;
    if (!totals[index] || folded(sheet_.cell(row, column_)) == "ex") continue;
    if (may_lose_points_twice(student, all.site)) {
      late.insert(student.label);
      continue;
    }
    // Moodle passes over a grade above the maximum, and says nothing.
    const bool too_high = sheet_.site == Site::moodle && *totals[index] > assignment_.max_total();
    if (too_high) above_maximum.insert(student.label);
    cells[row] = scale_.cell_for(too_high ? assignment_.max_total() : *totals[index]);
    new_comments[row] = comments[index];
  }
  if (!without_row.empty())
    reviews.push_back({fmt::format(
        "gradebook.csv lacks the totals of these, who have no row of their own in it: {}.",
        listed(without_row))});
  if (!late.empty())
    reviews.push_back(
        {fmt::format("gradebook.csv lacks the totals of these, who would lose points twice if "
                     "Canvas has a late policy of its own: {}.",
                     listed(late)),
         "[late]\napplied_by = \"grade\"  # or \"site\", if Canvas has one"});
  if (!above_maximum.empty())
    reviews.push_back({fmt::format("Moodle takes no more than the maximum, so these get that: {}.",
                                   listed(above_maximum))});
  return upload_text(sheet_, column_, cells, new_comments, scale_.maximum(), earlier);
}

}  // namespace workbook
