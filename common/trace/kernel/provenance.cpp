#include "trace/kernel/provenance.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

namespace workbook::trace {
namespace {

// A vector that is stored lane by lane was loaded a short while ago.
constexpr std::ptrdiff_t kRecentLoads = 32;

// What went into one store.
struct Ingredients {
  std::vector<const Access*> loads{};
  int copied_from = -1;     // If it is a copy of the only load, the place in that load's bytes.
  std::size_t earlier = 0;  // So many of its work-item's first loads may have gone into it too.
  bool is_shared = false;
};

// Deals one work-item's loads out to its stores.
class WorkItemStory {
 public:
  explicit WorkItemStory(const Trace& trace) : trace_(trace) {}

  void load(const Access& access) {
    loads_.push_back(&access);
    unused_.push_back(&access);
  }

  void store(const Access& access, Ingredients& made) {
    made.earlier = loads_.size();
    if (access.space == Space::local && access.op == Op::write) {
      if (take_copy(access, made)) return;
      // Padding uses up nothing of a sum that is on its way.
      if (trace_.bytes_of(access).find_first_not_of('\0') == std::string_view::npos) return;
    }
    if (unused_.empty() && access.space == Space::global && last_output_.first != nullptr) {
      const auto [before, its] = last_output_;
      made.loads = its->loads;
      made.is_shared = before->array == access.array && before->address != access.address;
      its->is_shared = its->is_shared || made.is_shared;
    } else {
      made.loads = std::exchange(unused_, {});
    }
    if (access.space == Space::global) last_output_ = {&access, &made};
    if (only_passes_on(access, made)) made.earlier = 0;
  }

  [[nodiscard]] const std::vector<const Access*>& loads() const { return loads_; }

 private:
  // Where the load has the bytes of the store, or -1.
  [[nodiscard]] int place_in(const Access& load, const Access& store) const {
    const std::string_view loaded = trace_.bytes_of(load);
    const std::string_view stored = trace_.bytes_of(store);
    for (std::size_t at = 0; load.op == Op::read && at < loaded.size(); at += stored.size()) {
      if (loaded.substr(at, stored.size()) == stored) return static_cast<int>(at);
    }
    return -1;
  }

  bool take_copy(const Access& store, Ingredients& made) {
    const auto is_global = [](const Access* load) { return load->space == Space::global; };
    const auto matches = [&](const Access* load) { return place_in(*load, store) >= 0; };
    const bool is_zero = trace_.bytes_of(store).find_first_not_of('\0') == std::string_view::npos;
    auto fresh = std::find_if(unused_.begin(), unused_.end(),
                              [&](const Access* load) { return is_global(load) && matches(load); });
    if (fresh == unused_.end() && !is_zero)
      fresh = std::find_if(unused_.begin(), unused_.end(), matches);
    const Access* original = nullptr;
    if (fresh != unused_.end()) {
      original = *fresh;
      unused_.erase(fresh);
      // With another load at hand, it may as well be a maximum, or a sum with 0.
      if (is_global(original) && std::none_of(unused_.begin(), unused_.end(), is_global))
        made.earlier = 0;
    } else if (!is_zero) {
      const auto end = loads_.rbegin() + std::min(kRecentLoads, std::ssize(loads_));
      const auto used = std::find_if(loads_.rbegin(), end, [&](const Access* load) {
        return (unused_.empty() || load->size > store.size) && matches(load);
      });
      if (used != end) original = *used;
    }
    if (original == nullptr) return false;
    made.loads = {original};
    made.copied_from = place_in(*original, store);
    return true;
  }

  // Whether it stores the one value that it has taken from local memory, as it is.
  [[nodiscard]] bool only_passes_on(const Access& store, const Ingredients& made) const {
    const auto is_local = [](const Access* load) { return load->space == Space::local; };
    return made.loads.size() == 1 && is_local(made.loads[0]) &&
           place_in(*made.loads[0], store) == 0 &&
           std::count_if(loads_.begin(), loads_.end(), is_local) == 1;
  }

  const Trace& trace_;
  std::vector<const Access*> loads_;
  std::vector<const Access*> unused_;  // By any store so far.
  std::pair<const Access*, Ingredients*> last_output_{};
};

// Goes back from a store to its loads, from those to the stores that they have read, and so on.
class ProvenanceFinder {
 public:
  ProvenanceFinder(const Trace& trace, const Access& output) : trace_(trace), output_(output) {
    std::set<int> groups;
    for (const Access& access : trace.accesses) {
      if (access.op != Op::read && access.block == output.block && access.address == output.address)
        groups.insert(access.group);
    }
    for (const Access& access : trace.accesses) {
      if (!groups.contains(access.group) || trace.is_stray(access)) continue;
      WorkItemStory& story = story_of(access);
      if (access.op != Op::read) {
        story.store(access, ingredients_[&access]);
        stores_[memory_of(access)].push_back(&access);
      }
      if (access.op != Op::write && !access.ignores_result) story.load(access);
    }
  }

  Provenance find(std::int64_t address, int size) {
    result_.is_shared = ingredients_[&output_].is_shared;
    for (const bool is_certain : {true, false}) {
      is_certain_ = is_certain;
      seen_.clear();
      follow_store(output_, address, size);
      while (!to_do_.empty()) {
        const ReadBytes next = to_do_.back();
        to_do_.pop_back();
        follow_load(next);
      }
    }
    return std::move(result_);
  }

 private:
  static std::pair<int, int> memory_of(const Access& access) {
    return {access.space == Space::local ? access.group : -1, access.block};
  }

  WorkItemStory& story_of(const Access& access) {
    return stories_.try_emplace({access.group, access.item}, trace_).first->second;
  }

  // Word by word, since each may come from another store.
  void add(const Access& load, std::int64_t address, int size) {
    const int step = size % 4 == 0 ? 4 : 1;
    for (std::int64_t at = address; at < address + size; at += step) {
      if (seen_.emplace(&load, at).second) to_do_.push_back({&load, at, step});
    }
  }

  void follow_store(const Access& store, std::int64_t address, int size) {
    const Ingredients& made = ingredients_.at(&store);
    const std::int64_t lane = address - store.address;
    for (const Access* load : made.loads) {
      // Vectors of one size are mostly combined lane by lane.
      const bool is_by_lane = made.copied_from >= 0 || (is_certain_ && load->size == store.size);
      if (is_by_lane) {
        add(*load, load->address + std::max(made.copied_from, 0) + lane, size);
      } else {
        add(*load, load->address, load->size);
        result_.is_shared = result_.is_shared || (is_certain_ && size < store.size);
      }
      if (is_certain_ && &store == &output_ && load->space == Space::local)
        result_.local.push_back({load, load->address, load->size});
    }
    if (store.op == Op::atomic && !store.replaces) add(store, address, size);
    if (is_certain_) {
      if (made.loads.empty() && store.space == Space::local && store.op == Op::write)
        result_.fillers.push_back(&store);
      return;
    }
    const std::vector<const Access*>& loads = story_of(store).loads();
    for (std::size_t& done = loads_followed_[&loads]; done < made.earlier; ++done)
      add(*loads[done], loads[done]->address, loads[done]->size);
  }

  void follow_load(const ReadBytes& bytes) {
    const std::vector<const Access*>& stores = stores_[memory_of(*bytes.read)];
    const auto before =
        std::make_reverse_iterator(std::lower_bound(stores.begin(), stores.end(), bytes.read));
    const auto store = std::find_if(before, stores.rend(), [&](const Access* one) {
      return one->address <= bytes.address && bytes.address < one->address + one->size;
    });
    if (store != stores.rend()) {
      const std::int64_t room = (*store)->address + (*store)->size - bytes.address;
      follow_store(**store, bytes.address,
                   static_cast<int>(std::min<std::int64_t>(bytes.size, room)));
    } else if (bytes.read->space == Space::global) {
      (is_certain_ ? result_.inputs : result_.possible).push_back(bytes);
    }
  }

  const Trace& trace_;
  const Access& output_;
  std::map<std::pair<int, int>, WorkItemStory> stories_;              // By group and work-item.
  std::map<std::pair<int, int>, std::vector<const Access*>> stores_;  // By memory_of().
  std::map<const Access*, Ingredients> ingredients_;
  std::map<const void*, std::size_t> loads_followed_;  // Of each work-item's list.
  std::set<std::pair<const Access*, std::int64_t>> seen_;
  std::vector<ReadBytes> to_do_;
  bool is_certain_ = true;
  Provenance result_;
};

}  // namespace

Provenance provenance_of(const Trace& trace, const Access& write, std::int64_t address, int size) {
  return ProvenanceFinder(trace, write).find(address, size);
}

}  // namespace workbook::trace
