/// \file
/// Runs a traced kernel on copies of a launch's memory, in a context of the layer's own. The program's
/// own launch then runs as it is, so its results are the real device's.
#pragma once

#include "trace/intercept/traced_launch.hpp"

namespace workbook::layer {

/// An argument that cannot be copied.
struct UncopiableArgument {
  std::size_t index;
};

/// All that is needed of a launch, so that the model is not.
struct LaunchToCopy {
  trace::Object kernel;
  cl_device_id device;
  trace::LaunchPlan plan;
  /// For each argument, the whole buffer or image that it is a part of; or null.
  std::vector<trace::OwnedMemory> wholes{};
  /// All shared virtual memory that is allocated, if an argument points to some.
  std::vector<trace::Allocation> allocations{};
  /// If there is one for each argument, they get the contents of small buffers.
  std::vector<trace::ArgumentState> arguments{};
};

class CheckingDevice {
 public:
  /// It is PoCL's CPU, else another CPU, and else `otherwise`. A traced kernel is slow on a GPU.
  CheckingDevice(trace::Api& loader, cl_device_id otherwise);

  /// Throws UncopiableArgument, or as TracedLaunch does. One thread at a time may call it.
  trace::Trace run(trace::RewrittenProgram& program, LaunchToCopy& launch);

 private:
  trace::Api& driver_;
  cl_device_id device_;
  cl_context context_;
  cl_command_queue queue_;
  trace::OwnedMemory scratch_;
};

}  // namespace workbook::layer
