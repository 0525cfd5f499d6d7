/// \file
/// A capture: an answer run to be looked at, not to be judged.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

#include "engine/engine.hpp"
#include "engine/machine.hpp"
#include "engine/process.hpp"
#include "show/photograph.hpp"

namespace workbook {

/// Which cases of a check run, and how.
enum class Cases { small_traced, all_traced, small_as_written, all_as_written };

/// One case of a check, as common/check/case_record.hpp wrote it down.
struct CaseRecord {
  std::string check{};
  int number = 0;
  Cases cases = Cases::small_traced;  ///< The run that it is from, within which it has that number.
  std::string name{};                 ///< "input 5×2, groups of 4×4, seed 7"
  std::optional<Finding> finding{};
  std::string output{};
  std::size_t values = 0;  ///< In its largest array.
  std::size_t items = 0;   ///< In its largest launch.
  std::size_t group = 0;   ///< In a group of that launch.
  std::size_t calls = 0;
  std::vector<std::string> entries{};  ///< Left as text, since few records are ever looked at.
};

/// How many bytes of what a case printed are kept.
inline constexpr std::size_t kCaseOutput = 16 << 10;

/// The records in a file that a check has written; none if there is no such file.
std::vector<CaseRecord> read_records(const fs::path& file);
/// All that a record holds. Capture::details() also finds the lines of host code.
nlohmann::json contents_of(const CaseRecord& record);

class Capture {
 public:
  /// Builds the answer. Throws std::runtime_error if the machine or the workbook is at fault.
  Capture(Engine& engine, const Request& request, Options options);

  /// Why the answer cannot run, as far as is known. A kernel is built only by record_cases().
  [[nodiscard]] const std::optional<Finding>& obstacle() const { return program_.error; }

  /// The records of these checks, or of all. Those in which nothing happened are left out.
  std::vector<CaseRecord> record_cases(Cases cases, std::vector<std::string> checks = {});
  /// The record of the check OnAPhotograph, with the photograph as its input.
  std::optional<CaseRecord> record_photograph(const Photograph& photograph);
  /// What that check made of a whole photograph, three bytes to a pixel; empty if it did not end.
  [[nodiscard]] std::string whole_result() const;
  /// The record that shows a verdict's finding: one of those recorded, or else a large case.
  std::optional<CaseRecord> record_of(const Finding& finding,
                                      const std::vector<CaseRecord>& recorded);

  /// Runs one check with every detector, and records no case. Returns why it failed, if it did.
  std::optional<Finding> run_check(const std::string& check);
  /// The folder that the answer's files are in, and that its checks may write to.
  [[nodiscard]] const fs::path& folder() const { return scratch_.path(); }

  /// All that the record holds, with the answer's lines in place of call stacks.
  [[nodiscard]] nlohmann::json details(const CaseRecord& record) const;
  /// The job that runs up to the record's case, for a debugger.
  [[nodiscard]] Job replay(const CaseRecord& record) const;

 private:
  [[nodiscard]] Environment environment(Cases cases) const;

  const Engine& engine_;
  const Exercise& exercise_;
  Options options_;
  ScratchFolder scratch_;
  Program program_;
};

/// The records, from the one that makes the best small example to the worst.
std::vector<CaseRecord> best_first(std::vector<CaseRecord> records, const Exercise& exercise);

}  // namespace workbook
