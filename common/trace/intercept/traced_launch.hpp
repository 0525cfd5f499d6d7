/// \file
/// Running the rewritten kernel of a launch on a driver, and what its trace says of the buffers.
#pragma once

#include <future>

#include "trace/intercept/launches.hpp"

namespace workbook::trace {

using OwnedMemory = std::shared_ptr<std::remove_pointer_t<cl_mem>>;

struct RewrittenProgram {
  std::shared_future<TracedProgram> traced;
  std::shared_ptr<std::remove_pointer_t<cl_program>> in_driver{};  ///< From its first launch on.
  OwnedMemory scratch{};

  /// Throws Untraceable if the kernel cannot be traced, or as rewrite_program() does.
  [[nodiscard]] const TracedKernel& facts_of(const Object& kernel) const;
};

/// How `clang` reads a program as this device's compiler would.
ClangSettings clang_for(Api& driver, cl_device_id device, const std::string& clang);

/// With the launch's range, and with its buffers and local memory. It points to the buffers' states.
LaunchPlan plan_for(const CommandNode& launch, const Objects& objects);
/// Fills in the arguments that are shared pointers, and adds the other allocations that it names.
void add_shared_memory(const Object& kernel, HostMemory& shared, std::vector<LaunchMemory>& memory);

/// A rewritten kernel, built for `device` in `kernel.context`, and with the kernel's arguments set.
class TracedLaunch {
 public:
  /// Throws as facts_of() does. The first use of fresh memory is slow, so `scratch` is kept for later
  /// launches.
  TracedLaunch(Api& driver, RewrittenProgram& program, const Object& kernel, cl_device_id device,
               cl_command_queue queue, OwnedMemory& scratch);

  /// Throws as run_traced() does.
  [[nodiscard]] Trace run(const LaunchPlan& plan) const;

 private:
  Api& driver_;
  const TracedProgram& program_;
  const Object& kernel_;
  cl_command_queue queue_;
  OwnedMemory& scratch_;
  std::shared_ptr<std::remove_pointer_t<cl_kernel>> twin_;
};

/// The bytes of its buffers that the trace shows the launch to use.
std::vector<Touch> touches_in(const Trace& trace, const Command& launch, const Objects& objects);
/// After a command that was not traced, what it may have written is no longer unset.
void note_written(const Command& command, const Objects& objects);

}  // namespace workbook::trace
