// OpenCL's entry points for contexts and queues.
#include <algorithm>

#include "trace/recorder/machine.hpp"
#include "trace/recorder/objects.hpp"
#include "trace/recorder/state.hpp"
#include "trace/recorder/sub_devices.hpp"
#include "trace/recorder/timeline.hpp"

using namespace workbook::trace;

namespace {

using Notify = void(CL_CALLBACK*)(const char*, const void*, size_t, void*);

cl_platform_id platform_in(const cl_context_properties* properties) {
  for (; properties != nullptr && properties[0] != 0; properties += 2) {
    if (properties[0] == CL_CONTEXT_INTEROP_USER_SYNC) continue;
    if (properties[0] != CL_CONTEXT_PLATFORM) refuse(CL_INVALID_PROPERTY);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): this is how OpenCL passes it
    return platform_of(reinterpret_cast<cl_platform_id>(properties[1])).id;
  }
  return nullptr;
}

cl_context new_context(const std::vector<cl_device_id>& devices) {
  cl_device_id real = real_device(devices.front());
  cl_context context = create(DRIVER(clCreateContext), nullptr, 1, &real, nullptr, nullptr);
  add_object(context, Type::context, nullptr).devices = devices;
  return context;
}

}  // namespace

cl_context CL_API_CALL clCreateContext(const cl_context_properties* properties, cl_uint count,
                                       const cl_device_id* devices, Notify /*notify*/,
                                       void* /*data*/, cl_int* code) {
  return serve(__func__, code, [&] {
    if (count == 0 || devices == nullptr) refuse(CL_INVALID_VALUE, "A context needs a device.");
    cl_platform_id platform = platform_in(properties);
    if (platform == nullptr) platform = platform_of(devices[0]).id;
    for (cl_uint i = 0; i < count; ++i) {
      if (platform_of(devices[i]).id != platform) {
        refuse(CL_INVALID_DEVICE, "A context's devices must all belong to its platform.");
      }
    }
    return new_context({devices, devices + count});
  });
}

cl_context CL_API_CALL clCreateContextFromType(const cl_context_properties* properties,
                                               cl_device_type type, Notify /*notify*/,
                                               void* /*data*/, cl_int* code) {
  return serve(__func__, code, [&] {
    return new_context(devices_of_type(platform_of(platform_in(properties)), type));
  });
}

cl_int CL_API_CALL clRetainContext(cl_context context) {
  return serve(__func__, [&] { retain(context, Type::context); });
}

cl_int CL_API_CALL clReleaseContext(cl_context context) {
  return serve(__func__, [&] { release(context, Type::context); });
}

cl_int CL_API_CALL clGetContextInfo(cl_context context, cl_context_info what, size_t room,
                                    void* value, size_t* size) {
  return serve(__func__, [&] {
    const Object& object = use(context, Type::context);
    const Reply reply{room, value, size};
    if (what == CL_CONTEXT_DEVICES) return reply.list(object.devices);
    if (what == CL_CONTEXT_NUM_DEVICES) return reply.with<cl_uint>(object.devices.size());
    if (what == CL_CONTEXT_REFERENCE_COUNT) return reply.with<cl_uint>(object.references);
    reply.from(DRIVER(clGetContextInfo), context, what);
  });
}

cl_command_queue CL_API_CALL clCreateCommandQueue(cl_context context, cl_device_id device,
                                                  cl_command_queue_properties properties,
                                                  cl_int* code) {
  return serve(__func__, code, [&] {
    const std::vector<cl_device_id>& devices = use(context, Type::context).devices;
    if (std::find(devices.begin(), devices.end(), device) == devices.end()) {
      refuse(CL_INVALID_DEVICE, root_of(device) == device
                                    ? ""
                                    : "The context was not made with this sub-device. One of the "
                                      "whole device does not include its parts.");
    }
    cl_command_queue queue =
        create(DRIVER(clCreateCommandQueue), context, real_device(device), properties);
    Object& object = add_object(queue, Type::queue, context);
    object.devices = {device};
    object.properties = properties;
    return queue;
  });
}

cl_int CL_API_CALL clRetainCommandQueue(cl_command_queue queue) {
  return serve(__func__, [&] { retain(queue, Type::queue); });
}

cl_int CL_API_CALL clReleaseCommandQueue(cl_command_queue queue) {
  return serve(__func__, [&] {
    release(queue, Type::queue);
    flush(queue);  // The specification has every release flush.
  });
}

cl_int CL_API_CALL clGetCommandQueueInfo(cl_command_queue queue, cl_command_queue_info what,
                                         size_t room, void* value, size_t* size) {
  return serve(__func__, [&] {
    const Object& object = use(queue, Type::queue);
    const Reply reply{room, value, size};
    if (what == CL_QUEUE_DEVICE) return reply.with(object.devices.front());
    if (what == CL_QUEUE_REFERENCE_COUNT) return reply.with<cl_uint>(object.references);
    reply.from(DRIVER(clGetCommandQueueInfo), queue, what);
  });
}

cl_int CL_API_CALL clFlush(cl_command_queue queue) {
  return serve(__func__, [&] {
    use(queue, Type::queue);
    flush(queue);
  });
}

cl_int CL_API_CALL clFinish(cl_command_queue queue) {
  return serve(__func__, [&] {
    use(queue, Type::queue);
    finish(queue);
  });
}
