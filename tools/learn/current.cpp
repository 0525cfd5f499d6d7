#include <fmt/format.h>

#include "cli/display.hpp"
#include "cli/launcher.hpp"
#include "engine/progress.hpp"
#include "learn/commands.hpp"

namespace workbook {

int show_current(Engine& engine) {
  const Display display;
  const std::vector<Request> requests = own_answers(engine);
  std::vector<Verdict> verdicts = progress_of(engine, requests);
  std::size_t current = current_exercise(requests, verdicts);
  // Only running a skeleton shows that this machine skips its exercise.
  Verdict verdict;
  while (is_open(verdicts[current])) {
    verdict = own_verdict(engine, requests[current]);
    if (verdict.status != Status::skipped) break;
    fmt::print("{}\n", display.verdict(requests[current], verdict, false));
    verdicts[current] = verdict;
    current = next_open(requests, verdicts, current).value_or(current);
  }
  if (!is_open(verdicts[current])) {
    fmt::print("{}\nYou have done every exercise that this machine can check. Well done!\n",
               display.progress(verdicts));
    return 0;
  }
  const Request& request = requests[current];
  const fs::path folder = request.exercise->work_folder();

  fmt::print("{}\n", display.progress(verdicts));
  if (current > 0 && !is_open(verdicts[current - 1]))
    fmt::print("{}\n", display.headline(verdicts[current - 1]));
  fmt::print("{}\n{}", display.task(request.exercise->task()),
             display.verdict(request, verdict, true));
  if (request.answer.paths.empty())
    fmt::print("\n  Its file is missing. `{} reset {}` brings the skeleton back.\n\n", launcher(),
               verdict.id);
  fmt::print("Lesson  {0}\nEdit, save, and run `{1}` again. `{1} hint` gives a hint.\n",
             short_path(folder.parent_path() / "README.md"), launcher());
  return 0;
}

}  // namespace workbook
