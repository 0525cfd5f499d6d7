#include "native_kernel.hpp"

// SOLUTION
namespace {

// OpenCL copies these bytes. The two pointers are handles until the driver replaces them.
struct Arguments {
  void* scores;
  void* best;
  std::size_t n;
  std::size_t k;
};

void CL_CALLBACK run(void* block) {
  const Arguments& args = *static_cast<Arguments*>(block);
  keep_highest(static_cast<float*>(args.scores), args.n, static_cast<float*>(args.best), args.k);
}

}  // namespace
// SKELETON
//: // TODO: a struct for the arguments, and the function that the driver will call.
// END

cl::Event enqueue_highest(const cl::CommandQueue& queue, const cl::Buffer& scores, std::size_t n,
                          const cl::Buffer& best, std::size_t k,
                          const std::vector<cl::Event>& after) {
  cl::Event done;
  // SOLUTION
  const cl::Device device = queue.getInfo<CL_QUEUE_DEVICE>();
  if ((device.getInfo<CL_DEVICE_EXECUTION_CAPABILITIES>() & CL_EXEC_NATIVE_KERNEL) != 0) {
    Arguments args{scores(), best(), n, k};
    const std::vector<cl::Memory> buffers{scores, best};
    const std::vector<const void*> places{&args.scores, &args.best};
    queue.enqueueNativeKernel(run, {&args, sizeof(args)}, &buffers, &places, &after, &done);
    return done;
  }

  // The write blocks too, since its vector dies at the return.
  std::vector<float> all(n);
  std::vector<float> highest(k);
  queue.enqueueReadBuffer(scores, CL_TRUE, 0, n * sizeof(float), all.data(), &after);
  keep_highest(all.data(), n, highest.data(), k);
  queue.enqueueWriteBuffer(best, CL_TRUE, 0, k * sizeof(float), highest.data(), nullptr, &done);
  // SKELETON
  //: // TODO: if the queue's device runs native kernels, enqueue one.
  //: // TODO: otherwise fetch the scores, do the work here, and send the result back.
  // END
  return done;
}
