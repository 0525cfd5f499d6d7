// A call that returns an error is the likely cause, if the check then fails.
#include "ocl/errors.hpp"
#include "trace/rules/rule.hpp"

namespace workbook::trace {
namespace {

class FailedCall : public HostRule {
 public:
  using HostRule::HostRule;

  void on_answer_begin() override { searching_ = failed_ = false; }

  void on_answer_call_end(const ApiCall& call, const CallError* error) override {
    if (error == nullptr) return note_success(call);
    if (error->is_played || options_.expected_errors.contains(call.code)) return;
    searching_ = (searching_ || !failed_) && call.code == CL_DEVICE_NOT_FOUND;
    failed_ = true;
    Fields fields = {
        {"call", call.name}, {"error", ocl::error_name(call.code)}, {"code", call.code}};
    fields.insert(fields.end(), error->fields.begin(), error->fields.end());
    const std::string cause = error->rule.empty() ? ocl::usual_cause(call.code) : "";
    if (!cause.empty()) fields.emplace_back("usual_cause", cause);
    // A real driver reads through such a handle, so it does not help to ignore the error.
    const bool may_crash = error->rule == "unknown-handle" && options_.enforce;
    send(may_crash ? ReportEntry::Type::finding : ReportEntry::Type::failed_call,
         finding_for(error->rule.empty() ? "call-failed" : error->rule, fields), call.frames);
  }

 private:
  // Finding no device is how a search goes, unless no later try succeeds.
  void note_success(const ApiCall& call) {
    if (!searching_ || (call.name != "clGetDeviceIDs" && call.name != "clCreateContextFromType"))
      return;
    send(ReportEntry::Type::rule_out, {}, {});
    searching_ = failed_ = false;
  }

  bool searching_ = false;  // The only failure so far is a search for devices that found none.
  bool failed_ = false;
};

}  // namespace

HostRule* new_failed_call_rule(const RuleContext& context) {
  return new FailedCall(context);
}

}  // namespace workbook::trace
