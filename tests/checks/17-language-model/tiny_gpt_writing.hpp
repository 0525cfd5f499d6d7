/// \file
/// `workbook write`: its options, and how it chooses a letter.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include "check/check.hpp"
#include "check/command.hpp"

namespace workbook::check::language {

struct WritingOptions {
  std::string prompt{};
  std::size_t letters = 0;
  double temperature = 0;
  std::uint32_t seed = 0;
};

inline double number_option(const std::string& name, double usual, int most, bool is_whole) {
  const std::string typed = command::option(name);
  if (typed.empty()) return usual;
  char* end = nullptr;
  const double number = std::strtod(typed.c_str(), &end);
  const bool is_in_range = number >= 0 && number <= most;
  if (*end != '\0' || !is_in_range || (is_whole && number != std::floor(number))) {
    stop({Kind::machine, fmt::format("--{} must be a {}number from 0 to {}", name,
                                     is_whole ? "whole " : "", most)});
  }
  return number;
}

/// A wrong option ends the check, as no fault of the answer's.
inline WritingOptions writing_options(const std::string& alphabet, int context) {
  std::string prompt = command::option("prompt");
  if (prompt.empty()) prompt = "A barrier ";
  if (prompt.find_first_not_of(alphabet) != std::string::npos)
    stop({Kind::machine, "the model knows only the letters, digits and signs of ASCII"});
  const int room = context - static_cast<int>(prompt.size());
  if (room < 1)
    stop({Kind::machine, fmt::format("--prompt may have at most {} letters", context - 1)});
  return {prompt,
          static_cast<std::size_t>(number_option("letters", std::min(room, 200), room, true)),
          number_option("temperature", 0.6, 10, false),
          static_cast<std::uint32_t>(number_option("seed", 1, 1'000'000'000, true))};
}

/// Draws an index by the softmax of `logits / temperature`, in the same way on every system.
inline std::size_t draw_letter(const std::vector<float>& logits, double temperature,
                               std::mt19937& bits) {
  const auto largest = std::max_element(logits.begin(), logits.end());
  if (temperature == 0) return largest - logits.begin();
  std::vector<double> ends(logits.size());
  double total = 0;
  for (std::size_t i = 0; i < logits.size(); ++i) {
    total += std::exp((logits[i] - *largest) / temperature);
    ends[i] = total;
  }
  const double point = std::ldexp(static_cast<double>(bits()), -32) * total;
  return std::upper_bound(ends.begin(), ends.end() - 1, point) - ends.begin();
}

/// The text in lines of at most 76 letters, where it has a space to break at.
inline std::string in_lines(std::string text) {
  std::size_t line = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\n') line = i + 1;
    const std::size_t space = text.rfind(' ', i);
    if (i < line + 76 || space == std::string::npos || space < line) continue;
    text[space] = '\n';
    line = space + 1;
  }
  return text + "\n";
}

}  // namespace workbook::check::language
