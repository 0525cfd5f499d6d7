// Questions about the laws of Amdahl and Gustafson.
#include <fmt/format.h>

#include "quiz/question.hpp"

namespace workbook::quiz {
namespace {

Question speedup_of_the_whole(Dice& dice) {
  const int percent = dice.one_of({50, 60, 75, 80, 90, 95, 99});
  const int factor = dice.one_of({2, 4, 5, 10, 20, 50});
  const double time = 100 - percent + 1.0 * percent / factor;
  return {fmt::format("A loop takes {}% of a program's time. A GPU makes that loop {} times as "
                      "fast, and the rest stays as it is. What is the speedup of the program?",
                      percent, factor),
          decimal_number(100 / time),
          fmt::format("Suppose that the program took 100 s. The rest still takes {0} s, and the "
                      "loop now takes {1} / {2} s, which makes {3:g} s. The speedup is 100 / {3:g} "
                      "= {4}.",
                      100 - percent, percent, factor, time, rounded_text(100 / time))};
}

Question limit_of_speedup(Dice& dice) {
  const int serial = dice.one_of({2, 4, 5, 8, 10, 25});
  const int parallel = 10 * dice.between(3, 20);
  const double limit = 1.0 * (serial + parallel) / serial;
  return {fmt::format("A program reads a file for {} s, and then computes for {} s. Only the "
                      "computing can run in parallel. What is the limit of its speedup, however "
                      "many processors it gets?",
                      serial, parallel),
          decimal_number(limit),
          fmt::format("Even if the computing takes no time, the {0} s of reading remain. By "
                      "Amdahl's law, the limit is ({0} + {1}) / {0} = {2}.",
                      serial, parallel, rounded_text(limit))};
}

Question speedup_with_transfers(Dice& dice) {
  const int before = 100 * dice.between(1, 8);
  const int kernel = dice.one_of({2, 5, 10, 20});
  const int megabytes = 200 * dice.between(1, 10);
  const int bandwidth = dice.one_of({5, 10, 20, 25});
  const int transfers = megabytes / bandwidth;
  const double speedup = 1.0 * before / (kernel + transfers);
  return {fmt::format("A job takes {} ms on the host. As a kernel it takes {} ms, but {} MB must "
                      "cross a bus of {} GB/s, and nothing overlaps. What is the speedup?",
                      before, kernel, megabytes, bandwidth),
          decimal_number(speedup),
          fmt::format("1 GB/s is 1 MB in a ms, so the transfers take {0} / {1} = {2} ms. The "
                      "speedup is {3} / ({4} + {2}) = {5}.",
                      megabytes, bandwidth, transfers, before, kernel, rounded_text(speedup))};
}

Question scaled_speedup(Dice& dice) {
  const int processors = dice.one_of({8, 16, 20, 50, 64, 100});
  const int serial = dice.one_of({1, 2, 4, 5});
  const int parallel = dice.one_of({10, 20, 50}) - serial;
  const int alone = serial + processors * parallel;
  const double speedup = 1.0 * alone / (serial + parallel);
  return {
      fmt::format("On {} processors, a program spends {} s in a part that uses only one of "
                  "them, and {} s in a part that keeps all of them busy. What is its speedup "
                  "over one processor that solves the same problem?",
                  processors, serial, parallel),
      decimal_number(speedup),
      fmt::format("This is Gustafson's law. One processor would need {0} + {1} × {2} = {3} s. "
                  "The speedup is {3} / {4} = {5}.",
                  serial, processors, parallel, alone, serial + parallel, rounded_text(speedup))};
}

}  // namespace

Topic amdahl_topic() {
  return {"amdahl",
          "Amdahl's and Gustafson's laws",
          {{"amdahl.speedup", speedup_of_the_whole},
           {"amdahl.limit", limit_of_speedup},
           {"amdahl.bus", speedup_with_transfers},
           {"amdahl.gustafson", scaled_speedup}}};
}

}  // namespace workbook::quiz
