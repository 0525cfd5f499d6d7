#include <fmt/format.h>

#include <algorithm>

#include "author/commands.hpp"
#include "author/mistakes.hpp"
#include "author/mutants.hpp"
#include "cli/exit_code.hpp"

namespace workbook {

int mutate(Engine& engine, const std::vector<std::string>& what) {
  struct Tried {
    std::string description;
    bool equivalent;
  };
  const Course& course = engine.course();
  std::vector<Tried> tried;
  std::vector<Request> requests;
  for (const Exercise* exercise : course.named(what)) {
    const std::vector<std::string> equivalent = load_known_answers(*exercise).equivalent;
    for (const auto& [name, marked] : exercise->marked_solution()) {
      for (const Mutant& mutant : mutants_of(marked)) {
        requests.push_back({exercise, {exercise->solution()}, false});
        requests.back().answer.files[name] = mutant.text;
        tried.push_back(
            {fmt::format("{}:{}: {}", name, mutant.line, mutant.label),
             std::find(equivalent.begin(), equivalent.end(), mutant.label) != equivalent.end()});
      }
    }
  }

  std::map<std::string, int> tally;
  std::size_t next = 0;
  engine.judge_all(requests, {.run_skeletons = true}, [&](const Request&, const Verdict& verdict) {
    const Tried& mutant = tried[next++];
    std::string fate = "caught";
    if (verdict.status == Status::passed) {
      fate = mutant.equivalent ? "equivalent" : "SURVIVED";
    } else if (verdict.findings.empty() || verdict.status == Status::error) {
      fate = "NOT JUDGED";
    } else if (verdict.findings.front().kind == Kind::build_error) {
      fate = "did not build";
    }
    ++tally[fate];
    if (fate == "SURVIVED" || fate == "NOT JUDGED") fmt::print("{} {}\n", fate, mutant.description);
    std::fflush(stdout);
  });
  fmt::print("{} mutants", requests.size());
  for (const auto& [fate, count] : tally) fmt::print(", {} {}", count, fate);
  fmt::print("\n");
  return tally.contains("SURVIVED") || tally.contains("NOT JUDGED") ? kExitFailed : 0;
}

}  // namespace workbook
