#include "pipes.hpp"

cl::Event enqueue_through_pipe(const cl::CommandQueue& queue, cl::Kernel& send, std::size_t n,
                               cl::Kernel& take, cl_uint capacity) {
  cl::Event taken;
  // SOLUTION
  const cl::Context context = queue.getInfo<CL_QUEUE_CONTEXT>();
  cl_int status = CL_SUCCESS;
  cl_mem handle = clCreatePipe(context(), 0, sizeof(cl_int2), capacity, nullptr, &status);
  ocl::check(status, "clCreatePipe");
  // The wrapper releases it at the return. OpenCL keeps it until both kernels are over.
  const cl::Memory pipe(handle, false);
  send.setArg(0, pipe);
  take.setArg(0, pipe);

  // A pipe makes nobody wait: a reader that came too early would find it empty, and end.
  std::vector<cl::Event> sent(1);
  queue.enqueueNDRangeKernel(send, cl::NullRange, cl::NDRange(n), cl::NullRange, nullptr,
                             sent.data());
  queue.enqueueNDRangeKernel(take, cl::NullRange, cl::NDRange(capacity), cl::NullRange, &sent,
                             &taken);
  // SKELETON
  //: // TODO: create the pipe in the queue's context, and give it to both kernels.
  //: // TODO: enqueue send, and then take, which must find all the packets there.
  // END
  return taken;
}
