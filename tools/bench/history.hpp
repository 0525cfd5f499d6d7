/// \file
/// What earlier runs of `bench` have measured. It is in the cache, so losing it only starts it again.
#pragma once

#include <optional>
#include <string>

#include "engine/installation.hpp"

namespace workbook {

/// Times are compared only where all of these are the same.
struct TimedSetting {
  std::string id{};
  std::string device{};
  int size = 0;
  std::string answers{};  ///< The folder that the answer is from.
};

/// Keeps the time if it is the best so far, and returns the best one before it.
std::optional<double> record_time(const Installation& installation, const TimedSetting& setting,
                                  double seconds);

/// "CPU" or "GPU". Before the first run it is the CPU, on which the exercises run by default.
std::string last_timed_device(const Installation& installation);
void record_timed_device(const Installation& installation, const std::string& type);

}  // namespace workbook
