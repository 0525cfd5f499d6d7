/// \file
/// Random numbers that are the same on every system, which the standard's distributions are not.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <random>
#include <utility>
#include <vector>

namespace workbook::quiz {

/// Draw at most once in an expression: compilers evaluate operands and arguments in different orders.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : bits_(seed) {}

  std::size_t below(std::size_t limit) { return static_cast<std::size_t>(bits_() % limit); }
  /// Both ends are included.
  int between(int low, int high) { return low + static_cast<int>(below(high - low + 1)); }

  template <typename T>
  T one_of(std::initializer_list<T> values) {
    return values.begin()[below(values.size())];
  }

  template <typename T>
  void shuffle(std::vector<T>& values) {
    for (std::size_t left = values.size(); left > 1; --left)
      std::swap(values[left - 1], values[below(left)]);
  }

 private:
  std::mt19937_64 bits_;  // The standard fixes its sequence.
};

}  // namespace workbook::quiz
