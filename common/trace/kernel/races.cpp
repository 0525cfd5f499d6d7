// Finds races in a trace, and picks the rule that says what would order the two accesses.
#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <tuple>
#include <unordered_map>

#include "trace/kernel/ordering.hpp"
#include "trace/kernel/trace.hpp"

namespace workbook::trace {
namespace {

// Groups run one after another, so three earlier accesses of each kind stand for all: the first
// shows a clash with another group, and the last two work-items' show one within this group.
struct Witnesses {
  const Access* first = nullptr;
  const Access* latest = nullptr;
  const Access* latest_by_another = nullptr;

  void add(const Access& access) {
    if (first == nullptr) first = &access;
    if (latest != nullptr && latest->item != access.item) latest_by_another = latest;
    latest = &access;
  }
};

using Cell = std::array<Witnesses, 3>;  // by Op

// The cells of one block, in pages, since a sample of groups touches little of a large one.
class Cells {
 public:
  Cell& at(std::int64_t index) {
    if (index / kPage != page_number_) {
      page_number_ = index / kPage;
      page_ = &pages_[page_number_];
    }
    return (*page_)[index % kPage];
  }

 private:
  static constexpr std::int64_t kPage = 64;

  std::unordered_map<std::int64_t, std::array<Cell, kPage>> pages_;
  std::int64_t page_number_ = -1;
  std::array<Cell, kPage>* page_ = nullptr;
};

// `a` is the earlier.
bool clash(const Access& a, const Access& b) {
  if (in_order_within_group(a, b)) return false;
  if (a.op != b.op) return true;
  return a.op == Op::write && (a.value != b.value || a.address != b.address);
}

// Which turn of a loop the access belongs to, if its line writes once in each turn: how often its
// work-item has written on that line since the latest barrier.
std::ptrdiff_t turn_of(const Trace& trace, const Access& access) {
  return std::count_if(trace.accesses.data(), &access, [&](const Access& earlier) {
    return earlier.item == access.item && earlier.op == Op::write && earlier.line == access.line &&
           earlier.barriers == access.barriers;
  });
}

// Whether the work-item of `one` also does `op` to that element, with no barrier between.
bool also_does(const Access& one, Op op, std::span<const Access> among) {
  return std::any_of(among.begin(), among.end(), [&](const Access& other) {
    return other.item == one.item && other.op == op && other.array == one.array &&
           other.address == one.address && other.phase == one.phase;
  });
}

// For a plain access that races with an atomic one. Null where a barrier is the fix.
const char* rule_beside_atomic(const Trace& trace, const Access& plain) {
  const std::span<const Access> all(trace.accesses);
  const auto at = static_cast<std::size_t>(&plain - all.data());
  if (plain.op == Op::read) {
    if (plain.space == Space::local && !also_does(plain, Op::atomic, all.subspan(at)))
      return nullptr;
    return "race-plain-read-beside-atomic";
  }
  if (also_does(plain, Op::atomic, all.first(at))) {
    return "race-atomic-result-assigned";
  }
  if (plain.space == Space::local) return nullptr;
  return "race-plain-write-beside-atomic";
}

// Whether a loop has come round from the read's line to a write further up, which an earlier turn
// made too. The barrier that the source shows between the two lines is then not between them.
bool refills(const Trace& trace, const Access& write, const Access& read) {
  if (write.op != Op::write || read.op != Op::read || write.line >= read.line) return false;
  const auto has_been_on = [&](int line, bool since_barrier) {
    return std::any_of(trace.accesses.data(), &write, [&](const Access& earlier) {
      return earlier.item == write.item && earlier.line == line &&
             (earlier.barriers == write.barriers) == since_barrier;
    });
  };
  return has_been_on(write.line, false) && has_been_on(read.line, true);
}

// Whether two work-items write one element of that array by the same instruction, in the same turn
// of each loop. No barrier fits between those two writes.
bool is_written_at_once(const Trace& trace, const Access& access) {
  std::map<std::tuple<std::int64_t, int, std::uint32_t>, int> writers;
  return std::any_of(trace.accesses.begin(), trace.accesses.end(), [&](const Access& write) {
    if (write.op != Op::write || write.array != access.array || write.group != access.group ||
        write.barriers != access.barriers)
      return false;
    const std::tuple place{write.address, write.instruction, write.round};
    return writers.try_emplace(place, write.item).first->second != write.item;
  });
}

// For two plain accesses. Null unless both work-items write, and a barrier is not the fix.
const char* rule_for_two_writers(const Trace& trace, const Access& a, const Access& b) {
  const auto does = [&](const Access& one, Op op) { return also_does(one, op, trace.accesses); };
  if (!does(a, Op::write) || !does(b, Op::write)) return nullptr;
  // One that reads the element, at a step of its own, builds on what the other has written.
  const bool either_reads = does(a, Op::read) || does(b, Op::read);
  if (a.space == Space::local && either_reads && !is_written_at_once(trace, a)) return nullptr;
  return does(a, Op::read) && does(b, Op::read) ? "race-lost-update" : "race-two-writes";
}

const char* rule_for_race(const Trace& trace, const Access& a, const Access& b) {
  if (a.item == Access::kWholeGroup || b.item == Access::kWholeGroup) {
    return "race-with-async-copy";
  }
  if (a.space == Space::local && a.barriers != b.barriers) {
    return "race-missing-local-fence";
  }
  const bool are_plain = a.op != Op::atomic && b.op != Op::atomic;
  if (const char* rule = are_plain ? rule_for_two_writers(trace, a, b)
                                   : rule_beside_atomic(trace, a.op == Op::atomic ? b : a))
    return rule;
  if (a.group != b.group) {
    return "race-between-groups";
  }
  if (a.barriers != b.barriers) {
    return "race-missing-global-fence";
  }
  if (a.fence_line != b.fence_line) {
    return "race-fence-for-barrier";
  }
  if (a.line > 0 && a.line == b.line && are_plain) {
    const bool both_write =
        also_does(a, Op::write, trace.accesses) && also_does(b, Op::write, trace.accesses);
    if (both_write ? a.round != b.round : turn_of(trace, a) != turn_of(trace, b)) {
      return "race-between-turns";
    }
    return "race-within-line";
  }
  if (refills(trace, a, b) || refills(trace, b, a)) {
    return "race-missing-second-barrier";
  }
  return "race-missing-barrier";
}

// With C11 atomics, two atomic functions can race too, and two groups can be in order.
bool clash_under_c11(const Trace& trace, const Access& a, const Access& b) {
  if (a.op != Op::atomic && b.op != Op::atomic) return clash(a, b);
  const auto step = [&](const Access& access) { return trace.ordering->step_of(trace, access); };
  const auto reads = [&](const Access& access) {
    return access.op == Op::atomic ? step(access).deed == Deed::load : access.op == Op::read;
  };
  if (reads(a) && reads(b)) return false;
  return a.op != b.op || !in_each_others_scope(step(a), step(b));
}

const char* rule_under_c11(const Trace& trace, const Access& a, const Access& b) {
  if (a.op == Op::atomic && b.op == Op::atomic) {
    return "race-atomic-scope";
  }
  const bool beside_atomic = a.op == Op::atomic || b.op == Op::atomic;
  if (a.group == b.group || (beside_atomic && (a.op == Op::write || b.op == Op::write)) ||
      (a.op == Op::write && b.op == Op::write))
    return rule_for_race(trace, a, b);
  return trace.ordering->missing_link(trace, {&a, &b});
}

// The line to edit. A missing barrier belongs before the later of the two lines.
int line_for(const Trace& trace, std::string_view rule, const Access& a, const Access& b) {
  if (rule == "race-missing-local-fence" || rule == "race-missing-global-fence")
    return b.barrier_line;
  if (rule == "race-fence-for-barrier") return std::max(a.fence_line, b.fence_line);
  // Where no barrier would help, it is the plain access that must change.
  const Access& plain = a.op == Op::atomic ? b : a;
  const bool blames_plain =
      (a.op == Op::atomic || b.op == Op::atomic) && rule_beside_atomic(trace, plain) != nullptr;
  return blames_plain ? plain.line : std::max(a.line, b.line);
}

Finding race_between(const Trace& trace, const Access& a, const Access& b) {
  const auto action_of = [](const Access& access) {
    return access.op == Op::read    ? "reads it"
           : access.op == Op::write ? "writes it"
                                    : "updates it atomically";
  };
  Fields fields = {{"element", trace.where(b)},
                   {"first", trace.who(a)},
                   {"first_action", action_of(a)},
                   {"second", trace.who(b)},
                   {"second_action", action_of(b)}};
  if (a.line > 0 && b.line > 0) {
    fields.insert(fields.end(), {{"first_line", a.line}, {"second_line", b.line}});
  } else {
    fields.emplace_back("no_lines", "");
  }
  if (a.space == Space::local && a.instruction != b.instruction)
    fields.emplace_back("barrier_fits", "");
  fields.emplace_back("may_use_atomics", "");
  const char* rule = trace.ordering ? rule_under_c11(trace, a, b) : rule_for_race(trace, a, b);
  return finding_for(rule, fields, "", line_for(trace, rule, a, b));
}

// Only a block that is written to has cells. The arrays of the others get null.
std::vector<Cells*> cells_by_array(const Trace& trace, std::map<int, Cells>& blocks) {
  for (const Access& access : trace.accesses) {
    if (access.op != Op::read) blocks[access.block];
  }
  std::vector<Cells*> by_array;
  by_array.reserve(trace.arrays.size());
  for (const Array& array : trace.arrays)
    by_array.push_back(blocks.contains(array.block) ? &blocks[array.block] : nullptr);
  return by_array;
}

const Access* clash_in(const Cell& cell, const Access& access) {
  for (const Witnesses& seen : cell) {
    if (seen.first == nullptr || (seen.first->op == access.op && access.op != Op::write)) continue;
    for (const Access* earlier : {seen.latest, seen.latest_by_another, seen.first}) {
      if (earlier != nullptr && clash(*earlier, access)) return earlier;
    }
  }
  return nullptr;
}

}  // namespace

bool in_order_within_group(const Access& earlier, const Access& later) {
  if (earlier.group != later.group) return false;
  // A copy is logged when all have waited for it, with the phase in which it was started.
  if (earlier.item == later.item || earlier.item == Access::kWholeGroup) return true;
  if (later.item == Access::kWholeGroup) return earlier.phase < later.phase;
  return earlier.phase != later.phase ||
         (earlier.sub_group == later.sub_group && earlier.sub_group_phase != later.sub_group_phase);
}

std::vector<Race> races_in(const Trace& trace, std::size_t most) {
  if (trace.ordering) {
    return trace.ordering->unordered(trace, most, [&](const Access& a, const Access& b) {
      return clash_under_c11(trace, a, b);
    });
  }
  std::vector<Race> races;
  const bool words = std::all_of(trace.accesses.begin(), trace.accesses.end(), [](const Access& a) {
    return a.address % 4 == 0 && a.size % 4 == 0;
  });
  const int grain = words ? 4 : 1;
  std::map<int, Cells> blocks;
  const std::vector<Cells*> by_array = cells_by_array(trace, blocks);
  int group = 0;
  for (const Access& access : trace.accesses) {
    for (std::size_t i = 0; access.group != group && i < by_array.size(); ++i) {
      if (by_array[i] != nullptr && trace.arrays[i].space == Space::local) *by_array[i] = {};
    }
    group = access.group;
    if (by_array[access.array] == nullptr || trace.is_stray(access)) continue;
    const std::int64_t end = access.address + access.size;
    Cells& cells = *by_array[access.array];
    const Access* earlier = nullptr;
    for (std::int64_t at = access.address / grain; at < end / grain; ++at) {
      Cell& cell = cells.at(at);
      if (earlier == nullptr) earlier = clash_in(cell, access);
      cell[static_cast<std::size_t>(access.op)].add(access);
    }
    if (earlier != nullptr) races.emplace_back(earlier, &access);
    if (races.size() == most) break;
  }
  return races;
}

std::vector<Finding> find_races(const Trace& trace, std::size_t most) {
  constexpr std::size_t kMostRaces = 20'000;
  std::vector<Finding> found;
  std::set<std::pair<int, int>> lines;
  for (const auto& [a, b] : races_in(trace, most == 1 ? 1 : kMostRaces)) {
    if (found.size() < most && lines.insert(std::minmax(a->line, b->line)).second)
      found.push_back(race_between(trace, *a, *b));
  }
  return found;
}

}  // namespace workbook::trace
