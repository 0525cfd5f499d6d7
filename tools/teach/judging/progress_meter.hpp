/// \file
/// How far judging has got, and how long the rest will take, on standard error.
#pragma once

#include <chrono>
#include <cstddef>
#include <optional>

namespace workbook {

class ProgressMeter {
 public:
  explicit ProgressMeter(std::size_t total, const char* verb = "Graded");
  ~ProgressMeter();
  ProgressMeter(const ProgressMeter&) = delete;
  ProgressMeter& operator=(const ProgressMeter&) = delete;

  /// A terminal has one line that changes; anything else gets a line every few seconds.
  void show(std::size_t done);

 private:
  using Clock = std::chrono::steady_clock;

  std::size_t total_;
  const char* verb_;
  bool in_terminal_;
  std::size_t first_done_ = 0;
  std::optional<Clock::time_point> first_;  // What came before it was preparation.
  Clock::time_point shown_{};
};

}  // namespace workbook
