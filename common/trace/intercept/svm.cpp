// Follows shared virtual memory.
#include <utility>

#include "trace/intercept/tracker.hpp"

namespace workbook::trace {
namespace {

class SvmTracker : public Tracker {
 public:
  using Tracker::Tracker;

#ifdef CL_VERSION_2_0
  void* clSVMAlloc(cl_context context, cl_svm_mem_flags flags, size_t bytes,
                   cl_uint alignment) override {
    model_.use(context, ObjectType::context);
    void* start = device_.clSVMAlloc(context, flags, bytes, alignment);
    if (start == nullptr) return_error(CL_INVALID_VALUE, "svm-alloc-failed");
    std::list<Allocation>& all = model_.memory.allocations;
    all.push_front({.start = static_cast<char*>(start),
                    .bytes = bytes,
                    .flags = flags,
                    .context = context,
                    .frames = model_.call.frames,
                    .block = all.empty() ? -1 : all.front().block - 1});
    model_.after(&Observer::on_svm_change, all.front());
    return start;
  }

  void clSVMFree(cl_context context, void* pointer) override {
    model_.use(context, ObjectType::context);
    if (note_free(pointer, false)) device_.clSVMFree(context, pointer);
  }

  void clEnqueueSVMFree(cl_command_queue queue, cl_uint count, void** pointers,
                        void(CL_CALLBACK* own_free)(cl_command_queue, cl_uint, void**, void*),
                        void* data, cl_uint waits, const cl_event* wait_list,
                        cl_event* event) override {
    if (count > 0 && pointers == nullptr) return_error(CL_INVALID_VALUE);
    const Enqueue enqueue{queue, waits, wait_list, event};
    const CommandNode command(CL_COMMAND_SVM_FREE, "the free");
    std::vector<void*> all(pointers, pointers + count);
    if (own_free != nullptr) {
      return add_callback(
          submit_marker(enqueue, command), CL_COMPLETE,
          [=](cl_int /*status*/) mutable { own_free(queue, count, all.data(), data); });
    }
    submit(enqueue, command, [&](auto... events) {
      std::erase_if(all, [&](void* pointer) { return !note_free(pointer, true); });
      if (all.empty()) return device_.clEnqueueMarkerWithWaitList(queue, events...);
      device_.clEnqueueSVMFree(queue, static_cast<cl_uint>(all.size()), all.data(), nullptr,
                               nullptr, events...);
    });
  }

  void clEnqueueSVMMap(cl_command_queue queue, cl_bool blocking, cl_map_flags flags, void* pointer,
                       size_t bytes, cl_uint waits, const cl_event* wait_list,
                       cl_event* event) override {
    CommandNode map = using_svm({CL_COMMAND_SVM_MAP, "the map"}, pointer, bytes);
    const std::size_t begin = map.details.allocations.front()->offset_of(pointer);
    map.details.svm_map = SvmMap{{begin, begin + bytes}, flags, model_.commands.size()};
    submit({queue, waits, wait_list, event, blocking}, std::move(map), [&](auto... events) {
      device_.clEnqueueSVMMap(queue, CL_FALSE, flags, pointer, bytes, events...);
    });
  }

  void on_ran(CommandNode& command) override {
    const CommandDetails& details = command.details;
    if (details.svm_map) details.allocations.front()->maps.push_back(*details.svm_map);
  }

  void on_seen(CommandNode& command) override {
    if (!command.details.svm_map) return;
    for (SvmMap& map : command.details.allocations.front()->maps)
      map.open = map.open || map.command == command.id;
  }

  // The rules have seen to it that there is such a map.
  void clEnqueueSVMUnmap(cl_command_queue queue, void* pointer, cl_uint waits,
                         const cl_event* wait_list, cl_event* event) override {
    Allocation& allocation = *model_.memory.allocation_at(pointer);
    const SvmMap map = *allocation.map_at(pointer);
    CommandNode unmap(CL_COMMAND_SVM_UNMAP, "the unmap");
    unmap.bytes = map.range.end - map.range.begin;
    unmap.details.allocations = {&allocation};
    submit({queue, waits, wait_list, event}, std::move(unmap),
           [&](auto... events) { device_.clEnqueueSVMUnmap(queue, pointer, events...); });
    allocation.maps.remove_if([&](const SvmMap& one) { return one.command == map.command; });
    model_.after(&Observer::on_svm_change, allocation);
  }

  // Either end may be ordinary memory, but not both.
  void clEnqueueSVMMemcpy(cl_command_queue queue, cl_bool blocking, void* to, const void* from,
                          size_t bytes, cl_uint waits, const cl_event* wait_list,
                          cl_event* event) override {
    const bool to_host = model_.memory.allocation_at(to) == nullptr;
    const bool from_host = !to_host && model_.memory.allocation_at(from) == nullptr;
    CommandNode copy(CL_COMMAND_SVM_MEMCPY, "the copy");
    if (!to_host) copy = using_svm(std::move(copy), to, bytes);
    if (!from_host) copy = using_svm(std::move(copy), from, bytes);
    if (to_host || from_host) {
      copy.host_memory = to_host ? to : from;
      copy.details.host = {
          static_cast<char*>(const_cast<void*>(copy.host_memory)), {{0, bytes}}, to_host};
    }
    submit({queue, waits, wait_list, event, blocking}, std::move(copy), [&](auto... events) {
      device_.clEnqueueSVMMemcpy(queue, CL_FALSE, to, from, bytes, events...);
    });
  }

  void clEnqueueSVMMemFill(cl_command_queue queue, void* pointer, const void* pattern,
                           size_t pattern_size, size_t bytes, cl_uint waits,
                           const cl_event* wait_list, cl_event* event) override {
    submit({queue, waits, wait_list, event},
           using_svm({CL_COMMAND_SVM_MEMFILL, "the fill"}, pointer, bytes), [&](auto... events) {
             device_.clEnqueueSVMMemFill(queue, pointer, pattern, pattern_size, bytes, events...);
           });
  }

#ifdef CL_VERSION_3_0
  // It is only a hint about where memory lives.
  void clEnqueueSVMMigrateMem(cl_command_queue queue, cl_uint /*count*/, const void** /*pointers*/,
                              const size_t* /*sizes*/, cl_mem_migration_flags /*flags*/,
                              cl_uint waits, const cl_event* wait_list, cl_event* event) override {
    submit_marker({queue, waits, wait_list, event}, {CL_COMMAND_SVM_MIGRATE_MEM, "the migration"});
  }
#endif

  void clSetKernelArgSVMPointer(cl_kernel kernel, cl_uint index, const void* pointer) override {
    Object& object = model_.use(kernel, ObjectType::kernel);
    if (pointer != nullptr) model_.use_svm(pointer, 0);
    device_.clSetKernelArgSVMPointer(kernel, index, pointer);
    object.arguments.at(index) = {.set = true, .svm = pointer};
  }

  // The rules have seen to it that this is a list of pointers.
  void clSetKernelExecInfo(cl_kernel kernel, cl_kernel_exec_info what, size_t bytes,
                           const void* value) override {
    Object& object = model_.use(kernel, ObjectType::kernel);
    const auto* first = static_cast<const void* const*>(value);
    std::vector<const void*> pointers(first, first + bytes / sizeof(void*));
    for (const void* pointer : pointers) model_.use_svm(pointer, 0);
    device_.clSetKernelExecInfo(kernel, what, bytes, value);
    object.svm_pointers = std::move(pointers);
  }

 private:
  CommandNode using_svm(CommandNode command, const void* pointer, std::size_t bytes) {
    command.bytes = bytes;
    command.details.allocations.push_back(&model_.use_svm(pointer, bytes));
    return command;
  }

  // False if there is nothing to free.
  bool note_free(void* pointer, bool enqueued) {
    if (pointer == nullptr) return false;
    model_.before(&Observer::on_svm_free, pointer, enqueued);
    Allocation* allocation = model_.memory.allocation_at(pointer);
    if (allocation == nullptr || allocation->start != pointer || allocation->freed) return false;
    allocation->freed = true;
    allocation->maps.clear();
    model_.objects.note_freed(allocation->start, allocation->start + allocation->bytes);
    model_.after(&Observer::on_svm_change, *allocation);
    return true;
  }
#endif
};

}  // namespace

void track_svm(LayerStack& stack, Api& device) {
  stack.push<SvmTracker>(device);
}

}  // namespace workbook::trace
