#include <fmt/format.h>

#include <utility>

#include "author/commands.hpp"
#include "author/mistakes.hpp"
#include "cli/display.hpp"
#include "cli/exit_code.hpp"
#include "course/fingerprint.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

constexpr const char* kSolution = "the solution";
constexpr const char* kSkeleton = "the skeleton";

// Any device runs the other exercises, so a skip there is a fault.
bool may_be_skipped(const Exercise& exercise) {
  return exercise.optional || exercise.lacks_library();
}

std::vector<KnownAnswer> answers_to_try(const Exercise& exercise, const ValidateCall& call) {
  const KnownAnswers known = load_known_answers(exercise);
  // Touched, so that it is judged like any answer.
  Files skeleton = exercise.skeleton();
  for (auto& [name, text] : skeleton) text += exercise.program ? "" : "// touched\n";
  std::vector<KnownAnswer> answers;
  if (!exercise.program || exercise.has_solution())
    answers.push_back(
        {.name = kSolution, .files = exercise.solution(), .is_model = !exercise.program});
  answers.push_back({.name = kSkeleton, .files = skeleton, .is_model = true});
  for (const KnownAnswer& wrong : known.wrong) {
    if (call.others || &wrong == &known.wrong.front()) answers.push_back(wrong);
  }
  if (call.others) {
    answers.insert(answers.end(), known.right.begin(), known.right.end());
    answers.insert(answers.end(), known.rungs.begin(), known.rungs.end());
  }
  std::erase_if(answers,
                [&](const KnownAnswer& answer) { return !contains(answer.name, call.only); });
  return answers;
}

void require_fingerprint(const Exercise& exercise) {
  if (exercise.header_fingerprint.empty()) return;
  const std::string now =
      fingerprint_of_code(read_file(exercise.task_folder() / (exercise.id + ".hpp")));
  if (now == exercise.header_fingerprint) return;
  throw std::runtime_error(
      fmt::format("{0}.hpp has changed. If you mean that, put this into its exercise.toml:\n    "
                  "header = \"{1}\"",
                  exercise.id, now));
}

// Empty if the finding marks no line of the answer.
std::string_view marked_line(const KnownAnswer& answer, const Finding& finding) {
  const auto file = answer.files.find(finding.file);
  if (file == answer.files.end()) return {};
  const std::vector<std::string_view> lines = lines_of(file->second);
  return finding.line >= 1 && finding.line <= std::ssize(lines) ? lines[finding.line - 1] : "";
}

std::string complaint_about_skeleton(const Exercise& exercise, const Verdict& verdict) {
  if (exercise.program) {
    if (verdict.status == Status::passed && !exercise.program->is_marked_by_hand())
      return "it must not pass, since students get it. Move your answer into solutions/";
    return verdict.status == Status::error ? "it must get a verdict" : "";
  }
  if (!verdict.notes.empty()) return "it must draw no warning or note";
  if (verdict.status != Status::failed) return "it must fail";
  const Finding& finding = verdict.findings.front();
  if (stage_of(finding.kind) == Stage::build) return "it must build";
  if (finding.kind == Kind::crash || finding.kind == Kind::check_failed)
    return "it must draw a finding that helps";
  if (verdict.points() == 0) return "";
  return fmt::format(
      "it must earn no points. If it is a repair, put \"{}\" under `about` in exercise.toml",
      name_of(finding.kind));
}

// Empty if the verdict is the one that the answer must get.
std::string complaint(const Exercise& exercise, const KnownAnswer& answer, const Verdict& verdict) {
  if (answer.name == kSkeleton) return complaint_about_skeleton(exercise, verdict);
  if (answer.is_model && !verdict.notes.empty()) return "it must draw no warning or note";
  // A missed budget is shown only if nothing else is wrong.
  if (answer.may_miss_budget && verdict.status == Status::failed) {
    return verdict.findings.front().kind == Kind::over_budget ? "" : "it may only miss a budget";
  }
  if (!answer.finding) return verdict.status == Status::passed ? "" : "it must pass";
  if (verdict.status != Status::failed) return "it must fail";
  const Finding& finding = verdict.findings.front();
  if (finding.kind != *answer.finding) {
    return fmt::format("it must draw {}, not {}", name_of(*answer.finding), name_of(finding.kind));
  }
  if (!answer.rule.empty() && id_of(finding) != answer.rule)
    return fmt::format("it must draw the rule {}, not {}", answer.rule, id_of(finding));
  if (!answer.marks.empty() && !contains(marked_line(answer, finding), answer.marks))
    return fmt::format("its finding must mark a line with \"{}\"", answer.marks);
  return contains(finding.message, answer.says)
             ? ""
             : fmt::format("its finding must say \"{}\"", answer.says);
}

// One line with tabs: what the answer is, how it fared, and which it is. A wrong answer may behave.
// Returns false if a right one does not, or if the answer was not judged.
bool list_plain_result(const KnownAnswer& answer, const Verdict& verdict) {
  const bool judged = verdict.status == Status::passed || verdict.status == Status::failed;
  const std::string_view fate = !judged                            ? name_of(verdict.status)
                                : verdict.status == Status::passed ? "behaves"
                                                                   : "misbehaves";
  if (answer.name == kSkeleton) return judged;
  fmt::print("{}\t{}\t{}\t{}\n", answer.finding ? name_of(*answer.finding) : "right", fate,
             verdict.id, answer.name);
  return answer.finding ? judged : verdict.status == Status::passed;
}

// Judges known answers, and prints how each fares.
class Validation {
 public:
  Validation(Engine& engine, const ValidateCall& call) : engine_(engine), call_(call) {}

  void add(const Exercise* exercise, KnownAnswer answer) {
    // Only the score of a skeleton is looked at.
    requests_.push_back({exercise, {answer.files}, answer.name == kSkeleton || call_.show});
    answers_.push_back(std::move(answer));
  }

  // Those that have been added since the last run.
  void run() {
    Options options = call_.options;
    options.run_skeletons = true;
    const std::vector<KnownAnswer> answers = std::exchange(answers_, {});
    std::size_t next = 0;
    engine_.judge_all(std::exchange(requests_, {}), options,
                      [&](const Request& request, const Verdict& verdict) {
                        tell(answers[next++], request, verdict);
                        std::fflush(stdout);
                      });
  }

  [[nodiscard]] bool skipped(const Exercise& exercise) const {
    return skipped_.contains(exercise.id);
  }

  [[nodiscard]] int sum_up() const {
    fmt::print(call_.options.plain ? stderr : stdout, "{} passed, {} failed{}\n", passed_, failed_,
               skipped_.empty() ? "" : fmt::format(", {} skipped", skipped_.size()));
    return failed_ == 0 ? 0 : kExitFailed;
  }

 private:
  void tell(const KnownAnswer& answer, const Request& request, const Verdict& verdict) {
    if (verdict.status == Status::skipped && may_be_skipped(*request.exercise) &&
        !tried_.contains(verdict.id)) {
      skipped_.insert(verdict.id);
      fmt::print(call_.options.plain ? stderr : stdout, "skip {}: {}\n", verdict.id,
                 lines_of(verdict.notes.back()).front());
      return;
    }
    tried_.insert(verdict.id);
    if (call_.options.plain) {
      ++(list_plain_result(answer, verdict) ? passed_ : failed_);
      if (call_.show) fmt::print("{}", display_.verdict(request, verdict, false));
      return;
    }
    const std::string wrong = complaint(*request.exercise, answer, verdict);
    ++(wrong.empty() ? passed_ : failed_);
    const bool has_rule = answer.finding && !verdict.findings.empty();
    fmt::print("{} {}: {}{}{}\n", wrong.empty() ? "ok  " : "FAIL", verdict.id, answer.name,
               has_rule ? " [" + id_of(verdict.findings.front()) + "]" : "",
               wrong.empty() ? "" : " — " + wrong);
    const bool told = verdict.status == Status::error && !at_fault_.insert(verdict.id).second;
    if ((call_.show || !wrong.empty()) && !told)
      fmt::print("{}", display_.verdict(request, verdict, false));
  }

  Engine& engine_;
  const ValidateCall& call_;
  Display display_;
  std::vector<KnownAnswer> answers_;
  std::vector<Request> requests_;
  std::size_t passed_ = 0;
  std::size_t failed_ = 0;
  std::set<std::string> tried_;
  std::set<std::string> skipped_;
  std::set<std::string> at_fault_;
};

}  // namespace

int validate(Engine& engine, const ValidateCall& call) {
  std::vector<std::pair<const Exercise*, std::vector<KnownAnswer>>> all;
  for (const Exercise* exercise : engine.course().named(call.what)) {
    if (engine.course().damaged.contains(exercise->id))
      throw std::runtime_error(engine.course().damaged.at(exercise->id));
    require_fingerprint(*exercise);
    std::vector<KnownAnswer> answers = answers_to_try(*exercise, call);
    if (answers.empty()) continue;
    all.emplace_back(exercise, std::move(answers));
  }
  if (all.empty()) throw UsageError("no known answer has such a name");

  // One answer shows whether the device skips an exercise, and then the others need not be built.
  Validation validation(engine, call);
  for (auto& [exercise, answers] : all) {
    if (answers.empty() || !may_be_skipped(*exercise)) continue;
    validation.add(exercise, std::move(answers.front()));
    answers.erase(answers.begin());
  }
  validation.run();
  for (auto& [exercise, answers] : all) {
    if (validation.skipped(*exercise)) continue;
    for (KnownAnswer& answer : answers) validation.add(exercise, std::move(answer));
  }
  validation.run();
  return validation.sum_up();
}

}  // namespace workbook
