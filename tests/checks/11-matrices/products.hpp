/// \file
/// What the checks of matmul and matmul_tiled share: a plain product, and ways to get it wrong.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "check/check.hpp"
#include "dimensions.hpp"

namespace workbook::check::matrices {

struct Sizes {
  int m = 0;
  int n = 0;
  int k = 0;
};

struct Factors {
  Grid<float> a;
  Grid<float> b;

  [[nodiscard]] Sizes sizes() const { return {a.height(), b.width(), a.width()}; }
};

inline Factors random_factors(Sizes sizes, float most = 10) {
  return {random_grid({sizes.k, sizes.m}, -most, most),
          random_grid({sizes.n, sizes.k}, -most, most)};
}

/// The product of the task, which a student can redo by hand.
inline Factors small_factors() {
  return {{{3, 2}, {1, 2, 3, 4, 5, 6}}, {{2, 3}, {7, 1, -1, 0, 2, 3}}};
}

/// With zeros among the terms, with products that are all 0, and with factors that are nearly 0.
inline std::vector<Factors> factors_with_zeros(Sizes sizes) {
  std::vector<Factors> all;
  for (const Grid<float>& a : grids_with_zeros({sizes.k, sizes.m}))
    all.push_back({a, grids_with_zeros({sizes.n, sizes.k}).front()});
  all.back().b = grids_with_zeros({sizes.n, sizes.k}).back();
  return all;
}

/// Which terms a sum takes, and how it takes them from memory.
struct Reading {
  int first = 0;
  int end = 0;
  bool a_by_columns = false;
  bool b_by_columns = false;
};

inline Grid<Sum> product(const Factors& factors, Reading reading) {
  const auto [m, n, k] = factors.sizes();
  // Checks are not optimised, so the inner loop of the large cases makes no call.
  const float* a = factors.a.values.data();
  const float* b = factors.b.values.data();
  Grid<Sum> c({n, m});
  for (int row = 0; row < m; ++row) {
    for (int column = 0; column < n; ++column) {
      Sum& sum = c(column, row);
      for (int i = reading.first; i < reading.end; ++i) {
        const double term = double{a[reading.a_by_columns ? i * m + row : row * k + i]} *
                            b[reading.b_by_columns ? column * k + i : i * n + column];
        sum.value += term;
        sum.magnitude += term < 0 ? -term : term;
      }
    }
  }
  return c;
}

/// A mistaken reading, and what to say if every output fits it.
struct Misreading {
  Reading reading;
  const char* cause = "";
};

inline std::vector<Misreading> usual_misreadings(int k) {
  return {{{0, k, false, true},
           "Every output is what you would get with a b that is stored column by column. It is "
           "stored by rows of n floats, so the next term lies a whole row further on."},
          {{0, k, true, false},
           "Every output is what you would get with an a that is stored column by column. It is "
           "stored by rows of k floats, so a sum's terms lie side by side."},
          {{k - 1, k}, "Every output is the last of its terms alone. Do you add each to the sum?"},
          {{0, k - 1}, "Every output lacks its last term. A sum has k terms."}};
}

inline std::string cause_among(const std::vector<Misreading>& misreadings, const Factors& factors,
                               const Grid<float>& actual) {
  for (const auto& [reading, cause] : misreadings) {
    if (reading.first >= reading.end) continue;
    const Grid<Sum> result = product(factors, reading);
    if (std::ranges::equal(result.values, actual.values, &Sum::accepts)) return cause;
  }
  const auto whole = [](float value) { return value == std::trunc(value); };
  const auto cut_short = [&](float value, Sum sum) {
    return whole(value) && std::abs(value - sum.value) < factors.sizes().k;
  };
  const std::vector<Sum> sums = product(factors, {0, factors.sizes().k}).values;
  if (!std::all_of(factors.a.values.begin(), factors.a.values.end(), whole) &&
      std::equal(actual.values.begin(), actual.values.end(), sums.begin(), cut_short)) {
    return "Every output is close, but a whole number. Is your sum an int?";
  }
  return "";
}

inline std::string show_terms(const Factors& factors, Index at) {
  constexpr int kMostTerms = 4;
  const auto factor = [](float value) {
    return value < 0 ? fmt::format("({:g})", value) : fmt::format("{:g}", value);
  };
  const int k = factors.sizes().k;
  std::string text = fmt::format("row {} of a times column {} of b:", at.y, at.x);
  for (int i = 0; i < std::min(k, kMostTerms); ++i) {
    text += fmt::format("{}{}·{}", i > 0 ? " + " : "\n", factor(factors.a(i, at.y)),
                        factor(factors.b(at.x, i)));
  }
  return k > kMostTerms ? fmt::format("{} + {} more", text, k - kMostTerms) : text;
}

/// Runs the answer `id`, whose kernel has the same name.
inline Launched multiply(const std::string& id, const Factors& factors, Shape group) {
  const auto [m, n, k] = factors.sizes();
  describe("m = {}, n = {}, k = {}", m, n, k);
  const cl::Kernel kernel = answer_kernel(
      id, id, "global const float* a, global const float* b, global float* c, int m, int n, int k");
  return launch(kernel, {{n, m}, group},
                {input("a", factors.a), input("b", factors.b), output_each("c", {n, m}), value(m),
                 value(n), value(k)});
}

inline testing::AssertionResult right_product(const Launched& ran, const Factors& factors,
                                              Shape group,
                                              const std::vector<Misreading>& misreadings) {
  const Grid<float> c = ran.result("c");
  const Grid<Sum> expected = product(factors, {0, factors.sizes().k});
  const auto source = [&](Index at) {
    const auto right = [&](int x, int y) { return expected(x, y).accepts(c(x, y)); };
    return show_terms(factors, at) + sign_of_swapped_dimensions(c.shape, group, right);
  };
  const auto cause = [&](const std::vector<Index>& /*wrong*/) {
    return cause_among(misreadings, factors, c);
  };
  const auto uses = [&](Index at) {
    const int k = factors.sizes().k;
    return std::vector<Part>{{"a", {0, at.y}, {k, 1}}, {"b", {at.x, 0}, {1, k}}};
  };
  return same_grid(c, expected, {source, cause, uses});
}

}  // namespace workbook::check::matrices
