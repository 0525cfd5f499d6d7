// OpenCL 2.0's entry points for pipes, and for queues with a list of properties.
#include "ocl/api3.hpp"
// That one comes first: it chooses the version for the other headers.
#include "trace/recorder/machine.hpp"
#include "trace/recorder/objects.hpp"
#include "trace/recorder/state.hpp"

#ifdef CL_VERSION_2_0
using namespace workbook::trace;

cl_mem CL_API_CALL clCreatePipe(cl_context context, cl_mem_flags flags, cl_uint packet_bytes,
                                cl_uint packets, const cl_pipe_properties* properties,
                                cl_int* code) {
  return serve(__func__, code, [&] {
    use(context, Type::context);
    cl_mem pipe = create(DRIVER(clCreatePipe), context, flags, packet_bytes, packets, properties);
    Object& object = add_object(pipe, Type::memory, context);
    object.whole = pipe;
    object.flags = CL_MEM_READ_WRITE | CL_MEM_HOST_NO_ACCESS;
    return pipe;
  });
}

cl_command_queue CL_API_CALL clCreateCommandQueueWithProperties(
    cl_context context, cl_device_id device, const cl_queue_properties* properties, cl_int* code) {
  cl_command_queue_properties bits = 0;
  for (const auto* entry = properties; entry != nullptr && entry[0] != 0; entry += 2) {
    if (entry[0] == CL_QUEUE_PROPERTIES) bits = entry[1];
  }
  if ((bits & CL_QUEUE_ON_DEVICE) == 0) return clCreateCommandQueue(context, device, bits, code);
  return serve(__func__, code, [&] {
    use(context, Type::context);
    cl_command_queue queue = create(DRIVER(clCreateCommandQueueWithProperties), context,
                                    real_device(device), properties);
    Object& object = add_object(queue, Type::queue, context);
    object.devices = {device};
    object.properties = bits;
    return queue;
  });
}
#endif
