#include "event_callback.hpp"

// SOLUTION
namespace {

// The driver calls this exactly once, also if the read fails, so it can own the Notify.
void CL_CALLBACK on_complete(cl_event /*event*/, cl_int status, void* data) {
  const std::unique_ptr<Notify> notify(static_cast<Notify*>(data));
  (*notify)(status == CL_COMPLETE);
}

}  // namespace
// SKELETON
//: // TODO: write the function that the driver will call.
// END

void event_callback(cl::CommandQueue& queue, cl::Kernel& kernel, const cl::Buffer& out,
                    std::vector<float>& results, Notify notify) {
  // SOLUTION
  const std::size_t bytes = results.size() * sizeof(float);
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(results.size()));
  cl::Event arrived;
  queue.enqueueReadBuffer(out, CL_FALSE, 0, bytes, results.data(), nullptr, &arrived);
  // The parameter dies when this function returns, so the callback gets a Notify on the heap.
  arrived.setCallback(CL_COMPLETE, on_complete, new Notify(std::move(notify)));
  queue.flush();
  // SKELETON
  //: // TODO: enqueue the kernel and the read, register the callback, and flush the queue.
  // END
}
