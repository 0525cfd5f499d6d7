#include "trace/recorder/objects.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <unordered_map>
#include <utility>

#include "trace/recorder/state.hpp"
#include "trace/recorder/timeline.hpp"

namespace workbook::trace {
namespace {

struct Registry {
  std::deque<Object> in_order;
  std::vector<Object*> memory;  // The buffers and images among them.
  std::unordered_map<void*, Object*> by_handle;
};

Registry& registry() {
  static Registry objects;
  return objects;
}

struct TypeFacts {
  const char* noun;
  const char* release;
  cl_int invalid;
};

TypeFacts facts_of(Type type) {
  constexpr auto kFacts = std::to_array<TypeFacts>({
      {"context", "clReleaseContext", CL_INVALID_CONTEXT},
      {"queue", "clReleaseCommandQueue", CL_INVALID_COMMAND_QUEUE},
      {"buffer", "clReleaseMemObject", CL_INVALID_MEM_OBJECT},
      {"program", "clReleaseProgram", CL_INVALID_PROGRAM},
      {"kernel", "clReleaseKernel", CL_INVALID_KERNEL},
      {"event", "clReleaseEvent", CL_INVALID_EVENT},
      {"sampler", "clReleaseSampler", CL_INVALID_SAMPLER},
      {"sub-device", "clReleaseDevice", CL_INVALID_DEVICE},
  });
  return kFacts.at(static_cast<std::size_t>(type));
}

std::string one_of(Type type) {
  return (type == Type::event ? "an " : "a ") + std::string(facts_of(type).noun);
}

Object& known(void* handle, Type type) {
  Object* object = look_up(handle);
  if (object == nullptr || object->type != type) refuse(facts_of(type).invalid);
  return *object;
}

// A queue keeps its context alive, a kernel its program, a context its sub-devices, and so on.
bool alive(const Object& object) {
  const auto& all = registry().in_order;
  return object.references > 0 || std::any_of(all.begin(), all.end(), [&](const Object& child) {
           const bool needs_it =
               look_up(child.parent) == &object ||
               std::count(child.devices.begin(), child.devices.end(), object.handle) > 0;
           return child.handle != nullptr && needs_it && alive(child);
         });
}

void release_in_driver(Object& object) {
  void* handle = std::exchange(object.handle, nullptr);
  switch (object.type) {
    case Type::context:
      DRIVER(clReleaseContext)(static_cast<cl_context>(handle));
      break;
    case Type::queue:
      forget_queue(static_cast<cl_command_queue>(handle));
      DRIVER(clReleaseCommandQueue)(static_cast<cl_command_queue>(handle));
      break;
    case Type::memory:
      DRIVER(clReleaseMemObject)(static_cast<cl_mem>(handle));
      break;
    case Type::program:
      object.rewritten_in_driver = nullptr;
      object.scratch = nullptr;
      DRIVER(clReleaseProgram)(static_cast<cl_program>(handle));
      break;
    case Type::kernel:
      DRIVER(clReleaseKernel)(static_cast<cl_kernel>(handle));
      break;
    case Type::event:
      DRIVER(clReleaseEvent)(static_cast<cl_event>(handle));
      break;
    case Type::sampler:
      DRIVER(clReleaseSampler)(static_cast<cl_sampler>(handle));
      break;
    case Type::device:
      object.handle = handle;  // The driver has never heard of it.
      break;
  }
}

void note_holder(Object& object) {
  if (!in_answer() || object.answer_holds) return;
  object.answer_holds = true;
  object.made_by = current_call().name;
  object.frames = current_call().frames;
}

}  // namespace

Object& add_object(void* handle, Type type, void* parent) {
  Object& object = registry().in_order.emplace_back();
  object.type = type;
  object.serial = registry().in_order.size();
  object.handle = handle;
  object.parent = parent;
  object.context = parent != nullptr ? look_up(parent)->context : static_cast<cl_context>(handle);
  object.answers_own = in_answer();
  note_holder(object);
  registry().by_handle[handle] = &object;
  if (type == Type::memory) registry().memory.push_back(&object);
  return object;
}

Object* look_up(void* handle) {
  const auto found = registry().by_handle.find(handle);
  return found != registry().by_handle.end() ? found->second : nullptr;
}

Object& use(void* handle, Type type) {
  Object& object = known(handle, type);
  if (!alive(object)) {
    forbid(facts_of(type).invalid, Kind::use_after_release,
           fmt::format("{} is given {} that has been released\n"
                       "Release an object only after its last use, and never one that you return.",
                       current_call().name, one_of(type)));
  }
  if (object.host_memory_freed) {
    forbid(CL_INVALID_MEM_OBJECT, Kind::mapping,
           "the array behind a CL_MEM_USE_HOST_PTR buffer has been freed, and the buffer is still "
           "used\n"
           "The array must outlive the buffer. CL_MEM_COPY_HOST_PTR makes a copy instead.");
  }
  return object;
}

void note_freed(const char* begin, const char* end) {
  for (Object* buffer : registry().memory) {
    const char* start = buffer->host_memory;
    if (!std::less<>{}(start, begin) && std::less<>{}(start, end)) buffer->host_memory_freed = true;
  }
}

void require_same_context(const Object& a, const Object& b) {
  if (a.context != b.context) {
    refuse(CL_INVALID_CONTEXT, fmt::format("The {} and the {} belong to different contexts.",
                                           facts_of(a.type).noun, facts_of(b.type).noun));
  }
}

void retain(void* handle, Type type) {
  Object& object = use(handle, type);
  ++object.references;
  note_holder(object);
}

void release(void* handle, Type type) {
  Object& object = known(handle, type);
  const bool callers = in_answer() && object.references <= object.borrowed;
  if (object.references > 0 && !callers) {
    --object.references;
    return;
  }
  // Succeed all the same: an error from a destructor would hide the finding behind a crash.
  find(Kind::extra_release,
       fmt::format("{} releases {} that {}", current_call().name, one_of(type),
                   object.references > 0
                       ? "belongs to the caller\nRelease only what you have created or retained."
                       : "has been released already\nAn object is released once for its creation, "
                         "and once for each retain."));
}

void release_dead_contexts() {
  std::deque<Object>& all = registry().in_order;
  std::set<cl_context> in_use;
  for (const Object& object : all) {
    if (object.handle == nullptr) continue;
    const bool held_back = object.type == Type::event && !command_at(object.command).ran;
    if (object.references > 0 || held_back) in_use.insert(object.context);
  }
  // NOLINTNEXTLINE(modernize-loop-convert): clang 14 cannot compile libstdc++'s views.
  for (auto object = all.rbegin(); object != all.rend(); ++object) {
    if (object->handle != nullptr && !in_use.contains(object->context)) release_in_driver(*object);
  }
}

void note_borrowed_references() {
  for (Object& object : registry().in_order) {
    object.borrowed = object.answers_own ? 0 : object.references;
  }
}

void report_leaks() {
  for (Object& object : registry().in_order) {
    if (object.answer_holds && object.references > object.kept) {
      const TypeFacts facts = facts_of(object.type);
      find(Kind::leak,
           fmt::format("the {} from {} is never released\n"
                       "It holds the driver's memory until {} is called, on every way out of the "
                       "function.",
                       facts.noun, object.made_by, facts.release),
           object.frames);
      object.kept = object.references;
    }
    object.answer_holds = false;
  }
}

void keep(void* handle) {
  look_up(handle)->kept = 1;
}

int references_to(void* handle) {
  const Object* object = look_up(handle);
  return object != nullptr ? object->references : 0;
}

}  // namespace workbook::trace
