#include "trace/intercept/other_orders.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "trace/kernel/atomic_order.hpp"

namespace workbook::trace {
namespace {

// A launch on a larger buffer takes too long to repeat. docs/maintainer/tracing.md states this.
constexpr std::size_t kLargestRepeatedBuffer = 4 << 20;

// The bytes of each buffer that a launch may write, by its argument's position.
using BufferContents = std::map<int, std::string>;

// Both go through a buffer of their own, since the program's may forbid the host's access.
BufferContents read_buffers(const RepeatableLaunch& launch, const LaunchPlan& plan) {
  Api& driver = launch.driver;
  BufferContents contents;
  for (const LaunchMemory& memory : plan.memory) {
    const Array& array = memory.array;
    if (array.bytes == 0 || array.space == Space::local || array.is_image || !array.may_write)
      continue;
    const auto copy =
        owned(driver,
              driver.clCreateBuffer(launch.kernel.context, CL_MEM_READ_WRITE, array.bytes, nullptr),
              &Api::clReleaseMemObject);
    std::string& bytes = contents[array.argument];
    bytes.resize(array.bytes);
    driver.clEnqueueCopyBuffer(launch.queue, launch.kernel.arguments[array.argument].memory,
                               copy.get(), 0, 0, bytes.size(), 0, nullptr, nullptr);
    driver.clEnqueueReadBuffer(launch.queue, copy.get(), CL_TRUE, 0, bytes.size(), bytes.data(), 0,
                               nullptr, nullptr);
  }
  return contents;
}

void write_buffers(const RepeatableLaunch& launch, BufferContents& contents) {
  Api& driver = launch.driver;
  for (auto& [argument, bytes] : contents) {
    const auto copy = owned(driver,
                            driver.clCreateBuffer(launch.kernel.context, CL_MEM_COPY_HOST_PTR,
                                                  bytes.size(), bytes.data()),
                            &Api::clReleaseMemObject);
    driver.clEnqueueCopyBuffer(launch.queue, copy.get(), launch.kernel.arguments[argument].memory,
                               0, 0, bytes.size(), 0, nullptr, nullptr);
    driver.clFinish(launch.queue);
  }
}

// Pipes and shared memory cannot be put back as they were.
bool takes_only_buffers_and_images(const Object& kernel) {
  return kernel.svm_pointers.empty() &&
         std::none_of(kernel.arguments.begin(), kernel.arguments.end(),
                      [](const Argument& argument) { return argument.svm != nullptr; }) &&
         std::none_of(
             kernel.parameters.begin(), kernel.parameters.end(),
             [](const Parameter& parameter) { return parameter.passing == Passing::pipe; });
}

// Nor can images, and the program's own global variables.
bool writes_only_buffers(const Trace& trace) {
  return std::none_of(trace.accesses.begin(), trace.accesses.end(), [&](const Access& access) {
    const Array& array = trace.arrays[access.array];
    return access.op != Op::read && array.space == Space::global &&
           (array.is_image || array.is_declared);
  });
}

// Which bytes are set, by the string in which the recorder keeps that.
using ByteStates = std::map<std::string*, std::string>;

Trace repeat_in(RunOrder order, const RepeatableLaunch& launch, LaunchPlan plan,
                ByteStates states) {
  plan.order = order;
  plan.is_repeat = true;
  for (LaunchMemory& memory : plan.memory) {
    if (memory.states != nullptr) memory.states = &states.at(memory.states);
  }
  return launch.run(plan);
}

// What to report of the repeat that has just run, if anything.
std::optional<ReportEntry> outcome_of(const RepeatableLaunch& launch, const LaunchPlan& plan,
                                      const Trace& other, const BufferContents& usual) {
  using Type = ReportEntry::Type;
  if (std::optional<Finding> mistake = find_mistake_in_order(other)) {
    const Type type = mistake->kind == Kind::timeout ? Type::endless_loop : Type::finding;
    return ReportEntry{type, "", *std::move(mistake)};
  }
  for (auto& [argument, bytes] : read_buffers(launch, plan)) {
    const TwoOutcomes outcomes{argument, launch.kernel.parameters[argument].type,
                               usual.at(argument), std::move(bytes)};
    if (std::optional<Finding> difference = find_order_dependence(other, outcomes)) {
      return ReportEntry{Type::order_matters, std::to_string(static_cast<int>(other.order)),
                         *std::move(difference)};
    }
  }
  return std::nullopt;
}

}  // namespace

Trace run_in_every_order(const RepeatableLaunch& launch, const LaunchPlan& plan) {
  const bool is_huge = std::any_of(
      plan.memory.begin(), plan.memory.end(),
      [](const LaunchMemory& memory) { return memory.array.bytes > kLargestRepeatedBuffer; });
  if (is_huge || !takes_only_buffers_and_images(launch.kernel)) return launch.run(plan);
  BufferContents before = read_buffers(launch, plan);
  ByteStates states;
  for (const LaunchMemory& memory : plan.memory) {
    if (memory.states != nullptr) states[memory.states] = *memory.states;
  }
  Trace trace = launch.run(plan);
  if (items_in(plan.global) == 1 || !order_can_matter(trace) || !writes_only_buffers(trace) ||
      find_mistake(trace))
    return trace;

  BufferContents after = read_buffers(launch, plan);
  for (const RunOrder order : {RunOrder::backwards, RunOrder::overlapping, RunOrder::in_step}) {
    if (order == RunOrder::overlapping && (plan.global == plan.local || trace.ordering)) continue;
    if (order == RunOrder::in_step && items_in(plan.local) == 1) continue;
    write_buffers(launch, before);
    std::optional<ReportEntry> entry =
        outcome_of(launch, plan, repeat_in(order, launch, plan, states), after);
    if (!entry) continue;
    entry->finding.file = launch.kernel.answer_file;
    launch.report(*entry);
    if (entry->type != ReportEntry::Type::order_matters) break;
  }
  write_buffers(launch, after);
  return trace;
}

}  // namespace workbook::trace
