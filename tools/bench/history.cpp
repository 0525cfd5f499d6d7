#include "bench/history.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstdlib>

#include "bench/kernels/written_for.hpp"
#include "course/fingerprint.hpp"

namespace workbook {
namespace {

fs::path history_file(const Installation& installation, const std::string& name) {
  return installation.cache / "times" / name;
}

std::string history_in(const fs::path& file) {
  return fs::is_regular_file(file) ? read_file(file) : "";
}

}  // namespace

std::optional<double> record_time(const Installation& installation, const TimedSetting& setting,
                                  double seconds) {
  const fs::path file = history_file(
      installation, fmt::format("{}-{}-{}", setting.id, setting.size,
                                fingerprint_of(setting.device + "\n" + setting.answers)));
  const double best = std::strtod(history_in(file).c_str(), nullptr);
  const bool known = std::isfinite(best) && best > 0;
  if (!known || seconds < best) replace_file(file, fmt::format("{}\n", seconds));
  return known ? std::optional(best) : std::nullopt;
}

std::string last_timed_device(const Installation& installation) {
  return history_in(history_file(installation, "device")) == bench::kForGpu ? bench::kForGpu
                                                                            : bench::kForCpu;
}

void record_timed_device(const Installation& installation, const std::string& type) {
  replace_file(history_file(installation, "device"), type);
}

}  // namespace workbook
