#include "check/traffic.hpp"

#include <functional>
#include <map>
#include <set>

#include "check/check.hpp"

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
  if (last == 0) return fmt::format("    lane 0 alone:  {}\n", cells[0]);
  std::string text;
  for (int first = 0; first <= last; first += kRow) {
    text += fmt::format("    lanes {:2} to {:2}:", first, first + kRow - 1);
    for (int i = first; i < first + kRow; ++i) text += fmt::format("  {:>{}}", cells[i], widest);
    text += '\n';
  }
  return text;
}

std::string busiest_bank(const Request& request) {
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
  return fmt::format("The 4-byte words {} lie in bank {}", list, bank - words.begin());
}

std::string price_of(const Request& request) {
  const Traffic& traffic = request.traffic;
  if (traffic.turns.excess() > 0) {
    return fmt::format("{}, so the request takes {} turns instead of {}.\n", busiest_bank(request),
                       traffic.turns.taken, traffic.turns.fewest);
  }
  if (traffic.sectors.excess() == 0) return "";
  return fmt::format("They lie in {} sectors of {} bytes, and would fit in {}.\n",
                     traffic.sectors.taken, trace::kSectorBytes, traffic.sectors.fewest);
}

std::string show_request(const Trace& trace, const Site& site) {
  const Request& request = worst_request(site);
  const trace::Access& first = *request.lanes.front().access;
  const trace::Array& array = trace.arrays[site.array];
  const std::size_t each = array.element != 0 ? first.size / array.element : 1;
  return fmt::format(
      "{} {}{} costs most. In one request, {} asks for {}:\n{}{}",
      site.op == trace::Op::read    ? "Reading"
      : site.op == trace::Op::write ? "Writing"
                                    : "Updating",
      title_of(array), site.line > 0 ? " on this line" : "", maker_of(trace, request),
      each > 1 ? fmt::format("{} elements from each of these", each) : "these elements",
      show_lanes(trace, request), price_of(request));
}

testing::AssertionResult over_budget(const Counted& counted, const std::string& headline,
                                     const Blame& blame, std::string_view advice,
                                     std::string_view general_advice) {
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
  return failure({.kind = Kind::over_budget,
                  .message = fmt::format("{}\n{}{}", headline, show_request(*launch->trace, *site),
                                         advice.empty() ? general_advice : advice),
                  .file = launch->file,
                  .line = site->line});
}

// "64 would do", or "64 would do and 96 are allowed". Empty if the cost is within its slack.
std::string beyond(trace::Cost cost, double slack) {
  const auto allowed = static_cast<std::size_t>(slack * static_cast<double>(cost.fewest));
  if (cost.taken <= allowed) return "";
  return fmt::format("{} would do{}", cost.fewest,
                     allowed > cost.fewest ? fmt::format(" and {} are allowed", allowed) : "");
}

}  // namespace

Counted::Counted(const Launched& launched) {
  add(launched);
}

Counted::Counted(const std::vector<trace::Command>& launches) {
  for (const trace::Command& launch : launches)
    add({.file = trace::answer_file_of(launch.kernel), .trace = launch.trace});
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

testing::AssertionResult within_load_budget(const Counted& counted, Memory memory,
                                            std::size_t bytes, std::string_view advice) {
  const Blame asked = [&](const Traffic& traffic) { return traffic.bytes_of(memory).loaded; };
  const std::size_t total = asked(counted.total());
  if (total <= bytes) return testing::AssertionSuccess();
  return over_budget(
      counted,
      fmt::format("the work-items load {} bytes from {} memory, and may load {}", total,
                  name_of(memory), bytes),
      asked, advice,
      "Load a value once, keep it close at hand, and use it for more than one result.");
}

testing::AssertionResult within_group_budget(const Counted& counted, std::size_t floats,
                                             std::string_view advice) {
  std::size_t most = 0;
  for (const Counted::Launch& launch : counted.launches()) {
    std::map<int, std::size_t> by_group;
    for (const Site& site : launch.sites) {
      for (const Request& request : site.requests) {
        std::size_t& bytes = by_group[request.lanes.front().access->group];
        most = std::max(most, bytes += request.traffic.global.loaded);
      }
    }
  }
  if (most <= floats * sizeof(float)) return testing::AssertionSuccess();
  return over_budget(
      counted,
      fmt::format("a group reads {} floats of global memory, and may read {}", most / sizeof(float),
                  floats),
      [](const Traffic& traffic) { return traffic.global.loaded; }, advice,
      "Load each element into local memory once, and let the work-items take it from there.");
}

testing::AssertionResult within_sector_budget(const Counted& counted, std::size_t bytes,
                                              std::string_view advice) {
  const std::size_t moved = counted.total().bytes_moved();
  if (moved <= bytes) return testing::AssertionSuccess();
  return over_budget(
      counted,
      fmt::format("a GPU would move {} bytes of global memory, and may move {}", moved, bytes),
      [](const Traffic& traffic) { return traffic.sectors.taken; }, advice,
      "Each request moves whole sectors of 32 bytes. Use all of a sector, and ask for it once.");
}

testing::AssertionResult coalesced(const Counted& counted, double slack, std::string_view advice) {
  const trace::Cost sectors = counted.total().sectors;
  const std::string limit = beyond(sectors, slack);
  if (limit.empty()) return testing::AssertionSuccess();
  return over_budget(
      counted,
      fmt::format("a GPU would move {} sectors of global memory, where {}", sectors.taken, limit),
      [](const Traffic& traffic) { return traffic.sectors.excess(); }, advice,
      "Let neighbouring work-items, those next to each other in dimension 0, use neighbouring "
      "elements.");
}

testing::AssertionResult free_of_bank_conflicts(const Counted& counted, double slack,
                                                std::string_view advice) {
  const trace::Cost turns = counted.total().turns;
  const std::string limit = beyond(turns, slack);
  if (limit.empty()) return testing::AssertionSuccess();
  return over_budget(
      counted,
      fmt::format("bank conflicts: a GPU's local memory would take {} turns, where {}", turns.taken,
                  limit),
      [](const Traffic& traffic) { return traffic.turns.excess(); }, advice,
      "Word w lies in bank w % 32, and a bank serves one word in a turn. Lay the array out so that "
      "a warp's words fall into different banks.");
}

}  // namespace workbook::check
