// Questions about the roofline.
#include <fmt/format.h>

#include <algorithm>

#include "quiz/question.hpp"

namespace workbook::quiz {
namespace {

struct RooflineCase {
  int bandwidth = 0;  // GB/s
  int peak = 0;       // GFLOP/s
  int millions = 0;   // Of elements.
  int bytes = 0;      // For each.
  int operations = 0;

  [[nodiscard]] double intensity() const { return 1.0 * operations / bytes; }
  [[nodiscard]] double moving_ms() const { return 1.0 * millions * bytes / bandwidth; }
  [[nodiscard]] double computing_ms() const { return 1.0 * millions * operations / peak; }
  [[nodiscard]] double best_ms() const { return std::max(moving_ms(), computing_ms()); }

  [[nodiscard]] std::string text() const {
    return fmt::format(
        "A device moves {} GB/s and computes {} GFLOP/s. A job has {} million elements. For each, "
        "it "
        "must move {} bytes and do {} operations.",
        bandwidth, peak, millions, bytes, operations);
  }

  [[nodiscard]] std::string times_text() const {
    return fmt::format(
        "Moving {0} × {1} = {2} MB at {3} GB/s takes {4} ms. Computing {0} × {5} = {6} MFLOP at "
        "{7} "
        "GFLOP/s takes {8} ms. The two can overlap, so the best time is the longer one, {9} ms.",
        millions, bytes, millions * bytes, bandwidth, rounded_text(moving_ms()), operations,
        millions * operations, peak, rounded_text(computing_ms()), rounded_text(best_ms()));
  }
};

// It is never exactly at the ridge.
RooflineCase random_case(Dice& dice) {
  RooflineCase job;
  job.bandwidth = dice.one_of({20, 40, 50, 100, 200, 400, 500, 1000});
  const int ridge = dice.one_of({4, 5, 8, 10, 20});
  job.peak = job.bandwidth * ridge;
  job.millions = dice.one_of({10, 20, 50, 100, 200, 500});
  job.bytes = dice.one_of({4, 8, 12, 16, 20});
  job.operations = dice.one_of({2, 6, 10, 18, 30, 50, 100, 150, 200, 300, 400});
  if (job.operations == ridge * job.bytes) job.operations *= 2;
  return job;
}

Question arithmetic_intensity(Dice& dice) {
  const int read = dice.between(2, 7);
  const int written = dice.between(2, 3);
  const int multiply_adds = dice.one_of({2, 3, 4, 5, 9, 12, 25, 40});
  const int bytes = 4 * (read + written);
  const double intensity = 2.0 * multiply_adds / bytes;
  return {
      fmt::format("For each element, a job must read {} floats, write {} floats and do {} "
                  "multiply-adds. What is its arithmetic intensity, in operations for each byte?",
                  read, written, multiply_adds),
      decimal_number(intensity),
      fmt::format("A multiply-add counts as two operations, so there are {0}. A float has 4 bytes, "
                  "so the job moves ({1} + {2}) × 4 = {3} bytes. The intensity is {0} / {3} = {4}.",
                  2 * multiply_adds, read, written, bytes, rounded_text(intensity))};
}

Question which_ceiling(Dice& dice) {
  const RooflineCase job = random_case(dice);
  const bool by_memory = job.moving_ms() > job.computing_ms();
  return {
      job.text() + " What limits its speed?",
      {.type = Expected::Type::choice,
       .numbers = {by_memory ? 0.0 : 1.0},
       .choices = {{"Memory bandwidth: it is memory-bound.", {"memory", "bandwidth"}},
                   {"Arithmetic: it is compute-bound.", {"comput", "arithmetic"}}}},
      fmt::format("Its intensity is {} / {} = {} operations for each byte. The ridge is at {} / {} "
                  "= {}. The job is to the {} of the ridge.",
                  job.operations, job.bytes, rounded_text(job.intensity()), job.peak, job.bandwidth,
                  job.peak / job.bandwidth, by_memory ? "left" : "right")};
}

Question height_of_roof(Dice& dice) {
  const RooflineCase job = random_case(dice);
  const double slope = job.intensity() * job.bandwidth;
  const double roof = std::min<double>(slope, job.peak);
  return {job.text() + " What is its roof, the highest speed that it can reach, in GFLOP/s?",
          decimal_number(roof, "GFLOP/s"),
          fmt::format(
              "Its intensity is {0} / {1} operations for each byte, so the memory allows {0} / "
              "{1} × {2} = {3} GFLOP/s. The arithmetic allows {4}. The roof is the lower of the "
              "two.",
              job.operations, job.bytes, job.bandwidth, rounded_text(slope), job.peak)};
}

Question best_possible_time(Dice& dice) {
  const RooflineCase job = random_case(dice);
  return {job.text() + " What is the best possible time, in ms?",
          decimal_number(job.best_ms(), "ms"), job.times_text()};
}

Question share_of_roof(Dice& dice) {
  const RooflineCase job = random_case(dice);
  const int measured = (static_cast<int>(job.best_ms()) + 1) * dice.one_of({2, 4, 5, 10});
  const double percent = 100 * job.best_ms() / measured;
  return {fmt::format("{} A kernel does it in {} ms. What percentage of the roof does it reach?",
                      job.text(), measured),
          decimal_number(percent, "%"),
          fmt::format("{} The kernel reaches {} / {} = {}% of the roof.", job.times_text(),
                      rounded_text(job.best_ms()), measured, rounded_text(percent))};
}

}  // namespace

Topic roofline_topic() {
  return {"roofline",
          "The roofline",
          {{"roofline.intensity", arithmetic_intensity},
           {"roofline.bound", which_ceiling},
           {"roofline.roof", height_of_roof},
           {"roofline.time", best_possible_time},
           {"roofline.share", share_of_roof}}};
}

}  // namespace workbook::quiz
