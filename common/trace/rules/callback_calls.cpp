// A callback makes a call that blocks or takes long. It runs on a thread of the driver's.
#include "trace/rules/rule.hpp"

namespace workbook::trace {
namespace {

class CallbackCalls : public HostRule {
 public:
  using HostRule::HostRule;

  void on_answer_call(const ApiCall& call) override {
    if (!call.in_callback) return;
    if (call.name == "clFinish" || call.name == "clWaitForEvents") report_block();
    if (call.name.starts_with("clCreateContext") || call.name.starts_with("clCreateCommandQueue"))
      report("costly-call-in-callback", {{"call", call.name}});
  }

  void on_enqueue(CommandNode& command) override {
    if (command.blocking) report_block();
  }

  void before_clBuildProgram(cl_program /*program*/, cl_uint /*count*/,
                             const cl_device_id* /*devices*/, const char* /*options*/,
                             ProgramCallback notify, void* /*data*/) override {
    check_build(notify);
  }

  void before_clCompileProgram(cl_program /*program*/, cl_uint /*count*/,
                               const cl_device_id* /*devices*/, const char* /*options*/,
                               cl_uint /*header_count*/, const cl_program* /*headers*/,
                               const char** /*names*/, ProgramCallback notify,
                               void* /*data*/) override {
    check_build(notify);
  }

  void before_clLinkProgram(cl_context /*context*/, cl_uint /*count*/,
                            const cl_device_id* /*devices*/, const char* /*options*/,
                            cl_uint /*part_count*/, const cl_program* /*parts*/,
                            ProgramCallback notify, void* /*data*/) override {
    check_build(notify);
  }

 private:
  void report_block() const {
    if (model_.call.in_callback) report("callback-blocks", {{"call", model_.call.name}});
  }

  // A build blocks unless it has a callback of its own.
  void check_build(ProgramCallback notify) const {
    if (model_.call.in_callback && notify == nullptr)
      report("costly-call-in-callback", {{"call", model_.call.name}});
  }
};

}  // namespace

HostRule* new_callback_calls_rule(const RuleContext& context) {
  return new CallbackCalls(context);
}

}  // namespace workbook::trace
