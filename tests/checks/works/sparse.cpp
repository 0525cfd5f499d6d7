// A square matrix in CSR times a vector. The inputs are values, columns, row_start and x.
#include <algorithm>
#include <cstdint>
#include <cstring>
#include <random>

#include "bench/kernels/work.hpp"

namespace workbook::bench {
namespace {

// The row that is k-th by length has 1/k of all columns. A prime factor mixes the rows' order.
std::size_t length_of_row(std::size_t row, std::size_t rows) {
  return rows / (std::uint64_t{row} * 1'000'003 % rows + 1);
}

// The sum of rows / k for every k. Each iteration adds all the equal terms.
std::size_t entries_of(std::size_t rows) {
  std::size_t entries = 0;
  for (std::size_t k = 1; k <= rows;) {
    const std::size_t next = rows / (rows / k) + 1;
    entries += (next - k) * (rows / k);
    k = next;
  }
  return entries;
}

// Small whole numbers of both signs, so that even the longest row has an exact sum in any order.
Input small_numbers(std::size_t count, unsigned seed) {
  return {count, [count, seed](void* memory) {
            std::minstd_rand bits(seed);
            std::generate_n(static_cast<float*>(memory), count,
                            [&] { return static_cast<float>(bits() % 9) - 4; });
          }};
}

void fill_columns(std::int32_t* column, std::size_t rows) {
  std::minstd_rand bits(3);
  for (std::size_t row = 0; row < rows; ++row) {
    const std::size_t length = length_of_row(row, rows);
    const std::size_t step = rows / length;
    for (std::size_t k = 0; k < length; ++k)
      *column++ = static_cast<std::int32_t>(k * step + bits() % step);
  }
}

void fill_row_start(std::int32_t* start, std::size_t rows) {
  start[0] = 0;
  for (std::size_t row = 0; row < rows; ++row)
    start[row + 1] = start[row] + static_cast<std::int32_t>(length_of_row(row, rows));
}

std::int32_t int_at(const float* input, std::size_t index) {
  std::int32_t number = 0;
  std::memcpy(&number, &input[index], sizeof number);
  return number;
}

}  // namespace

void workbook_work(std::size_t side, Work& work) {
  // With about 16 entries to a row, the matrix has about side × side of them.
  const std::size_t root = std::max<std::size_t>(side / 4, 16);
  const std::size_t rows = root * root;
  const std::size_t entries = entries_of(rows);
  work.description = "sparse product of " + std::to_string(rows) + " uneven rows with " +
                     std::to_string(entries) + " entries";
  work.inputs = {
      small_numbers(entries, 1),
      {entries, [rows](void* memory) { fill_columns(static_cast<std::int32_t*>(memory), rows); }},
      {rows + 1,
       [rows](void* memory) { fill_row_start(static_cast<std::int32_t*>(memory), rows); }},
      small_numbers(rows, 2)};
  work.output_rows = work.row_length = root;
  work.compute_row = [root](const HostInputs& in, std::size_t y, std::vector<double>& sums) {
    for (std::size_t i = 0; i < root; ++i) {
      const std::int32_t end = int_at(in[2], y * root + i + 1);
      for (std::int32_t k = int_at(in[2], y * root + i); k < end; ++k)
        sums[i] += static_cast<double>(in[0][k]) * in[3][int_at(in[1], k)];
    }
  };
  work.operations = 2 * static_cast<double>(entries);
  work.side_divisor = 2;
}

}  // namespace workbook::bench
