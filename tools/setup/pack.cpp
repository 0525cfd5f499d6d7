#include <fmt/format.h>

#include <algorithm>

#include "cli/display.hpp"
#include "cli/output_files.hpp"
#include "engine/progress.hpp"
#include "setup/commands.hpp"
#include "text/text.hpp"

namespace workbook {

namespace {

// Only a zip of answers, as an earlier `pack` has made it, may be replaced.
void require_replaceable(const Engine& engine, const fs::path& zip) {
  if (!fs::exists(fs::symlink_status(zip))) return;
  const Outcome listed =
      run({.command = {engine.installation().cmake, "-E", "tar", "tf", to_text(zip)}});
  const std::vector<std::string_view> names = lines_of(listed.standard_output);
  const auto is_answer = [&](std::string_view name) {
    if (name.ends_with('/'))
      return engine.course().find(std::string(name.substr(0, name.find('/')))) != nullptr;
    return engine.course().exercise_with_file(name) != nullptr;
  };
  if (listed.succeeded() && !names.empty() && !fs::is_symlink(zip) &&
      std::all_of(names.begin(), names.end(), is_answer))
    return;
  throw UsageError(fmt::format(
      "{} exists, and `pack` has not made it. Name another file with --out.", short_path(zip)));
}

}  // namespace

int pack_answers(Engine& engine, const Call& call, const std::string& zip) {
  require_replaceable(engine, to_path(zip));
  const std::vector<Request> requests = requests_for(engine.course(), call);
  const std::vector<Verdict> verdicts =
      call.answers.empty() ? progress_of(engine, requests) : engine.judge_all(requests, {});
  const Display display;
  const ScratchFolder packed;
  std::string missing;
  std::size_t count = 0;
  for (std::size_t i = 0; i < requests.size(); ++i) {
    const Exercise* exercise = requests[i].exercise;
    const Answer& answer = requests[i].answer;
    if (answer.problem)
      throw UsageError(fmt::format("{}: {}", answer.problem->file, answer.problem->message));
    if (!requests[i].started() || verdicts[i].status == Status::not_started) {
      missing += (missing.empty() ? "" : ", ") + exercise->id;
      continue;
    }
    for (const std::string& name : exercise->files) {
      if (answer.files.contains(name)) {
        write_file(packed.path() / to_path(exercise->packed_name(name)), answer.files.at(name));
      } else {
        missing += (missing.empty() ? "" : ", ") + exercise->packed_name(name);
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
