// A CL_MEM_USE_HOST_PTR buffer is used after its array has been freed.
#include "trace/rules/rule.hpp"

namespace workbook::trace {
namespace {

class FreedHostPointer : public HostRule {
 public:
  using HostRule::HostRule;

  void on_use(const Object& object) override {
    if (object.host_memory_freed) reject(CL_INVALID_MEM_OBJECT, "host-pointer-freed");
  }
};

}  // namespace

HostRule* new_freed_host_pointer_rule(const RuleContext& context) {
  return new FreedHostPointer(context);
}

}  // namespace workbook::trace
