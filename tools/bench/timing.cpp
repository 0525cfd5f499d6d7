#include "bench/timing.hpp"

#include <fmt/format.h>

#include "bench/own_modules.hpp"
#include "engine/machine.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

// A device may work for a long time while the host only waits.
constexpr Limits kTimingLimits{.cpu_seconds = 1200, .idle_seconds = 300, .output_bytes = 16 << 20};
// Room for the largest inputs that are chosen without --size.
constexpr std::uint64_t kTimingMemory = 8ULL << 30;

fs::path benchmark_program(const Installation& installation) {
  return teaching_program(installation)
      .replace_filename("kernel_benchmark" + installation.program_suffix);
}

// The exercises whose solutions and rungs are timed beside an answer.
struct Compared {
  const Exercise*
      ladder;  // The exercise itself if it has rungs; else the last of its work that has.
  const Exercise* naive;  // The first of its work.
};

Compared compared_with(const Course& course, const Exercise& exercise) {
  Compared found{&exercise, nullptr};
  for (const Exercise& other : course.exercises) {
    const bool same_work = other.bench && other.bench->work == exercise.bench->work;
    if (!same_work || !other.has_solution() || (other.own && !exercise.own)) continue;
    if (found.naive == nullptr) found.naive = &other;
    if (fs::exists(other.rungs_folder()) && !fs::exists(exercise.rungs_folder()))
      found.ladder = &other;
  }
  if (found.naive == nullptr) found.naive = &exercise;
  return found;
}

// Tells the benchmark what to time, and where its modules are. It builds those that CMake does not.
std::vector<std::string> benchmark_command(const Installation& installation,
                                           const Exercise& exercise) {
  const Course course = load_course(installation.course, installation.own_exercises);
  const Compared compared = compared_with(course, exercise);
  std::vector<std::string> command{to_text(benchmark_program(installation)),
                                   exercise.id,
                                   "--work",
                                   exercise.bench->work,
                                   "--ladder",
                                   compared.ladder->id,
                                   "--naive",
                                   compared.naive->id};
  for (const Exercise* timed : {&exercise, compared.ladder, compared.naive}) {
    if (timed->own) {
      command.insert(command.end(), {"--course", to_text(timed->root), "--modules",
                                     to_text(build_own_modules(installation, *timed))});
    }
  }
  command.insert(command.end(), {"--course", to_text(installation.course), "--modules",
                                 to_text(installation.parts / "bench")});
  return command;
}

// An answer's process could write here, so a link or a pipe may have taken the file's place.
std::string left_in(const fs::path& file) {
  return fs::is_regular_file(fs::symlink_status(file)) ? read_file(file) : "";
}

std::string why_it_ended(const Outcome& outcome) {
  switch (outcome.ending) {
    case Ending::exited:
      return shorten(trim(outcome.tail), 1000);
    case Ending::signalled:
      return fmt::format("it crashed with signal {}", outcome.code);
    case Ending::out_of_memory:
      return "it used too much memory";
    case Ending::too_much_output:
      return "it printed too much. Is a printf left in the kernel?";
    default:
      return "it took too long. Try a smaller --size.";
  }
}

}  // namespace

bool can_be_timed(const Exercise& exercise) {
  return exercise.bench.has_value();
}

bool fit_for_timing(const Verdict& verdict) {
  return verdict.status == Status::passed ||
         (verdict.status == Status::failed && verdict.findings.front().kind == Kind::over_budget);
}

void build_benchmark(const Installation& installation) {
  if (!installation.build.empty() && !fs::exists(benchmark_program(installation)))
    print_progress("The benchmark must be built first. This takes a few minutes, once.");
  build_extra_program(installation, benchmark_program(installation), "the kernel benchmark");
}

std::vector<fs::path> benchmark_files(const Installation& installation) {
  fs::create_directories(own_modules_folder(installation));
  return {benchmark_program(installation), module_entry(installation),
          installation.course / "common/os/export.hpp", own_modules_folder(installation)};
}

Timing time_exercise(const Installation& installation, const Exercise& exercise,
                     const Files& answer, const Options& options, const TimingCall& call) {
  const ScratchFolder scratch;
  const fs::path out = scratch.path() / "out";
  fs::create_directory(out);
  Job job{.command = benchmark_command(installation, exercise),
          .folder = scratch.path(),
          .environment = {{"POCL_CACHE_DIR", kernel_cache(installation)}},
          .limits = kTimingLimits,
          .writes = out};
  const auto add = [&](std::initializer_list<std::string> words) {
    job.command.insert(job.command.end(), words);
  };
  add({"--out", to_text(out)});
  if (!options.device.empty()) add({"--device", options.device});
  if (call.size != 0) add({"--size", std::to_string(call.size)});
  if (call.rungs) add({"--rungs"});
  if (call.answer_only) {
    add({"--answers-only"});
    job.limits.memory_bytes = kTimingMemory;
  }
  if (!answer.empty()) {
    for (const auto& [name, bytes] : answer) write_file(scratch.path() / name, bytes);
    if (exercise.has_host_code())
      build_module(installation, exercise, module_entry(installation), scratch.path(), options);
    add({"--answer", to_text(scratch.path())});
  }

  const Outcome outcome = options.runner(job);
  Timing timing{outcome.code == 0, left_in(out / (exercise.id + ".json")),
                left_in(out / (exercise.id + ".txt")), left_in(out / (exercise.id + ".svg"))};
  if (outcome.ending != Ending::exited || outcome.code > 1 || timing.json.empty())
    throw std::runtime_error(
        fmt::format("{} could not be timed: {}", exercise.id, why_it_ended(outcome)));
  return timing;
}

}  // namespace workbook
