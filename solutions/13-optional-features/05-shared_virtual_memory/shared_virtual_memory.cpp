#include "shared_virtual_memory.hpp"

namespace {

// Owns an array in shared virtual memory. `count` is at least 1.
template <typename T>
class SharedArray {
 public:
  SharedArray(const cl::CommandQueue& queue, std::size_t count)
      : queue_(queue), context_(queue.getInfo<CL_QUEUE_CONTEXT>()), bytes_(count * sizeof(T)) {
    // SOLUTION
    data_ = static_cast<T*>(clSVMAlloc(context_(), CL_MEM_READ_WRITE, bytes_, 0));
    if (data_ == nullptr) throw ocl::Error(CL_MEM_OBJECT_ALLOCATION_FAILURE, "clSVMAlloc");
    // SKELETON
    //: // TODO: allocate data_, and throw an ocl::Error if that fails.
    // END
  }
  SharedArray(const SharedArray&) = delete;
  SharedArray& operator=(const SharedArray&) = delete;

  ~SharedArray() {
    // SOLUTION
    clFinish(queue_());  // clSVMFree waits for nothing.
    clSVMFree(context_(), data_);
    // SKELETON
    //: // TODO: free data_, once no command can be using it.
    // END
  }

  void map(cl_map_flags flags) {
    // SOLUTION
    ocl::check(clEnqueueSVMMap(queue_(), CL_TRUE, flags, data_, bytes_, 0, nullptr, nullptr),
               "clEnqueueSVMMap");
    // SKELETON
    //: // TODO: map the whole array for the host.
    // END
  }

  void unmap() {
    // SOLUTION
    ocl::check(clEnqueueSVMUnmap(queue_(), data_, 0, nullptr, nullptr), "clEnqueueSVMUnmap");
    // SKELETON
    //: // TODO: unmap it, so that the device can use it.
    // END
  }

  [[nodiscard]] T* data() const { return data_; }
  T& operator[](std::size_t i) const { return data_[i]; }

 private:
  cl::CommandQueue queue_;
  cl::Context context_;
  std::size_t bytes_;
  T* data_ = nullptr;
};

// SOLUTION
bool shares_memory(const cl::Device& device) {
  if (device.getInfo<CL_DEVICE_VERSION>().at(7) < '2') return false;
  cl_device_svm_capabilities kinds = 0;
  device.getInfo(CL_DEVICE_SVM_CAPABILITIES, &kinds);
  return (kinds & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER) != 0;
}

// SKELETON
// END
}  // namespace

std::optional<std::vector<cl_int>> walk_lists(const cl::CommandQueue& queue, const cl::Kernel& walk,
                                              const std::vector<std::vector<cl_int>>& rows) {
  std::vector<cl_int> results(rows.size());
  // SOLUTION
  if (!shares_memory(queue.getInfo<CL_QUEUE_DEVICE>())) return std::nullopt;

  std::size_t total = 0;
  for (const std::vector<cl_int>& row : rows) total += row.size();
  SharedArray<List> lists(queue, rows.size());
  SharedArray<Node> nodes(queue, std::max<std::size_t>(total, 1));

  lists.map(CL_MAP_WRITE_INVALIDATE_REGION);
  nodes.map(CL_MAP_WRITE_INVALIDATE_REGION);
  Node* unused = nodes.data();
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Node* next = nullptr;
    for (std::size_t left = rows[i].size(); left > 0; --left) {
      *unused = {next, rows[i][left - 1]};
      next = unused++;
    }
    lists[i].first = next;
  }
  nodes.unmap();
  lists.unmap();

  // No argument names the nodes, so the driver has to be told of them.
  const void* reached[] = {nodes.data()};
  ocl::check(clSetKernelArgSVMPointer(walk(), 0, lists.data()), "clSetKernelArgSVMPointer");
  ocl::check(clSetKernelExecInfo(walk(), CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof(reached), reached),
             "clSetKernelExecInfo");
  queue.enqueueNDRangeKernel(walk, cl::NullRange, cl::NDRange(rows.size()));

  lists.map(CL_MAP_READ);
  for (std::size_t i = 0; i < rows.size(); ++i) results[i] = lists[i].result;
  lists.unmap();
  // SKELETON
  //: // TODO: ask whether queue.getInfo<CL_QUEUE_DEVICE>() shares memory.
  //: // TODO: make a SharedArray of Lists and one of Nodes, and link them up.
  //: // TODO: tell the kernel about both arrays, and launch it.
  //: // TODO: collect the results.
  // END
  return results;
}
