#include "verdict/verdict.hpp"

#include <array>

namespace workbook {

std::string_view name_of(Status status) {
  constexpr std::array kStatusNames = {"passed", "failed", "not_started", "skipped", "error"};
  return kStatusNames.at(static_cast<std::size_t>(status));
}

int Verdict::points() const {
  int sum = 0;
  for (const CheckResult& check : checks) sum += check.passed ? check.weight : 0;
  return sum;
}

int Verdict::max_points() const {
  int sum = 0;
  for (const CheckResult& check : checks) sum += check.weight;
  return sum;
}

}  // namespace workbook
