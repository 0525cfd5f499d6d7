// How long a student waits for a verdict, beside the least that any tool would need.
// Usage: verdict_benchmark [WHAT…]. docs/maintainer/speed.md has the method and the figures.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <random>

#include "author/mutants.hpp"
#include "course/course.hpp"
#include "engine/building.hpp"
#include "engine/process.hpp"
#include "measure.hpp"
#include "os/pseudo_terminal.hpp"

namespace workbook {
namespace {

constexpr int kRounds = 3;

class Benchmark {
 public:
  // Returns the ratio of the medians.
  double compare(const Exercise& exercise) {
    std::vector<double> verdicts;
    std::vector<double> peers;
    build_targets(installation_, {target_of(exercise)});
    peak_memory_ = std::max(peak_memory_, verdict(exercise, true).memory);
    for (int round = 0; round < kRounds; ++round) {
      verdicts.push_back(verdict(exercise, false).seconds);
      peers.push_back(peer(exercise));
    }
    const double ratio = median(verdicts) / median(peers);
    fmt::print("{:<18} {:6.2f} s {:6.2f} s {:6.2f}×\n", exercise.id, median(verdicts),
               median(peers), ratio);
    std::fflush(stdout);
    return ratio;
  }

  [[nodiscard]] double fresh_clone() const {
    const ScratchFolder folder;
    measure({.command = {"git", "clone", "--quiet", to_text(course_.root), "clone"},
             .folder = folder.path()});
    return measure({.command = {to_text(folder.path() / "clone" / "workbook")},
                    .environment = {{"WORKBOOK_BUILD_DIR", ""}}})
        .seconds;
  }

  // From a save to its verdict in the loop, which runs from an installation with chapters/ of its own.
  void compare_loop(const Exercise& exercise) const {
    constexpr int kSaves = 7;
    const ScratchFolder prefix;
    build_targets(installation_, {target_of(exercise)});
    measure({.command = {installation_.cmake, "--install", to_text(installation_.build), "--prefix",
                         to_text(prefix.path())}});
    const fs::path chapters = prefix.path() / "share/opencl-workbook/chapters";
    for (const Exercise& other : course_.exercises) {
      for (const auto& [name, text] : other.skeleton())
        write_file(chapters / other.folder / name, text);
    }
    const std::string command = to_text(prefix.path() / "bin/workbook");
    const std::map<std::string, std::string> environment = {
        {"XDG_CACHE_HOME", to_text(prefix.path())}, {"NO_COLOR", "1"}};
    os::PseudoTerminal loop({command}, environment);
    const auto await = [&](const std::string& text) {
      if (!loop.await(text)) throw std::runtime_error("the loop never showed " + text);
    };
    await("checked each time");
    std::vector<double> saves;
    std::vector<double> peers;
    for (int round = 0; round < kSaves; ++round) {
      const auto start = std::chrono::steady_clock::now();
      write_edited(exercise, chapters / exercise.folder);
      await("Checking " + exercise.id);
      await("Passed!");
      saves.push_back(
          std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
      peers.push_back(peer(exercise));
    }
    fmt::print("save to verdict, {:<18} {:6.2f} s {:6.2f} s {:6.2f}×\n", exercise.id, median(saves),
               median(peers), median(saves) / median(peers));
  }

  [[nodiscard]] const Course& course() const { return course_; }
  [[nodiscard]] std::uint64_t peak_memory() const { return peak_memory_; }

 private:
  // The solution, with an edit that no cache has seen.
  static void write_edited(const Exercise& exercise, const fs::path& folder) {
    for (const auto& [name, text] : exercise.solution())
      write_file(folder / name, with_unique_edit(text, std::random_device{}()));
  }

  // Watching the memory costs time, so it is done in a run that is not timed.
  [[nodiscard]] Sample verdict(const Exercise& exercise, bool watch_memory) const {
    const ScratchFolder folder;
    write_edited(exercise, folder.path());
    return measure({.command = {to_text(course_.root / "workbook"), "check", exercise.id,
                                "--answers", to_text(folder.path())},
                    .environment = {{"WORKBOOK_BUILD_DIR", to_text(installation_.build)}},
                    .limits = {.cpu_seconds = watch_memory ? 600.0 : 0.0}});
  }

  [[nodiscard]] double peer(const Exercise& exercise) const {
    const ScratchFolder folder;
    const Exercise& with_kernel = exercise.has_kernel() ? exercise : *course_.find("vector_add");
    write_edited(exercise, folder.path());
    write_edited(with_kernel, folder.path());
    double seconds =
        measure({.command = {to_text(installation_.build / "bin" / "bare_launch"),
                             with_kernel.id + ".cl"},
                 .folder = folder.path(),
                 .environment = {{"POCL_CACHE_DIR", to_text(folder.path() / "cache")}}})
            .seconds;
    if (exercise.has_host_code()) {
      seconds +=
          measure({.command = {WORKBOOK_COMPILER, "-std=c++20", "-DCL_TARGET_OPENCL_VERSION=120",
                               "-I", to_text(course_.root / "common"), "-I",
                               to_text(exercise.task_folder()), "-c", exercise.id + ".cpp"},
                   .folder = folder.path()})
              .seconds;
    }
    return seconds;
  }

  Installation installation_ = find_installation();
  Course course_ = load_course(installation_.course);
  std::uint64_t peak_memory_ = 0;
};

void run_benchmark(const std::vector<std::string>& what) {
  Benchmark benchmark;
  std::map<std::string, std::vector<double>> ratios;
  fmt::print("{:<18} {:>8} {:>8} {:>7}\n", "exercise", "verdict", "peer", "ratio");
  for (const Exercise* exercise : benchmark.course().named(what)) {
    // The bare program has only OpenCL 1.2, and no other library.
    if (exercise->library || exercise->optional) continue;
    const char* kind = exercise->has_kernel() ? "kernels" : "host code";
    if (exercise->has_kernel() && exercise->has_host_code()) kind = "both";
    ratios[kind].push_back(benchmark.compare(*exercise));
  }
  for (const auto& [kind, all] : ratios) {
    fmt::print("{}: median {:.2f}×, worst {:.2f}×\n", kind, median(all),
               *std::max_element(all.begin(), all.end()));
  }
  fmt::print("peak memory of a verdict: {} MB\n", benchmark.peak_memory() / 1'000'000);
  for (const char* id : {"vector_add", "reverse_groups", "max_pool", "reduce_sum", "conv2d_tiled"})
    benchmark.compare_loop(*benchmark.course().find(id));
  if (what.empty()) fmt::print("fresh clone to first verdict: {:.0f} s\n", benchmark.fresh_clone());
}

}  // namespace
}  // namespace workbook

int main(int argc, char** argv) {
  try {
    workbook::run_benchmark({argv + 1, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "verdict_benchmark: %s\n", error.what());
    return 1;
  }
}
