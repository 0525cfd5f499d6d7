#include "bench/kernels/results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include <nlohmann/json.hpp>

namespace workbook::bench {
namespace {

// At least three digits, and never an exponent.
std::string figure(double value) {
  return fmt::format("{:.{}f}", value, value >= 100 ? 0 : value >= 10 ? 1 : value >= 1 ? 2 : 3);
}

std::string milliseconds(double seconds) {
  return figure(seconds * 1e3);
}

std::string line_of(const Results& results, const Row& row) {
  const auto naive = std::find_if(results.rows.begin(), results.rows.end(),
                                  [](const Row& other) { return other.role == "naive"; });
  const double median = row.median();
  return fmt::format(
      "{:<21}{:<3}{:>7}{:>7}{:>7}{:>8}{:>8}{:>9}{:>9}\n", row.name, row.written_for,
      milliseconds(median), fmt::format("±{:.0f}%", 100 * row.spread()),
      figure(results.bytes / median / 1e9), figure(results.operations / median / 1e9),
      fmt::format("{:.0f}%", 100 * results.roof_seconds() / median),
      naive == results.rows.end() ? "" : figure(naive->median() / median) + "×",
      fmt::format("{:.0f}", 1e3 * (row.build_seconds + std::max(0.0, row.first_seconds - median))));
}

}  // namespace

double Row::quantile(double share) const {
  const double at = share * static_cast<double>(seconds.size() - 1);
  const auto below = static_cast<std::size_t>(at);
  return std::lerp(seconds[below], seconds[std::min(below + 1, seconds.size() - 1)],
                   at - static_cast<double>(below));
}

double Results::roof_seconds() const {
  if (bandwidth.per_second == 0) return 0;
  return std::max(bytes / bandwidth.per_second, operations / arithmetic.per_second);
}

std::string to_json(const Results& results) {
  using Json = nlohmann::ordered_json;
  Json rows = Json::array();
  for (const Row& row : results.rows) {
    rows.push_back({{"name", row.name},
                    {"role", row.role},
                    {"written_for", row.written_for},
                    {"median_seconds", row.median()},
                    {"spread", row.spread()},
                    {"gigabytes_per_second", results.bytes / row.median() / 1e9},
                    {"gigaflops", results.operations / row.median() / 1e9},
                    {"share_of_roof", results.roof_seconds() / row.median()},
                    {"build_seconds", row.build_seconds},
                    {"first_run_seconds", row.first_seconds},
                    {"seconds", row.seconds}});
  }
  return Json{{"id", results.id},
              {"work", results.work},
              {"size", results.side},
              {"device", results.device},
              {"device_type", results.device_type},
              {"compute_units", results.compute_units},
              {"bytes", results.bytes},
              {"operations", results.operations},
              {"upload_seconds", results.upload_seconds},
              {"download_seconds", results.download_seconds},
              {"ceilings",
               {{"gigabytes_per_second", results.bandwidth.per_second / 1e9},
                {"bandwidth_by", results.bandwidth.by},
                {"gigaflops", results.arithmetic.per_second / 1e9}}},
              {"contenders", rows},
              {"notes", results.notes},
              {"left_out", results.left_out},
              {"wrong", results.wrong}}
      .dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string to_table(const Results& results) {
  std::string text =
      fmt::format("{}: {}\non {}, a {} with {} compute units\n\n", results.id, results.work,
                  results.device, results.device_type, results.compute_units);
  if (!results.wrong.empty()) return text + fmt::format("Not timed: {}.\n", results.wrong);
  text += fmt::format("{:<21}{:<3}{:>7}{:>7}{:>7}{:>8}{:>8}{:>9}{:>9}\n", "", "for", "ms", "spread",
                      "GB/s", "GFLOP/s", "of roof", "speed-up", "build ms");
  for (const Row& row : results.rows) text += line_of(results, row);
  if (results.roof_seconds() > 0) {
    const bool by_memory = results.roof_seconds() == results.bytes / results.bandwidth.per_second;
    text += fmt::format(
        "\nMeasured ceilings: {} GB/s ({}) and {} GFLOP/s.\nAt {} operations a byte, the roof is "
        "set by {}: {} ms.\n",
        figure(results.bandwidth.per_second / 1e9), results.bandwidth.by,
        figure(results.arithmetic.per_second / 1e9), figure(results.operations / results.bytes),
        by_memory ? "memory" : "arithmetic", milliseconds(results.roof_seconds()));
  }
  text += fmt::format("Not in the times: {} ms to send the inputs, {} ms to fetch the result.\n",
                      milliseconds(results.upload_seconds), milliseconds(results.download_seconds));
  for (const std::string& note : results.notes) text += note + ".\n";
  for (const std::string& absent : results.left_out) text += "Left out " + absent + ".\n";
  return text;
}

}  // namespace workbook::bench
