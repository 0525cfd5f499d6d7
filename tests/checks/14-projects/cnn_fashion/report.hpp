/// \file
/// What `workbook classify` prints.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <string>

#include "pictures.hpp"

namespace workbook::fashion {

inline constexpr std::size_t kGoalPercent = 88;

struct Report {
  std::string text = "  It is        pictures   right   most often taken for\n";
  bool reaches_goal = false;
};

/// `predicted` has a label for each picture of the set.
inline Report report_on(const Pictures& set, const std::string& predicted) {
  // How often a picture with the first label was given the second.
  std::array<std::array<std::size_t, kClasses.size()>, kClasses.size()> confusion{};
  for (std::size_t i = 0; i < set.count(); ++i) ++confusion.at(set.label(i)).at(predicted.at(i));
  Report report;
  std::size_t right = 0;
  for (std::size_t label = 0; label < kClasses.size(); ++label) {
    auto& row = confusion.at(label);
    right += row.at(label);
    report.text +=
        fmt::format("  {:<12} {:8} {:7}", kClasses.at(label),
                    std::accumulate(row.begin(), row.end(), std::size_t{0}), row.at(label));
    row.at(label) = 0;
    const std::size_t other = std::max_element(row.begin(), row.end()) - row.begin();
    if (row.at(other) > 0)
      report.text += fmt::format("   {} ({})", kClasses.at(other), row.at(other));
    report.text += "\n";
  }
  report.text += fmt::format("\n{} of {} are right: {:.2f}%\n", right, set.count(),
                             100.0 * static_cast<double>(right) / static_cast<double>(set.count()));
  report.reaches_goal = 100 * right >= kGoalPercent * set.count();
  if (!report.reaches_goal) {
    report.text += fmt::format(
        "A right answer gets more than {}% of Fashion-MNIST's test set.\n"
        "`workbook check cnn` tries each part on small numbers, to find the mistake.\n",
        kGoalPercent);
  }
  return report;
}

}  // namespace workbook::fashion
