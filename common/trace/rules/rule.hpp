/// \file
/// The interface of a rule about host code.
///
/// To add one, write a file here, name it in all.inc, put its sentences into
/// verdict/wording/host*.cpp, and give each of its ids a case in tests/unit/rules.
#pragma once

#include "trace/model/model.hpp"
#include "verdict/report.hpp"

namespace workbook::trace {

struct RuleOptions {
  std::function<void(ReportEntry)> report{};
  /// Whether a call also fails for a mistake after which it could safely go on.
  bool enforce = true;
  /// How many bytes of the host's heap block lie behind a pointer, if that is known.
  std::function<std::optional<std::size_t>(const void*)> heap_room_at{};
  bool reports_suspicions = true;  ///< They are of use only if the program can be run again.
  bool may_advise_blocking = true;
  /// Calls that fail with these codes are not taken for the cause of a failure.
  std::set<cl_int> expected_errors{};
};

struct RuleContext {
  Model& model;
  Api& device;  ///< For questions about the device, as the program sees it.
  const RuleOptions& options;
};

/// A rule overrides the model's events that concern it, and `before_clName` for each call whose
/// parameters it checks. Those come before the model has looked at the call's handles.
class HostRule : public Observer {
 public:
  explicit HostRule(const RuleContext& context)
      : model_(context.model), device_(context.device), options_(context.options) {}

  // NOLINTNEXTLINE(bugprone-macro-parentheses)
#define WORKBOOK_FUNCTION(Result, name, parameters, arguments) \
  virtual void before_##name parameters;
#include "trace/model/functions.inc"

 protected:
  void send(ReportEntry::Type type, Finding finding, const os::Frames& frames) const;
  /// Reports a finding at the current call.
  void report(std::string_view rule, Fields fields = {}) const;
  void report_at(const os::Frames& frames, std::string_view rule, Fields fields = {}) const;
  /// Reports that the host has not waited for the command: at the poll, if it has asked instead.
  void report_unfinished(const CommandNode& command, std::string_view rule,
                         Fields fields = {}) const;
  /// For a mistake that leaves no trace but a wrong value: it may be the cause if the check fails.
  void suspect_at(const os::Frames& frames, std::string_view rule, Fields fields = {}) const;
  /// Reports a finding, and the call fails.
  [[noreturn]] void reject(cl_int code, std::string_view rule, Fields fields = {}) const;
  /// The same, but the call goes on without RuleOptions::enforce.
  void reject_if_enforced(cl_int code, std::string_view rule, Fields fields = {}) const;

  Model& model_;
  Api& device_;
  const RuleOptions& options_;
};

/// Adds a layer that shows each call to every rule, and makes the rules observe the model.
void add_rules(LayerStack& stack, Api& device, const RuleOptions& options);

#define WORKBOOK_RULE(file) HostRule* new_##file##_rule(const RuleContext& context);
#include "trace/rules/all.inc"

}  // namespace workbook::trace
