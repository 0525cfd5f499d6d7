/// \file
/// Sparse matrices, and the comparison of their products with a vector.
#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <string>
#include <vector>

#include "check/check.hpp"

namespace workbook::check::irregular {

/// A matrix in CSR, and the vector that it is multiplied by.
struct Product {
  std::vector<int> row_start{};
  std::vector<int> columns{};
  std::vector<float> values{};
  std::vector<float> x{};
  bool is_exact = true;  ///< Every order of adding gives the same sum.

  [[nodiscard]] int rows() const { return static_cast<int>(row_start.size()) - 1; }
  [[nodiscard]] int entries() const { return row_start.back(); }
  [[nodiscard]] int length_of(int row) const { return row_start[row + 1] - row_start[row]; }
  [[nodiscard]] double term(int k) const { return static_cast<double>(values[k]) * x[columns[k]]; }
  [[nodiscard]] std::string name() const {
    return fmt::format("rows = {}, entries = {}, length of x = {}", rows(), entries(), x.size());
  }
};

/// That of the lesson and the tasks.
inline Product small_product() {
  return {{0, 2, 2, 6, 7}, {0, 3, 0, 1, 2, 4, 2}, {5, 2, 1, 3, 4, 2, 6}, {1, 2, 3, 4, 5}};
}

/// Whole numbers and halves, so that sums are exact. None is 0, so a lost term always shows.
inline std::vector<float> exact_numbers(int count) {
  std::vector<float> numbers(count);
  for (float& number : numbers) {
    const int digit = random_int(-9, 8);
    number = static_cast<float>(digit < 0 ? digit : digit + 1) / (count > 20 ? 2.F : 1.F);
  }
  return numbers;
}

/// Rows of these lengths, none of which may exceed `width`.
inline Product product_with(const std::vector<int>& lengths, int width) {
  Product product{.row_start = {0}};
  for (const int length : lengths) {
    product.row_start.push_back(product.entries() + length);
    for (int k = 0; k < length; ++k)
      product.columns.push_back(random_int(k * width / length, (k + 1) * width / length - 1));
  }
  product.values = exact_numbers(product.entries());
  product.x = exact_numbers(width);
  return product;
}

/// The same entries, with values up to `most` whose sums are rounded.
inline Product with_values_up_to(float most, Product product) {
  product.values = random_vector(product.entries(), -most, most);
  product.x = random_vector(static_cast<int>(product.x.size()), -most, most);
  product.is_exact = false;
  return product;
}

/// Stored zeros, and terms that cancel.
inline Product product_with_zeros() {
  return {{0, 2, 3, 6, 7}, {0, 1, 2, 0, 1, 3, 3}, {3, -3, 4, 0, 1, 2, 0}, {2, 2, 0, 5}};
}

/// The largest that the tasks allow. As in the links between web pages, most rows are very short.
/// The row that is k-th by length has about 1/k of the entries of the longest.
inline Product largest_product() {
  constexpr int kRows = 10'007;
  std::vector<int> lengths(kRows);
  for (int rank = 1; rank <= kRows; ++rank) lengths[rank * 389 % kRows] = 6'000 / rank;
  return product_with(lengths, kRows);
}

inline std::string show_row(const Product& product, int row) {
  const int start = product.row_start[row];
  const int length = product.length_of(row);
  if (length == 0) return fmt::format("row {} is empty", row);
  std::string text = length == 1 ? fmt::format("row {} has entry {}: ", row, start)
                                 : fmt::format("row {} has the {} entries from {} to {}: ", row,
                                               length, start, start + length - 1);
  for (int k = start; k < start + std::min(length, 4); ++k)
    text += fmt::format("{}{:g} · x[{}]", k > start ? " + " : "", product.values[k],
                        product.columns[k]);
  return length > 4 ? text + " + …" : text;
}

/// The sum of the terms of a row whose place in it, from 0, `counts`.
inline Sum sum_of(const Product& product, int row, const std::function<bool(int)>& counts) {
  Sum sum;
  for (int place = 0; place < product.length_of(row); ++place) {
    if (counts(place)) sum += product.term(product.row_start[row] + place);
  }
  if (product.is_exact) sum.magnitude = 0;
  return sum;
}

/// Whether `y` is the product. `cause` is given the wrong rows.
inline testing::AssertionResult is_product(
    const std::vector<float>& y, const Product& product,
    const std::function<std::string(const std::vector<Index>&)>& cause) {
  std::vector<Sum> expected(product.rows());
  for (int row = 0; row < product.rows(); ++row)
    expected[row] = sum_of(product, row, [](int /*place*/) { return true; });
  const auto uses = [&](Index at) {
    const int start = product.row_start[at.x];
    std::vector<Part> parts{{"values", {start}, {product.length_of(at.x)}}, {"x", {}, {0}}};
    for (int k = start; k < product.row_start[at.x + 1]; ++k)
      parts.push_back({"x", {product.columns[k]}});
    return parts;
  };
  return same_values("y", y, expected,
                     {[&](Index at) { return show_row(product, at.x); }, cause, uses});
}

}  // namespace workbook::check::irregular
