#include "check/traffic.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "check/check.hpp"
#include "text/text.hpp"

namespace workbook::check {
namespace {

using trace::Request;
using trace::Site;
using trace::Trace;

// How much of the blame for a missed budget falls on this traffic.
using Blame = std::function<std::size_t(const Traffic&)>;

// Eight lanes to a row, with a dot for one that takes no part.
std::string show_lanes(const Trace& trace, const Request& request) {
  constexpr int kRow = 8;
  std::vector<std::string> cells(trace::kWarpLanes, ".");
  std::size_t widest = 0;
  int last = 0;
  for (const trace::Lane& lane : request.lanes) {
    cells[lane.number] = std::to_string(element_at(trace, *lane.access));
    widest = std::max(widest, cells[lane.number].size());
    last = std::max(last, lane.number);
  }
  if (last == 0) return fmt::format("    lane 0 alone:  {}", cells[0]);
  std::string text;
  for (int first = 0; first <= last; first += kRow) {
    text +=
        fmt::format("{}    lanes {:2} to {:2}:", first > 0 ? "\n" : "", first, first + kRow - 1);
    for (int i = first; i < first + kRow; ++i) text += fmt::format("  {:>{}}", cells[i], widest);
  }
  return text;
}

Fields busiest_bank(const Request& request) {
  std::vector<std::set<std::int64_t>> words(trace::kBanks);
  for (const trace::Lane& lane : request.lanes) {
    const trace::Units units = units_of(*lane.access);
    for (auto word = units.first; word <= units.last; ++word)
      words[word % trace::kBanks].insert(word);
  }
  const auto bank = std::max_element(words.begin(), words.end(),
                                     [](auto& a, auto& b) { return a.size() < b.size(); });
  std::vector<std::int64_t> queue(bank->begin(), bank->end());
  const std::string list =
      queue.size() == 2
          ? fmt::format("{} and {}", queue[0], queue[1])
          : fmt::format("{}, {}, {}{}", queue[0], queue[1], queue[2],
                        queue.size() > 3 ? fmt::format(" and {} more", queue.size() - 3) : "");
  return {{"words", list},
          {"bank", bank - words.begin()},
          {"request_turns", request.traffic.turns.taken},
          {"fewest_turns", request.traffic.turns.fewest}};
}

Fields cost_of(const Request& request) {
  const trace::Cost sectors = request.traffic.sectors;
  if (request.traffic.turns.excess() > 0) return busiest_bank(request);
  if (sectors.excess() == 0) return {};
  return {{"request_sectors", sectors.taken}, {"fewest_sectors", sectors.fewest}};
}

Fields costliest_request(const Trace& trace, const Site& site) {
  const Request& request = worst_request(site);
  const trace::Access& first = *request.lanes.front().access;
  const trace::Array& array = trace.arrays[site.array];
  const std::size_t each = array.element != 0 ? first.size / array.element : 1;
  Fields fields = cost_of(request);
  fields.insert(
      fields.end(),
      {{site.op == trace::Op::read    ? "reads"
        : site.op == trace::Op::write ? "writes"
                                      : "updates",
        ""},
       {"place", fmt::format("{}{}", title_of(array), site.line > 0 ? " on this line" : "")},
       {"warp", maker_of(trace, request)},
       {"elements",
        each > 1 ? fmt::format("{} elements from each of these", each) : "these elements"},
       {"lanes", show_lanes(trace, request)}});
  return fields;
}

testing::AssertionResult over_budget(const Counted& counted, const char* rule, Fields fields,
                                     const Blame& blame, std::string_view advice) {
  const Counted::Launch* launch = nullptr;
  const Site* site = nullptr;
  for (const Counted::Launch& candidate : counted.launches()) {
    for (const Site& next : candidate.sites) {
      if (site != nullptr && blame(next.traffic) <= blame(site->traffic)) continue;
      launch = &candidate;
      site = &next;
    }
  }
  if (site == nullptr) throw std::logic_error("a budget is missed without any traffic");
  case_record::note_costly(*launch->trace, site - launch->sites.data());
  for (Field& field : costliest_request(*launch->trace, *site)) fields.push_back(std::move(field));
  fields.emplace_back(advice.empty() ? "usual_advice" : "advice", advice);
  return failure(finding_for(rule, std::move(fields), launch->file, site->line));
}

testing::AssertionResult near_the_fewest(const Counted& counted, const char* rule,
                                         trace::Cost Traffic::*measure, double slack,
                                         std::string_view advice) {
  const trace::Cost cost = counted.total().*measure;
  const auto allowed = static_cast<std::size_t>(slack * static_cast<double>(cost.fewest));
  if (cost.taken <= allowed) return testing::AssertionSuccess();
  return over_budget(
      counted, rule,
      {{"taken", cost.taken},
       {"fewest", cost.fewest},
       allowed > cost.fewest ? Field("allowed", allowed) : Field("no_slack", "")},
      [&](const Traffic& traffic) { return (traffic.*measure).excess(); }, advice);
}

// Whether a budget of reads counts those of this array.
using Counts = std::function<bool(const trace::Array&)>;

Counts arrays_in(Memory memory) {
  return [memory](const trace::Array& array) { return memory_of(array) == memory; };
}

struct BusiestGroup {
  std::shared_ptr<const Trace> trace{};
  std::string file{};
  int group = 0;
  std::size_t bytes = 0;
};

BusiestGroup busiest_group(const std::vector<Counted::Launch>& launches, const Counts& counts) {
  BusiestGroup busiest;
  for (const Counted::Launch& launch : launches) {
    const Trace& seen = *launch.trace;
    std::map<int, std::size_t> by_group;
    for (const trace::Access& access : seen.accesses) {
      if (access.op != trace::Op::write && counts(seen.arrays[access.array]) &&
          !seen.is_stray(access))
        by_group[access.group] += access.size;
    }
    for (const auto& [group, bytes] : by_group) {
      if (bytes > busiest.bytes) busiest = {launch.trace, launch.file, group, bytes};
    }
  }
  return busiest;
}

// No order of the accesses helps here, so the finding speaks of repeated reads, and not of sectors.
testing::AssertionResult reads_too_often(const BusiestGroup& busiest, const Counts& counts,
                                         std::size_t element, const char* rule, Fields fields,
                                         std::string_view advice) {
  const Trace& seen = *busiest.trace;
  std::vector<trace::Reuse> all = reuse_in(seen, busiest.group, element);
  std::erase_if(all, [&](const trace::Reuse& one) { return !counts(seen.arrays[one.array]); });
  const trace::Reuse& worst = *std::max_element(all.begin(), all.end(), [](auto& a, auto& b) {
    return std::pair(a.reads - a.elements, a.reads) < std::pair(b.reads - b.elements, b.reads);
  });
  std::map<int, std::size_t> by_line;
  for (const trace::Access& access : seen.accesses) {
    if (access.op != trace::Op::write && access.group == busiest.group &&
        access.array == worst.array)
      by_line[access.line] += access.size;
  }
  const int line = std::max_element(by_line.begin(), by_line.end(), [](auto& a, auto& b) {
                     return a.second < b.second;
                   })->first;
  case_record::note_rereads(seen, line, all);
  fields.insert(fields.end(), {{"array", title_of(seen.arrays[worst.array])},
                               {"elements", count_of(worst.elements, "different element")},
                               {"most", worst.most}});
  fields.push_back(worst.most == 1              ? Field("once", "")
                   : worst.most == worst.fewest ? Field("equally", "")
                                                : Field("fewest", worst.fewest));
  if (worst.most > 1) fields.emplace_back("repeats", "");
  if (!advice.empty()) fields.emplace_back("advice", advice);
  return failure(finding_for(rule, std::move(fields), busiest.file, line));
}

}  // namespace

Counted::Counted(const Launched& launched) {
  add(launched);
}

Counted::Counted(const std::vector<trace::Command>& launches) {
  for (const trace::Command& launch : launches)
    add({.file = launch.kernel_file, .trace = launch.trace});
}

void Counted::add(const Launched& launched) {
  if (const Trace* trace = trace_for(launched, "count of memory traffic"))
    launches_.push_back({launched.trace, launched.file, sites_of(*trace)});
}

Traffic Counted::total() const {
  Traffic total;
  for (const Launch& launch : launches_) total += total_of(launch.sites);
  return total;
}

testing::AssertionResult within_read_budget(const Launched& launched, const std::string& name,
                                            int elements) {
  const Trace* trace = trace_for(launched, "read budget");
  if (trace == nullptr) return testing::AssertionSuccess();
  const int position = launched.position_of(name);
  const std::size_t element = launched.arguments[position].element;
  const Counts counts = [&](const trace::Array& array) { return array.argument == position; };
  const BusiestGroup busiest = busiest_group({{launched.trace, launched.file}}, counts);
  const std::size_t read = busiest.bytes / element;
  if (read <= static_cast<std::size_t>(elements)) return testing::AssertionSuccess();
  return reads_too_often(busiest, counts, element, "read-budget",
                         {{"count", read}, {"name", name}, {"allowed", elements}}, {});
}

testing::AssertionResult within_load_budget(const Counted& counted, Memory memory,
                                            std::size_t bytes, std::string_view advice) {
  const std::size_t total = counted.total().bytes_of(memory).loaded;
  if (total <= bytes) return testing::AssertionSuccess();
  return reads_too_often(
      busiest_group(counted.launches(), arrays_in(memory)), arrays_in(memory), sizeof(float),
      "load-budget", {{"bytes", total}, {"memory", name_of(memory)}, {"allowed", bytes}}, advice);
}

testing::AssertionResult within_group_budget(const Counted& counted, std::size_t floats,
                                             std::string_view advice) {
  const Counts counts = arrays_in(Memory::global);
  const BusiestGroup busiest = busiest_group(counted.launches(), counts);
  if (busiest.bytes <= floats * sizeof(float)) return testing::AssertionSuccess();
  return reads_too_often(busiest, counts, sizeof(float), "group-budget",
                         {{"count", busiest.bytes / sizeof(float)}, {"allowed", floats}}, advice);
}

testing::AssertionResult within_sector_budget(const Counted& counted, std::size_t bytes,
                                              std::string_view advice) {
  const std::size_t moved = counted.total().bytes_moved();
  if (moved <= bytes) return testing::AssertionSuccess();
  return over_budget(
      counted, "sector-budget", {{"bytes", moved}, {"allowed", bytes}},
      [](const Traffic& traffic) { return traffic.sectors.taken; }, advice);
}

testing::AssertionResult coalesced(const Counted& counted, double slack, std::string_view advice) {
  return near_the_fewest(counted, "not-coalesced", &Traffic::sectors, slack, advice);
}

testing::AssertionResult free_of_bank_conflicts(const Counted& counted, double slack,
                                                std::string_view advice) {
  return near_the_fewest(counted, "bank-conflicts", &Traffic::turns, slack, advice);
}

}  // namespace workbook::check
