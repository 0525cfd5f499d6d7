#include "engine/engine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <memory>
#include <thread>

#include "course/fingerprint.hpp"
#include "course/skeleton.hpp"
#include "engine/judge.hpp"
#include "engine/machine.hpp"
#include "engine/process.hpp"
#include "engine/shared_header.hpp"
#include "engine/source_text.hpp"
#include "os/os.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

// Each verdict runs a process of a few hundred megabytes.
constexpr unsigned kMostWorkers = 8;
// With fewer kernels than this, starting a compile server takes longer than it saves.
constexpr std::ptrdiff_t kWorthAServer = 4;

// A file outside the answer is there for the student, but not for the grader.
bool leads_outside(const std::string& include) {
  const fs::path path = to_path(include);
  return path.has_root_path() || std::find(path.begin(), path.end(), "..") != path.end();
}

Finding includes_own_file(const Include& include, const std::string& file) {
  return finding_for("includes-own-file", {{"name", include.name}, {"answer", file}}, file,
                     include.line);
}

std::optional<Finding> find_changed_header(const Exercise& exercise) {
  if (exercise.header_fingerprint.empty()) return std::nullopt;
  const std::string header = exercise.id + ".hpp";
  const fs::path path = exercise.task_folder() / header;
  if (fs::exists(path) && fingerprint_of_code(read_file(path)) == exercise.header_fingerprint)
    return std::nullopt;
  return finding_for("header-changed",
                     {{"header", header},
                      {"answer", exercise.id + ".cpp"},
                      {"path", fmt::format("chapters/{}/{}", exercise.folder, header)}},
                     exercise.id + ".cpp");
}

std::optional<Finding> find_bad_file(const Request& request) {
  const Answer& answer = request.answer;
  if (answer.problem) return answer.problem;
  for (const std::string& name : request.exercise->files) {
    const auto file = answer.files.find(name);
    if (file == answer.files.end()) {
      return finding_for("file-missing", {{"file", name}, {"id", request.exercise->id}}, name);
    }
    if (request.exercise->program) continue;  // Its files may be of any kind.
    if (auto unreadable = find_unreadable(file->second, name)) return unreadable;
    for (const Include& include : includes_in(file->second)) {
      if (leads_outside(include.name)) return includes_own_file(include, name);
    }
  }
  return find_changed_header(*request.exercise);
}

// What a compiler says about a character that it cannot show, or a file that the student can see,
// helps nobody.
void explain_build_error(Finding& finding, const Request& request) {
  const Files& files = request.answer.files;
  if (finding.kind != Kind::build_error || !files.contains(finding.file)) return;
  const std::string& source = files.at(finding.file);
  if (auto lookalike = find_lookalike(source, finding.file)) finding = *lookalike;
  if (request.exercise->program) {
    finding = find_unreadable(source, finding.file).value_or(finding);
    return;
  }
  for (const Include& include : includes_in(source)) {
    // Compilers differ in their words for a file that is not found, but each names it.
    if (include.in_quotes && include.line == finding.line && finding.rule == "compile-error" &&
        contains(finding.field("error"), include.name))
      finding = includes_own_file(include, finding.file);
  }
}

bool differs_from_skeleton(const Request& request) {
  const Files skeleton = request.exercise->skeleton();
  const Files& files = request.answer.files;
  return std::any_of(files.begin(), files.end(), [&](const auto& file) {
    return !same_text(file.second, skeleton.at(file.first));
  });
}

// The skeleton of such a program may be a right answer, or the very files that the student edits.
bool is_copy_of_task(const Request& request) {
  const Exercise& exercise = *request.exercise;
  const auto& paths = request.answer.paths;
  return !exercise.keeps_skeleton() && !differs_from_skeleton(request) &&
         std::none_of(paths.begin(), paths.end(), [&](const auto& path) {
           std::error_code absent;
           return fs::equivalent(path.second, exercise.task_folder() / to_path(path.first), absent);
         });
}

// One for each request, or null where it would not pay. They are large, so each goes with the last
// request that holds it.
std::vector<std::shared_ptr<SharedHeader>> headers_for(const std::vector<Request>& requests) {
  std::map<const Exercise*, std::size_t> answers;
  for (const Request& request : requests) ++answers[request.exercise];
  std::map<const Exercise*, std::shared_ptr<SharedHeader>> shared;
  for (const auto& [exercise, count] : answers) {
    if (exercise->has_host_code() && count >= kWorthPreparing)
      shared[exercise] = std::make_shared<SharedHeader>();
  }
  std::vector<std::shared_ptr<SharedHeader>> headers(requests.size());
  std::transform(requests.begin(), requests.end(), headers.begin(),
                 [&](const Request& request) { return shared[request.exercise]; });
  return headers;
}

}  // namespace

Verdict error_verdict(const Exercise& exercise, std::string cause, Kind kind) {
  return {
      exercise.id, exercise.chapter, Status::error, exercise.checks, {{kind, std::move(cause)}}};
}

Engine::Engine(Installation installation, const fs::path& student_folder)
    : installation_(std::move(installation)),
      course_(load_course(installation_.course, installation_.own_exercises, student_folder)) {}

bool Request::started() const {
  if (answer.problem) return true;
  return exercise->keeps_skeleton() ? differs_from_skeleton(*this) : !answer.files.empty();
}

void Engine::build_once(const std::vector<std::string>& targets) {
  const std::lock_guard lock(building_);
  std::set<std::string> missing(targets.begin(), targets.end());
  std::erase_if(missing, [&](const std::string& target) { return built_.contains(target); });
  try {
    if (missing.size() == 1 && broken_.contains(*missing.begin()))
      throw std::runtime_error(broken_.at(*missing.begin()));
    build_targets(installation_, {missing.begin(), missing.end()}, progress_);
  } catch (const std::runtime_error& error) {
    if (missing.size() == 1) broken_.emplace(*missing.begin(), error.what());
    throw;
  }
  built_.merge(missing);
}

void Engine::start_compile_server(const Runner& runner) {
  server_ = std::make_unique<CompileServer>(installation_, runner);
}

std::string Engine::compile_server() const {
  return server_ ? server_->socket() : os::environment(setting::kCompileServer);
}

void Engine::prepare(const std::vector<const Exercise*>& exercises) {
  std::vector<std::string> targets(exercises.size());
  std::transform(exercises.begin(), exercises.end(), targets.begin(),
                 [](const Exercise* exercise) { return target_of(*exercise); });
  try {
    build_once(targets);
    for (const Exercise* exercise : exercises) {
      if (exercise->built_by_engine()) build_own_checks(installation_, *exercise, progress_);
    }
  } catch (const std::runtime_error&) {
    return;  // judge() builds them again one by one, and so finds out whose fault it is.
  }
}

void Engine::build_checks(const Exercise& exercise) {
  build_once({target_of(exercise)});
  if (exercise.built_by_engine()) build_own_checks(installation_, exercise, progress_);
}

std::optional<Finding> Engine::admit(const Request& request) {
  if (course_.damaged.contains(request.exercise->id))
    throw std::runtime_error(course_.damaged.at(request.exercise->id));
  if (request.exercise->lacks_library()) throw std::runtime_error(request.exercise->library->fix());
  if (auto bad_file = find_bad_file(request)) return bad_file;
  build_checks(*request.exercise);
  return std::nullopt;
}

Verdict Engine::judge(const Request& request, const Options& options) {
  const Exercise& exercise = *request.exercise;
  Verdict verdict{.id = exercise.id, .chapter = exercise.chapter, .checks = exercise.checks};
  try {
    if (exercise.lacks_library()) {
      verdict.status = Status::skipped;
      verdict.notes = {exercise.library->fix()};
      return verdict;
    }
    if (exercise.program && !kRunsPrograms) {
      verdict.status = Status::skipped;
      verdict.notes = {"whole programs can be checked only on Linux. On Windows, use WSL."};
      return verdict;
    }
    const bool is_started = course_.damaged.contains(exercise.id) || request.started();
    if (!is_started &&
        (!options.run_skeletons || request.answer.files.size() < exercise.files.size()))
      return verdict;
    if (auto bad_file = admit(request)) {
      verdict.status = Status::failed;
      verdict.findings = {*bad_file};
      return verdict;
    }
    if (options.keeps_kernel_cache) std::call_once(pruned_, prune_kernel_cache, installation_);
    Options served = options;
    served.scores = request.needs_score && is_started && !options.plain;
    // The server that the environment names is in no sandbox.
    if (exercise.has_kernel() && options.device.empty() && (server_ || options.keeps_kernel_cache))
      served.compile_server = compile_server();
    judge_answer(installation_, exercise, request.answer.files, served, verdict);
    for (Finding& finding : verdict.findings) explain_build_error(finding, request);
    if (verdict.status == Status::failed && (!is_started || is_copy_of_task(request))) {
      verdict.status = Status::not_started;
      verdict.checks = exercise.checks;
      verdict.deductions.clear();
    }
  } catch (const std::exception& error) {
    return error_verdict(exercise, error.what());
  }
  return verdict;
}

std::vector<Verdict> Engine::judge_all(
    const std::vector<Request>& requests, const Options& options,
    const std::function<void(const Request&, const Verdict&)>& on_verdict) {
  std::vector<const Exercise*> needed;
  std::vector<std::packaged_task<Verdict()>> tasks;
  std::vector<std::future<Verdict>> futures;
  std::vector<std::shared_ptr<SharedHeader>> headers = headers_for(requests);
  for (std::size_t i = 0; i < requests.size(); ++i) {
    const Request& request = requests[i];
    if (requests.size() > 1 && request.started()) needed.push_back(request.exercise);
    tasks.emplace_back([&, i] {
      const std::shared_ptr<SharedHeader> header = std::move(headers[i]);
      return judge(request,
                   header ? header->added_to(options, installation_, *request.exercise) : options);
    });
    futures.push_back(tasks.back().get_future());
  }
  prepare(needed);
  const auto has_kernel = [](const Exercise* exercise) { return exercise->has_kernel(); };
  if (compile_server().empty() &&
      std::count_if(needed.begin(), needed.end(), has_kernel) >= kWorthAServer)
    start_compile_server();

  std::atomic<std::size_t> next = 0;
  std::vector<std::future<void>> workers;  // Their destructors wait, also when interrupted.
  for (unsigned i = 0; i < std::clamp(std::thread::hardware_concurrency(), 1U, kMostWorkers); ++i) {
    workers.push_back(std::async(std::launch::async, [&] {
      for (std::size_t task = next++; task < tasks.size(); task = next++) tasks[task]();
    }));
  }
  std::vector<Verdict> verdicts;
  for (std::size_t i = 0; i < requests.size(); ++i) {
    verdicts.push_back(futures[i].get());
    if (on_verdict) on_verdict(requests[i], verdicts.back());
  }
  return verdicts;
}

}  // namespace workbook
