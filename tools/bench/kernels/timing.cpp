#include "bench/kernels/timing.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <limits>

#include "bench/kernels/data.hpp"

namespace workbook::bench {
namespace {

constexpr double kSecondsEach = 2;
constexpr double kFewestRuns = 3;
constexpr double kMostRuns = 31;

// A benchmark's name is its contender's position.
class Collector : public benchmark::BenchmarkReporter {
 public:
  explicit Collector(std::vector<Contender>& contenders) : contenders_(contenders) {}

  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type != Run::RT_Iteration) continue;
      contenders_[std::stoul(run.run_name.function_name)].seconds.push_back(
          run.real_accumulated_time);
    }
  }

 private:
  std::vector<Contender>& contenders_;
};

double run_once(Problem& problem, const Contender& contender) {
  return seconds_of([&] {
    contender.run();
    problem.queue.finish();
  });
}

}  // namespace

double seconds_of(const std::function<void()>& action) {
  const auto start = std::chrono::steady_clock::now();
  action();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

std::optional<std::string> try_out(Problem& problem, Contender& contender) {
  const Array& output = problem.output;
  const float nan = std::numeric_limits<float>::quiet_NaN();
  if (contender.on_host) std::fill_n(output.host.get(), output.count, nan);
  problem.queue.enqueueFillBuffer(output.buffer, nan, 0, output.bytes());
  problem.queue.finish();
  const double seconds = run_once(problem, contender);
  if (contender.first_seconds == 0) contender.first_seconds = seconds;
  if (!contender.on_host)
    problem.queue.enqueueReadBuffer(output.buffer, CL_TRUE, 0, output.bytes(), output.host.get());
  return find_wrong_output(problem);
}

void time_all(Problem& problem, std::vector<Contender>& contenders) {
  std::array<std::string, 2> words{"bench", "--benchmark_enable_random_interleaving=true"};
  std::array arguments{words[0].data(), words[1].data()};
  int count = arguments.size();
  benchmark::Initialize(&count, arguments.data());

  for (std::size_t i = 0; i < contenders.size(); ++i) {
    const Contender& contender = contenders[i];
    double warm = run_once(problem, contender);
    if (contender.first_seconds == 0) warm = run_once(problem, contender);  // A ceiling's first.
    const double runs = std::clamp(kSecondsEach / warm, kFewestRuns, kMostRuns);
    const auto turn = [&problem, &contender, runs](benchmark::State& state) {
      // The one before has left the caches, the threads and the clocks in a state of its own.
      if (runs == kMostRuns) run_once(problem, contender);
      while (state.KeepRunning()) state.SetIterationTime(run_once(problem, contender));
    };
    benchmark::RegisterBenchmark(std::to_string(i).c_str(), turn)
        ->UseManualTime()
        ->Iterations(1)
        ->Repetitions(static_cast<int>(runs));
  }
  Collector collector(contenders);
  benchmark::RunSpecifiedBenchmarks(&collector, "all");
  benchmark::ClearRegisteredBenchmarks();
}

}  // namespace workbook::bench
