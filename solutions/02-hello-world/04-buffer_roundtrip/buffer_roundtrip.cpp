#include "buffer_roundtrip.hpp"

cl_mem upload(cl_context context, cl_command_queue queue, const std::vector<float>& values) {
  // SOLUTION
  const size_t bytes = values.size() * sizeof(float);
  cl_int status = CL_SUCCESS;
  cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, nullptr, &status);
  ocl::check(status, "clCreateBuffer");

  status =
      clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, bytes, values.data(), 0, nullptr, nullptr);
  ocl::check(status, "clEnqueueWriteBuffer");
  return buffer;
  // SKELETON
  //: // TODO: create a buffer of the right size, and write the values into it.
  //: return nullptr;
  // END
}

std::vector<float> download(cl_command_queue queue, cl_mem buffer, size_t first, size_t count) {
  // SOLUTION
  const size_t offset = first * sizeof(float);
  const size_t bytes = count * sizeof(float);
  std::vector<float> values(count);
  const cl_int status = clEnqueueReadBuffer(queue, buffer, CL_TRUE, offset, bytes, values.data(), 0,
                                            nullptr, nullptr);
  ocl::check(status, "clEnqueueReadBuffer");
  return values;
  // SKELETON
  //: // TODO: allocate a vector for the floats, and read them from the buffer.
  //: return {};
  // END
}
