/// \file
/// Shared virtual memory, played as coarse-grained by a device with memory of its own.
///
/// The addresses are the driver's, so the pointers inside an allocation are real. But the host finds
/// its contents there only while it has them mapped, and poison at all other times.
#pragma once

#include <optional>

#include "trace/kernel/run.hpp"
#include "trace/recorder/objects.hpp"
#include "trace/recorder/timeline.hpp"

namespace workbook::trace {

void* allocate_svm(cl_context context, cl_bitfield flags, std::size_t bytes, cl_uint alignment);
void free_svm(void* pointer);
void enqueue_svm_free(const Enqueue& enqueue, const std::vector<void*>& pointers);
void map_svm(const Enqueue& enqueue, cl_map_flags flags, void* pointer, std::size_t bytes);
void unmap_svm(const Enqueue& enqueue, void* pointer);
/// Either end may be ordinary memory, but not both.
void copy_svm(const Enqueue& enqueue, void* to, const void* from, std::size_t bytes);

bool is_svm(const void* pointer);
void set_svm_argument(cl_kernel kernel, cl_uint index, const void* pointer);
/// The allocations that the kernel reaches through other pointers than its arguments.
void set_svm_pointers(cl_kernel kernel, std::vector<const void*> pointers);

/// Adds to a launch's hooks, so that the kernel finds the contents of its allocations in place.
void share_svm_with(cl_kernel kernel, Hooks& hooks);

/// Fills in the arguments that are shared pointers, and adds the other allocations that it names.
void add_shared_memory(const Object& kernel, std::vector<LaunchMemory>& memory);
/// Gives all of those to the rewritten kernel.
void pass_shared_memory(const Object& kernel, cl_kernel rewritten);

/// Where a pointer leads, for a kernel with its arguments as they stand.
enum class Reach { not_shared, freed, not_named, named };
Reach reach_of(cl_kernel kernel, const void* pointer, std::size_t bytes);
/// Null unless the argument was set with clSetKernelArgSVMPointer.
const void* svm_argument(cl_kernel kernel, cl_uint index);

/// Until end_check(), `inspect` is shown each launch just before it runs, and may read whatever is
/// Reach::named. If it finds something, the launch is refused, so the kind must be a cause.
void inspect_launches(std::function<std::optional<Finding>(const Command&)> inspect);

/// Reports what was never freed, and lets the driver have it all back.
void forget_svm();

}  // namespace workbook::trace
