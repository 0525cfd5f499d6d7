#include "teach/judging/class_judge.hpp"

#include <fmt/format.h>

#include <atomic>
#include <future>
#include <memory>
#include <set>

#include "course/program_files.hpp"
#include "engine/machine.hpp"
#include "engine/shared_header.hpp"

namespace workbook {
namespace {

// Nothing more is built, so that the tasks of a cluster do not queue for the build tree.
Installation as_built(Installation installation) {
  installation.build.clear();
  return installation;
}

void in_parallel(std::size_t count, unsigned workers,
                 const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  std::vector<std::future<void>> threads;  // Their destructors wait.
  for (unsigned i = 0; i < std::min<std::size_t>(workers, count); ++i) {
    threads.push_back(std::async(std::launch::async, [&] {
      try {
        for (std::size_t index = next++; index < count; index = next++) work(index);
      } catch (...) {
        next = count;
        throw;
      }
    }));
  }
  for (std::future<void>& thread : threads) thread.get();
}

}  // namespace

// What the answers of one exercise share.
struct ClassJudge::Batch {
  const Exercise* exercise = nullptr;
  std::size_t answers = 0;
  ScratchFolder prepared;
  Options options;
  std::string fault;
  std::optional<Verdict> skipped;  // Our solution's, where this machine lacks what it needs.
};

ClassJudge::ClassJudge(const Installation& installation, const JudgeSettings& settings,
                       const Store& store)
    : settings_(settings),
      store_(store),
      sandbox_(installation, {settings.hidden.begin(), settings.hidden.end()}, settings.sandboxed,
               !settings.device.empty()),
      engine_(as_built(installation)) {
  device_ = test_machine(installation, options_for(engine_.course().exercises.front(), {}, {}),
                         MachineTest::runs_kernel);
}

Options ClassJudge::options_for(const Exercise& exercise, const fs::path& prepared,
                                KernelCache cache) const {
  std::vector<fs::path> visible = files_needed_for(engine_.installation(), exercise);
  if (!prepared.empty()) visible.push_back(prepared);
  Options options{.device = settings_.device, .seed = settings_.seed, .precompiled = prepared};
  options.keeps_kernel_cache = false;
  options.limits.memory_bytes = std::uint64_t{settings_.memory_mib} << 20;
  options.runner = [this, visible, cache = std::move(cache)](const Job& job) {
    return sandbox_.run(job, visible, cache);
  };
  return options;
}

void ClassJudge::prepare(Batch& batch) {
  const Exercise& exercise = *batch.exercise;
  batch.options = options_for(exercise, {}, {});
  if (exercise.has_host_code() && batch.answers >= kWorthPreparing) {
    const fs::path header = batch.prepared.path() / "header";
    const fs::path kernels = batch.prepared.path() / "kernels";
    for (const fs::path& folder : {header, kernels}) fs::create_directory(folder);
    const Options filling = options_for(exercise, header, {kernels, true});
    precompile_header(engine_.installation(), exercise, filling);
    if (exercise.has_solution()) {
      // Our host code gets the check's kernels built. Our own kernel must stay out of the cache.
      Files files = exercise.skeleton();
      files[exercise.id + ".cpp"] = exercise.solution().at(exercise.id + ".cpp");
      engine_.judge({&exercise, {files}}, filling);
    }
    batch.options = options_for(exercise, header, {kernels});
  }
  if (!exercise.has_solution()) return;
  const Verdict ours = engine_.judge({&exercise, {exercise.solution()}}, batch.options);
  if (ours.status == Status::passed) return;
  if (ours.status == Status::skipped) {
    batch.skipped = ours;
    return;
  }
  batch.fault = fmt::format(
      "{} solution of {} does not pass on this machine: {}", exercise.program ? "your" : "our own",
      exercise.id, !ours.findings.empty() ? ours.findings.front().message : ours.notes.back());
}

Verdict ClassJudge::judge(const DistinctAnswer& answer, const Batch& batch) {
  const Exercise& exercise = *batch.exercise;
  if (batch.skipped) return *batch.skipped;
  if (!batch.fault.empty()) return error_verdict(exercise, batch.fault);
  Request request{&exercise};
  for (const auto& [name, hash] : answer.hashes)
    request.answer.files[name] = read_file(store_.file_with(hash));
  return engine_.judge(request, batch.options);
}

void ClassJudge::judge_all(const std::vector<DistinctAnswer>& answers, unsigned workers,
                           const std::function<void(const DistinctAnswer&)>& on_judged) {
  std::map<std::string, Batch> batches;
  for (const DistinctAnswer& answer : answers) ++batches[answer.exercise].answers;
  std::vector<Batch*> all;
  for (auto& [id, batch] : batches) {
    batch.exercise = engine_.course().named(id).front();
    all.push_back(&batch);
  }
  std::size_t kernels = 0;
  for (const Batch* batch : all) kernels += batch->exercise->has_kernel() ? batch->answers : 0;
  // The server gets a sandbox of its own. A lowered limit shows that there is no memory for it.
  if (kernels >= kWorthPreparing && settings_.memory_mib >= kCheckLimits.memory_bytes >> 20) {
    engine_.start_compile_server(
        [this](const Job& job) { return sandbox_.run(job, {engine_.installation().parts}, {}); });
  }
  in_parallel(all.size(), workers, [&](std::size_t i) { prepare(*all[i]); });

  std::mutex reporting;
  in_parallel(answers.size(), workers, [&](std::size_t i) {
    store_.keep_verdict(answers[i].key, judge(answers[i], batches.at(answers[i].exercise)));
    const std::lock_guard lock(reporting);
    on_judged(answers[i]);
  });
}

std::map<std::string, std::string> fingerprints_of(const Installation& installation,
                                                   const std::vector<const Exercise*>& exercises) {
  std::map<fs::path, std::string> hashes;
  const auto hash_of = [&](const fs::path& file) {
    if (!hashes.contains(file))
      hashes[file] = fs::is_regular_file(file) ? sha256(read_file(file)) : "";
    return hashes[file];
  };
  // The libraries, and this program for the engine's rules. installation.toml has only paths.
  std::string shared = hash_of(teaching_program(installation));
  for (const fs::path& part : std::set<fs::path>(fs::directory_iterator(installation.parts), {})) {
    if (to_text(part.filename()).starts_with("libworkbook")) shared += hash_of(part);
  }
  shared += hash_of(installation.clang);
  // A driver is registered by its path, or by a file name with its version.
  for (const std::string& driver : registered_drivers(installation))
    shared += driver + hash_of(to_path(driver));
  std::map<std::string, std::string> fingerprints;
  for (const Exercise* exercise : exercises) {
    std::string all = shared + hash_of(checks_of(installation, *exercise));
    for (const fs::path& file : files_needed_for(installation, *exercise)) all += hash_of(file);
    for (const CheckResult& check : exercise->checks)
      all += fmt::format(" {} {} {}", check.name, check.weight, check.hidden);
    if (exercise->program) {
      for (const fs::path& file :
           {installation.parts / "workbook_layer.so", installation.parts / "workbook_preload.so",
            exercise->task_folder() / "exercise.toml"})
        all += hash_of(file);
      for (const std::string& name : GivenFiles(*exercise).all())
        all += name + hash_of(exercise->task_folder() / to_path(name));
      for (const auto& [name, text] : exercise->skeleton()) all += sha256(text);
    }
    fingerprints[exercise->id] = sha256(all);
  }
  return fingerprints;
}

std::string key_for(const DistinctAnswer& answer, const std::string& fingerprint,
                    const JudgeSettings& settings) {
  std::string all = fmt::format("{} {} {} {} {} {}", answer.exercise, fingerprint, settings.seed,
                                settings.sandboxed, settings.memory_mib, settings.device);
  for (const auto& [name, hash] : answer.hashes) all += fmt::format("\n{} {}", name, hash);
  return sha256(all);
}

}  // namespace workbook
