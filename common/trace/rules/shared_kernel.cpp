// One thread changes a kernel's arguments while another changes or launches the same kernel. All
// other calls of OpenCL are thread-safe.
#include <map>
#include <thread>

#include "trace/rules/rule.hpp"

namespace workbook::trace {
namespace {

class SharedKernel : public HostRule {
 public:
  using HostRule::HostRule;

  void before_clSetKernelArg(cl_kernel kernel, cl_uint /*index*/, size_t /*size*/,
                             const void* /*value*/) override {
    enter(kernel, true);
  }

  void before_clEnqueueNDRangeKernel(cl_command_queue /*queue*/, cl_kernel kernel,
                                     cl_uint /*dimensions*/, const size_t* /*offset*/,
                                     const size_t* /*global*/, const size_t* /*local*/,
                                     cl_uint /*waits*/, const cl_event* /*wait_list*/,
                                     cl_event* /*event*/) override {
    enter(kernel, false);
  }

#ifdef CL_VERSION_2_0
  void before_clSetKernelArgSVMPointer(cl_kernel kernel, cl_uint /*index*/,
                                       const void* /*pointer*/) override {
    enter(kernel, true);
  }

  void before_clSetKernelExecInfo(cl_kernel kernel, cl_kernel_exec_info /*what*/, size_t /*bytes*/,
                                  const void* /*value*/) override {
    enter(kernel, true);
  }
#endif

#ifdef CL_VERSION_2_1
  void before_clCloneKernel(cl_kernel kernel) override {
    enter(kernel, true);
  }
#endif

  void on_answer_call_end(const ApiCall& /*call*/, const CallError* /*error*/) override {
    under_way_.erase(std::this_thread::get_id());
  }

 private:
  struct Use {
    cl_kernel kernel;
    bool changes;
    os::Frames frames;
  };

  void enter(cl_kernel kernel, bool changes) {
    if (!model_.in_answer || model_.call.in_callback || !model_.threads.several()) return;
    const Object& object = model_.objects.get(kernel, ObjectType::kernel);
    for (const auto& [thread, other] : under_way_) {
      if (other.kernel != kernel || !(changes || other.changes)) continue;
      report_at(changes ? model_.call.frames : other.frames, "kernel-shared-by-threads",
                {{"kernel", object.kernel_name}});
    }
    under_way_.insert_or_assign(std::this_thread::get_id(),
                                Use{kernel, changes, model_.call.frames});
  }

  std::map<std::thread::id, Use> under_way_;
};

}  // namespace

HostRule* new_shared_kernel_rule(const RuleContext& context) {
  return new SharedKernel(context);
}

}  // namespace workbook::trace
