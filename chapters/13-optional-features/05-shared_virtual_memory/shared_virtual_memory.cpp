#include "shared_virtual_memory.hpp"

namespace {

// Owns an array in shared virtual memory. `count` is at least 1.
template <typename T>
class SharedArray {
 public:
  SharedArray(const cl::CommandQueue& queue, std::size_t count)
      : queue_(queue), context_(queue.getInfo<CL_QUEUE_CONTEXT>()), bytes_(count * sizeof(T)) {
    // TODO: allocate data_, and throw an ocl::Error if that fails.
  }
  SharedArray(const SharedArray&) = delete;
  SharedArray& operator=(const SharedArray&) = delete;

  ~SharedArray() {
    // TODO: free data_, once no command can be using it.
  }

  void map(cl_map_flags flags) {
    // TODO: map the whole array for the host.
  }

  void unmap() {
    // TODO: unmap it, so that the device can use it.
  }

  [[nodiscard]] T* data() const { return data_; }
  T& operator[](std::size_t i) const { return data_[i]; }

 private:
  cl::CommandQueue queue_;
  cl::Context context_;
  std::size_t bytes_;
  T* data_ = nullptr;
};

}  // namespace

std::optional<std::vector<cl_int>> walk_lists(const cl::CommandQueue& queue, const cl::Kernel& walk,
                                              const std::vector<std::vector<cl_int>>& rows) {
  std::vector<cl_int> results(rows.size());
  // TODO: ask whether queue.getInfo<CL_QUEUE_DEVICE>() shares memory.
  // TODO: make a SharedArray of Lists and one of Nodes, and link them up.
  // TODO: tell the kernel about both arrays, and launch it.
  // TODO: collect the results.
  return results;
}
