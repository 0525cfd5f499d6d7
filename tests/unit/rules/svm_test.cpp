// Shared virtual memory.
#include "host.hpp"

namespace workbook::trace::tests {
namespace {

// An allocation, which is freed when the queue has finished.
struct Shared {
  explicit Shared(Host& on, cl_svm_mem_flags flags = CL_MEM_READ_WRITE, size_t bytes = Host::kBytes,
                  cl_uint alignment = 0)
      : host(on), start(static_cast<char*>(clSVMAlloc(on.context, flags, bytes, alignment))) {}
  Shared(const Shared&) = delete;
  Shared& operator=(const Shared&) = delete;
  ~Shared() {
    clFinish(host.queue);
    clSVMFree(host.context, start);
  }

  void map(cl_map_flags flags, cl_bool blocking = CL_TRUE, size_t bytes = Host::kBytes) const {
    clEnqueueSVMMap(host.queue, blocking, flags, start, bytes, 0, nullptr, nullptr);
  }
  void unmap() const { clEnqueueSVMUnmap(host.queue, start, 0, nullptr, nullptr); }
  void copy_from(const void* from) const {
    clEnqueueSVMMemcpy(host.queue, CL_TRUE, start, from, Host::kBytes, 0, nullptr, nullptr);
  }
  cl_kernel kernel(const char* parameter = "global int") const {  // NOLINT(modernize-use-nodiscard)
    cl_kernel made = host.new_kernel(parameter);
    clSetKernelArgSVMPointer(made, 0, start);
    return made;
  }

  Host& host;
  char* start;
};

RULE("no-svm") {
  move_to({{.version = wrong ? "OpenCL 3.0" : "OpenCL 2.0"}});
  const Shared shared(*this);
}

RULE("fine-grained-svm") {
  const Shared shared(*this, wrong ? CL_MEM_SVM_FINE_GRAIN_BUFFER : CL_MEM_READ_WRITE);
}

RULE("svm-size") {
  const Shared shared(*this, CL_MEM_READ_WRITE, wrong ? 0 : 1);
}

RULE("svm-alloc-failed") {
  const Shared shared(*this, CL_MEM_READ_WRITE, kBytes, wrong ? 3 : 4);
}

RULE("svm-leak") {
  Shared shared(*this);
  if (wrong) shared.start = nullptr;
}

RULE("svm-double-free") {
  const Shared shared(*this);
  clSVMFree(context, wrong ? shared.start : nullptr);
}

RULE("svm-use-after-free") {
  Shared shared(*this);
  cl_kernel kernel = shared.kernel();
  if (wrong) clSVMFree(context, std::exchange(shared.start, nullptr));
  launch(kernel);
}

RULE("svm-free-before-wait") {
  Shared shared(*this);
  launch(shared.kernel());
  void* start = std::exchange(shared.start, nullptr);
  if (wrong) return clSVMFree(context, start);
  clEnqueueSVMFree(queue, 1, &start, nullptr, nullptr, 0, nullptr, nullptr);
}

RULE("svm-null-pointer") {
  const Shared shared(*this);
  clEnqueueSVMMemFill(queue, wrong ? nullptr : shared.start, data.data(), 1, 4, 0, nullptr,
                      nullptr);
}

RULE("svm-pointer-not-shared") {
  const Shared shared(*this);
  clSetKernelArgSVMPointer(new_kernel("global int"), 0, wrong ? data.data() : shared.start + 4);
}

RULE("svm-overrun") {
  Shared(*this, CL_MEM_READ_WRITE, wrong ? kBytes - 1 : kBytes).copy_from(data.data());
}

RULE("svm-copy-null-pointer") {
  Shared(*this).copy_from(wrong ? nullptr : data.data());
}

RULE("svm-argument-not-a-pointer") {
  Shared(*this).kernel(wrong ? "int" : "constant int");
}

RULE("svm-read-only") {
  Shared(*this, CL_MEM_READ_ONLY).kernel(wrong ? "global int" : "global const int");
}

RULE("argument-svm-as-buffer") {
  const Shared shared(*this);
  kernel_on(wrong ? reinterpret_cast<cl_mem>(shared.start) : buffer);
}

RULE("system-svm") {
  const Shared shared(*this);
  clSetKernelExecInfo(
      new_kernel(""),
      wrong ? CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM : CL_KERNEL_EXEC_INFO_SVM_PTRS,
      sizeof(void*), &shared.start);
}

RULE("svm-list-size") {
  const Shared shared(*this);
  clSetKernelExecInfo(new_kernel(""), CL_KERNEL_EXEC_INFO_SVM_PTRS, wrong ? 1 : sizeof(void*),
                      &shared.start);
}

RULE("svm-memory-as-list") {
  const Shared shared(*this);
  clSetKernelExecInfo(new_kernel(""), CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof(void*),
                      wrong ? shared.start : static_cast<const void*>(&shared.start));
}

RULE("svm-still-mapped") {
  const Shared shared(*this);
  shared.map(CL_MAP_WRITE);
  if (!wrong) shared.unmap();
  launch(shared.kernel());
}

RULE("svm-copy-while-mapped") {
  const Shared shared(*this);
  shared.map(CL_MAP_WRITE);
  if (!wrong) shared.unmap();
  shared.copy_from(data.data());
}

RULE("svm-unmap-without-map") {
  const Shared shared(*this);
  if (!wrong) shared.map(CL_MAP_READ);
  shared.unmap();
}

RULE("svm-unmap-before-wait") {
  const Shared shared(*this);
  shared.map(CL_MAP_READ, wrong ? CL_FALSE : CL_TRUE);
  shared.unmap();
}

STRICT_RULE("svm-write-beyond-end") {
  const Shared shared(*this);
  shared.map(CL_MAP_WRITE);
  shared.start[wrong ? kBytes : kBytes - 1] = 1;
  shared.unmap();
}

STRICT_RULE("svm-write-without-map") {
  const Shared shared(*this);
  shared.map(CL_MAP_WRITE, CL_TRUE, 8);
  shared.start[wrong ? 8 : 7] = 1;
  shared.unmap();
}

STRICT_RULE("svm-write-through-read-map") {
  const Shared shared(*this);
  shared.map(wrong ? CL_MAP_READ : CL_MAP_WRITE);
  shared.start[0] = 1;
  shared.unmap();
}

STRICT_RULE("svm-write-before-wait") {
  const Shared shared(*this);
  shared.map(CL_MAP_WRITE, wrong ? CL_FALSE : CL_TRUE);
  shared.start[0] = 1;
  clFinish(queue);
  shared.unmap();
}

RULE("svm-read-after-launch") {
  const Shared shared(*this);
  launch(wrong ? shared.kernel() : kernel_on(buffer));
}

RULE("svm-read-after-unmap") {
  const Shared shared(*this);
  if (!wrong) return shared.copy_from(data.data());
  shared.map(CL_MAP_READ);
  shared.unmap();
}

TEST(SharedMemory, MayBeReadByAKernelWhileItIsMappedForReading) {
  for (const bool writes : {false, true}) {
    Host host;
    const Shared shared(host);
    shared.map(CL_MAP_READ);
    host.launch(shared.kernel(writes ? "global int" : "global const int"));
    shared.unmap();
    EXPECT_EQ(host.mistakes(), std::vector<std::string>(writes ? 1 : 0, "svm-still-mapped"));
  }
}

}  // namespace
}  // namespace workbook::trace::tests
