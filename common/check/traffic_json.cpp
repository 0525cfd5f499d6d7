#include <algorithm>

#include "check/scene_json.hpp"
#include "trace/kernel/traffic.hpp"
#include "verdict/report.hpp"

namespace workbook::check::scenes {
namespace {

// Of one launch. They take some 500 bytes each.
constexpr std::size_t kMostRequests = 128;
constexpr std::size_t kMostRequestsOfSite = 32;

std::string totals_json(const trace::Traffic& traffic) {
  const auto bytes = [](trace::Bytes asked) {
    return fmt::format(R"({{"loaded":{},"stored":{}}})", asked.loaded, asked.stored);
  };
  const auto cost = [](trace::Cost units) {
    return fmt::format(R"({{"taken":{},"fewest":{}}})", units.taken, units.fewest);
  };
  return fmt::format(
      R"({{"global":{},"constant":{},"local":{},"requests":{},"sectors":{},"turns":{}}})",
      bytes(traffic.global), bytes(traffic.constant), bytes(traffic.local), traffic.requests,
      cost(traffic.sectors), cost(traffic.turns));
}

std::string request_json(const trace::Trace& trace, const trace::Request& request,
                         std::size_t number) {
  const trace::Access& first = *request.lanes.front().access;
  const trace::Cost cost =
      first.space == trace::Space::local ? request.traffic.turns : request.traffic.sectors;
  const std::string lanes = list_json(request.lanes.size(), [&](std::size_t i) {
    const auto& [lane, access] = request.lanes[i];
    return fmt::format("[{},{},{},{}]", lane, element_at(trace, *access), access->address,
                       access->size);
  });
  return fmt::format(R"({{"number":{},"by":{},"taken":{},"fewest":{},"lanes":{}}})", number,
                     json_string(maker_of(trace, request)), cost.taken, cost.fewest, lanes);
}

// With its first requests, and its worst.
std::string site_json(const trace::Trace& trace, const trace::Site& site, std::size_t most) {
  const auto worst = static_cast<std::size_t>(&worst_request(site) - site.requests.data());
  const std::size_t count = std::min(site.requests.size(), most);
  const std::string requests = list_json(count, [&](std::size_t i) {
    const std::size_t number = i + 1 == count ? std::max(i, worst) : i;
    return request_json(trace, site.requests[number], number);
  });
  const trace::Array& array = trace.arrays[site.array];
  return fmt::format(
      R"({{"line":{},"array":{},"name":{},"memory":"{}","operation":{},"totals":{},"worst":{},)"
      R"("requests":{}}})",
      site.line, site.array, json_string(array.name), name_of(memory_of(array)),
      static_cast<int>(site.op), totals_json(site.traffic), worst, requests);
}

}  // namespace

std::string traffic_json(const trace::Trace& trace) {
  const std::vector<trace::Site> sites = sites_of(trace);
  if (sites.empty()) return "null";
  const auto most = std::clamp<std::size_t>(kMostRequests / sites.size(), 1, kMostRequestsOfSite);
  return fmt::format(
      R"({{"totals":{},"sites":{}}})", totals_json(total_of(sites)),
      list_json(sites.size(), [&](std::size_t i) { return site_json(trace, sites[i], most); }));
}

}  // namespace workbook::check::scenes
