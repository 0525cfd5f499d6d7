// Questions about work-items and lanes that have nothing to do.
#include <fmt/format.h>

#include "quiz/question.hpp"

namespace workbook::quiz {
namespace {

Question spare_work_items(Dice& dice) {
  const int size = dice.one_of({32, 64, 128, 256});
  const int n = dice.between(2 * size + 1, 12 * size);
  const int groups = divided_up(n, size);
  return {
      fmt::format("A kernel has one work-item for each of {} elements. The local size is {}, and "
                  "the global size is rounded up to whole groups. How many work-items have no "
                  "element?",
                  n, size),
      whole_numbers({groups * size - n}),
      fmt::format("{0} / {1}, rounded up, is {2} groups. They have {2} × {1} = {3} work-items, of "
                  "which {3} - {0} = {4} have no element.",
                  n, size, groups, groups * size, groups * size - n)};
}

Question rounded_global_size(Dice& dice) {
  const int size = dice.one_of({16, 48, 64, 128, 256});
  const int n = 10 * dice.between(30, 300);
  const int groups = divided_up(n, size);
  return {
      fmt::format("You need one work-item for each of {} elements, and the local size is {}. What "
                  "are the number of groups and the global size, in that order, if you launch as "
                  "few work-items as possible?",
                  n, size),
      whole_numbers({groups, groups * size}),
      fmt::format("The global size must be a multiple of the local size. In integer division, "
                  "({0} + {1} - 1) / {1} = {2} groups, which have {2} × {1} = {3} work-items.",
                  n, size, groups, groups * size)};
}

Question spare_with_vectors(Dice& dice) {
  const int each = dice.one_of({2, 4, 8});
  const int size = dice.one_of({32, 64, 128});
  const int n = dice.between(1000, 5000);
  const int busy = divided_up(n, each);
  const int launched = divided_up(busy, size) * size;
  return {
      fmt::format("An array has {} floats. Each work-item handles {} neighbouring floats, and the "
                  "last busy one handles those that remain. The local size is {}, and as few "
                  "groups as possible are launched. How many work-items have no float at all?",
                  n, each, size),
      whole_numbers({launched - busy}),
      fmt::format("{0} / {1}, rounded up, is {2} busy work-items. Rounded up to a multiple of {3}, "
                  "that is {4}. So {4} - {2} = {5} have no float.",
                  n, each, busy, size, launched, launched - busy)};
}

Question spare_in_image(Dice& dice) {
  const int width = dice.between(20, 100);
  const int height = dice.between(10, 60);
  const int across = dice.one_of({8, 16, 32});
  const int down = dice.one_of({4, 8, 16});
  const int wide = divided_up(width, across) * across;
  const int high = divided_up(height, down) * down;
  return {
      fmt::format("An image is {} pixels wide and {} high, with one work-item for each pixel. The "
                  "groups are {} wide and {} high, and the global size is rounded up to whole "
                  "groups. How many work-items have no pixel?",
                  width, height, across, down),
      whole_numbers({wide * high - width * height}),
      fmt::format("Round each dimension up by itself: the width to {0}, and the height to {1}. "
                  "That launches {0} × {1} = {2} work-items for {3} × {4} = {5} pixels, and {2} - "
                  "{5} = {6}.",
                  wide, high, wide * high, width, height, width * height,
                  wide * high - width * height)};
}

Question empty_lanes(Dice& dice) {
  const int groups = dice.between(2, 9);
  const int size = dice.one_of({1, 10, 16, 20, 40, 48, 50, 65, 72, 96, 100, 200});
  const int warps = divided_up(size, kLanes);
  const int empty = warps * kLanes - size;
  return {
      fmt::format("A launch has {} groups, with a local size of {}. A warp has {} lanes. How many "
                  "lanes of all the launch's warps are empty?",
                  groups, size, kLanes),
      whole_numbers({groups * empty}),
      fmt::format("Two groups never share a warp. The warps of one group are {0} / {1}, rounded "
                  "up, which is {2}. They leave {2} × {1} - {0} = {3} lanes empty. For all groups "
                  "that is {4} × {3} = {5}.",
                  size, kLanes, warps, empty, groups, groups * empty)};
}

}  // namespace

Topic idle_topic() {
  return {"idle",
          "Idle work-items",
          {{"idle.spare", spare_work_items},
           {"idle.size", rounded_global_size},
           {"idle.vectors", spare_with_vectors},
           {"idle.image", spare_in_image},
           {"idle.lanes", empty_lanes}}};
}

}  // namespace workbook::quiz
