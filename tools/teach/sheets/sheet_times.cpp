#include "teach/sheets/sheet_times.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "teach/sheets/worksheet.hpp"
#include "teach/text/numbers.hpp"
#include "teach/text/unicode.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

// Moodle gives the two largest units of a delay, and drops the rest.
struct Delay {
  std::chrono::seconds least{};
  std::chrono::seconds precision{1};
};

// "9 days 2 hours late"
std::optional<Delay> delay_in(const std::string& text) {
  struct Unit {
    int seconds;
    int next_smaller;
  };
  static const std::map<std::string, Unit> units = {{"year", {365 * 86'400, 86'400}},
                                                    {"day", {86'400, 3600}},
                                                    {"hour", {3600, 60}},
                                                    {"min", {60, 1}},
                                                    {"sec", {1, 1}}};
  std::vector<std::string> words = words_of(folded(text));
  if (words.size() < 3 || words.size() % 2 == 0 || words.back() != "late") return std::nullopt;
  Delay delay;
  for (std::size_t i = 0; i + 1 < words.size(); i += 2) {
    if (words[i + 1].ends_with('s')) words[i + 1].pop_back();
    const auto unit = units.find(words[i + 1]);
    if (unit == units.end() || !is_number(words[i]) || words[i].size() > 3) return std::nullopt;
    delay.least += std::stoi(words[i]) * std::chrono::seconds(unit->second.seconds);
    delay.precision = std::max(delay.precision, std::chrono::seconds(unit->second.next_smaller));
  }
  return delay;
}

}  // namespace

SheetTimes::SheetTimes(const Roster& sheet, std::optional<Time> deadline, Zone zone)
    : sheet_(sheet), deadline_(deadline), zone_(zone) {
  if (sheet.site != Site::moodle) return;
  status_ = worksheet_columns(sheet).status;
  due_ = sheet.column("Due date");
}

HandInTime SheetTimes::in_row(std::size_t row) const {
  const std::string cell = sheet_.cell(row, sheet_.time_column);
  HandInTime known{.time = parse_written_time(cell, zone_),
                   .extension = parse_written_time(sheet_.cell(row, due_), zone_)};
  if (!known.time && cell.find_first_of(kDigits) != std::string::npos)
    known.problem = fmt::format(
        "Row {} of {} has \"{}\", which is no time or could be two. Write it as 2027-02-03 21:07.",
        row + 1, sheet_.file, shorten(cell, 100));
  read_status(sheet_.cell(row, status_), known);
  return known;
}

// "Submitted for grading - 2 days 1 hour late - Extension granted until: Friday, 5 February…"
void SheetTimes::read_status(const std::string& status, HandInTime& known) const {
  std::optional<Delay> delay;
  for (std::size_t start = 0; start < status.size();) {
    const std::size_t end = std::min(status.find(" - ", start), status.size());
    const std::string part = status.substr(start, end - start);
    if (!delay) delay = delay_in(part);
    const std::size_t colon = part.find(": ");
    const std::string date = colon == std::string::npos ? part : part.substr(colon + 2);
    if (const auto until = parse_written_time(date, zone_)) known.extension = until;
    start = end + 3;
  }
  known.marked_late = delay.has_value();
  if (!delay || !deadline_) return;
  const Time least = known.extension.value_or(*deadline_) + delay->least;
  // "2 days" is a little more than that, unless it is right to the second.
  const Time earliest = least + std::chrono::seconds(delay->precision.count() > 1 ? 1 : 0);
  // The column of times has no seconds.
  const bool agrees =
      !known.time ||
      (*known.time<least + delay->precision&& * known.time + std::chrono::minutes(1)> least);
  if (agrees) {
    known.time = std::max(known.time.value_or(earliest), earliest);
  } else {
    known.other_time = earliest;
  }
}

void require_time_column(Roster& sheet) {
  if (sheet.time_column) return;
  std::vector<std::size_t> found;
  for (std::size_t column = 0; column < sheet.headings().size(); ++column) {
    const auto has_time = [&](const RosterEntry& student) {
      const std::string cell = sheet.cell(student.row, column);
      return contains(cell, ":") && cell.find_first_of(kDigits) != std::string::npos;
    };
    if (std::any_of(sheet.students.begin(), sheet.students.end(), has_time))
      found.push_back(column);
  }
  if (found.size() != 1)
    throw std::runtime_error(fmt::format(
        "{}: which column has the times, as in 2027-02-03 21:07? Give it the heading Submitted.",
        sheet.file));
  sheet.time_column = found.front();
}

}  // namespace workbook
