/// \file
/// The made-up times of a kernel's launches, by which roofline and autotune are judged.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "check/check.hpp"
#include "trace/recorder/script.hpp"

namespace workbook::check::speed {

/// In milliseconds. After the first launch, the others go round and round, so that their median
/// does not depend on how long an answer warms up.
struct Pace {
  double first = 0;
  std::vector<double> others{};

  [[nodiscard]] double of_launch(std::size_t number) const {
    return number == 0 ? first : others[(number - 1) % others.size()];
  }

  /// The launch's time, by how often its kernel was launched before.
  [[nodiscard]] double of(const Command& launch) const {
    std::size_t earlier = 0;
    for (std::size_t id = 0; id < launch.id; ++id)
      earlier += trace::command_at(id).kernel == launch.kernel ? 1 : 0;
    return of_launch(earlier);
  }

  [[nodiscard]] double median() const {
    std::vector<double> sorted = others;
    std::sort(sorted.begin(), sorted.end());
    return sorted[sorted.size() / 2];
  }

  [[nodiscard]] double least() const { return *std::min_element(others.begin(), others.end()); }

  [[nodiscard]] double mean() const {
    double sum = 0;
    for (const double ms : others) sum += ms;
    return sum / static_cast<double>(others.size());
  }

  /// "90, then 2.1 1.9 9.4 ms".
  [[nodiscard]] std::string text() const {
    std::string listed = fmt::format("{:g}, then", first);
    for (const double ms : others) listed += fmt::format(" {:g}", ms);
    return listed + " ms";
  }
};

inline cl_ulong nanoseconds(double ms) {
  return static_cast<cl_ulong>(std::llround(ms * 1e6));
}

/// Whether the latest call asked for any profiling time.
inline testing::AssertionResult used_the_devices_clock() {
  return that(last_call().count("clGetEventProfilingInfo") > 0, Kind::task_not_done,
              "no event was asked for its profiling times\n"
              "The host's clock cannot see when the device starts and ends a command.");
}

}  // namespace workbook::check::speed
