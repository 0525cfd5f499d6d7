#include "trace/kernel/ordering.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

namespace workbook::trace {
namespace {

std::size_t place_in(const Trace& trace, const Access& access) {
  return static_cast<std::size_t>(&access - trace.accesses.data());
}

bool acquires(const AtomicStep& step) {
  return step.deed != Deed::store && step.order != Order::relaxed && step.order != Order::release;
}

bool releases(const AtomicStep& step) {
  return step.deed != Deed::load && step.order != Order::relaxed && step.order != Order::acquire;
}

// Follows the launch in one address space, with a vector clock for each work-item. The groups
// have run one after another.
class Clocks {
 public:
  using Clock = std::vector<std::size_t>;

  explicit Clocks(std::size_t items) : items_(items, {.clock = Clock(items)}) {}

  std::shared_ptr<const Clock> note(const Access& access, std::size_t at) {
    State& state = state_at(access);
    state.clock[access.item] = group_so_far_[access.item] = at + 1;
    if (!state.shown) state.shown = std::make_shared<const Clock>(state.clock);
    return state.shown;
  }

  void fence(const AtomicStep& step) {
    State& state = state_at(step.access);
    if (acquires(step)) acquire(step, state.read);
    if (releases(step)) state.fences[step.scope] = {step, state.clock};
  }

  // An update carries the earlier releases on to later readers, and a store ends them.
  void atomic(const AtomicStep& step) {
    const Access& access = step.access;
    State& state = state_at(access);
    const int owner = access.space == Space::local ? access.group : -1;
    Releases& carried = carried_[{owner, access.block, access.address}];
    if (step.deed == Deed::store) carried.clear();
    for (const auto& [key, release] : carried) {
      if (in_each_others_scope(release->step, step)) state.read[key] = release;
    }
    if (acquires(step)) acquire(step, carried);
    if (step.deed == Deed::load) return;
    const auto carry = [&](Release release) {
      release.step.scope = std::min(release.step.scope, step.scope);
      const std::pair key{access.item, release.step.scope};
      carried[key] = std::make_shared<const Release>(std::move(release));
    };
    for (const auto& [scope, fence] : state.fences) carry(fence);
    if (releases(step)) carry({step, state.clock});
  }

 private:
  // What a work-item had done, and knew of, when it released.
  struct Release {
    AtomicStep step{};
    Clock clock{};
  };
  // A work-item's latest release in a scope includes its earlier ones.
  using Releases = std::map<std::pair<int, Scope>, std::shared_ptr<const Release>>;

  struct State {
    Clock clock{};
    std::shared_ptr<const Clock> shown{};  // A copy that is up to date for the other work-items.
    int phase = 0;
    Releases read{};  // What a fence can still acquire.
    std::map<Scope, Release> fences{};
  };

  static void join(Clock& clock, const Clock& other) {
    for (std::size_t i = 0; i < other.size(); ++i) clock[i] = std::max(clock[i], other[i]);
  }

  static void learn(State& state, const Clock& other) {
    join(state.clock, other);
    state.shown = nullptr;
  }

  // A barrier shows a work-item all that its group had done, and knew of, before it.
  State& state_at(const Access& access) {
    if (access.group != group_) {
      group_ = access.group;
      phase_ = 0;
      group_so_far_ = group_at_barrier_ = Clock(items_.size());
    }
    if (access.phase > phase_) {
      phase_ = access.phase;
      group_at_barrier_ = group_so_far_;
    }
    State& state = items_[access.item];
    if (state.phase < phase_) learn(state, group_at_barrier_);
    state.phase = phase_;
    return state;
  }

  void acquire(const AtomicStep& step, const Releases& from) {
    State& state = items_[step.access.item];
    for (const auto& [key, release] : from) {
      if (in_each_others_scope(release->step, step)) learn(state, release->clock);
    }
    join(group_so_far_, state.clock);
  }

  std::vector<State> items_;
  std::map<std::tuple<int, int, std::int64_t>, Releases> carried_;  // By group, block and address.
  int group_ = -1;
  int phase_ = 0;
  Clock group_so_far_;
  Clock group_at_barrier_;
};

// The steps in global memory that are on one side of an access.
struct Side {
  std::vector<AtomicStep> steps{};
  bool lacks_barrier = false;  // Another work-item of the group has one, in no certain order.

  [[nodiscard]] bool any(bool (*is_such)(const AtomicStep&)) const {
    return std::any_of(steps.begin(), steps.end(), is_such);
  }
};

Side side_of(const Trace& trace, const Access& access, bool after) {
  Side side;
  for (const AtomicStep& step : trace.ordering->steps()) {
    const Access& other = step.access;
    if (other.space != Space::global || other.group != access.group) continue;
    if (other.item == access.item) {
      if ((step.at > place_in(trace, access)) == after) side.steps.push_back(step);
    } else if (other.phase == access.phase) {
      side.lacks_barrier = true;
    } else if ((other.phase > access.phase) == after) {
      side.steps.push_back(step);
    }
  }
  return side;
}

}  // namespace

bool in_each_others_scope(const AtomicStep& a, const AtomicStep& b) {
  return std::min(a.scope, b.scope) >=
         (a.access.group == b.access.group ? Scope::work_group : Scope::device);
}

Ordering::Ordering(std::vector<AtomicStep> steps, const Trace& trace)
    : steps_(std::move(steps)), known_(trace.accesses.size()) {
  Clocks global(trace.items.size());
  Clocks local(trace.items.size());
  const auto clocks_for = [&](const Access& access) -> Clocks& {
    return access.space == Space::local ? local : global;
  };
  auto step = steps_.begin();
  for (std::size_t at = 0; at < trace.accesses.size(); ++at) {
    for (; step != steps_.end() && step->at == at && step->is_fence(); ++step)
      clocks_for(step->access).fence(*step);
    const Access& access = trace.accesses[at];
    if (access.item == Access::kWholeGroup) continue;
    // An acquire does not order itself: that it found the release was this run's luck.
    known_[at] = clocks_for(access).note(access, at);
    if (access.op == Op::atomic) clocks_for(access).atomic(*step++);
  }
}

const AtomicStep& Ordering::step_of(const Trace& trace, const Access& atomic) const {
  // The fences just before it have the same index.
  const auto next = std::partition_point(steps_.begin(), steps_.end(), [&](const AtomicStep& step) {
    return step.at <= place_in(trace, atomic);
  });
  return *std::prev(next);
}

std::vector<Race> Ordering::unordered(
    const Trace& trace, std::size_t most,
    const std::function<bool(const Access&, const Access&)>& conflict) const {
  const auto ordered = [&](const Access& a, const Access& b) {
    // What orders two groups of a sample may lie in a third that is not in it.
    if (in_order_within_group(a, b) || (!trace.is_whole && a.group != b.group)) return true;
    const std::size_t at = place_in(trace, b);
    return a.item != Access::kWholeGroup && known_[at] &&
           place_in(trace, a) < (*known_[at])[a.item];
  };
  // Of a work-item's accesses by one instruction, the latest is the last to be ordered.
  using Latest = std::map<std::tuple<int, int, Op>, const Access*>;
  std::map<std::tuple<int, int, std::int64_t>, Latest> bytes;  // By group, block and address.
  std::vector<Race> pairs;
  for (const Access& access : trace.accesses) {
    if (trace.is_stray(access)) continue;
    const int owner = access.space == Space::local ? access.group : -1;
    const Access* found = nullptr;
    for (std::int64_t byte = access.address; byte < access.address + access.size; ++byte) {
      Latest& latest = bytes[{owner, access.block, byte}];
      for (auto one = latest.begin(); one != latest.end() && found == nullptr; ++one) {
        if (!ordered(*one->second, access) && conflict(*one->second, access)) found = one->second;
      }
      latest[{access.item, access.instruction, access.op}] = &access;
    }
    if (found != nullptr) pairs.emplace_back(found, &access);
    if (pairs.size() == most) break;
  }
  return pairs;
}

const char* Ordering::missing_link(const Trace& trace, const Race& pair) const {
  const auto [first, second] = pair;
  const auto reads = [&](const Access& access) {
    return access.op == Op::read ||
           (access.op == Op::atomic && step_of(trace, access).deed == Deed::load);
  };
  if (reads(*first) && !reads(*second)) {
    return "race-read-before-write";
  }
  const Side writer = side_of(trace, *first, true);
  const Side reader = side_of(trace, *second, false);
  if (writer.steps.empty()) {
    return writer.lacks_barrier ? "race-no-barrier-before-release" : "race-no-release";
  }
  if (reader.steps.empty()) {
    return reader.lacks_barrier ? "race-no-barrier-after-acquire" : "race-no-acquire";
  }
  const bool released = writer.any(releases);
  const bool acquired = reader.any(acquires);
  if (!released && !acquired) {
    return "race-relaxed-atomics";
  }
  if (!released || !acquired) {
    return released ? "race-reader-does-not-acquire" : "race-writer-does-not-release";
  }
  const auto narrow = [](const AtomicStep& step) {
    return step.scope != Scope::device && step.scope != Scope::all_devices;
  };
  if (writer.any(narrow) || reader.any(narrow)) {
    return "race-release-scope";
  }
  return "race-release-misses-acquire";
}

}  // namespace workbook::trace
