#include "trace/rules/rule.hpp"

#include <utility>

namespace workbook::trace {
namespace {

// A template would be compiled again for each of OpenCL's functions.
void ignore_arguments(...) {}

class AllRules : public Layer {
 public:
  AllRules(Api& next, Model& model, Api& device, const RuleOptions& options) : Layer(next, model) {
#define WORKBOOK_RULE(file) rules_.emplace_back(new_##file##_rule({model, device, options}));
#include "trace/rules/all.inc"
    for (const auto& rule : rules_) model.rules.push_back(rule.get());
  }

  // NOLINTBEGIN(bugprone-macro-parentheses)
#define WORKBOOK_FUNCTION(Result, name, parameters, arguments)     \
  Result name parameters override {                                \
    for (const auto& rule : rules_) rule->before_##name arguments; \
    return next_.name arguments;                                   \
  }
  // NOLINTEND(bugprone-macro-parentheses)
#include "trace/model/functions.inc"

 private:
  std::vector<std::unique_ptr<HostRule>> rules_;
};

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses)
#define WORKBOOK_FUNCTION(Result, name, parameters, arguments) \
  void HostRule::before_##name parameters {                    \
    ignore_arguments arguments;                                \
  }
// NOLINTEND(bugprone-macro-parentheses)
#include "trace/model/functions.inc"

void HostRule::send(ReportEntry::Type type, Finding finding, const os::Frames& frames) const {
  finding.frames = frames;
  if (options_.report) options_.report({.type = type, .finding = std::move(finding)});
}

void HostRule::report(std::string_view rule, Fields fields) const {
  report_at(model_.call.frames, rule, std::move(fields));
}

void HostRule::report_at(const os::Frames& frames, std::string_view rule, Fields fields) const {
  send(ReportEntry::Type::finding, finding_for(rule, std::move(fields)), frames);
}

void HostRule::report_unfinished(const CommandNode& command, std::string_view rule,
                                 Fields fields) const {
  if (!command.polled_at.empty()) fields.emplace_back("polled", "");
  report_at(command.polled_at.empty() ? command.frames : command.polled_at, rule,
            std::move(fields));
}

void HostRule::suspect_at(const os::Frames& frames, std::string_view rule, Fields fields) const {
  if (!options_.reports_suspicions) return;
  send(ReportEntry::Type::suspected_cause, finding_for(rule, std::move(fields)), frames);
}

void HostRule::reject(cl_int code, std::string_view rule, Fields fields) const {
  report(rule, std::move(fields));
  return_error(code);
}

void HostRule::reject_if_enforced(cl_int code, std::string_view rule, Fields fields) const {
  report(rule, std::move(fields));
  if (options_.enforce) return_error(code);
}

void add_rules(LayerStack& stack, Api& device, const RuleOptions& options) {
  stack.push<AllRules>(device, options);
}

}  // namespace workbook::trace
