/// \file
/// Native kernels. The driver runs them, but the function gets copies of its buffers, each between
/// two guard bands, so that what it writes can be told and its stray writes do no harm.
#pragma once

#include "trace/recorder/timeline.hpp"

namespace workbook::trace {

/// What clEnqueueNativeKernel is given. The lists are equally long.
struct NativeKernel {
  void(CL_CALLBACK* function)(void*) = nullptr;
  void* arguments = nullptr;
  std::size_t bytes = 0;
  std::vector<cl_mem> buffers{};
  std::vector<const void*> places{};
};

void enqueue_native(const Enqueue& enqueue, const NativeKernel& kernel);

/// Whether this thread is running a native function, which then draws a finding for its `call`.
/// The recorder waits for that function, and so cannot serve it.
bool called_from_native(const char* call);

/// Reports a native kernel that is held back, and whose arguments point into these dying bytes.
void report_native_pointers_to(const char* begin, const char* end);
void forget_native_kernels();

}  // namespace workbook::trace
