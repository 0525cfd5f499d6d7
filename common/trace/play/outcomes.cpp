// The failures, the kernels' limits and the times that a check has asked for.
#include <algorithm>

#include "trace/play/play.hpp"

namespace workbook::trace {
namespace {

class PlayedOutcomes : public PlayLayer {
 public:
  using PlayLayer::PlayLayer;

  void on_answer_call(const ApiCall& call) override {
    cl_int code = CL_SUCCESS;
    for (Script::Failure& failure : script_.failures) {
      if (failure.function == call.name && --failure.calls_left == 0) code = failure.code;
    }
    if (call.name == "clBuildProgram") refused_build_ = code != CL_SUCCESS;
    if (code != CL_SUCCESS) throw CallError{.code = code, .is_played = true};
  }

  // The driver has no log of a build that never reached it.
  void clGetProgramBuildInfo(cl_program program, cl_device_id device, cl_program_build_info what,
                             size_t room, void* value, size_t* size_out) override {
    if (what == CL_PROGRAM_BUILD_LOG && refused_build_)
      return Reply{room, value, size_out}.text("");
    next_.clGetProgramBuildInfo(program, device, what, room, value, size_out);
  }

  void on_enqueue(CommandNode& launch) override {
    const cl_int code = script_.kernel_for(launch.kernel).launch_code;
    if (code != CL_SUCCESS && script_.kernels.at(launch.kernel).good_launches-- <= 0)
      return_error(code);
  }

  void clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info what, size_t room, void* value,
                                size_t* size_out) override {
    if (what != CL_KERNEL_WORK_GROUP_SIZE)
      return next_.clGetKernelWorkGroupInfo(kernel, device, what, room, value, size_out);
    Reply{room, value, size_out}.with(
        std::min({script_.kernel_for(kernel).group_items,
                  ask<size_t>(next_, &Api::clGetDeviceInfo, device, CL_DEVICE_MAX_WORK_GROUP_SIZE),
                  ask<size_t>(next_, &Api::clGetKernelWorkGroupInfo, kernel, device, what)}));
  }

  void clGetEventProfilingInfo(cl_event event, cl_profiling_info what, size_t room, void* value,
                               size_t* size_out) override {
    const Command& command = model_.commands.at(model_.objects.look_up(event)->command);
    if (!model_.commands.finished().contains(command.id))
      return_error(CL_PROFILING_INFO_NOT_AVAILABLE, "profiling-before-wait");
    if (what < CL_PROFILING_COMMAND_QUEUED || what > CL_PROFILING_COMMAND_END)
      return_error(CL_INVALID_VALUE);
    Reply{room, value, size_out}.with(script_.time_of(command, what));
  }

 private:
  bool refused_build_ = false;  // Whether the latest build was made to fail.
};

}  // namespace

void add_played_outcomes(LayerStack& stack, Script& script) {
  stack.push<PlayedOutcomes>(script);
}

}  // namespace workbook::trace
