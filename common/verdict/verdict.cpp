#include "verdict/verdict.hpp"

#include <array>

#include "verdict/score.hpp"

namespace workbook {

std::string_view name_of(Status status) {
  constexpr std::array kStatusNames = {"passed", "failed", "not_started", "skipped", "error"};
  return kStatusNames.at(static_cast<std::size_t>(status));
}

double Verdict::points() const {
  return score_of(*this).points;
}

int Verdict::max_points() const {
  int sum = 0;
  for (const CheckResult& check : checks) sum += check.weight;
  return sum;
}

}  // namespace workbook
