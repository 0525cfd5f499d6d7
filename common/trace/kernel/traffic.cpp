#include "trace/kernel/traffic.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <tuple>
#include <utility>

namespace workbook::trace {
namespace {

// Deals the accesses of a trace to requests, in the order in which they were made.
class RequestSorter {
 public:
  explicit RequestSorter(const Trace& trace) : trace_(trace) {
    for (const Item& item : trace.items) {
      width_ = std::max(width_, item.local[0] + 1);
      height_ = std::max(height_, item.local[1] + 1);
    }
  }

  void add(const Access& access) {
    // A group runs from one barrier to the next before anything else does.
    if (const std::pair now(access.group, access.barriers); std::exchange(stretch_, now) != now) {
      series_.clear();
      copies_.clear();
    }
    access.item == Access::kWholeGroup ? add_copied(access) : add_own(access);
  }

  std::vector<Request> take() { return std::move(requests_); }

 private:
  // One instruction may make several accesses, as when it copies a struct.
  struct Series {
    std::vector<std::size_t> requests{};
    std::array<unsigned, kWarpLanes> made{};
  };

  void add_own(const Access& access) {
    const Ids& local = trace_.items[access.item].local;
    const auto id = static_cast<int>((local[2] * height_ + local[1]) * width_ + local[0]);
    const int warp = id / kWarpLanes;
    const int lane = id % kWarpLanes;
    Series& series = series_[{warp, access.instruction, access.round}];
    const std::size_t nth = series.made[lane]++;
    if (nth == series.requests.size()) series.requests.push_back(start_request(warp));
    requests_[series.requests[nth]].lanes.push_back({lane, &access});
  }

  // The trace does not say where one copy ends and the next begins, but each has a fixed stride.
  static bool continues(const std::vector<Lane>& lanes, const Access& access) {
    if (lanes.size() == kWarpLanes) return false;
    return lanes.size() == 1 || access.address - lanes.back().access->address ==
                                    lanes[1].access->address - lanes[0].access->address;
  }

  void add_copied(const Access& access) {
    const auto [latest, is_new] = copies_.try_emplace({access.array, access.op});
    if (is_new || !continues(requests_[latest->second].lanes, access))
      latest->second = start_request(0);
    std::vector<Lane>& lanes = requests_[latest->second].lanes;
    lanes.push_back({static_cast<int>(lanes.size()), &access});
  }

  std::size_t start_request(int warp) {
    requests_.push_back({.warp = warp});
    return requests_.size() - 1;
  }

  const Trace& trace_;
  std::size_t width_ = 1;
  std::size_t height_ = 1;
  std::pair<int, int> stretch_;
  std::map<std::tuple<int, int, std::size_t>, Series> series_;
  std::map<std::pair<int, Op>, std::size_t> copies_;
  std::vector<Request> requests_;
};

using Stretch = std::tuple<int, std::int64_t, std::int64_t>;  // block, first, last

// Calls `visit` with the parts of the stretches that no other has covered.
template <typename Visit>
void for_each_distinct(std::vector<Stretch> stretches, const Visit& visit) {
  std::sort(stretches.begin(), stretches.end());
  std::pair<int, std::int64_t> covered{-1, 0};
  for (const auto& [block, first, last] : stretches) {
    const std::int64_t start = block == covered.first ? std::max(first, covered.second + 1) : first;
    if (start > last) continue;
    visit(start, last);
    covered = {block, last};
  }
}

std::size_t count_distinct(std::vector<Stretch> stretches) {
  std::size_t count = 0;
  for_each_distinct(std::move(stretches),
                    [&](std::int64_t first, std::int64_t last) { count += last - first + 1; });
  return count;
}

Cost turns_for(std::vector<Stretch> words) {
  std::array<std::size_t, kBanks> in_bank{};
  std::size_t count = 0;
  for_each_distinct(std::move(words), [&](std::int64_t first, std::int64_t last) {
    for (std::int64_t word = first; word <= last; ++word, ++count) ++in_bank[word % kBanks];
  });
  return {*std::max_element(in_bank.begin(), in_bank.end()), (count + kBanks - 1) / kBanks};
}

Traffic traffic_for(const Trace& trace, const std::vector<Lane>& lanes) {
  Traffic traffic{.requests = 1};
  std::vector<Stretch> bytes;
  std::vector<Stretch> sectors;
  std::vector<Stretch> words;
  for (const Lane& lane : lanes) {
    const Access& access = *lane.access;
    const Array& array = trace.arrays[access.array];
    const Memory memory = memory_of(array);
    Bytes& asked = memory == Memory::global  ? traffic.global
                   : memory == Memory::local ? traffic.local
                                             : traffic.constant;
    if (access.op != Op::write) asked.loaded += access.size;
    if (access.op != Op::read) asked.stored += access.size;
    if (memory == Memory::constant || array.is_image) continue;
    const Units units = units_of(access);
    (memory == Memory::local ? words : sectors).emplace_back(access.block, units.first, units.last);
    if (memory == Memory::global)
      bytes.emplace_back(access.block, access.address, access.address + access.size - 1);
  }
  traffic.sectors = {count_distinct(std::move(sectors)),
                     (count_distinct(std::move(bytes)) + kSectorBytes - 1) / kSectorBytes};
  traffic.turns = turns_for(std::move(words));
  return traffic;
}

}  // namespace

const char* name_of(Memory memory) {
  return memory == Memory::global ? "global" : memory == Memory::local ? "local" : "constant";
}

Memory memory_of(const Array& array) {
  if (array.space == Space::local) return Memory::local;
  return array.is_constant ? Memory::constant : Memory::global;
}

const Bytes& Traffic::bytes_of(Memory memory) const {
  return memory == Memory::global ? global : memory == Memory::local ? local : constant;
}

Traffic& Traffic::operator+=(const Traffic& other) {
  for (const auto memory : {&Traffic::global, &Traffic::constant, &Traffic::local}) {
    (this->*memory).loaded += (other.*memory).loaded;
    (this->*memory).stored += (other.*memory).stored;
  }
  for (const auto cost : {&Traffic::sectors, &Traffic::turns}) {
    (this->*cost).taken += (other.*cost).taken;
    (this->*cost).fewest += (other.*cost).fewest;
  }
  requests += other.requests;
  return *this;
}

std::vector<Reuse> reuse_in(const Trace& trace, int group, std::size_t element) {
  const auto step = static_cast<std::int64_t>(element);
  std::map<int, std::map<std::int64_t, std::size_t>> counts;
  for (const Access& access : trace.accesses) {
    if (access.group != group || access.op == Op::write || trace.is_stray(access)) continue;
    for (std::int64_t at = access.address; at < access.address + access.size; at += step)
      ++counts[access.array][at / step];
  }
  std::vector<Reuse> all;
  for (const auto& [array, by_element] : counts) {
    Reuse& reuse = all.emplace_back(Reuse{array, 0, by_element.size(), by_element.begin()->second});
    for (const auto& [index, count] : by_element) {
      reuse.reads += count;
      reuse.fewest = std::min(reuse.fewest, count);
      reuse.most = std::max(reuse.most, count);
    }
  }
  return all;
}

Units units_of(const Access& access) {
  const int unit = access.space == Space::local ? kBankBytes : kSectorBytes;
  return {access.address / unit, (access.address + access.size - 1) / unit};
}

std::vector<Site> sites_of(const Trace& trace) {
  RequestSorter sorter(trace);
  for (const Access& access : trace.accesses) {
    if (!trace.is_stray(access)) sorter.add(access);
  }
  std::vector<Request> requests = sorter.take();
  const auto warp_of = [](const Request& request) {
    return std::pair(request.lanes.front().access->group, request.warp);
  };
  std::stable_sort(requests.begin(), requests.end(),
                   [&](const Request& a, const Request& b) { return warp_of(a) < warp_of(b); });

  std::map<std::tuple<int, Op, int>, Site> by_place;
  for (Request& request : requests) {
    const Access& first = *request.lanes.front().access;
    Site& site = by_place
                     .try_emplace({first.line, first.op, first.array},
                                  Site{first.line, first.array, first.op})
                     .first->second;
    request.traffic = traffic_for(trace, request.lanes);
    site.traffic += request.traffic;
    site.requests.push_back(std::move(request));
  }
  std::vector<Site> sites;
  sites.reserve(by_place.size());
  for (auto& [place, site] : by_place) sites.push_back(std::move(site));
  return sites;
}

Traffic total_of(const std::vector<Site>& sites) {
  Traffic total;
  for (const Site& site : sites) total += site.traffic;
  return total;
}

const Request& worst_request(const Site& site) {
  const auto excess = [](const Request& request) {
    return request.traffic.sectors.excess() + request.traffic.turns.excess();
  };
  return *std::max_element(
      site.requests.begin(), site.requests.end(),
      [&](const Request& a, const Request& b) { return excess(a) < excess(b); });
}

std::string title_of(const Array& array) {
  return array.name.empty() ? fmt::format("a {} array", name_of(memory_of(array))) : array.name;
}

std::string maker_of(const Trace& trace, const Request& request) {
  const int item = request.lanes.front().access->item;
  if (item == Access::kWholeGroup) return "an asynchronous copy";
  return fmt::format("warp {} of group {}", request.warp,
                     describe(trace.items[item].group, trace.dimensions));
}

std::int64_t element_at(const Trace& trace, const Access& access) {
  const Array& array = trace.arrays[access.array];
  return (access.address - static_cast<std::int64_t>(array.origin)) /
         static_cast<std::int64_t>(array.element != 0 ? array.element : access.size);
}

}  // namespace workbook::trace
