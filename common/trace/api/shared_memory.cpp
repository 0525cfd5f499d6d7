// OpenCL 2.0's entry points for shared virtual memory.
#include "ocl/api3.hpp"
// That one comes first: it chooses the version for the other headers.
#include <fmt/format.h>

#include "trace/recorder/heap.hpp"
#include "trace/recorder/objects.hpp"
#include "trace/recorder/state.hpp"
#include "trace/recorder/svm.hpp"

#ifdef CL_VERSION_2_0
using namespace workbook::trace;

void* CL_API_CALL clSVMAlloc(cl_context context, cl_svm_mem_flags flags, size_t bytes,
                             cl_uint alignment) {
  return serve(__func__, nullptr, [&] { return allocate_svm(context, flags, bytes, alignment); });
}

void CL_API_CALL clSVMFree(cl_context context, void* pointer) {
  serve(__func__, [&] {
    use(context, Type::context);
    free_svm(pointer);
  });
}

cl_int CL_API_CALL clEnqueueSVMFree(cl_command_queue queue, cl_uint pointer_count, void** pointers,
                                    void(CL_CALLBACK* own_free)(cl_command_queue, cl_uint, void**,
                                                                void*),
                                    void* /*data*/, cl_uint count, const cl_event* list,
                                    cl_event* event) {
  return serve(__func__, [&] {
    if (pointer_count > 0 && pointers == nullptr) refuse(CL_INVALID_VALUE);
    if (own_free != nullptr) {
      forbid(CL_INVALID_OPERATION, workbook::Kind::opencl_error,
             "the checks cannot follow a callback of clEnqueueSVMFree, and no exercise needs one");
    }
    enqueue_svm_free({queue, count, list, event},
                     std::vector<void*>(pointers, pointers + pointer_count));
  });
}

cl_int CL_API_CALL clEnqueueSVMMap(cl_command_queue queue, cl_bool blocking, cl_map_flags flags,
                                   void* pointer, size_t bytes, cl_uint count, const cl_event* list,
                                   cl_event* event) {
  return serve(__func__, [&] {
    map_svm({queue, count, list, event, blocking != CL_FALSE}, flags, pointer, bytes);
  });
}

cl_int CL_API_CALL clEnqueueSVMUnmap(cl_command_queue queue, void* pointer, cl_uint count,
                                     const cl_event* list, cl_event* event) {
  return serve(__func__, [&] { unmap_svm({queue, count, list, event}, pointer); });
}

cl_int CL_API_CALL clEnqueueSVMMemcpy(cl_command_queue queue, cl_bool blocking, void* to,
                                      const void* from, size_t bytes, cl_uint count,
                                      const cl_event* list, cl_event* event) {
  return serve(__func__, [&] {
    if (to == nullptr || from == nullptr) refuse(CL_INVALID_VALUE, "One of the pointers is null.");
    copy_svm({queue, count, list, event, blocking != CL_FALSE}, to, from, bytes);
  });
}

cl_int CL_API_CALL clSetKernelArgSVMPointer(cl_kernel kernel, cl_uint index, const void* pointer) {
  return serve(__func__, [&] { set_svm_argument(kernel, index, pointer); });
}

cl_int CL_API_CALL clSetKernelExecInfo(cl_kernel kernel, cl_kernel_exec_info what, size_t bytes,
                                       const void* value) {
  return serve(__func__, [&] {
    if (what != CL_KERNEL_EXEC_INFO_SVM_PTRS) {
      forbid(CL_INVALID_OPERATION, workbook::Kind::portability,
             "only CL_KERNEL_EXEC_INFO_SVM_PTRS works on a device that shares coarse-grained");
    }
    if (value == nullptr || bytes == 0 || bytes % sizeof(void*) != 0) {
      refuse(
          CL_INVALID_VALUE,
          fmt::format("Pass an array of pointers, and its size in bytes, which is not {}.", bytes));
    }
    require_host_memory(value, bytes);
    if (is_svm(value)) {
      forbid(CL_INVALID_VALUE, workbook::Kind::wrong_argument,
             "clSetKernelExecInfo is given the shared memory itself\n"
             "It takes an array of pointers, with one into each allocation.");
    }
    const auto* pointers = static_cast<const void* const*>(value);
    set_svm_pointers(kernel, std::vector<const void*>(pointers, pointers + bytes / sizeof(void*)));
  });
}
#endif
