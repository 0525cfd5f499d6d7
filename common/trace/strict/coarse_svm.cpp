// Shared virtual memory is coarse-grained, on a device with memory of its own. The addresses are the
// driver's, so the pointers inside an allocation are real. But the host finds its contents there only
// while it has them mapped, and poison at all other times.
#include <algorithm>
#include <cstring>
#include <map>

#include "trace/strict/strict.hpp"

namespace workbook::trace {
namespace {

#ifdef CL_VERSION_2_0
class CoarseSvm : public StrictLayer {
 public:
  using StrictLayer::StrictLayer;

  void* clSVMAlloc(cl_context context, cl_svm_mem_flags /*flags*/, size_t bytes,
                   cl_uint alignment) override {
    auto* start = static_cast<char*>(
        next_.clSVMAlloc(context, CL_MEM_READ_WRITE, bytes + kGuardBytes, alignment));
    if (start == nullptr) return nullptr;
    DeviceSide& side = sides_[start];
    side = {context, next_.clCreateCommandQueue(context, options_.device, 0),
            std::vector<char>(bytes)};
    let_host_in(start);
    poison(start, bytes + kGuardBytes, kSvmUnmappedPoison);
    poison(options_.shares_memory ? start : side.contents.data(), bytes, kUnwrittenPoison);
    return start;
  }

  void clSVMFree(cl_context /*context*/, void* /*pointer*/) override {}

  void clEnqueueSVMFree(cl_command_queue queue, cl_uint /*count*/, void** /*pointers*/,
                        void(CL_CALLBACK* /*own_free*/)(cl_command_queue, cl_uint, void**, void*),
                        void* /*data*/, cl_uint waits, const cl_event* wait_list,
                        cl_event* event) override {
    next_.clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
  }

  void clEnqueueSVMMap(cl_command_queue queue, cl_bool /*blocking*/, cl_map_flags /*flags*/,
                       void* /*pointer*/, size_t /*bytes*/, cl_uint waits,
                       const cl_event* wait_list, cl_event* event) override {
    next_.clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
  }

  void clEnqueueSVMUnmap(cl_command_queue queue, void* pointer, cl_uint waits,
                         const cl_event* wait_list, cl_event* event) override {
    const SvmMap& map = *model_.memory.allocation_at(pointer)->map_at(pointer);
    if (map.open && map.for_writing())
      std::memmove(on_device(pointer), pointer, map.range.end - map.range.begin);
    next_.clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
  }

  void clEnqueueSVMMemcpy(cl_command_queue queue, cl_bool /*blocking*/, void* to, const void* from,
                          size_t bytes, cl_uint waits, const cl_event* wait_list,
                          cl_event* event) override {
    std::memmove(on_device(to), on_device(from), bytes);
    if (Allocation* written = model_.memory.allocation_at(to)) on_svm_change(*written);
    next_.clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
  }

  void clEnqueueSVMMemFill(cl_command_queue queue, void* pointer, const void* pattern,
                           size_t pattern_size, size_t bytes, cl_uint waits,
                           const cl_event* wait_list, cl_event* event) override {
    char* start = on_device(pointer);
    for (std::size_t at = 0; at < bytes; at += pattern_size)
      std::memcpy(start + at, pattern, pattern_size);
    on_svm_change(*model_.memory.allocation_at(pointer));
    next_.clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
  }

  // Leaves there what the host may see, given the maps that are open.
  void on_svm_change(Allocation& allocation) override {
    std::vector<char>& side = allocation.expected;
    side.resize(allocation.bytes + kGuardBytes);
    poison(side.data(), side.size(), kSvmUnmappedPoison);
    if (options_.shares_memory) std::copy_n(allocation.start, allocation.bytes, side.begin());
    for (const SvmMap& map : allocation.maps) {
      if (!map.open) continue;
      const char* source = map.for_writing() ? allocation.start : on_device(allocation.start);
      std::copy(source + map.range.begin, source + map.range.end, &side[map.range.begin]);
    }
    std::copy(side.begin(), side.end(), allocation.start);
  }

  void on_start(CommandNode& launch) override {
    if (launch.kernel == nullptr) return;
    const std::vector<Allocation*>& all = launch.details.allocations;
    for (const Allocation* one : all) std::memmove(one->start, on_device(one->start), one->bytes);
    try {
      if (options_.inspect_launch) options_.inspect_launch(launch);
    } catch (const CallError&) {
      for (Allocation* one : all) on_svm_change(*one);
      throw;
    }
    for (const Allocation* one : all) let_device_in(one->start);
  }

  void on_ran(CommandNode& launch) override {
    if (launch.kernel == nullptr) return;
    for (Allocation* one : launch.details.allocations) {
      let_host_in(one->start);
      std::memmove(on_device(one->start), one->start, one->bytes);
      on_svm_change(*one);
    }
  }

  void on_seen(CommandNode& command) override {
    const std::optional<SvmMap>& map = command.details.svm_map;
    if (!map) return;
    Allocation& allocation = *command.details.allocations.front();
    if (std::none_of(allocation.maps.begin(), allocation.maps.end(),
                     [&](const SvmMap& one) { return one.command == command.id; }))
      return;
    model_.before(&Observer::on_svm_overwrite, allocation);
    char* first = allocation.start + map->range.begin;
    if (map->flags == CL_MAP_WRITE_INVALIDATE_REGION && !options_.keeps_discarded)
      poison(on_device(first), command.bytes, kUnwrittenPoison);
    std::memmove(first, on_device(first), command.bytes);
    std::copy_n(first, command.bytes, &allocation.expected[map->range.begin]);
  }

  void on_check_end() override {
    for (const auto& [start, side] : sides_) {
      let_device_in(start);
      next_.clSVMFree(side.context, start);
      next_.clReleaseCommandQueue(side.queue);
    }
  }

 private:
  struct DeviceSide {
    cl_context context = nullptr;
    cl_command_queue queue = nullptr;
    std::vector<char> contents{};
  };

  // Where the device has this byte. Ordinary memory stays where it is.
  char* on_device(const void* pointer) {
    const Allocation* allocation = model_.memory.allocation_at(pointer);
    if (allocation == nullptr || options_.shares_memory)
      return static_cast<char*>(const_cast<void*>(pointer));
    return &sides_.at(allocation->start).contents[allocation->offset_of(pointer)];
  }

  // The driver's own map of an allocation stays open, except while a kernel runs.
  void let_host_in(char* start) {
    const DeviceSide& side = sides_.at(start);
    next_.clEnqueueSVMMap(side.queue, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, start,
                          side.contents.size() + kGuardBytes, 0, nullptr, nullptr);
  }

  void let_device_in(char* start) {
    next_.clEnqueueSVMUnmap(sides_.at(start).queue, start, 0, nullptr, nullptr);
    next_.clFinish(sides_.at(start).queue);
  }

  std::map<char*, DeviceSide> sides_;
};
#else
using CoarseSvm = StrictLayer;  // Where the headers stop at 1.2, nobody can allocate any.
#endif

}  // namespace

void add_coarse_svm(LayerStack& stack, const StrictOptions& options) {
  stack.push<CoarseSvm>(options);
}

}  // namespace workbook::trace
