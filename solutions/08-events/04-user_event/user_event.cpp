#include "user_event.hpp"

std::vector<float> user_event(const cl::Context& context, cl::CommandQueue& queue,
                              cl::Kernel& kernel, const cl::Buffer& out, std::size_t n,
                              const std::function<void()>& load_input) {
  // SOLUTION
  cl::UserEvent loaded(context);
  const std::vector<cl::Event> after{loaded};
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(n), cl::NullRange, &after);
  // The queue is in-order, so whatever holds the kernel back holds the read too.
  std::vector<float> results(n);
  cl::Event arrived;
  queue.enqueueReadBuffer(out, CL_FALSE, 0, n * sizeof(float), results.data(), nullptr, &arrived);

  load_input();
  loaded.setStatus(CL_COMPLETE);
  arrived.wait();
  return results;
  // SKELETON
  //: // TODO: enqueue the kernel and the read behind a user event, load the input, set the event.
  //: return {};
  // END
}
