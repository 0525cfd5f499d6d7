#include "ocl/api3.hpp"
// That one comes first: it chooses the version for the other headers.
#include <fmt/format.h>

#include <algorithm>
#include <list>

#include "trace/recorder/heap.hpp"
#include "trace/recorder/host_memory.hpp"
#include "trace/recorder/machine.hpp"
#include "trace/recorder/objects.hpp"
#include "trace/recorder/optional_features.hpp"
#include "trace/recorder/state.hpp"
#include "trace/recorder/svm.hpp"

namespace workbook::trace {
#ifdef CL_VERSION_2_0
namespace {

constexpr unsigned kSvmUnmapped = 28;  // Variants of poison.
constexpr unsigned kSvmUnwritten = 29;
constexpr std::size_t kSvmBand = 4096;  // Behind each allocation, for stray writes to land in.

struct SvmMap {
  Span range{};
  bool for_writing = false;
  std::size_t command = 0;
  os::Frames frames{};
  bool open = false;  // The host has waited for it.
};

// The driver's own map of it stays open, except while a kernel runs.
struct Allocation {
  char* start = nullptr;
  std::size_t bytes = 0;
  cl_command_queue queue = nullptr;  // The recorder's.
  os::Frames frames{};
  std::vector<char> contents{};  // As the device has them.
  std::vector<char> blank{};     // What the host sees without a map, band included.
  cl_bitfield flags = 0;
  std::list<SvmMap> maps{};
  std::vector<std::size_t> users{};  // Commands.
  bool freed = false;
  int block = 0;  // For a trace. Those of buffers are above 0.

  [[nodiscard]] std::size_t offset_of(const void* pointer) const {
    return reinterpret_cast<std::uintptr_t>(pointer) - reinterpret_cast<std::uintptr_t>(start);
  }
};

struct SharedMemory {
  std::list<Allocation> allocations;
  std::function<std::optional<Finding>(const Command&)> inspect;
};

SharedMemory& shared_memory() {
  static SharedMemory memory;
  return memory;
}

// To test a theory, the host may see the device's memory at all times, as it does on a CPU.
bool always_visible() {
  return forgiven(Kind::mapping);
}

char* device_side(Allocation& allocation) {
  return always_visible() ? allocation.start : allocation.contents.data();
}

Allocation* allocation_at(const void* pointer) {
  for (Allocation& allocation : shared_memory().allocations) {
    if (allocation.offset_of(pointer) < allocation.bytes) return &allocation;
  }
  return nullptr;
}

void let_host_in(const Allocation& allocation) {
  ok(DRIVER(clEnqueueSVMMap)(allocation.queue, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                             allocation.start, allocation.blank.size(), 0, nullptr, nullptr));
}

void let_device_in(const Allocation& allocation) {
  ok(DRIVER(clEnqueueSVMUnmap)(allocation.queue, allocation.start, 0, nullptr, nullptr));
  ok(DRIVER(clFinish)(allocation.queue));
}

// What the host should find in the allocation, given the maps that are open.
std::vector<char> host_side(const Allocation& allocation) {
  std::vector<char> side = allocation.blank;
  for (const SvmMap& map : allocation.maps) {
    if (!map.open) continue;
    const char* source = map.for_writing ? allocation.start : allocation.contents.data();
    std::copy(source + map.range.begin, source + map.range.end, &side[map.range.begin]);
  }
  return side;
}

void show_host_side(const Allocation& allocation) {
  if (always_visible()) return;
  const std::vector<char> side = host_side(allocation);
  std::copy(side.begin(), side.end(), allocation.start);
}

void report_stray_writes(const Allocation& allocation) {
  if (always_visible()) return;
  const std::vector<char> side = host_side(allocation);
  if (std::memcmp(side.data(), allocation.start, side.size()) == 0) return;
  const auto at = static_cast<std::size_t>(
      std::mismatch(side.begin(), side.end(), allocation.start).first - side.begin());
  const auto map = std::find_if(allocation.maps.begin(), allocation.maps.end(), [&](auto& one) {
    return one.range.begin <= at && at < one.range.end;
  });
  if (at >= allocation.bytes) {
    find(Kind::out_of_bounds,
         fmt::format("the host writes beyond the {} bytes of this allocation\n"
                     "Its size counts bytes, not elements.",
                     allocation.bytes),
         allocation.frames);
  } else if (map == allocation.maps.end()) {
    find(Kind::mapping,
         fmt::format("the host writes to byte {} of this allocation while that is not mapped\n"
                     "The address is shared, but a GPU works on a copy. The host may use only the "
                     "bytes that clEnqueueSVMMap names, and only until clEnqueueSVMUnmap.",
                     at),
         allocation.frames);
  } else if (map->open) {
    find(Kind::mapping,
         "the host writes to memory that this map gave it only for reading\n"
         "Without CL_MAP_WRITE, the unmap need not carry anything to the device.",
         map->frames);
  } else {
    find(Kind::missing_wait,
         "this map does not block, and the host writes to the memory before it has waited\n"
         "Pass CL_TRUE, or wait for the map's event.",
         map->frames);
  }
  show_host_side(allocation);
}

void suspect_read_without_map(const char* moment, const os::Frames& frames) {
  report(ReportEntry::Type::suspected_cause,
         {.kind = Kind::mapping,
          .message = fmt::format("the host reads shared memory after this {}, while it is not "
                                 "mapped\nA GPU works on a copy, and only a map brings that back. "
                                 "Read between a map that has finished and its unmap.",
                                 moment),
          .frames = frames});
}

// The live allocation that has these bytes. Otherwise the call is refused.
Allocation& use_svm(const void* pointer, std::size_t bytes) {
  if (pointer == nullptr) {
    forbid(CL_INVALID_VALUE, Kind::wrong_argument,
           current_call().name +
               " is given a null pointer\n"
               "That is what clSVMAlloc returns when it fails. Test its result before you use it.");
  }
  Allocation* allocation = allocation_at(pointer);
  if (allocation == nullptr) {
    forbid(CL_INVALID_VALUE, Kind::wrong_argument,
           fmt::format("{} is given a pointer that does not lead into memory from clSVMAlloc\n"
                       "Pass the pointer itself, not its address. A vector's memory is not shared.",
                       current_call().name));
  }
  if (allocation->freed) {
    forbid(CL_INVALID_VALUE, Kind::use_after_release,
           current_call().name + " needs shared memory that has been freed already");
  }
  report_stray_writes(*allocation);
  if (const std::size_t room = allocation->bytes - allocation->offset_of(pointer); bytes > room) {
    forbid(CL_INVALID_VALUE, Kind::out_of_bounds,
           fmt::format("{} reaches {} bytes into an allocation that has only {}\n"
                       "The size that clSVMAlloc takes counts bytes too.",
                       current_call().name, bytes, room));
  }
  return *allocation;
}

Issue as_marker(const Enqueue& enqueue) {
  return [queue = enqueue.queue](cl_uint count, const cl_event* list, cl_event* event) {
    return DRIVER(clEnqueueMarkerWithWaitList)(queue, count, list, event);
  };
}

// Null if there is nothing left to free.
Allocation* retire(void* pointer) {
  Allocation* allocation = allocation_at(pointer);
  if (pointer == nullptr) return nullptr;
  if (allocation == nullptr || allocation->start != pointer || allocation->freed) {
    find(Kind::extra_release, current_call().name +
                                  " is given a pointer that has been freed already, or that "
                                  "clSVMAlloc did not return");
    return nullptr;
  }
  report_stray_writes(*allocation);
  if (!allocation->maps.empty()) {
    find(Kind::leak, "this map is never unmapped\nEvery map needs its clEnqueueSVMUnmap.",
         allocation->maps.front().frames);
  }
  allocation->freed = true;
  allocation->maps.clear();
  show_host_side(*allocation);
  return allocation;
}

std::set<Allocation*> allocations_of(cl_kernel kernel) {
  const Object& object = *look_up(kernel);
  std::set<Allocation*> all;
  for (const Argument& argument : object.arguments) all.insert(allocation_at(argument.svm));
  for (const void* pointer : object.svm_pointers) all.insert(allocation_at(pointer));
  all.erase(nullptr);
  return all;
}

void lend(const std::set<Allocation*>& all, const Command& launch) {
  for (const Allocation* allocation : all) {
    use_svm(allocation->start, 0);
    if (allocation->maps.empty() || plain()) continue;
    forbid(CL_INVALID_OPERATION, Kind::mapping,
           launch.name +
               " uses shared memory that is still mapped\n"
               "While it is mapped it belongs to the host, and a GPU sees what you wrote "
               "only after clEnqueueSVMUnmap. That holds for each allocation.");
  }
  for (Allocation* allocation : all)
    std::memmove(allocation->start, device_side(*allocation), allocation->bytes);
  const auto& inspect = shared_memory().inspect;
  if (std::optional<Finding> found = inspect && !plain() ? inspect(launch) : std::nullopt) {
    for (const Allocation* allocation : all) show_host_side(*allocation);
    forbid(CL_INVALID_OPERATION, found->kind, found->message);
  }
  for (const Allocation* allocation : all) let_device_in(*allocation);
}

void take_back(const std::set<Allocation*>& all, const Command& launch) {
  for (Allocation* allocation : all) {
    let_host_in(*allocation);
    std::memmove(device_side(*allocation), allocation->start, allocation->bytes);
    show_host_side(*allocation);
    allocation->users.push_back(launch.id);
    suspect_read_without_map("launch", launch.frames);
  }
}

}  // namespace

void* allocate_svm(cl_context context, cl_bitfield flags, std::size_t bytes, cl_uint alignment) {
  const PlayedDevice& device = device_of(use(context, Type::context).devices.front());
  if (device.id != settings().device && !plays_shared_memory(device)) {
    forbid(CL_INVALID_OPERATION, Kind::portability,
           "clSVMAlloc is called for a device that has no shared virtual memory\n"
           "Ask first: 1.2 never has it, 2.x always, and from 3.0 on CL_DEVICE_SVM_CAPABILITIES "
           "says.");
  }
  if ((flags & (CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS)) != 0 && !plain()) {
    find(Kind::portability,
         "this allocation is fine-grained, and many GPUs share memory only coarse-grained\n"
         "Pass just CL_MEM_READ_WRITE, and map the memory whenever the host needs it.");
  }
  if (bytes == 0 || bytes > kLargestBuffer)
    refuse(CL_INVALID_BUFFER_SIZE, fmt::format("The size is {} bytes, so it returns null.", bytes));
  Allocation fresh{.bytes = bytes,
                   .frames = current_call().frames,
                   .contents = std::vector<char>(bytes),
                   .blank = std::vector<char>(bytes + kSvmBand),
                   .flags = flags,
                   .block = -1 - static_cast<int>(shared_memory().allocations.size())};
  fresh.start = static_cast<char*>(
      DRIVER(clSVMAlloc)(context, CL_MEM_READ_WRITE, fresh.blank.size(), alignment));
  if (fresh.start == nullptr)
    refuse(CL_INVALID_VALUE, "It returns null. The alignment should be 0, or a power of two.");
  fresh.queue = create(DRIVER(clCreateCommandQueue), context, settings().device, 0);
  let_host_in(fresh);
  poison(fresh.blank.data(), fresh.blank.size(), kSvmUnmapped);
  poison(device_side(fresh), bytes, kSvmUnwritten);
  show_host_side(fresh);
  return shared_memory().allocations.emplace_back(std::move(fresh)).start;
}

void free_svm(void* pointer) {
  const Allocation* allocation = retire(pointer);
  if (allocation == nullptr) return;
  for (const std::size_t id : allocation->users) {
    if (seen(command_at(id))) continue;
    return find(Kind::missing_wait,
                fmt::format("this memory is freed while {} may still be using it\n"
                            "Unlike a release, clSVMFree does not wait. Finish the queue first.",
                            command_at(id).name));
  }
}

void enqueue_svm_free(const Enqueue& enqueue, const std::vector<void*>& pointers) {
  submit(enqueue, {.type = CL_COMMAND_SVM_FREE, .name = "the free"}, as_marker(enqueue));
  for (void* pointer : pointers) retire(pointer);
}

void map_svm(const Enqueue& enqueue, cl_map_flags flags, void* pointer, std::size_t bytes) {
  const bool discard = (flags & CL_MAP_WRITE_INVALIDATE_REGION) != 0;
  if (bytes == 0) refuse(CL_INVALID_VALUE, "The size is 0 bytes.");
  if (discard && flags != CL_MAP_WRITE_INVALIDATE_REGION)
    refuse(CL_INVALID_VALUE, "CL_MAP_WRITE_INVALIDATE_REGION cannot be joined with other flags.");
  Allocation& allocation = use_svm(pointer, bytes);
  const std::size_t begin = allocation.offset_of(pointer);
  const std::size_t id = command_count();
  Hooks hooks;
  hooks.after_run = [&allocation, begin, bytes, flags](Command& self) {
    allocation.maps.push_back({{begin, begin + bytes}, flags != CL_MAP_READ, self.id, self.frames});
    allocation.users.push_back(self.id);
  };
  hooks.when_seen = [&allocation, begin, bytes, discard, id](Command& /*map*/) {
    report_stray_writes(allocation);
    for (SvmMap& map : allocation.maps) {
      if (map.command != id) continue;
      if (discard) poison(device_side(allocation) + begin, bytes, kSvmUnwritten);
      std::memmove(allocation.start + begin, device_side(allocation) + begin, bytes);
      map.open = true;
    }
  };
  submit(enqueue, {.type = CL_COMMAND_SVM_MAP, .name = "the map", .bytes = bytes},
         as_marker(enqueue), std::move(hooks));
}

void unmap_svm(const Enqueue& enqueue, void* pointer) {
  Allocation& allocation = use_svm(pointer, 0);
  const std::size_t begin = allocation.offset_of(pointer);
  const auto map = std::find_if(allocation.maps.begin(), allocation.maps.end(),
                                [&](const SvmMap& one) { return one.range.begin == begin; });
  if (map == allocation.maps.end())
    forbid(CL_INVALID_VALUE, Kind::mapping, "this unmap has no map of the same pointer to end");
  const std::size_t bytes = map->range.end - begin;
  if (!map->open) {
    find(Kind::missing_wait,
         "this map does not block, and is unmapped before it is known to have finished\n"
         "The memory is the host's only once you have waited for the map.",
         map->frames);
  } else if (map->for_writing) {
    std::memmove(device_side(allocation) + begin, pointer, bytes);
  }
  allocation.maps.erase(map);
  show_host_side(allocation);
  allocation.users.push_back(
      submit(enqueue, {.type = CL_COMMAND_SVM_UNMAP, .name = "the unmap", .bytes = bytes},
             as_marker(enqueue))
          .id);
  suspect_read_without_map("unmap", current_call().frames);
}

void copy_svm(const Enqueue& enqueue, void* to, const void* from, std::size_t bytes) {
  const bool to_host = allocation_at(to) == nullptr;
  const bool from_host = !to_host && allocation_at(from) == nullptr;
  const auto place_of = [&](const void* pointer) {
    Allocation& allocation = use_svm(pointer, bytes);
    if (!allocation.maps.empty())
      forbid(CL_INVALID_OPERATION, Kind::mapping, "the copy uses memory that is still mapped");
    return device_side(allocation) + allocation.offset_of(pointer);
  };
  char* target = to_host ? nullptr : place_of(to);
  const char* source = from_host ? nullptr : place_of(from);
  // `copy` stands in for the end that is ordinary memory.
  const auto issue = [&](void* copy, cl_uint count, const cl_event* list, cl_event* event) {
    std::memmove(to_host ? copy : target, from_host ? copy : source, bytes);
    return as_marker(enqueue)(count, list, event);
  };
  const Command command{.type = CL_COMMAND_SVM_MEMCPY, .name = "the copy", .bytes = bytes};
  const std::size_t id = command_count();
  if (to_host || from_host) {
    char* host = static_cast<char*>(to_host ? to : const_cast<void*>(from));
    require_host_memory(host, bytes);
    (to_host ? submit_read : submit_write)(enqueue, command, {host, {{0, bytes}}}, issue);
  } else {
    submit(enqueue, command, [&](auto... events) { return issue(nullptr, events...); });
  }
  if (!to_host) allocation_at(to)->users.push_back(id);
  if (!from_host) allocation_at(from)->users.push_back(id);
}

bool is_svm(const void* pointer) {
  return allocation_at(pointer) != nullptr;
}

void set_svm_argument(cl_kernel kernel, cl_uint index, const void* pointer) {
  Object& object = use(kernel, Type::kernel);
  if (index >= object.parameters.size()) refuse(CL_INVALID_ARG_INDEX);
  const Parameter& parameter = object.parameters[index];
  if (parameter.passing != Passing::global && parameter.passing != Passing::constant) {
    refuse(CL_INVALID_ARG_VALUE, fmt::format("Argument {} is `{}`, which takes no shared pointer.",
                                             index, declaration_of(parameter)));
  }
  if (pointer != nullptr && (use_svm(pointer, 0).flags & CL_MEM_READ_ONLY) != 0 &&
      !parameter.read_only && object.answer_file.empty()) {
    find(Kind::access_flags,
         fmt::format("{} writes to `{}`, but that memory was allocated CL_MEM_READ_ONLY\n"
                     "The flag says what kernels may do, not the host.",
                     object.kernel_name, parameter.name));
  }
  ok(DRIVER(clSetKernelArgSVMPointer)(kernel, index, pointer));
  object.arguments[index] = {.set = true, .svm = pointer};
}

void set_svm_pointers(cl_kernel kernel, std::vector<const void*> pointers) {
  Object& object = use(kernel, Type::kernel);
  for (const void* pointer : pointers) use_svm(pointer, 0);
  ok(DRIVER(clSetKernelExecInfo)(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS,
                                 pointers.size() * sizeof(void*), pointers.data()));
  object.svm_pointers = std::move(pointers);
}

void share_svm_with(cl_kernel kernel, Hooks& hooks) {
  const std::set<Allocation*> all = allocations_of(kernel);
  if (all.empty() && !shared_memory().inspect) return;
  hooks.before_run = [all, rest = hooks.before_run](Command& launch) {
    lend(all, launch);
    rest(launch);
  };
  hooks.after_run = [all, rest = hooks.after_run](Command& launch) {
    take_back(all, launch);
    rest(launch);
  };
}

void add_shared_memory(const Object& kernel, std::vector<LaunchMemory>& memory) {
  const auto array_for = [](const Allocation& allocation) {
    return Array{.block = allocation.block, .bytes = allocation.bytes};
  };
  for (int i = 0; i < std::ssize(kernel.arguments); ++i) {
    const Allocation* allocation = allocation_at(kernel.arguments[i].svm);
    if (allocation == nullptr) continue;
    memory[i] = {array_for(*allocation), allocation->offset_of(kernel.arguments[i].svm)};
    memory[i].array.name = kernel.parameters[i].name;
    memory[i].array.argument = i;
    memory[i].array.element = size_of_type(kernel.parameters[i].type);
    memory[i].array.is_constant = kernel.parameters[i].passing == Passing::constant;
  }
  std::set<const Allocation*> others;
  for (const void* pointer : kernel.svm_pointers) {
    const Allocation* allocation = allocation_at(pointer);
    if (allocation == nullptr || !others.insert(allocation).second) continue;
    memory.push_back({array_for(*allocation), reinterpret_cast<std::uintptr_t>(allocation->start)});
  }
}

void pass_shared_memory(const Object& kernel, cl_kernel rewritten) {
  for (cl_uint i = 0; i < kernel.arguments.size(); ++i) {
    if (const void* pointer = kernel.arguments[i].svm)
      ok(DRIVER(clSetKernelArgSVMPointer)(rewritten, i, pointer));
  }
  if (kernel.svm_pointers.empty()) return;
  ok(DRIVER(clSetKernelExecInfo)(rewritten, CL_KERNEL_EXEC_INFO_SVM_PTRS,
                                 kernel.svm_pointers.size() * sizeof(void*),
                                 kernel.svm_pointers.data()));
}

Reach reach_of(cl_kernel kernel, const void* pointer, std::size_t bytes) {
  Allocation* allocation = allocation_at(pointer);
  if (allocation == nullptr || bytes > allocation->bytes - allocation->offset_of(pointer))
    return Reach::not_shared;
  if (allocation->freed) return Reach::freed;
  return allocations_of(kernel).contains(allocation) ? Reach::named : Reach::not_named;
}

const void* svm_argument(cl_kernel kernel, cl_uint index) {
  return look_up(kernel)->arguments.at(index).svm;
}

void inspect_launches(std::function<std::optional<Finding>(const Command&)> inspect) {
  shared_memory().inspect = std::move(inspect);
}

void forget_svm() {
  for (const Allocation& allocation : shared_memory().allocations) {
    report_stray_writes(allocation);
    if (!allocation.freed) {
      find(Kind::leak,
           "this shared memory is never freed\nNo destructor sees to it: each clSVMAlloc needs its "
           "clSVMFree.",
           allocation.frames);
    }
    let_device_in(allocation);
    DRIVER(clSVMFree)
    (ask<cl_context>(DRIVER(clGetCommandQueueInfo), allocation.queue, CL_QUEUE_CONTEXT),
     allocation.start);
    DRIVER(clReleaseCommandQueue)(allocation.queue);
  }
  shared_memory() = {};
}

#else

// Where the headers stop at 1.2, no answer can allocate any.
bool is_svm(const void*) {
  return false;
}
void share_svm_with(cl_kernel, Hooks&) {}
void add_shared_memory(const Object&, std::vector<LaunchMemory>&) {}
void pass_shared_memory(const Object&, cl_kernel) {}
void forget_svm() {}

#endif
}  // namespace workbook::trace
