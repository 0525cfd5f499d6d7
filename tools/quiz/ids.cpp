// Questions about a work-item's ids.
#include <fmt/format.h>

#include "quiz/question.hpp"

namespace workbook::quiz {
namespace {

Question global_id(Dice& dice) {
  const int size = dice.one_of({8, 16, 32, 48, 64, 128, 256});
  const int group = dice.between(2, 12);
  const int item = dice.between(1, size - 1);
  return {
      fmt::format("A launch has a local size of {}. What is the global id of the work-item with "
                  "group id {} and local id {}?",
                  size, group, item),
      whole_numbers({group * size + item}),
      fmt::format("Ids start at 0, so {0} whole groups come before group {0}. They have {0} × {1} "
                  "= {2} work-items. The global id is {2} + {3} = {4}.",
                  group, size, group * size, item, group * size + item)};
}

Question group_and_local_id(Dice& dice) {
  const int size = dice.one_of({8, 16, 32, 48, 64, 128});
  const int id = dice.between(2 * size, 10 * size);
  return {
      fmt::format("A launch has a local size of {}. A work-item has the global id {}. What are "
                  "its group id and its local id, in that order?",
                  size, id),
      whole_numbers({id / size, id % size}),
      fmt::format("Divide the global id by the local size: {0} = {1} × {2} + {3}. The quotient, "
                  "{1}, is the group id. The remainder, {3}, is the local id.",
                  id, id / size, size, id % size)};
}

Question ids_with_offset(Dice& dice) {
  const int size = dice.one_of({8, 16, 32, 64});
  const int offset = 10 * dice.between(1, 30) + 1;
  const int place = dice.between(size, 8 * size);
  return {
      fmt::format("A launch has a local size of {} and a global offset of {}. In one work-item, "
                  "`get_global_id` returns {}. What are its group id and its local id, in that "
                  "order?",
                  size, offset, offset + place),
      whole_numbers({place / size, place % size}),
      fmt::format("The offset is added only to the global id, so subtract it first: {0} - {1} = "
                  "{2}. Then divide by the local size: {2} = {3} × {4} + {5}. The group id is "
                  "{3}, and the local id is {5}.",
                  offset + place, offset, place, place / size, size, place % size)};
}

Question index_in_image(Dice& dice) {
  const int across = dice.one_of({8, 16, 32});
  const int down = dice.one_of({2, 4, 8});
  const int width = 10 * dice.between(13, 30);
  const int group_x = dice.between(1, 3);
  const int group_y = dice.between(1, 4);
  const int item_x = dice.between(0, across - 1);
  const int item_y = dice.between(0, down - 1);
  const int x = group_x * across + item_x;
  const int y = group_y * down + item_y;
  return {
      fmt::format("An image is {} pixels wide, and is stored row by row. There is one work-item "
                  "for each pixel, in groups that are {} wide and {} high. What is the index of "
                  "the pixel of the work-item with group id ({}, {}) and local id ({}, {})? Each "
                  "pair is (x, y).",
                  width, across, down, group_x, group_y, item_x, item_y),
      whole_numbers({y * width + x}),
      fmt::format("Each dimension has its own global id: x = {0} × {1} + {2} = {3}, and y = {4} × "
                  "{5} + {6} = {7}. There are {7} whole rows before the pixel, so its index is "
                  "{7} × {8} + {3} = {9}.",
                  group_x, across, item_x, x, group_y, down, item_y, y, width, y * width + x)};
}

Question grid_stride_elements(Dice& dice) {
  const int size = dice.one_of({32, 64, 100, 128, 256});
  const int n = dice.between(2 * size + 1, 7 * size);
  const int id = dice.between(0, size - 1);
  std::vector<int> elements;
  for (int i = id; i < n; i += size) elements.push_back(i);
  return {
      fmt::format("A kernel goes through {} elements with a grid-stride loop. The global size is "
                  "{}. How many elements does the work-item with global id {} handle?",
                  n, size, id),
      whole_numbers({divided_up(n - id, size)}),
      fmt::format("It starts at its global id, and steps by the global size, {}. So it handles "
                  "the elements {}. The next would be {}, which is not below {}.",
                  size, listed(elements), elements.back() + size, n)};
}

Question element_owner(Dice& dice) {
  const int size = dice.one_of({32, 64, 100, 128, 256});
  const int element = dice.between(2 * size, 9 * size);
  return {fmt::format("A kernel uses a grid-stride loop, and the global size is {}. What is the "
                      "global id of the work-item that handles the element with index {}?",
                      size, element),
          whole_numbers({element % size}),
          fmt::format("Each step of the loop adds {0} to the index. {1} = {2} × {0} + {3}, so "
                      "work-item {3} reaches this element after {2} steps.",
                      size, element, element / size, element % size)};
}

}  // namespace

Topic ids_topic() {
  return {"ids",
          "Ids",
          {{"ids.global", global_id},
           {"ids.group", group_and_local_id},
           {"ids.offset", ids_with_offset},
           {"ids.image", index_in_image},
           {"ids.stride", grid_stride_elements},
           {"ids.owner", element_owner}}};
}

}  // namespace workbook::quiz
