// OpenCL 2.0's entry points for pipes, and for queues with a list of properties.
#include "ocl/api3.hpp"
// That one comes first: it chooses the version for the other headers.
#include <fmt/format.h>

#include "trace/recorder/machine.hpp"
#include "trace/recorder/objects.hpp"
#include "trace/recorder/optional_features.hpp"
#include "trace/recorder/state.hpp"

#ifdef CL_VERSION_2_0
using namespace workbook::trace;

namespace {

void require_device_queue(cl_device_id device, cl_command_queue_properties bits) {
  if (device_of(device).id != settings().device && !plays_device_enqueue(device_of(device))) {
    forbid(CL_INVALID_QUEUE_PROPERTIES, workbook::Kind::portability,
           "a device queue is created on a device that lacks device-side enqueue\n"
           "Ask first: 1.2 never has it, 2.x always, and from 3.0 on "
           "CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES says.");
  }
  if ((bits & CL_QUEUE_ON_DEVICE) == 0)
    refuse(CL_INVALID_VALUE, "CL_QUEUE_ON_DEVICE_DEFAULT needs CL_QUEUE_ON_DEVICE beside it.");
  if ((bits & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0) {
    refuse(CL_INVALID_VALUE,
           "A device queue is always out-of-order, and its bits have to say so: add "
           "CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE.");
  }
}

}  // namespace

cl_mem CL_API_CALL clCreatePipe(cl_context context, cl_mem_flags flags, cl_uint packet_bytes,
                                cl_uint packets, const cl_pipe_properties* properties,
                                cl_int* code) {
  return serve(__func__, code, [&] {
    use(context, Type::context);
    cl_mem pipe = create(DRIVER(clCreatePipe), context, flags, packet_bytes, packets, properties);
    Object& object = add_object(pipe, Type::memory, context);
    object.whole = pipe;
    object.packet_bytes = packet_bytes;
    object.flags = CL_MEM_READ_WRITE | CL_MEM_HOST_NO_ACCESS;
    return pipe;
  });
}

cl_command_queue CL_API_CALL clCreateCommandQueueWithProperties(
    cl_context context, cl_device_id device, const cl_queue_properties* properties, cl_int* code) {
  cl_command_queue_properties bits = 0;
  for (const auto* entry = properties; entry != nullptr && entry[0] != 0; entry += 2) {
    if (entry[0] == CL_QUEUE_PROPERTIES) bits = entry[1];
    if (entry[0] == CL_QUEUE_PROPERTIES || entry[0] == CL_QUEUE_SIZE) continue;
    return serve(__func__, code, [&]() -> cl_command_queue {
      refuse(CL_INVALID_VALUE,
             fmt::format("Entry {} of the list is no property's name. The list has pairs of a name "
                         "and its value, and ends with a 0: {{CL_QUEUE_PROPERTIES, bits, 0}}.",
                         entry - properties));
    });
  }
  if ((bits & (CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT)) == 0)
    return clCreateCommandQueue(context, device, bits, code);
  return serve(__func__, code, [&] {
    use(context, Type::context);
    require_device_queue(device, bits);
    cl_command_queue queue = create(DRIVER(clCreateCommandQueueWithProperties), context,
                                    real_device(device), properties);
    Object& object = add_object(queue, Type::queue, context);
    object.devices = {device};
    object.properties = bits;
    return queue;
  });
}
#endif
