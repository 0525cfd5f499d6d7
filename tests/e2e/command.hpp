// Runs the real command, as a student would.
#pragma once

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "course/course.hpp"
#include "engine/installation.hpp"
#include "engine/machine.hpp"
#include "engine/process.hpp"
#include "text/text.hpp"

namespace workbook {

using Json = nlohmann::json;

inline const Installation& installed() {
  static const Installation installation = find_installation();
  return installation;
}

inline const Course& the_course() {
  static const Course course = load_course(installed().course);
  return course;
}

inline std::string command_path() {
  return to_text(installed().build / "bin" / "workbook");
}

// The solution in this file, with `old_text` replaced.
inline std::string solution(const std::string& file, const std::string& old_text = "",
                            const std::string& new_text = "") {
  std::string text = the_course().find(file.substr(0, file.find('.')))->solution().at(file);
  const std::size_t at = text.find(old_text);
  if (at == std::string::npos) throw std::logic_error(file + " does not have " + old_text);
  return text.replace(at, old_text.size(), new_text);
}

// The number of the line that has `part`.
inline int line_with(const std::string& text, const std::string& part) {
  return static_cast<int>(lines_of(text.substr(0, text.find(part) + 1)).size());
}

inline testing::AssertionResult has(const std::string& text, const std::string& part) {
  if (contains(text, part)) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "\"" << part << "\" is not in:\n" << text;
}

// The tests work in a folder of their own, so that a student's chapters/ never matter.
class Command : public testing::Test {
 protected:
  [[nodiscard]] Outcome workbook(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), command_path());
    return run({.command = arguments, .folder = folder(), .environment = environment_});
  }

  // Checks one answer, and expects the exit code that goes with its status.
  [[nodiscard]] Json verdict_on(const std::string& file, const std::string& text) const {
    write_file(folder() / file, text);
    const Outcome outcome =
        workbook({"check", file.substr(0, file.find('.')), "--answers", ".", "--json"});
    Json verdict = Json::parse(outcome.standard_output).at("exercises").at(0);
    const std::string status = verdict.at("status");
    EXPECT_EQ(outcome.code, status == "error"                               ? 2
                            : status == "failed" || status == "not_started" ? 1
                                                                            : 0);
    EXPECT_EQ(read_file(folder() / file), text) << "the answer has been changed";
    return verdict;
  }

  // The one finding on an answer that must fail.
  Json expect_finding(const std::string& file, const std::string& text, const std::string& kind,
                      const std::string& says = "") const {
    const Json verdict = verdict_on(file, text);
    EXPECT_EQ(verdict.at("status"), "failed") << verdict;
    EXPECT_EQ(verdict.at("findings").size(), 1U) << verdict;
    Json finding = verdict.at("findings").at(0);
    EXPECT_EQ(finding.at("kind"), kind) << verdict;
    EXPECT_EQ(finding.at("file"), file);
    EXPECT_TRUE(has(finding.at("message"), says));
    return finding;
  }

  [[nodiscard]] const fs::path& folder() const { return folder_.path(); }
  void set(const std::string& variable, const std::string& value) {
    environment_[variable] = value;
  }

 private:
  ScratchFolder folder_;
  Environment environment_;
};

}  // namespace workbook
