/// \file
/// Timing an answer with the kernel benchmark. No verdict depends on a time.
#pragma once

#include <string>
#include <vector>

#include "engine/engine.hpp"

namespace workbook {

bool can_be_timed(const Exercise& exercise);
/// Whether the answer's results are right: it has passed, or only moves too much data.
bool fit_for_timing(const Verdict& verdict);

/// Throws std::runtime_error if it has been left out, or does not build.
void build_benchmark(const Installation& installation);
/// What timing an answer by itself has to read, beyond what checking it does.
std::vector<fs::path> benchmark_files(const Installation& installation);

struct TimingCall {
  int size = 0;  ///< The side of the inputs, or 0 for one that suits the device.
  bool rungs = false;
  bool answer_only = false;  ///< Without our kernels, the peers and the ceilings.
};

struct Timing {
  bool right = true;  ///< Or the answer's result was wrong at this size, and it has no time.
  std::string json{};
  std::string table{};
  std::string roofline{};  ///< An SVG picture, or "".
};

/// `answer` is empty to time only the others. Throws std::runtime_error if the benchmark does not
/// get to its end, whether through the answer, the size or the device.
Timing time_exercise(const Installation& installation, const Exercise& exercise,
                     const Files& answer, const Options& options, const TimingCall& call);

}  // namespace workbook
