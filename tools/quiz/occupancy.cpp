// Questions about how many work-items a compute unit can hold.
#include <fmt/format.h>

#include <algorithm>

#include "quiz/question.hpp"

namespace workbook::quiz {
namespace {

constexpr int kRegistersOfAUnit = 65536;

struct OccupancyCase {
  int unit_items = 0;
  int unit_kib = 0;
  int group = 0;
  int registers = 0;  // For each work-item.
  int group_kib = 0;

  [[nodiscard]] int by_items() const { return unit_items / group; }
  [[nodiscard]] int by_registers() const { return kRegistersOfAUnit / (group * registers); }
  [[nodiscard]] int by_memory() const { return unit_kib / group_kib; }
  [[nodiscard]] int groups() const { return std::min({by_items(), by_registers(), by_memory()}); }

  [[nodiscard]] std::string text() const {
    return fmt::format(
        "A compute unit has room for {} work-items, and has {} registers and {} KiB of local "
        "memory. A kernel's groups have {} work-items. It needs {} registers for each work-item, "
        "and {} KiB of local memory for each group.",
        unit_items, kRegistersOfAUnit, unit_kib, group, registers, group_kib);
  }

  [[nodiscard]] std::string limits_text() const {
    return fmt::format(
        "Only whole groups count, so round each number down.\n\n"
        "| Limit | Groups that fit |\n|---|---|\n"
        "| work-items | {0} / {1} → {2} |\n"
        "| registers | {3} / ({1} × {4}) → {5} |\n"
        "| local memory | {6} / {7} → {8} |\n\n"
        "The lowest of the three decides, which is {9}.",
        unit_items, group, by_items(), kRegistersOfAUnit, registers, by_registers(), unit_kib,
        group_kib, by_memory(), groups());
  }
};

OccupancyCase random_unit_and_kernel(Dice& dice) {
  OccupancyCase unit;
  unit.unit_items = dice.one_of({1024, 1536, 2048});
  unit.unit_kib = dice.one_of({48, 64, 96});
  unit.group = dice.one_of({128, 256, 512});
  unit.registers = dice.one_of({24, 32, 40, 64, 96, 128});
  unit.group_kib = dice.one_of({2, 4, 8, 10, 16, 20});
  return unit;
}

Question groups_that_fit(Dice& dice) {
  const OccupancyCase unit = random_unit_and_kernel(dice);
  return {unit.text() + " How many groups does the compute unit hold at a time?",
          whole_numbers({unit.groups()}), unit.limits_text()};
}

Question occupancy_in_percent(Dice& dice) {
  const OccupancyCase unit = random_unit_and_kernel(dice);
  const double percent = 100.0 * unit.groups() * unit.group / unit.unit_items;
  return {unit.text() + " What is the occupancy, in percent?", decimal_number(percent, "%"),
          fmt::format("{} The occupancy is {} × {} / {} = {}%.", unit.limits_text(), unit.groups(),
                      unit.group, unit.unit_items, rounded_text(percent))};
}

Question waves_of_groups(Dice& dice) {
  const int units = dice.one_of({10, 20, 30, 40, 60});
  const int each = dice.one_of({2, 4, 6, 8});
  const int groups = 50 * dice.between(3, 40);
  const int waves = divided_up(groups, units * each);
  return {
      fmt::format("A GPU has {} compute units, and each holds {} groups of a kernel at a time. "
                  "A launch has {} groups, which all take equally long. In how many waves do "
                  "they run?",
                  units, each, groups),
      whole_numbers({waves}),
      fmt::format("A wave has {0} × {1} = {2} groups. {3} / {2}, rounded up, is {4}. The last "
                  "wave has {5} groups.",
                  units, each, units * each, groups, waves, groups - (waves - 1) * units * each)};
}

}  // namespace

Topic occupancy_topic() {
  return {"occupancy",
          "Occupancy",
          {{"occupancy.groups", groups_that_fit},
           {"occupancy.percent", occupancy_in_percent},
           {"occupancy.waves", waves_of_groups}}};
}

}  // namespace workbook::quiz
