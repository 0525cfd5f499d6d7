#include "trace/model/objects.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace workbook::trace {

ObjectTypeFacts facts_of(ObjectType type) {
  switch (type) {
    case ObjectType::context:
      return {"context", "a context", "clReleaseContext", CL_INVALID_CONTEXT};
    case ObjectType::queue:
      return {"queue", "a queue", "clReleaseCommandQueue", CL_INVALID_COMMAND_QUEUE};
    case ObjectType::memory:
      return {"buffer", "a buffer", "clReleaseMemObject", CL_INVALID_MEM_OBJECT};
    case ObjectType::program:
      return {"program", "a program", "clReleaseProgram", CL_INVALID_PROGRAM};
    case ObjectType::kernel:
      return {"kernel", "a kernel", "clReleaseKernel", CL_INVALID_KERNEL};
    case ObjectType::event:
      return {"event", "an event", "clReleaseEvent", CL_INVALID_EVENT};
    case ObjectType::sampler:
      return {"sampler", "a sampler", "clReleaseSampler", CL_INVALID_SAMPLER};
    case ObjectType::device:
      break;
  }
  return {"sub-device", "a sub-device", "clReleaseDevice", CL_INVALID_DEVICE};
}

Object& Objects::add(Object object) {
  object.serial = ++added_;
  object.context =
      object.parent != nullptr ? object.parent->context : static_cast<cl_context>(object.handle);
  Object& added = all_.emplace_back(std::move(object));
  by_handle_[added.handle] = &added;
  if (added.host_memory != nullptr) on_host_memory_.push_back(&added);
  return added;
}

void Objects::forget_if(const std::function<bool(const Object&)>& is_unneeded) {
  all_.remove_if([&](const Object& object) {
    if (!is_unneeded(object)) return false;
    if (look_up(object.handle) == &object) by_handle_.erase(object.handle);
    if (object.host_memory != nullptr) std::erase(on_host_memory_, &object);
    return true;
  });
}

Object* Objects::look_up(const void* handle) const {
  const auto found = by_handle_.find(handle);
  return found != by_handle_.end() ? found->second : nullptr;
}

Object& Objects::get(const void* handle, ObjectType type) const {
  Object* object = look_up(handle);
  if (object == nullptr && handle != nullptr)
    return_error(facts_of(type).invalid, "unknown-handle", {{"object", facts_of(type).one}});
  if (object == nullptr || object->type != type) return_error(facts_of(type).invalid);
  return *object;
}

bool Objects::alive(const Object& object) const {
  return object.references > 0 || std::any_of(all_.begin(), all_.end(), [&](const Object& child) {
           const bool needs_it =
               child.parent == &object ||
               std::count(child.devices.begin(), child.devices.end(), object.handle) > 0;
           return needs_it && alive(child);
         });
}

cl_device_id Objects::root_of(cl_device_id device) const {
  const Object* part = look_up(device);
  return part != nullptr && part->type == ObjectType::device ? part->root_device : device;
}

std::vector<Array> Objects::arrays_of(const Object& kernel) const {
  std::vector<Array> arrays;
  for (int i = 0; i < std::ssize(kernel.arguments); ++i) {
    const Argument& argument = kernel.arguments[i];
    const Parameter& parameter = kernel.parameters[i];
    Array array{.name = parameter.name,
                .argument = i,
                .space = Space::local,
                .bytes = argument.local_bytes,
                .element = size_of_type(parameter.type)};
    if (const Object* buffer = look_up(argument.memory); buffer != nullptr) {
      array.space = Space::global;
      array.is_image = parameter.passing == Passing::image;
      array.is_constant = parameter.passing == Passing::constant;
      array.block = static_cast<int>(look_up(buffer->whole)->serial);
      array.origin = buffer->origin;
      array.bytes = parameter.passing == Passing::pipe ? 0 : buffer->bytes;
      array.may_read = (buffer->flags & CL_MEM_WRITE_ONLY) == 0;
      array.may_write = (buffer->flags & CL_MEM_READ_ONLY) == 0;
    }
    if (array.bytes > 0) arrays.push_back(std::move(array));
  }
  return arrays;
}

void Objects::note_freed(const char* begin, const char* end) {
  for (Object* buffer : on_host_memory_) {
    const char* start = buffer->host_memory;
    if (!std::less<>{}(start, begin) && std::less<>{}(start, end)) buffer->host_memory_freed = true;
  }
}

void require_same_context(const Object& a, const Object& b) {
  if (a.context == b.context) return;
  return_error(CL_INVALID_CONTEXT, "different-contexts",
               {{"first", facts_of(a.type).noun}, {"second", facts_of(b.type).noun}});
}

// PoCL 5 answers 0 for every kernel.
cl_ulong local_bytes_of(const Object& kernel, Api& api, cl_device_id device) {
  cl_ulong of_arguments = 0;
  for (const Argument& argument : kernel.arguments) of_arguments += argument.local_bytes;
  return std::max(of_arguments, ask<cl_ulong>(api, &Api::clGetKernelWorkGroupInfo,
                                              static_cast<cl_kernel>(kernel.handle), device,
                                              CL_KERNEL_LOCAL_MEM_SIZE));
}

#ifdef CL_VERSION_2_0
cl_command_queue_properties queue_bits_in(const cl_queue_properties* properties) {
  for (; properties != nullptr && *properties >= kLowestPropertyName; properties += 2) {
    if (properties[0] == CL_QUEUE_PROPERTIES) return properties[1];
  }
  return 0;
}

bool is_device_queue(cl_command_queue_properties bits) {
  return (bits & (CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT)) != 0;
}
#endif

}  // namespace workbook::trace
