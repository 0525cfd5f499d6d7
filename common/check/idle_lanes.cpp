#include "check/idle_lanes.hpp"

#include <algorithm>
#include <utility>

#include "check/compare.hpp"
#include "trace/kernel/traffic.hpp"

namespace workbook::check {
namespace {

Lanes lanes_at(const trace::Site& site) {
  std::size_t busy = 0;
  for (const trace::Request& request : site.requests) busy += request.lanes.size();
  return {site.requests.size() * trace::kWarpLanes - busy, busy};
}

Lanes lanes_at(const std::vector<trace::Site>& sites) {
  Lanes total;
  for (const trace::Site& site : sites) {
    const Lanes lanes = lanes_at(site);
    total.idle += lanes.idle;
    total.busy += lanes.busy;
  }
  return total;
}

// The request with the fewest lanes, with a sign for each lane.
Fields emptiest_request(const trace::Trace& trace, const trace::Site& site) {
  const trace::Request& request =
      *std::min_element(site.requests.begin(), site.requests.end(),
                        [](auto& a, auto& b) { return a.lanes.size() < b.lanes.size(); });
  std::string signs(trace::kWarpLanes, '.');
  for (const trace::Lane& lane : request.lanes) signs[lane.number] = '#';
  return {{"warp", maker_of(trace, request)}, {"lanes", signs}};
}

}  // namespace

std::optional<Finding> find_wasted_lanes(const trace::Trace& trace, Lanes most) {
  const std::vector<trace::Site> sites = sites_of(trace);
  const Lanes total = lanes_at(sites);
  const bool too_idle = total.idle > most.idle;
  if (!too_idle && total.busy <= most.busy) return std::nullopt;

  const auto sort = too_idle ? &Lanes::idle : &Lanes::busy;
  const trace::Site& site = *std::max_element(sites.begin(), sites.end(), [&](auto& a, auto& b) {
    return lanes_at(a).*sort < lanes_at(b).*sort;
  });
  Fields fields = too_idle ? emptiest_request(trace, site) : Fields{};
  fields.insert(fields.end(), {{"count", total.*sort},
                               {"allowed", most.*sort},
                               {"here", lanes_at(site).*sort},
                               {"array", title_of(trace.arrays[site.array])}});
  return finding_for(too_idle ? "idle-lanes" : "busy-lanes", std::move(fields), {}, site.line);
}

testing::AssertionResult within_lane_budget(const Launched& launched, Lanes most) {
  const trace::Trace* trace = trace_for(launched, "count of idle lanes");
  std::optional<Finding> finding =
      trace != nullptr ? find_wasted_lanes(*trace, most) : std::nullopt;
  if (!finding) return testing::AssertionSuccess();
  finding->file = launched.file;
  return failure(std::move(*finding));
}

}  // namespace workbook::check
