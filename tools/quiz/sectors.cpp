// Questions about the sectors of global memory that a warp's request moves.
#include <fmt/format.h>

#include <utility>

#include "quiz/access_text.hpp"
#include "quiz/question.hpp"

namespace workbook::quiz {
namespace {

constexpr int kSector = 32;

struct StridedRead {
  std::string text;
  int sectors = 0;
  int wanted_bytes = 0;
  std::string explanation;
};

StridedRead strided_read(Dice& dice) {
  const auto [type, bytes] = dice.one_of<std::pair<const char*, int>>(
      {{"float", 4}, {"float", 4}, {"int", 4}, {"uchar", 1}, {"short", 2}, {"long", 8}});
  const int stride = dice.one_of({1, 1, 1, 2, 2, 3, 4, 8, 16, 100});
  const int start = dice.one_of({0, 0, 1, 3, 8, 13, 32});
  const int first = start * bytes;
  const int last = (start + stride * (kLanes - 1) + 1) * bytes - 1;
  const bool apart = stride * bytes >= kSector;
  const int sectors = apart ? kLanes : last / kSector - first / kSector + 1;
  return {
      fmt::format("The lanes `j` = 0 to {} of a warp each read `in[{}]`. An element is a `{}`, of "
                  "size {} in bytes. A sector has {} bytes, and `in` begins at the start of one.",
                  kLanes - 1, index_code(stride, "j", start), type, bytes, kSector),
      sectors, kLanes * bytes,
      apart
          ? fmt::format("Neighbouring lanes read {} × {} = {} bytes apart, which is at least a "
                        "whole sector. So each lane has a sector of its own, and {} move.",
                        stride, bytes, stride * bytes, kLanes)
          : fmt::format("The first byte that is read is byte {0}, in sector {1}. The last is byte "
                        "{2}, in sector {3}. Neighbouring lanes are less than a sector apart, so "
                        "no sector between those is skipped: {3} - {1} + 1 = {4}.",
                        first, first / kSector, last, last / kSector, sectors)};
}

Question sectors_of_stride(Dice& dice) {
  const StridedRead read = strided_read(dice);
  return {read.text + " How many sectors does the request move?", whole_numbers({read.sectors}),
          read.explanation};
}

Question share_of_bytes_used(Dice& dice) {
  const StridedRead read = strided_read(dice);
  const double percent = 100.0 * read.wanted_bytes / (read.sectors * kSector);
  return {
      read.text + " What percentage of the bytes that move do the lanes use?",
      decimal_number(percent, "%"),
      fmt::format("{0} Those sectors have {1} × {2} = {3} bytes. The lanes use {4} of them, and "
                  "{4} / {3} = {5}%.",
                  read.explanation, read.sectors, kSector, read.sectors * kSector,
                  read.wanted_bytes, rounded_text(percent))};
}

Question sectors_of_matrix(Dice& dice) {
  const int across = dice.one_of({2, 4, 8, 16, 32});
  const int width = dice.one_of({64, 512, 1000, 1024});
  const bool along_rows = dice.below(2) == 0;
  const int rows = along_rows ? kLanes / across : across;
  const int each = kLanes / rows;
  const int per_row = divided_up(4 * each, kSector);
  return {
      fmt::format("{} Each reads the float `in[{} * {} + {}]`. A sector has {} bytes, and `in` "
                  "begins at the start of one. How many sectors does the request move?",
                  lanes_text(across), along_rows ? "y" : "x", width, along_rows ? "x" : "y",
                  kSector),
      whole_numbers({rows * per_row}),
      fmt::format("Think of `in` as rows of {0} floats. Each row begins at the start of a sector, "
                  "since {0} is a multiple of 8. The warp reads the first {1} bytes of each row "
                  "that `{2}` chooses. The rows times the sectors in each are {3} × {4} = {5}.",
                  width, 4 * each, along_rows ? "y" : "x", rows, per_row, rows * per_row)};
}

}  // namespace

Topic sectors_topic() {
  return {"sectors",
          "Sectors",
          {{"sectors.stride", sectors_of_stride},
           {"sectors.share", share_of_bytes_used},
           {"sectors.matrix", sectors_of_matrix}}};
}

}  // namespace workbook::quiz
