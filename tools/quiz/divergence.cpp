// Questions about warps whose work-items take different branches.
#include <fmt/format.h>

#include "quiz/question.hpp"

namespace workbook::quiz {
namespace {

struct Condition {
  std::string code;
  std::function<bool(int item)> holds;
};

Condition condition_on_item(Dice& dice, int size) {
  const int shape = dice.between(0, 3);
  if (shape == 0) {
    const int end = 8 * dice.between(1, size / 8 - 1);
    return {fmt::format("item < {}", end), [=](int item) { return item < end; }};
  }
  if (shape == 1) {
    const int step = dice.one_of({2, 8, 48, 64, 80});
    return {fmt::format("item % {} == 0", step), [=](int item) { return item % step == 0; }};
  }
  if (shape == 2) {
    const int run = dice.one_of({8, 16, 32, 40, 48, 64});
    return {fmt::format("item / {} % 2 == 0", run), [=](int item) { return item / run % 2 == 0; }};
  }
  const int first = 8 * dice.between(1, size / 16);
  const int end = first + 8 * dice.between(1, size / 16 - 1);
  return {fmt::format("item >= {} && item < {}", first, end),
          [=](int item) { return item >= first && item < end; }};
}

struct WarpCounts {
  int all = 0;  // Warps in which the condition holds for every lane.
  int none = 0;
  int divergent = 0;
  std::string table = "| Warp | Work-items | True for | The warp |\n|---|---|---|---|\n";
};

WarpCounts count_warps(int size, const std::function<bool(int)>& holds) {
  WarpCounts counts;
  for (int first = 0; first < size; first += kLanes) {
    int lanes = 0;
    for (int item = first; item < first + kLanes; ++item) lanes += holds(item) ? 1 : 0;
    const bool agrees = lanes == 0 || lanes == kLanes;
    ++(!agrees ? counts.divergent : lanes == 0 ? counts.none : counts.all);
    counts.table += fmt::format("| {} | {} to {} | {} of {} | {} |\n", first / kLanes, first,
                                first + kLanes - 1, lanes, kLanes, agrees ? "agrees" : "diverges");
  }
  return counts;
}

constexpr const char* kWhenItDiverges =
    "A warp diverges if the condition is true for some of its work-items, but not for all.";

Question divergent_warps(Dice& dice) {
  const int size = dice.one_of({96, 128, 192, 256});
  const Condition condition = condition_on_item(dice, size);
  const WarpCounts counts = count_warps(size, condition.holds);
  return {
      fmt::format("A group has {} work-items, in warps of {}. `item` is the local id. In how many "
                  "of its warps does `if ({})` diverge?",
                  size, kLanes, condition.code),
      whole_numbers({counts.divergent}), fmt::format("{}\n\n{}", kWhenItDiverges, counts.table)};
}

Question instructions_issued(Dice& dice) {
  const int size = dice.one_of({96, 128, 192});
  const Condition condition = condition_on_item(dice, size);
  const int first = 5 * dice.between(1, 6);
  const int second = 4 * dice.between(1, 4);
  const WarpCounts counts = count_warps(size, condition.holds);
  const int total = counts.all * first + counts.none * second + counts.divergent * (first + second);
  return {
      fmt::format("A group has {} work-items, in warps of {}. `item` is the local id. The first "
                  "branch of `if ({})` has {} instructions, and its `else` has {}. An instruction "
                  "is issued once for a whole warp. How many instructions of the two branches "
                  "are issued for the group?",
                  size, kLanes, condition.code, first, second),
      whole_numbers({total}),
      fmt::format("A warp that agrees runs one branch, and one that diverges runs both.\n\n{0}\n"
                  "Add up the warps that run only the first branch, only the `else`, and both: {1} "
                  "× {2} + {3} × {4} + {5} × ({2} + {4}) = {6}.",
                  counts.table, counts.all, first, counts.none, second, counts.divergent, total)};
}

Question divergence_in_two_dimensions(Dice& dice) {
  const int across = dice.one_of({8, 16, 32});
  const int size = dice.one_of({128, 256});
  const int down = size / across;
  const bool on_x = dice.below(2) == 0;
  const int end = dice.between(1, (on_x ? across : down) - 1);
  const WarpCounts counts =
      count_warps(size, [=](int item) { return (on_x ? item % across : item / across) < end; });
  return {
      fmt::format("A group is {} work-items wide and {} high, and (`x`, `y`) is the local id. The "
                  "work-items are counted row by row into warps of {}. In how many of the warps "
                  "does `if ({} < {})` diverge?",
                  across, down, kLanes, on_x ? "x" : "y", end),
      whole_numbers({counts.divergent}),
      fmt::format("A work-item's number is y × {0} + x, so each warp has every x, and {1} / {0} = "
                  "{2} of the rows. {3}\n\n{4}",
                  across, kLanes, kLanes / across, kWhenItDiverges, counts.table)};
}

}  // namespace

Topic divergence_topic() {
  return {"divergence",
          "Divergence",
          {{"divergence.warps", divergent_warps},
           {"divergence.instructions", instructions_issued},
           {"divergence.rows", divergence_in_two_dimensions}}};
}

}  // namespace workbook::quiz
