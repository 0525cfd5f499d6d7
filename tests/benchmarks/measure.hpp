/// \file
/// What the benchmarks share.
#pragma once

#include <algorithm>
#include <chrono>

#include "engine/process.hpp"

namespace workbook {

struct Sample {
  double seconds = 0;
  std::uint64_t memory = 0;
};

inline Sample measure(const Job& job) {
  const auto start = std::chrono::steady_clock::now();
  const Outcome outcome = run(job);
  if (!outcome.succeeded())
    throw std::runtime_error(job.command.front() + " failed:\n" + outcome.tail);
  return {std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(),
          outcome.peak_memory};
}

inline double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

}  // namespace workbook
