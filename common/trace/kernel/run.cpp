#include "trace/kernel/run.hpp"

#include <algorithm>
#include <cstring>
#include <map>
#include <string_view>

#include "trace/kernel/ordering.hpp"
#include "trace/kernel/runtime/records.hpp"

namespace workbook::trace {
namespace {

// docs/tracing.md states these.
constexpr std::uint64_t kStepsPerItem = 2'000'000'000;
constexpr std::uint64_t kPausesPerGroup = 1 << 24;
constexpr std::uint64_t kEntriesOfASample = 50'000;
constexpr std::uint64_t kEntriesBeforeThinning = 500'000;
constexpr std::size_t kMostItemsOfAWholeTrace = 8192;
constexpr std::size_t kLogBytes = 96 << 20;
constexpr std::size_t kPadding = 128;
constexpr std::size_t kUsualWorkingBytes = 4 << 20;
constexpr std::size_t kMostWorkingBytes = 512 << 20;
// Blocks that only the kernel knows of are numbered from here.
constexpr int kFirstOwnBlock = 1 << 30;

static_assert(static_cast<int>(RunOrder::backwards) == runtime::WB_BACKWARDS &&
              static_cast<int>(RunOrder::overlapping) == runtime::WB_OVERLAPPING);

std::size_t items_in(const Ids& sides) {
  return sides[0] * sides[1] * sides[2];
}

Ids ids_at(std::size_t linear, const Ids& sides) {
  return {linear % sides[0], linear / sides[0] % sides[1], linear / sides[0] / sides[1]};
}

runtime::wb_region region_for(const LaunchMemory& memory) {
  const Array& array = memory.array;
  runtime::wb_region region{};
  region.base = memory.address;
  region.size = array.bytes;
  region.space = array.space == Space::local ? runtime::WB_LOCAL
                 : array.is_constant         ? runtime::WB_CONSTANT
                                             : runtime::WB_GLOBAL;
  region.flags = (array.may_read ? 0 : runtime::WB_NO_READ) |
                 (array.may_write ? 0 : runtime::WB_NO_WRITE) |
                 (array.is_image ? runtime::WB_IMAGE : 0);
  return region;
}

runtime::wb_header header_for(const TracedProgram& program, const LaunchPlan& plan) {
  runtime::wb_header header{};
  std::copy(plan.global.begin(), plan.global.end(), header.global_size);
  std::copy(plan.local.begin(), plan.local.end(), header.local_size);
  std::copy(plan.offset.begin(), plan.offset.end(), header.global_offset);
  header.first_group = plan.schedule.first_group;
  header.order = static_cast<runtime::wb_u32>(plan.order);
  header.is_repeat = plan.is_repeat ? 1 : 0;
  header.steps_per_item = kStepsPerItem;
  header.pauses_per_group = kPausesPerGroup;
  header.entries_of_a_sample = kEntriesOfASample;
  header.entries_before_thinning = kEntriesBeforeThinning;
  header.entries_of_a_whole_log =
      plan.sample_is_enough ? kEntriesOfASample : kEntriesBeforeThinning;
  header.groups_always_logged = plan.sample_is_enough ? 2 : 7;
  header.regions = runtime::WB_STATE_BYTES;
  header.dimensions = plan.dimensions;
  header.sub_group_size = std::min<std::size_t>(plan.schedule.sub_group_size, items_in(plan.local));
  header.region_count = 1 + program.variables.size() + plan.memory.size();
  header.site_count = program.sites.size();
  header.has_atomics = program.kernels.at(plan.kernel).has_atomics ? 1 : 0;
  header.whole = items_in(plan.global) <= kMostItemsOfAWholeTrace ? 1 : 0;
  return header;
}

// Turns the kernel's records into a trace.
class LogReader {
 public:
  LogReader(const TracedProgram& program, const LaunchPlan& plan, const runtime::wb_header& header,
            std::vector<runtime::wb_region> regions)
      : program_(program),
        plan_(plan),
        header_(header),
        regions_(std::move(regions)),
        arrays_(regions_.size(), -1) {
    trace_.dimensions = plan.dimensions;
    trace_.is_whole = header.whole != 0;
    trace_.order = plan.order;
    trace_.has_group_functions = header.used_group_functions != 0;
    for (std::size_t i = 0; i < plan.memory.size(); ++i) {
      if (plan.memory[i].array.bytes > 0) array_of(1 + program.variables.size() + i);
    }
    const std::size_t groups = items_in(plan.global) / items_in(plan.local);
    for (std::size_t group = 0; trace_.is_whole && group < groups; ++group) first_item_of(group);
  }

  Trace read(std::string log) {
    trace_.log = std::move(log);
    trace_.accesses.reserve(header_.entries);
    for (std::size_t at = 0; at < trace_.log.size();) {
      runtime::wb_entry entry{};
      std::memcpy(&entry, &trace_.log[at], sizeof entry);
      at += sizeof entry;
      add(entry, at);
      at += std::min<std::size_t>((entry.size + 7) / 8 * 8, runtime::WB_MOST_VALUE_BYTES);
    }
    for (int kind = 0; kind < runtime::WB_FAULT_KINDS; ++kind) add_fault(kind);
    if (has_c11_) trace_.ordering = std::make_shared<const Ordering>(std::move(steps_), trace_);
    return std::move(trace_);
  }

 private:
  int array_of(std::size_t region) {
    int& index = arrays_.at(region);
    if (index >= 0) return index;
    Array array;
    if (region > program_.variables.size()) {
      array = plan_.memory[region - program_.variables.size() - 1].array;
    } else if (region > 0) {
      const DeclaredVariable& variable = program_.variables[region - 1];
      array = {.name = variable.name,
               .space = regions_[region].space == runtime::WB_LOCAL ? Space::local : Space::global,
               .bytes = static_cast<std::size_t>(regions_[region].size),
               .element = variable.element,
               .is_constant = regions_[region].space == runtime::WB_CONSTANT,
               .is_declared = true,
               .lengths = variable.lengths};
    }
    if (array.block == 0) array.block = kFirstOwnBlock + static_cast<int>(region);
    trace_.arrays.push_back(std::move(array));
    return index = static_cast<int>(trace_.arrays.size()) - 1;
  }

  int first_item_of(std::size_t group) {
    const auto [entry, is_new] = first_items_.try_emplace(group, trace_.items.size());
    if (!is_new) return entry->second;
    Ids groups{};
    for (std::size_t d = 0; d < 3; ++d) groups[d] = plan_.global[d] / plan_.local[d];
    const std::size_t count = items_in(groups);
    const std::size_t place = plan_.order == RunOrder::backwards ? count - 1 - group : group;
    Item item{.group = ids_at((place + plan_.schedule.first_group) % count, groups)};
    trace_.groups[static_cast<int>(group)] = item.group;
    for (std::size_t id = 0; id < items_in(plan_.local); ++id) {
      item.local = ids_at(id, plan_.local);
      for (std::size_t d = 0; d < 3; ++d)
        item.global[d] = plan_.offset[d] + item.group[d] * plan_.local[d] + item.local[d];
      trace_.items.push_back(item);
    }
    return entry->second;
  }

  int item_of(std::uint32_t group, std::uint32_t id) {
    return id == runtime::WB_WHOLE_GROUP ? Access::kWholeGroup
                                         : first_item_of(group) + static_cast<int>(id);
  }

  // An entry has one more than the number of a barrier's or a fence's site, or 0 for none.
  [[nodiscard]] int line_of_optional(std::uint32_t site) const {
    return site != 0 ? program_.sites.at(site - 1).line : 0;
  }

  Access access_for(const runtime::wb_entry& entry) {
    const SourceSite& site = program_.sites.at(entry.site);
    const bool is_fence = (entry.how & runtime::WB_OP_MASK) == runtime::WB_FENCE;
    Access access{.item = item_of(entry.group, entry.item),
                  .group = static_cast<int>(entry.group),
                  .missed = (entry.how & runtime::WB_MISSED) != 0,
                  .replaces = (entry.how & runtime::WB_REPLACES) != 0,
                  .swaps = site.swaps,
                  .ignores_result = site.ignores_result,
                  .size = static_cast<int>(entry.size),
                  .phase = static_cast<int>(entry.phase),
                  .barriers = static_cast<int>(entry.barriers),
                  .line = site.line,
                  .instruction = static_cast<int>(entry.site),
                  .round = entry.round,
                  .sub_group = static_cast<int>(entry.item / header_.sub_group_size),
                  .sub_group_phase = static_cast<int>(entry.sub_group_phase),
                  .barrier_line = line_of_optional(entry.barrier_site),
                  .fence_line = line_of_optional(entry.fence_site)};
    if (is_fence) {
      const bool is_local = (entry.how >> runtime::WB_SPACE_SHIFT & 7) == runtime::WB_LOCAL;
      access.space = is_local ? Space::local : Space::global;
      return access;
    }
    access.op = static_cast<Op>(entry.how & runtime::WB_OP_MASK);
    access.array = array_of(entry.region);
    const Array& array = trace_.arrays[access.array];
    access.space = array.space;
    access.block = array.block;
    access.address = entry.offset + static_cast<std::int64_t>(array.origin);
    return access;
  }

  void add(const runtime::wb_entry& entry, std::size_t value_at) {
    Access access = access_for(entry);
    access.bytes_at = static_cast<std::uint32_t>(value_at);
    const std::string_view bytes = trace_.bytes_of(access);
    if (bytes.size() <= sizeof access.value) {
      std::memcpy(&access.value, bytes.data(), bytes.size());
    } else {
      access.value = std::hash<std::string_view>{}(bytes);
    }
    const bool is_fence = (entry.how & runtime::WB_OP_MASK) == runtime::WB_FENCE;
    if (is_fence || access.op == Op::atomic) add_step(access, entry.how, is_fence);
    if (!is_fence) trace_.accesses.push_back(access);
  }

  void add_step(const Access& access, unsigned how, bool is_fence) {
    AtomicStep& step = steps_.emplace_back(AtomicStep{trace_.accesses.size(), access});
    if ((how & runtime::WB_C11) == 0) return;
    has_c11_ = true;
    step.order = static_cast<Order>(std::min(how >> runtime::WB_ORDER_SHIFT & 7, 4U));
    step.scope = static_cast<Scope>(std::min(how >> runtime::WB_SCOPE_SHIFT & 7, 4U));
    if ((how & runtime::WB_ONLY_LOADS) != 0) step.deed = Deed::load;
    if ((how & runtime::WB_ONLY_STORES) != 0) step.deed = Deed::store;
    if (is_fence) step.deed = access.space == Space::local ? Deed::local_fence : Deed::global_fence;
  }

  void add_fault(int kind) {
    const runtime::wb_fault& record = header_.faults[kind];
    if (record.happened == 0) return;
    const SourceSite& site = program_.sites.at(record.site);
    Fault fault{
        kind,          item_of(record.group, record.item), site.line, site.name, record.a, record.b,
        site.last_line};
    if (kind == runtime::WB_OUTSIDE_PRIVATE) fault.name = program_.variables.at(record.a - 1).name;
    if (record.access.size != 0) {
      const bool is_private = regions_.at(record.access.region).space == runtime::WB_PRIVATE;
      if (!is_private) fault.access = access_for(record.access);
    }
    trace_.faults.push_back(std::move(fault));
  }

  const TracedProgram& program_;
  const LaunchPlan& plan_;
  const runtime::wb_header& header_;
  std::vector<runtime::wb_region> regions_;
  std::vector<int> arrays_;  // By region.
  std::map<std::size_t, int> first_items_;
  std::vector<AtomicStep> steps_;
  bool has_c11_ = false;
  Trace trace_;
};

}  // namespace

Trace run_traced(const TracedProgram& program, const LaunchPlan& plan,
                 const ScratchBuffer& scratch) {
  // The buffer holds the header, the regions, the buffers' states, working room and the log.
  runtime::wb_header header = header_for(program, plan);
  std::vector<runtime::wb_region> regions(1 + program.variables.size());
  const std::size_t region_bytes = header.region_count * sizeof(runtime::wb_region);
  std::string start(header.regions + region_bytes, '\0');
  std::map<std::string*, std::size_t> states;
  std::size_t local_arguments = 0;
  for (const LaunchMemory& memory : plan.memory) {
    regions.push_back(region_for(memory));
    if (memory.array.space == Space::local) local_arguments += memory.array.bytes;
    if (memory.states == nullptr || memory.states->empty()) continue;
    const auto [place, is_new] = states.try_emplace(memory.states, start.size());
    if (is_new) start += *memory.states;
    regions.back().states = place->second + memory.array.origin;
  }
  std::memcpy(&start[header.regions], regions.data(), region_bytes);
  header.free = start.size();

  runtime::wb_header result{};
  result.free = header.free + kUsualWorkingBytes;
  while (result.free > result.end || result.local_used > result.local_bytes) {
    if (result.free - header.free > kMostWorkingBytes)
      throw Untraceable("more than 512 MiB of private memory in a group");
    header.end = header.log = (result.free + kPadding) / kPadding * kPadding;
    header.local_bytes = result.local_used + kPadding;  // The next may start at another address.
    header.log_end = header.log + kLogBytes;
    std::memcpy(start.data(), &header, sizeof header);
    scratch.run(header.log_end, start, header.local_bytes);
    scratch.read(0, sizeof result, &result);
    if (local_arguments + result.local_declared > plan.most_local_bytes)
      throw TooMuchLocalMemory{static_cast<std::size_t>(local_arguments + result.local_declared)};
  }

  for (const auto& [bytes, place] : states) {
    scratch.read(place, bytes->size(), bytes->data());
    if (bytes->find_first_not_of('\0') == std::string::npos) bytes->clear();
  }
  scratch.read(header.regions, region_bytes, regions.data());
  std::string log(result.log_used, '\0');
  if (!log.empty()) scratch.read(header.log, log.size(), log.data());
  return LogReader(program, plan, result, std::move(regions)).read(std::move(log));
}

}  // namespace workbook::trace
