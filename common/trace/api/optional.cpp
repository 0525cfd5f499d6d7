// OpenCL 1.2's entry points for what not every device has: sub-devices and native kernels.
#include <fmt/format.h>

#include "trace/recorder/heap.hpp"
#include "trace/recorder/native_kernels.hpp"
#include "trace/recorder/sub_devices.hpp"

using namespace workbook::trace;

cl_int CL_API_CALL clCreateSubDevices(cl_device_id device,
                                      const cl_device_partition_property* properties, cl_uint room,
                                      cl_device_id* list, cl_uint* count) {
  return serve(__func__, [&] {
    const std::vector<cl_uint> parts = plan_split(device, properties);
    if (list != nullptr && room < parts.size()) {
      refuse(CL_INVALID_VALUE,
             fmt::format("The split makes {} sub-devices, but the list has room for {}.",
                         parts.size(), room));
    }
    if (count != nullptr) *count = static_cast<cl_uint>(parts.size());
    if (list == nullptr) return;
    require_host_memory(list, parts.size() * sizeof(void*));
    for (const cl_uint units : parts) *list++ = add_sub_device(device, units, properties);
  });
}

cl_int CL_API_CALL clEnqueueNativeKernel(cl_command_queue queue, void(CL_CALLBACK* function)(void*),
                                         void* arguments, size_t bytes, cl_uint buffer_count,
                                         const cl_mem* buffers, const void** places, cl_uint count,
                                         const cl_event* list, cl_event* event) {
  return serve(__func__, [&] {
    if (function == nullptr) refuse(CL_INVALID_VALUE, "The function is null.");
    if ((arguments == nullptr) != (bytes == 0) || (arguments == nullptr && buffer_count > 0))
      refuse(CL_INVALID_VALUE, "Pass the address of the arguments, and their size in bytes.");
    if ((buffer_count == 0) != (buffers == nullptr) || (buffer_count == 0) != (places == nullptr)) {
      refuse(CL_INVALID_VALUE,
             "Pass a list of buffers and a list of their places in the arguments, or neither.");
    }
    if (places != nullptr) require_host_memory(places, buffer_count * sizeof(void*));
    enqueue_native({queue, count, list, event},
                   {function, arguments, bytes, std::vector(buffers, buffers + buffer_count),
                    std::vector(places, places + buffer_count)});
  });
}
