#include <fmt/format.h>

#include "cli/display.hpp"
#include "cli/output_files.hpp"
#include "engine/progress.hpp"
#include "setup/commands.hpp"
#include "text/text.hpp"

namespace workbook {

int pack_answers(Engine& engine, const Call& call, const std::string& zip) {
  const std::vector<Request> requests = requests_for(engine.course(), call);
  const std::vector<Verdict> verdicts =
      call.answers.empty() ? progress_of(engine, requests) : engine.judge_all(requests, {});
  const Display display;
  const ScratchFolder packed;
  std::string missing;
  std::size_t count = 0;
  for (std::size_t i = 0; i < requests.size(); ++i) {
    const auto& [exercise, answer] = requests[i];
    if (answer.problem)
      throw UsageError(fmt::format("{}: {}", answer.problem->file, answer.problem->message));
    if (!requests[i].started()) {
      missing += (missing.empty() ? "" : ", ") + exercise->id;
      continue;
    }
    for (const std::string& name : exercise->files) {
      if (answer.files.contains(name)) {
        write_file(packed.path() / name, answer.files.at(name));
      } else {
        missing += (missing.empty() ? "" : ", ") + name;
      }
    }
    fmt::print("{}", display.headline(verdicts[i]));
    ++count;
  }
  if (!missing.empty()) fmt::print("{}", display.prose("Missing, or not started: " + missing));
  if (count == 0) {
    fmt::print("There is nothing to hand in yet.\n");
    return kExitFailed;
  }
  write_zip(engine.installation(), packed.path(), to_path(zip));
  fmt::print("Hand in {}. It has {}.\n", short_path(to_path(zip)), count_of(count, "answer"));
  return 0;
}

}  // namespace workbook
