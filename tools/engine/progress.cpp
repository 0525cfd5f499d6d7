#include "engine/progress.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/building.hpp"
#include "engine/judge_program.hpp"
#include "os/os.hpp"

namespace workbook {
namespace {

fs::path file_for(const Engine& engine, const Exercise& exercise) {
  return engine.installation().cache / "verdicts" / exercise.id;
}

// One line that changes whenever the verdict might.
std::string key_of(const Engine& engine, const Request& request) {
  const Installation& installation = engine.installation();
  std::string all = os::environment("OCL_ICD_VENDORS") + "\n" + to_text(installation.clang);
  if (request.exercise->lacks_library()) all += "\nno library";
  for (const auto& [name, bytes] : request.answer.files)
    all += fmt::format("\n{} {}\n{}", name, bytes.size(), bytes);
  for (const CheckResult& check : request.exercise->checks)
    all += fmt::format("\n{} {}", check.name, check.weight);

  if (request.exercise->program) all += stamp_of_program(*request.exercise);
  all += fmt::format("\n{}", fmt::join(request.exercise->about, " "));
  std::vector<fs::path> parts{request.exercise->task_folder() / (request.exercise->id + ".hpp"),
                              checks_of(installation, *request.exercise)};
  for (const fs::path& folder : {installation.parts, request.exercise->checks_folder()}) {
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
      if (entry.is_regular_file()) parts.push_back(entry.path());
    }
  }
  for (const fs::path& part : parts) {
    std::error_code absent;
    all += fmt::format("\n{}", fs::last_write_time(part, absent).time_since_epoch().count());
  }
  return fmt::format("{:x}\n", std::hash<std::string>{}(all));
}

std::optional<Verdict> recall(const Engine& engine, const Request& request) {
  const fs::path file = file_for(engine, *request.exercise);
  if (request.answer.problem || !fs::is_regular_file(file) ||
      engine.course().damaged.contains(request.exercise->id))
    return std::nullopt;
  const std::string text = read_file(file);
  const std::string key = key_of(engine, request);
  if (!text.starts_with(key)) return std::nullopt;
  const std::optional<Results> results = results_from_json(text.substr(key.size()));
  if (!results || results->verdicts.size() != 1) return std::nullopt;
  return results->verdicts.front();
}

}  // namespace

std::vector<Request> own_answers(const Engine& engine) {
  const AnswerFinder finder = finder_for(engine.course(), "");
  std::vector<Request> requests;
  for (const Exercise& exercise : engine.course().exercises)
    requests.push_back({&exercise, finder.find(exercise)});
  return requests;
}

bool needs_a_folder(const Engine& engine) {
  if (!engine.installation().build.empty() || !engine.course().student_folder.empty()) return false;
  const std::vector<Request> requests = own_answers(engine);
  return std::all_of(requests.begin(), requests.end(),
                     [](const Request& request) { return request.answer.paths.empty(); });
}

std::vector<Verdict> progress_of(Engine& engine, const std::vector<Request>& requests) {
  std::vector<const Exercise*> started;
  for (const Request& request : requests) {
    if (request.started()) started.push_back(request.exercise);
  }
  engine.prepare(started);  // A check that has changed must show in the key.

  std::map<const Exercise*, Verdict> known;
  std::vector<Request> unknown;
  for (const Request& request : requests) {
    if (auto verdict = recall(engine, request)) {
      known[request.exercise] = *verdict;
    } else {
      unknown.push_back(request);
    }
  }
  engine.judge_all(unknown, {}, [&](const Request& request, const Verdict& verdict) {
    if (started.size() > 1 && verdict.status != Status::not_started)
      engine.report_progress("Checked " + verdict.id);
    remember(engine, request, verdict);
    known[request.exercise] = verdict;
  });
  std::vector<Verdict> verdicts;
  verdicts.reserve(requests.size());
  for (const Request& request : requests) verdicts.push_back(known[request.exercise]);
  return verdicts;
}

Verdict own_verdict(Engine& engine, const Request& request) {
  engine.prepare({request.exercise});
  if (auto known = recall(engine, request)) return *known;
  Verdict verdict = engine.judge(request, {.run_skeletons = true});
  remember(engine, request, verdict);
  return verdict;
}

std::optional<std::size_t> next_open(const std::vector<Request>& requests,
                                     const std::vector<Verdict>& verdicts, std::size_t start) {
  const auto is_left_behind = [&](const Request& request) {
    return request.exercise->is_warm_up && !request.started() &&
           std::any_of(requests.begin(), requests.end(),
                       [](const Request& other) { return other.started(); });
  };
  for (std::size_t i = start; i < start + verdicts.size(); ++i) {
    const std::size_t index = i % verdicts.size();
    if (is_open(verdicts[index]) && !is_left_behind(requests[index])) return index;
  }
  return std::nullopt;
}

std::size_t current_exercise(const std::vector<Request>& requests,
                             const std::vector<Verdict>& verdicts) {
  std::size_t latest = 0;
  auto saved = fs::file_time_type::min();
  for (std::size_t i = 0; i < requests.size(); ++i) {
    if (!requests[i].started()) continue;  // An untouched skeleton may be `skipped`.
    for (const auto& [name, path] : requests[i].answer.paths) {
      std::error_code gone;
      const fs::file_time_type time = fs::last_write_time(path, gone);
      if (time < saved) continue;
      saved = time;
      latest = i;
    }
  }
  return next_open(requests, verdicts, latest).value_or(latest);
}

void forget(const Engine& engine, const Exercise& exercise) {
  std::error_code absent;
  fs::remove(file_for(engine, exercise), absent);
}

void remember(const Engine& engine, const Request& request, const Verdict& verdict) {
  const bool not_run = verdict.status == Status::not_started && verdict.findings.empty();
  if (request.answer.problem || verdict.status == Status::error || not_run) return;
  try {
    write_file(file_for(engine, *request.exercise),
               key_of(engine, request) + to_json(Results{verdict.device, kDefaultSeed, {verdict}}));
  } catch (const std::runtime_error&) {
    return;  // A cache that cannot be written costs only time.
  }
}

}  // namespace workbook
