#include "trace/kernel/trace.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "trace/kernel/ordering.hpp"
#include "verdict/text.hpp"

namespace workbook::trace {
namespace {

// How many bytes of the access lie outside the array.
std::int64_t overhang(const Access& access, const Array& array) {
  const std::int64_t start = access.address - static_cast<std::int64_t>(array.origin);
  return std::max(
      {std::int64_t{0}, -start, start + access.size - static_cast<std::int64_t>(array.bytes)});
}

// Oclgrind does not say which local block is which argument, so only a unique size tells.
Array array_for_block(const Access& access, const std::vector<Array>& arguments) {
  const auto same_size = [&](const Array& array) {
    return access.space == Space::local && array.space == Space::local && array.argument >= 0 &&
           array.bytes == access.block_size;
  };
  Array array{.space = access.space, .bytes = access.block_size};
  if (std::count_if(arguments.begin(), arguments.end(), same_size) == 1) {
    array = *std::find_if(arguments.begin(), arguments.end(), same_size);
  }
  array.block = access.block;
  return array;
}

const char* verb_of(Op op) {
  return op == Op::read ? "reads" : "writes";
}

// Whether work-item k moves vector number lanes × k, where it would have meant number k.
bool counts_lanes_twice(const Trace& trace, const Access& access, const Array& array) {
  if (array.element == 0 || access.item == Access::kWholeGroup) return false;
  const auto lanes = access.size / static_cast<std::int64_t>(array.element);
  const auto id = static_cast<std::int64_t>(trace.items[access.item].global[0]);
  return lanes > 1 && id > 0 &&
         access.address - static_cast<std::int64_t>(array.origin) == lanes * id * access.size;
}

std::string advice_for_stray(const Trace& trace, const Access& access, const Array& array) {
  if (counts_lanes_twice(trace, access, array)) {
    return fmt::format(
        "The offset of vload{0} and vstore{0} counts whole vectors, not elements, and so does the "
        "index of a pointer to vectors. An offset of 1 already means element {0}.",
        access.size / array.element);
  }
  std::string advice =
      access.op == Op::read
          ? "Test an index before you read with it: on a GPU a stray read can end the program, "
            "even if its value is never used."
          : "A stray write damages whatever lies next to the array. Check the index, and which "
            "work-items should write at all.";
  if (access.address < static_cast<std::int64_t>(array.origin)) {
    advice +=
        "\nA test for a negative index needs an int: for a size_t or a uint, `>= 0` is always "
        "true.";
  }
  return advice;
}

Finding out_of_bounds(const Trace& trace, const Access& access, const Array& array) {
  Finding finding{.kind = Kind::out_of_bounds, .line = access.line};
  if (array.bytes == 0) {
    finding.message = fmt::format(
        "{} {} far outside every buffer\n"
        "Check the index: an unsigned one that goes below zero becomes huge, and for a size_t or a "
        "uint, `>= 0` is always true.",
        trace.who(access), verb_of(access.op));
    return finding;
  }
  if (array.is_image) {
    finding.message = fmt::format(
        "{} {} outside the image {}\nA sampler guards only reads. Test a pixel's place before you "
        "write it.",
        trace.who(access), verb_of(access.op), array.name);
    return finding;
  }
  const std::size_t element = array.element != 0 ? array.element : access.size;
  const bool whole = array.bytes % element == 0 && (array.element != 0 || array.name.empty());
  finding.message = fmt::format(
      "{} {} {}, but {} has only {}\n{}", trace.who(access), verb_of(access.op),
      trace.where(access), array.name.empty() ? "that array" : array.name,
      whole ? count_of(array.bytes / element, "element") : count_of(array.bytes, "byte"),
      advice_for_stray(trace, access, array));
  return finding;
}

std::optional<Finding> find_unset_local_read(const Trace& trace) {
  std::set<std::tuple<int, int, std::int64_t>> written;  // group, block, byte
  for (std::size_t i = 0; i < trace.accesses.size(); ++i) {
    const Access& access = trace.accesses[i];
    if (access.space != Space::local || trace.loads_for_lane_store(i)) continue;
    const bool reads = access.op != Op::write && !access.replaces;
    if (reads && !written.contains({access.group, access.block, access.address})) {
      return Finding{
          .kind = Kind::uninitialised,
          .message = fmt::format("{} reads {}, which no work-item of its group has written\n"
                                 "Local memory starts as garbage, not as zero. Which work-item "
                                 "should set this element?",
                                 trace.who(access), trace.where(access)),
          .line = access.line};
    }
    for (int byte = 0; byte < access.size; ++byte)
      written.insert({access.group, access.block, access.address + byte});
  }
  return std::nullopt;
}

// Whether atomic_xchg gives an element of local memory its first value.
bool initialises_by_exchange(const Trace& trace) {
  std::set<std::tuple<int, int, std::int64_t>> used;  // group, block, address
  return std::any_of(trace.accesses.begin(), trace.accesses.end(), [&](const Access& access) {
    return access.space == Space::local &&
           used.insert({access.group, access.block, access.address}).second && access.replaces &&
           (!trace.ordering || trace.ordering->step_of(trace, access).deed != Deed::store);
  });
}

}  // namespace

std::string describe(const Ids& ids, unsigned dimensions) {
  if (dimensions == 1) return std::to_string(ids[0]);
  if (dimensions == 2) return fmt::format("({}, {})", ids[0], ids[1]);
  return fmt::format("({}, {}, {})", ids[0], ids[1], ids[2]);
}

std::string Trace::who(const Access& access) const {
  if (access.item == Access::kWholeGroup) return "an asynchronous copy";
  return "work-item " + describe(items[access.item].global, dimensions);
}

std::string Trace::where(const Access& access) const {
  const Array& array = arrays[access.array];
  const auto element = static_cast<std::int64_t>(array.element != 0 ? array.element : access.size);
  const std::int64_t start = access.address - static_cast<std::int64_t>(array.origin);
  const std::int64_t first = (start < 0 ? start - element + 1 : start) / element;
  if (array.name.empty()) {
    if (array.space == Space::local && start == 0 && std::cmp_equal(array.bytes, access.size))
      return "a local variable";
    return fmt::format("element {} of a {} array", first,
                       array.space == Space::local ? "local" : "constant");
  }
  if (array.element == 0) return fmt::format("byte {} of {}", start, array.name);
  if (access.size <= element) return fmt::format("{}[{}]", array.name, first);
  return fmt::format("{0}[{1}] to {0}[{2}]", array.name, first, first + access.size / element - 1);
}

bool Trace::is_stray(const Access& access) const {
  return overhang(access, arrays[access.array]) > 0;
}

bool Trace::loads_for_lane_store(std::size_t index) const {
  if (index + 1 >= accesses.size()) return false;
  const Access& load = accesses[index];
  const Access& store = accesses[index + 1];
  return load.op == Op::read && store.op == Op::write && load.size > 4 && load.size == store.size &&
         load.item == store.item && load.array == store.array && load.address == store.address;
}

Trace make_trace(SimulatedLaunch launch, std::vector<Array> arguments, unsigned dimensions) {
  const std::shared_ptr<const Ordering> ordering = Ordering::take_from(launch);
  Trace trace{dimensions,
              std::move(arguments),
              std::move(launch.items),
              std::move(launch.accesses),
              std::move(launch.diagnostics),
              ordering};
  std::map<std::pair<Space, int>, std::vector<int>> in_block;
  for (int i = 0; i < std::ssize(trace.arrays); ++i) {
    const Array& array = trace.arrays[i];
    if (array.space == Space::global) in_block[{Space::global, array.block}].push_back(i);
  }
  const std::vector<Array> declared = trace.arrays;
  for (Access& access : trace.accesses) {
    std::vector<int>& candidates = in_block[{access.space, access.block}];
    if (candidates.empty()) {
      candidates.push_back(static_cast<int>(trace.arrays.size()));
      trace.arrays.push_back(array_for_block(access, declared));
    }
    // Sub-buffers share a block: the access is meant for the nearest.
    access.array = *std::min_element(candidates.begin(), candidates.end(), [&](int a, int b) {
      return overhang(access, trace.arrays[a]) < overhang(access, trace.arrays[b]);
    });
  }
  return trace;
}

std::optional<Finding> find_stray_access(const Trace& trace) {
  for (std::size_t i = 0; i < trace.accesses.size(); ++i) {
    const Access& access = trace.accesses[i];
    const Array& array = trace.arrays[access.array];
    if (trace.is_stray(access)) return out_of_bounds(trace, access, array);
    const bool bad_write = access.op != Op::read && !array.may_write;
    const bool bad_read =
        access.op != Op::write && !array.may_read && !trace.loads_for_lane_store(i);
    if (bad_write || bad_read) {
      return Finding{
          .kind = Kind::access_flags,
          .message = fmt::format(
              "{} {} {}, in a buffer that was created {}\n"
              "A buffer's flags say what kernels may do with it, and a GPU may rely on them.",
              trace.who(access), bad_write ? "writes" : "reads", trace.where(access),
              bad_write ? "CL_MEM_READ_ONLY" : "CL_MEM_WRITE_ONLY"),
          .line = access.line};
    }
  }
  return std::nullopt;
}

std::optional<Finding> find_mistake(const Trace& trace) {
  // From cause to consequence: a skipped barrier leads to a race, and a race to garbage.
  if (auto found = find_diagnostic(trace, Kind::barrier_divergence)) return found;
  if (auto found = find_diagnostic(trace, Kind::missing_wait)) return found;
  if (auto found = find_stray_access(trace)) return found;
  if (auto found = find_diagnostic(trace, Kind::out_of_bounds)) return found;
  // What a lock protects looks like a race.
  if (auto found = find_wait(trace)) return found;
  if (auto found = find_race(trace)) return found;
  if (auto found = find_diagnostic(trace, Kind::portability)) return found;
  const std::optional<Finding> garbage = find_diagnostic(trace, Kind::uninitialised);
  if (!garbage) return std::nullopt;
  // Oclgrind tells where garbage is used. Where it was read says more.
  if (auto found = find_unset_local_read(trace)) return found;
  // Oclgrind 21.10 takes garbage to survive an atomic_xchg, and so all that follows from it.
  return initialises_by_exchange(trace) ? std::nullopt : garbage;
}

}  // namespace workbook::trace
