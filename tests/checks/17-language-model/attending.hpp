/// \file
/// Attention on the host.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <string>
#include <vector>

#include "slips.hpp"
#include "text/text.hpp"

namespace workbook::check::language {

inline constexpr double kAttentionError = 1e-3;

/// The keys and the values that one query sees.
struct Visible {
  const float* keys = nullptr;
  const float* values = nullptr;
  int count = 0;
  int size = 0;
  std::ptrdiff_t stride = 0;  ///< From one row to the next.
};

inline double score_of(const float* query, const float* key, int size, Slip slip = Slip::none) {
  double sum = 0;
  for (int i = 0; i < size; ++i) sum += double{query[i]} * key[i];
  return slip == Slip::no_root ? sum : sum / std::sqrt(size);
}

inline std::vector<double> scores_of(const float* query, const Visible& seen,
                                     Slip slip = Slip::none) {
  std::vector<double> scores(seen.count);
  for (int j = 0; j < seen.count; ++j)
    scores[j] = score_of(query, seen.keys + j * seen.stride, seen.size, slip);
  return scores;
}

/// Appends one query's output to `out`.
inline void attend(const float* query, const Visible& seen, Slip slip, std::vector<double>& out) {
  const std::vector<double> scores = scores_of(query, seen, slip);
  double largest = -std::numeric_limits<double>::infinity();
  for (const double score : scores) largest = std::max(largest, score);
  out.resize(out.size() + seen.size);
  double* sums = &out[out.size() - seen.size];
  double total = 0;
  for (int j = 0; j < seen.count; ++j) {
    const double term = std::exp(scores[j] - largest);
    const float* value = seen.values + j * seen.stride;
    total += term;
    for (int i = 0; i < seen.size; ++i) sums[i] += term * value[i];
  }
  if (slip == Slip::not_divided) return;
  for (int i = 0; i < seen.size; ++i) sums[i] = total > 0 ? sums[i] / total : std::nan("");
}

inline constexpr Suspect kWithoutTheRoot{
    Slip::no_root,
    "Every output is what you would get if the scores were not divided by the square root of a "
    "head's size."};
inline constexpr Suspect kWithoutTheTotal{
    Slip::not_divided,
    "Every output is what you would get without the division by the total of the exponentials."};

/// What a NaN or an infinity among the outputs of these scores points to, or "".
inline std::string cause_of_overflow(double largest) {
  if (largest > 80) {
    return fmt::format(
        "The largest score here is {:g}, and exp overflows above 88.7. Subtract the largest score "
        "from each before you call exp.",
        largest);
  }
  if (largest > -80) return "";
  return fmt::format(
      "The largest score here is {:g}, and exp of that is 0, so the total is 0 too. Subtract the "
      "largest score from each before you call exp, and start that maximum at -INFINITY.",
      largest);
}

/// The inputs of a whole text. Each is size × n × heads.
struct Heads {
  Grid<float> q{};
  Grid<float> k{};
  Grid<float> v{};

  [[nodiscard]] int size() const { return q.width(); }
  [[nodiscard]] int n() const { return q.height(); }
  [[nodiscard]] std::string name() const {
    return fmt::format("n = {}, {} of size {}", n(), count_of(q.depth(), "head"), size());
  }

  [[nodiscard]] Visible visible_to(Index query, Slip slip = Slip::none) const {
    const int head = slip == Slip::first_head ? 0 : query.z;
    const int own = slip == Slip::hides_own_key ? 0 : 1;
    return {&k(0, 0, head), &v(0, 0, head), slip == Slip::not_causal ? n() : query.y + own, size(),
            size()};
  }

  [[nodiscard]] std::vector<double> scores_for(Index query) const {
    return scores_of(&q(0, query.y, query.z), visible_to(query));
  }

  [[nodiscard]] Grid<Sum> output(Slip slip) const {
    std::vector<double> out;
    for (int head = 0; head < q.depth(); ++head) {
      for (int i = 0; i < n(); ++i)
        attend(&q(0, i, head), visible_to({0, i, head}, slip), slip, out);
    }
    return give_or_take(q.shape, out, kAttentionError);
  }

  /// For Explain::source.
  [[nodiscard]] std::string source_of(Index at) const {
    std::string text = fmt::format("it is column {} of query {} of head {}", at.x, at.y, at.z);
    if (at.y > 5) return text;
    text += "\nthat query's scores:";
    for (const double score : scores_for(at)) text += fmt::format("  {:.4g}", score);
    text += "\nthat column of the values:";
    for (int j = 0; j <= at.y; ++j) text += fmt::format("  {:g}", v(at.x, j, at.z));
    return text;
  }
};

/// Their scores lie a few apart, so that several keys matter to each query.
inline Heads random_heads(Shape shape) {
  return {random_grid(shape, -2.F, 2.F), random_grid(shape, -2.F, 2.F), random_grid(shape)};
}

inline std::vector<Suspect> suspects_of_attention() {
  return {kWithoutTheRoot,
          kWithoutTheTotal,
          {Slip::not_causal,
           "Every output is what you would get if each query saw all the keys. Query i sees only "
           "the keys 0 to i."},
          {Slip::hides_own_key,
           "Every output is what you would get if no query saw its own key. Query i sees the keys "
           "0 to i, both included."},
          {Slip::first_head,
           "Every output is what you would get with the keys and the values of head 0. Each head "
           "has n rows of its own."}};
}

}  // namespace workbook::check::language
