#include <algorithm>

#include "check/case_record_json.hpp"
#include "trace/kernel/traffic.hpp"

namespace workbook::check::case_record {
namespace {

// Of one launch. They take some 500 bytes each.
constexpr std::size_t kMostRequests = 128;
constexpr std::size_t kMostRequestsOfSite = 32;

Json totals_json(const trace::Traffic& traffic) {
  const auto bytes = [](trace::Bytes asked) {
    return Json{{"loaded", asked.loaded}, {"stored", asked.stored}};
  };
  const auto cost = [](trace::Cost units) {
    return Json{{"taken", units.taken}, {"fewest", units.fewest}};
  };
  return {{"global", bytes(traffic.global)},  {"constant", bytes(traffic.constant)},
          {"local", bytes(traffic.local)},    {"requests", traffic.requests},
          {"sectors", cost(traffic.sectors)}, {"turns", cost(traffic.turns)}};
}

Json request_json(const trace::Trace& trace, const trace::Request& request, std::size_t number) {
  const trace::Access& first = *request.lanes.front().access;
  const trace::Cost cost =
      first.space == trace::Space::local ? request.traffic.turns : request.traffic.sectors;
  Json lanes = Json::array();
  for (const auto& [lane, access] : request.lanes)
    lanes.push_back({lane, element_at(trace, *access), access->address, access->size});
  return {{"number", number},
          {"by", maker_of(trace, request)},
          {"taken", cost.taken},
          {"fewest", cost.fewest},
          {"lanes", std::move(lanes)}};
}

// With its first requests, and its worst.
Json site_json(const trace::Trace& trace, const trace::Site& site, std::size_t most) {
  const auto worst = static_cast<std::size_t>(&worst_request(site) - site.requests.data());
  const std::size_t count = std::min(site.requests.size(), most);
  Json requests = Json::array();
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t number = i + 1 == count ? std::max(i, worst) : i;
    requests.push_back(request_json(trace, site.requests[number], number));
  }
  const trace::Array& array = trace.arrays[site.array];
  return {{"line", site.line},
          {"array", site.array},
          {"name", array.name},
          {"memory", name_of(memory_of(array))},
          {"operation", static_cast<int>(site.op)},
          {"totals", totals_json(site.traffic)},
          {"worst", worst},
          {"requests", std::move(requests)}};
}

}  // namespace

Json traffic_json(const trace::Trace& trace) {
  const std::vector<trace::Site> sites = sites_of(trace);
  if (sites.empty()) return nullptr;
  const auto most = std::clamp<std::size_t>(kMostRequests / sites.size(), 1, kMostRequestsOfSite);
  Json all = Json::array();
  for (const trace::Site& site : sites) all.push_back(site_json(trace, site, most));
  return {{"totals", totals_json(total_of(sites))}, {"sites", std::move(all)}};
}

}  // namespace workbook::check::case_record
