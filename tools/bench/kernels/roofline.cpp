#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "bench/kernels/results.hpp"
#include "bench/kernels/written_for.hpp"

namespace workbook::bench {
namespace {

// The plot's place in roofline.svg.
constexpr double kLeft = 80;
constexpr double kRight = 620;
constexpr double kTop = 80;
constexpr double kBottom = 440;
constexpr double kLabelHeight = 20;

// Powers of ten, from `low` to `high`, laid out from `start` to `end`.
struct Axis {
  int low;
  int high;
  double start;
  double end;

  [[nodiscard]] double at(double value) const {
    return std::lerp(start, end, (std::log10(value) - low) / (high - low));
  }
};

std::string as_text(std::string_view words) {
  std::string text;
  for (const char c : words) text += c == '<' ? "&lt;" : c == '&' ? "&amp;" : std::string(1, c);
  return text;
}

std::string line(const char* kind, double x1, double y1, double x2, double y2) {
  return fmt::format("<path class='{}' d='M{:.1f} {:.1f}L{:.1f} {:.1f}'/>\n", kind, x1, y1, x2, y2);
}

std::string label(std::string_view kind, double x, double y, std::string_view words) {
  return fmt::format("<text class='{}' x='{:.1f}' y='{:.1f}'>{}</text>\n", kind, x, y,
                     as_text(words));
}

std::string grid_of(const Axis& x, const Axis& y) {
  std::string marks;
  for (int power = x.low; power <= x.high; ++power) {
    const double value = std::pow(10, power);
    marks += line("grid", x.at(value), kTop, x.at(value), kBottom) +
             label("across", x.at(value), kBottom + 20, fmt::format("{:g}", value));
  }
  for (int power = y.low; power <= y.high; ++power) {
    const double value = std::pow(10, power);
    marks += line("grid", kLeft, y.at(value), kRight, y.at(value)) +
             label("up", kLeft - 8, y.at(value) + 4, fmt::format("{:g}", value));
  }
  return marks;
}

}  // namespace

std::string to_roofline(const Results& results, std::string frame) {
  const double bandwidth = results.bandwidth.per_second / 1e9;
  const double peak = results.arithmetic.per_second / 1e9;
  const double intensity = results.operations / results.bytes;
  const double ridge = peak / bandwidth;
  std::vector<Row> rows = results.rows;
  std::sort(rows.begin(), rows.end(), [](auto& a, auto& b) { return a.median() < b.median(); });
  const auto speed_of = [&](const Row& row) { return results.operations / row.median() / 1e9; };

  const auto below = [](double value) { return static_cast<int>(std::floor(std::log10(value))); };
  const Axis x{below(std::min(intensity, ridge) / 2), below(std::max(intensity, ridge) * 2) + 1,
               kLeft, kRight};
  const double roof_start = bandwidth * std::pow(10, x.low);
  const Axis y{below(std::min(roof_start, rows.empty() ? peak : speed_of(rows.back()))),
               below(peak * 1.5) + 1, kBottom, kTop};

  std::string marks =
      label("title", kLeft, 32, results.id + ": " + results.work) +
      label("device", kLeft, 54, results.device) + grid_of(x, y) +
      line("roof", kLeft, y.at(roof_start), x.at(ridge), y.at(peak)) +
      line("roof", x.at(ridge), y.at(peak), kRight, y.at(peak)) +
      label("ceiling", x.at(ridge), y.at(peak) - 10,
            fmt::format("the roof: {:.0f} GB/s, then {:.0f} GFLOP/s", bandwidth, peak));
  double label_y = kTop - kLabelHeight;
  auto below_it = static_cast<double>(rows.size());
  for (const Row& row : rows) {
    const double dot_y = y.at(speed_of(row));
    label_y =
        std::max(label_y + kLabelHeight, std::min(dot_y, kBottom - --below_it * kLabelHeight));
    const bool special = row.written_for == kForCpu || row.written_for == kForGpu;
    marks += line("leader", x.at(intensity), dot_y, kRight + 14, label_y) +
             fmt::format("<circle class='{}' cx='{:.1f}' cy='{:.1f}' r='{}'/>\n", row.role,
                         x.at(intensity), dot_y, row.role == "answer" ? 8 : 5) +
             label(row.role, kRight + 20, label_y + 4,
                   fmt::format("{}{}, {:.0f}% of the roof", row.name,
                               special ? " for a " + row.written_for : "",
                               100 * results.roof_seconds() / row.median()));
  }
  return frame.insert(frame.rfind("</svg>"), marks);
}

}  // namespace workbook::bench
