// Runs `workbook grade` on answers whose verdicts are already in the store, so that none is run.
#pragma once

#include <fmt/format.h>

#include "downloads.hpp"
#include "teach/judging/class_judge.hpp"
#include "teach/text/times.hpp"

namespace workbook {

// The answers are to max_pool, which has five checks and is worth 10. "right" passes, and "wrong"
// earns nothing.
class Stored : public Grades {
 protected:
  void SetUp() override {
    engine_.build_checks(exercise());
    fingerprint_ = fingerprints_of(installed(), {&exercise()}).at("max_pool");
    store_usual_verdicts("out");
    write_course("");
  }

  void store_usual_verdicts(const std::string& out, unsigned seed = kDefaultSeed) const {
    store("right", verdict_with(5), out, seed);
    store("wrong", verdict_with(0), out, seed);
  }

  [[nodiscard]] const Exercise& exercise() const { return *engine_.course().find("max_pool"); }

  // The other checks have a wrong value, from line 2.
  [[nodiscard]] Verdict verdict_with(std::size_t right,
                                     const std::vector<Finding>& deductions = {}) const {
    Verdict verdict{.id = "max_pool", .checks = exercise().checks, .deductions = deductions};
    const Finding wrong{Kind::wrong_value, "out[3] is 0\nIt should be 7.", "max_pool.cl", 2};
    for (std::size_t i = 0; i < verdict.checks.size(); ++i) {
      CheckResult& check = verdict.checks[i];
      check.right_output = i < right;
      check.passed = check.right_output && deductions.empty();
      if (!check.passed) check.finding = check.right_output ? deductions.front() : wrong;
      if (check.finding) verdict.findings = {*check.finding};
    }
    verdict.status = verdict.findings.empty() ? Status::passed : Status::failed;
    return verdict;
  }

  void store(const std::string& answer, const Verdict& verdict, const std::string& out = "out",
             unsigned seed = kDefaultSeed) const {
    const DistinctAnswer distinct{"max_pool", {{"max_pool.cl", sha256(answer)}}};
    Store(folder() / out).keep_verdict(key_for(distinct, fingerprint_, {.seed = seed}), verdict);
  }

  void write_course(const std::string& rules) const {
    write_file(folder() / "course.toml",
               "exercises = ['max_pool']\nweights.max_pool = 10\n" + rules);
  }

  void add_to_course(const std::string& lines) const {
    write_file(folder() / "course.toml", read_file(folder() / "course.toml") + lines + "\n");
  }

  // What it printed.
  std::string graded(std::vector<std::string> options = {}, int code = 0) const {
    options.insert(options.end(), {"--course", "course.toml"});
    const Outcome outcome = grade(options);
    EXPECT_EQ(outcome.code, code) << outcome.output;
    return outcome.output;
  }

  std::string graded_with(const std::string& option, const std::string& sheet, int code = 0) const {
    write_file(folder() / "sheet.csv", sheet);
    return graded({option, "sheet.csv"}, code);
  }

  // "ada 10", or "bob " for a blank.
  [[nodiscard]] Lines totals() const {
    Lines lines;
    for (const std::string& line : table()) {
      const std::vector<std::string> cells = split(line, '|');
      lines.push_back(cells[0] + " " + cells[1]);
    }
    return lines;
  }

  // The column of gradebook.csv with this heading.
  [[nodiscard]] Lines uploaded(const std::string& heading, char delimiter = ',') const {
    const std::vector<Row> rows = parse_sheet(result("gradebook.csv"), delimiter).rows;
    const auto column = std::find(rows[0].begin(), rows[0].end(), heading) - rows[0].begin();
    Lines cells;
    for (std::size_t i = 1; i < rows.size(); ++i) cells.push_back(rows[i].at(column));
    return cells;
  }

  // The lines for the course file that are listed for a student, with a value for the placeholder.
  [[nodiscard]] std::string lines_for(const std::string& student,
                                      const std::string& placeholder = "",
                                      const std::string& value = "") const {
    const std::string text = record(student).at("needs_a_human").at(0);
    std::string lines = text.substr(text.find("file:\n[") + 6);
    return lines.replace(lines.find(placeholder), placeholder.size(), value);
  }

 private:
  Engine engine_{installed()};
  std::string fingerprint_;
};

inline std::string as_utf16(std::u16string_view text) {
  std::string bytes = "\xFF\xFE";
  for (const char16_t unit : text)
    bytes += {static_cast<char>(unit & 0xFF), static_cast<char>(unit >> 8)};
  return bytes;
}

}  // namespace workbook
