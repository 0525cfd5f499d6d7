#include "trace/kernel/run.hpp"

#include <algorithm>
#include <cstring>
#include <map>
#include <string_view>

#include "trace/kernel/ordering.hpp"
#include "trace/kernel/runtime/records.hpp"

namespace workbook::trace {
namespace {

// docs/maintainer/tracing.md states these.
constexpr std::uint64_t kStepsPerItem = 2'000'000'000;
constexpr std::uint64_t kPausesPerGroup = 1 << 24;
constexpr std::uint64_t kEntriesOfASample = 50'000;
constexpr std::uint64_t kEntriesBeforeThinning = 500'000;
constexpr std::size_t kMostItemsOfAWholeTrace = 8192;
constexpr std::size_t kLogBytes = 96 << 20;
constexpr std::size_t kFurtherLogBytes = 256 << 10;  // It has only accesses that show a mistake.
constexpr std::size_t kPadding = 128;
constexpr std::size_t kUsualWorkingBytes = 4 << 20;
constexpr std::size_t kMostWorkingBytes = 512 << 20;
// Blocks that only the kernel knows of are numbered from here.
constexpr int kFirstOwnBlock = 1 << 30;

static_assert(static_cast<int>(RunOrder::backwards) == runtime::WB_BACKWARDS &&
              static_cast<int>(RunOrder::overlapping) == runtime::WB_OVERLAPPING &&
              static_cast<int>(RunOrder::in_step) == runtime::WB_IN_STEP);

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
  LogReader(const TracedProgram& program, const LaunchPlan& plan,
            const std::vector<runtime::wb_header>& slices, std::vector<runtime::wb_region> regions)
      : program_(program),
        plan_(plan),
        slices_(slices),
        header_(slices.front()),
        regions_(std::move(regions)),
        arrays_(regions_.size(), -1) {
    trace_.dimensions = plan.dimensions;
    trace_.is_whole = header_.whole != 0;
    trace_.order = plan.order;
    trace_.has_group_functions = header_.used_group_functions != 0;
    for (const runtime::wb_header& slice : slices) trace_.steps += slice.steps_used;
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
               .lengths = variable.lengths,
               .type = variable.type};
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
    const auto slice = std::find_if(slices_.begin(), slices_.end(), [&](const auto& header) {
      return header.faults[kind].happened != 0;
    });
    if (slice == slices_.end()) return;
    const runtime::wb_fault& record = slice->faults[kind];
    const SourceSite& site = program_.sites.at(record.site);
    Fault fault{
        kind,          item_of(record.group, record.item), site.line, site.name, record.a, record.b,
        site.last_line};
    if (kind == runtime::WB_OUTSIDE_PRIVATE) fault.name = program_.variables.at(record.a - 1).name;
    if (kind == runtime::WB_BARRIER_MISSED && record.access.site != 0) {
      fault.access = Access{.item = item_of(record.group, record.access.item),
                            .line = line_of_optional(record.access.site)};
    }
    if (record.access.size != 0) {
      const bool is_private = regions_.at(record.access.region).space == runtime::WB_PRIVATE;
      if (!is_private) fault.access = access_for(record.access);
    }
    trace_.faults.push_back(std::move(fault));
  }

  const TracedProgram& program_;
  const LaunchPlan& plan_;
  const std::vector<runtime::wb_header>& slices_;
  const runtime::wb_header& header_;
  std::vector<runtime::wb_region> regions_;
  std::vector<int> arrays_;  // By region.
  std::map<std::size_t, int> first_items_;
  std::vector<AtomicStep> steps_;
  bool has_c11_ = false;
  Trace trace_;
};

std::size_t aligned(std::size_t place) {
  return (place + kPadding) / kPadding * kPadding;
}

// The scratch buffer holds the slices, the buffers' states, and the slices' logs. A slice holds a
// header, the regions and working room.
class ScratchLayout {
 public:
  ScratchLayout(const TracedProgram& program, const LaunchPlan& plan)
      : plan_(plan), header_(header_for(program, plan)), variables_(program.variables.size()) {
    const bool can_share = header_.whole == 0 && header_.has_atomics == 0;
    header_.slices = can_share ? plan.most_slices : 1;
    header_.free = header_.regions + header_.region_count * sizeof(runtime::wb_region);
    for (const LaunchMemory& memory : plan.memory) {
      if (memory.states == nullptr || memory.states->empty()) continue;
      if (states_.try_emplace(memory.states, state_bytes_).second)
        state_bytes_ += memory.states->size();
    }
  }

  [[nodiscard]] std::size_t working_room_start() const { return header_.free; }

  // Returns the headers as the kernel leaves them.
  std::vector<runtime::wb_header> run(const ScratchBuffer& scratch, std::size_t working_room_end,
                                      std::size_t local_bytes) {
    header_.end = header_.slice_bytes = aligned(working_room_end);
    header_.local_bytes = local_bytes;
    scratch.reserve(log_at(header_.slices));
    for (const auto& [bytes, place] : states_) scratch.write(states_at() + place, *bytes);
    for (std::size_t slice = 0; slice < header_.slices; ++slice)
      scratch.write(slice * header_.slice_bytes, start_of(slice));
    scratch.run(header_.slices, local_bytes);
    std::vector<runtime::wb_header> results(header_.slices);
    for (std::size_t slice = 0; slice < results.size(); ++slice)
      scratch.read(slice * header_.slice_bytes, sizeof(runtime::wb_header), &results[slice]);
    return results;
  }

  void read_states(const ScratchBuffer& scratch) const {
    for (const auto& [bytes, place] : states_) {
      scratch.read(states_at() + place, bytes->size(), bytes->data());
      if (bytes->find_first_not_of('\0') == std::string::npos) std::string().swap(*bytes);
    }
  }

  [[nodiscard]] std::size_t log_at(std::size_t slice) const {
    return aligned(states_at() + state_bytes_) +
           (slice == 0 ? 0 : kLogBytes + (slice - 1) * kFurtherLogBytes);
  }

 private:
  [[nodiscard]] std::size_t states_at() const { return header_.slices * header_.slice_bytes; }

  [[nodiscard]] std::string start_of(std::size_t slice) const {
    const std::size_t base = slice * header_.slice_bytes;
    runtime::wb_header header = header_;
    header.slice = slice;
    header.log = log_at(slice) - base;
    header.log_end = log_at(slice + 1) - base;
    std::vector<runtime::wb_region> regions(1 + variables_);
    for (const LaunchMemory& memory : plan_.memory) {
      regions.push_back(region_for(memory));
      if (const auto place = states_.find(memory.states); place != states_.end())
        regions.back().states = states_at() + place->second + memory.array.origin - base;
    }
    std::string start(header.free, '\0');
    std::memcpy(start.data(), &header, sizeof header);
    std::memcpy(&start[header.regions], regions.data(), header.free - header.regions);
    return start;
  }

  const LaunchPlan& plan_;
  runtime::wb_header header_;
  std::size_t variables_;
  std::map<std::string*, std::size_t> states_;  // Where each lies among them.
  std::size_t state_bytes_ = 0;
};

}  // namespace

Trace run_traced(const TracedProgram& program, const LaunchPlan& plan,
                 const ScratchBuffer& scratch) {
  std::size_t local_arguments = 0;
  for (const LaunchMemory& memory : plan.memory)
    local_arguments += memory.array.space == Space::local ? memory.array.bytes : 0;
  ScratchLayout layout(program, plan);
  std::vector<runtime::wb_header> slices;
  runtime::wb_header result{};
  result.free = layout.working_room_start() + kUsualWorkingBytes;
  while (result.free > result.end || result.local_used > result.local_bytes) {
    if (result.free - layout.working_room_start() > kMostWorkingBytes)
      throw Untraceable("more than 512 MiB of private memory in a group");
    // The next run's local memory may start at another address.
    slices = layout.run(scratch, result.free, result.local_used + kPadding);
    result = slices.front();
    if (local_arguments + result.local_declared > plan.most_local_bytes)
      throw TooMuchLocalMemory{static_cast<std::size_t>(local_arguments + result.local_declared)};
    for (const runtime::wb_header& slice : slices)
      result.local_used = std::max(result.local_used, slice.local_used);
  }

  layout.read_states(scratch);
  std::vector<runtime::wb_region> regions(result.region_count);
  scratch.read(result.regions, regions.size() * sizeof(runtime::wb_region), regions.data());
  std::string log;
  for (std::size_t slice = 0; slice < slices.size(); ++slice) {
    const std::size_t bytes = slices[slice].log_used;
    log.resize(log.size() + bytes);
    if (bytes > 0) scratch.read(layout.log_at(slice), bytes, &log[log.size() - bytes]);
  }
  return LogReader(program, plan, slices, std::move(regions)).read(std::move(log));
}

}  // namespace workbook::trace
