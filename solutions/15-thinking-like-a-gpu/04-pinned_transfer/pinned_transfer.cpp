#include "pinned_transfer.hpp"

void pinned_transfer(const cl::Context& context, cl::CommandQueue& queue, const Reader& read,
                     const cl::Buffer& values, std::size_t n, std::size_t chunk) {
  // SOLUTION
  // No kernel uses this buffer. It is only a way to get pinned memory.
  const std::size_t bytes = 2 * chunk * sizeof(float);
  const cl::Buffer pinned(context, CL_MEM_ALLOC_HOST_PTR, bytes);
  void* mapped = queue.enqueueMapBuffer(pinned, CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION, 0, bytes);

  std::array<cl::Event, 2> sent;  // The latest write from each half.
  for (std::size_t first = 0; first < n; first += chunk) {
    const std::size_t side = first / chunk % 2;
    const std::size_t count = std::min(chunk, n - first);
    float* to = static_cast<float*>(mapped) + side * chunk;
    if (first >= 2 * chunk) sent[side].wait();
    read(to, count);
    queue.enqueueWriteBuffer(values, CL_FALSE, first * sizeof(float), count * sizeof(float), to,
                             nullptr, &sent[side]);
    queue.flush();
  }
  // The queue is in-order, so the unmap runs after the last write.
  queue.enqueueUnmapMemObject(pinned, mapped);
  queue.finish();
  // SKELETON
  //: // TODO: map pinned memory for two chunks. Read each chunk into one half, and send it from there.
  // END
}
