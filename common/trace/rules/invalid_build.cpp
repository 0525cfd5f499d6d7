// The error conditions of a build that the layers below would hide from the driver.
#include "trace/rules/rule.hpp"

namespace workbook::trace {
namespace {

class InvalidBuild : public HostRule {
 public:
  using HostRule::HostRule;

  void before_clBuildProgram(cl_program program, cl_uint /*count*/, const cl_device_id* /*devices*/,
                             const char* /*options*/, ProgramCallback notify, void* data) override {
    require_valid_build(program, notify, data);
  }

  void before_clCompileProgram(cl_program program, cl_uint /*count*/,
                               const cl_device_id* /*devices*/, const char* /*options*/,
                               cl_uint /*header_count*/, const cl_program* /*headers*/,
                               const char** /*names*/, ProgramCallback notify,
                               void* data) override {
    require_valid_build(program, notify, data);
  }

 private:
  void require_valid_build(cl_program program, ProgramCallback notify, const void* data) const {
    const Object& built = model_.objects.get(program, ObjectType::program);
    if (notify == nullptr && data != nullptr) return_error(CL_INVALID_VALUE);
    for (const Object& kernel : model_.objects.all()) {
      if (kernel.parent == &built && kernel.references > 0)
        return_error(CL_INVALID_OPERATION, "program-has-kernels", {{"kernel", kernel.kernel_name}});
    }
  }
};

}  // namespace

HostRule* new_invalid_build_rule(const RuleContext& context) {
  return new InvalidBuild(context);
}

}  // namespace workbook::trace
