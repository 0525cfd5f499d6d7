#include "bench/access_profile.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <tuple>

#include "show/capture.hpp"

namespace workbook {
namespace {

using LaunchJson = nlohmann::json;

double bytes_loaded(const LaunchJson& totals) {
  return totals.at("global").at("loaded").get<double>() +
         totals.at("local").at("loaded").get<double>();
}

// A timed run has long sides that are multiples of every vector's size. In a case with short or odd
// sides, most accesses are at an edge, where a fast kernel takes its slow path.
struct Likeness {
  bool regular = false;
  int shortest_side = 0;
  double loaded = 0;

  [[nodiscard]] auto rank() const { return std::tuple(regular, shortest_side, loaded); }
};

Likeness likeness_of(const LaunchJson& launch) {
  for (const LaunchJson& argument : launch.at("arguments")) {
    const auto sides = argument.at("shape").get<std::vector<int>>();
    if (argument.at("space") != "global" || sides.empty()) continue;
    const bool round =
        std::all_of(sides.begin(), sides.end(), [](int side) { return side % 8 == 0; });
    return {round && argument.at("bytes").get<int>() >= 4096,
            *std::min_element(sides.begin(), sides.end()),
            bytes_loaded(launch.at("traffic").at("totals"))};
  }
  return {};
}

CostlyLine costliest_line(const LaunchJson& traffic, const char* unit) {
  CostlyLine worst;
  const double all = traffic.at("totals").at(unit).at("taken");
  for (const LaunchJson& site : traffic.at("sites")) {
    const double taken = site.at("totals").at(unit).at("taken");
    const double fewest = site.at("totals").at(unit).at("fewest");
    const double requests = site.at("totals").at("requests");
    if (taken - fewest > worst.share * all)
      worst = {site.at("line"), taken / requests, fewest / requests, (taken - fewest) / all};
  }
  return worst;
}

AccessProfile profile_of_launch(const LaunchJson& launch) {
  const LaunchJson& traffic = launch.at("traffic");
  AccessProfile profile{.file = launch.at("file"),
                        .uses_local_memory = traffic.at("totals").at("local").at("loaded") != 0,
                        .sectors = costliest_line(traffic, "sectors"),
                        .turns = costliest_line(traffic, "turns")};
  for (const LaunchJson& side : launch.at("local"))
    profile.group = std::max<std::size_t>(profile.group, 1) * side.get<std::size_t>();

  double most = 0;
  std::vector<std::string> read;
  for (const LaunchJson& site : traffic.at("sites")) {
    const double loaded = bytes_loaded(site.at("totals"));
    if (loaded > 0) read.push_back(site.at("name"));
    if (loaded <= most) continue;
    most = loaded;
    profile.busiest_line = site.at("line");
    const int bytes = site.at("requests").at(0).at("lanes").at(0).at(3);
    profile.floats_per_load = std::max(bytes / 4, 1);
  }
  double input_bytes = 0;
  for (const LaunchJson& argument : launch.at("arguments")) {
    if (argument.at("space") == "global" &&
        std::count(read.begin(), read.end(), argument.at("name").get<std::string>()) > 0)
      input_bytes += argument.at("bytes").get<double>();
  }
  if (input_bytes > 0) profile.loads_per_input = bytes_loaded(traffic.at("totals")) / input_bytes;
  return profile;
}

}  // namespace

std::optional<AccessProfile> profile_of(Engine& engine, const Request& request) {
  Capture capture(engine, request, {});
  std::optional<AccessProfile> profile;
  Likeness best;
  for (const Cases cases : {Cases::small_traced, Cases::all_traced}) {
    if (best.regular) break;
    for (CaseRecord& record : capture.record_cases(cases)) {
      std::erase_if(record.entries,
                    [](const std::string& entry) { return !entry.starts_with("launches "); });
      const LaunchJson details = capture.details(record);
      for (const LaunchJson& launch : details.at("launches")) {
        if (launch.at("traffic").is_null()) continue;
        const Likeness likeness = likeness_of(launch);
        if (likeness.rank() <= best.rank()) continue;
        best = likeness;
        profile = profile_of_launch(launch);
        profile->case_name = record.name;
      }
    }
  }
  // Without host code, the check has chosen the group, and the timed launch has another.
  if (profile && !request.exercise->has_host_code()) profile->group = 0;
  return profile;
}

}  // namespace workbook
