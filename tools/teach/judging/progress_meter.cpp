#include "teach/judging/progress_meter.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cmath>

namespace workbook {

ProgressMeter::ProgressMeter(std::size_t total, const char* verb)
    : total_(total), verb_(verb), in_terminal_(isatty(STDERR_FILENO) != 0) {}

ProgressMeter::~ProgressMeter() {
  if (in_terminal_ && first_) std::fputs("\n", stderr);
}

void ProgressMeter::show(std::size_t done) {
  if (done == 0) return;
  const Clock::time_point now = Clock::now();
  if (!first_) {
    first_ = now;
    first_done_ = done;
  }
  if (!in_terminal_ && done < total_ && now - shown_ < std::chrono::seconds(10)) return;
  shown_ = now;
  std::string line = fmt::format("{} {} of {}", verb_, done, total_);
  if (done > first_done_ && done < total_) {
    const double left = std::chrono::duration<double>(now - *first_).count() *
                        static_cast<double>(total_ - done) /
                        static_cast<double>(done - first_done_);
    line += left < 90 ? fmt::format(", about {:.0f} s left", std::ceil(left))
                      : fmt::format(", about {:.0f} min left", left / 60);
  }
  fmt::print(stderr, "{}", in_terminal_ ? "\r" + line + "\x1b[K" : line + "\n");
}

}  // namespace workbook
