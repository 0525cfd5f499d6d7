#include "context_queue.hpp"

Connection open_connection(cl_device_id device) {
  // SOLUTION
  cl_int status = CL_SUCCESS;
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &status);
  ocl::check(status, "clCreateContext");

  cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
  // After a throw, the caller has no handle and cannot release the context.
  if (status != CL_SUCCESS) clReleaseContext(context);
  ocl::check(status, "clCreateCommandQueue");
  return {context, queue};
  // SKELETON
  //: // TODO: create the context, then the queue, and check the status of each.
  //: return {};
  // END
}

void close_connection(Connection connection) {
  // SOLUTION
  clReleaseCommandQueue(connection.queue);
  clReleaseContext(connection.context);
  // SKELETON
  //: // TODO: release both objects.
  // END
}
