#include "check/data.hpp"

#include <algorithm>

#include "check/session.hpp"
#include "os/os.hpp"

namespace workbook::check {

std::string to_string(Shape shape) {
  std::string text = std::to_string(shape.width);
  if (shape.dimensions() > 1) text += "×" + std::to_string(shape.height);
  if (shape.dimensions() > 2) text += "×" + std::to_string(shape.depth);
  return text;
}

// The standard distributions differ between libraries; the generator's raw bits do not.
int random_int(int low, int high) {
  const auto span = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
  return static_cast<int>(low + static_cast<std::int64_t>(random_bits() % span));
}

float random_float(float low, float high) {
  constexpr int kSteps = 2000;
  const int step = random_int(0, kSteps);
  return static_cast<float>((double{low} * (kSteps - step) + double{high} * step) / kSteps);
}

Grid<float> nearly_zero_grid(Shape shape) {
  Grid<float> grid(shape);
  for (float& value : grid.values) {
    const int digit = random_int(-9, 8);
    value = static_cast<float>(digit < 0 ? digit : digit + 1) * kNearlyZero;
  }
  return grid;
}

bool runs_large_cases() {
  static const bool runs = os::environment(setting::kSmallCases).empty();
  return runs;
}

std::string show_window(const std::string& label, const Grid<float>& grid, Index corner,
                        Shape size) {
  std::vector<std::vector<std::string>> rows;
  std::size_t widest = 0;
  for (int y = std::max(corner.y, 0); y < corner.y + std::max(size.height, 1); ++y) {
    std::vector<std::string> row;
    for (int x = corner.x; x < corner.x + size.width; ++x) {
      if (!grid.contains(x, y)) continue;
      row.push_back(fmt::format("{:g}", grid(x, y, corner.z)));
      widest = std::max(widest, row.back().size());
    }
    if (!row.empty()) rows.push_back(row);
  }
  std::string text;
  for (const auto& row : rows) {
    text += text.empty() ? label + ":" : "\n" + std::string(label.size() + 1, ' ');
    for (const std::string& cell : row) text += fmt::format(" {:>{}}", cell, widest);
  }
  return text;
}

}  // namespace workbook::check
