#include "verdict/finding.hpp"

#include <fmt/args.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <stdexcept>

#include "text/text.hpp"
#include "verdict/wording/rule.hpp"

namespace workbook {
namespace {

struct KindFacts {
  Kind kind;
  std::string_view name;
  Stage stage;
  Severity severity;
};

constexpr auto kKinds = std::to_array<KindFacts>({
    {Kind::machine, "machine", Stage::build, Severity::wrong_output},
    {Kind::bad_file, "bad_file", Stage::build, Severity::wrong_output},
    {Kind::encoding, "encoding", Stage::build, Severity::wrong_output},
    {Kind::build_error, "build_error", Stage::build, Severity::wrong_output},
    {Kind::wrong_signature, "wrong_signature", Stage::build, Severity::wrong_output},
    {Kind::opencl_error, "opencl_error", Stage::detector, Severity::wrong_output},
    {Kind::wrong_argument, "wrong_argument", Stage::detector, Severity::undefined},
    {Kind::portability, "portability", Stage::detector, Severity::untidy},
    {Kind::out_of_bounds, "out_of_bounds", Stage::detector, Severity::undefined},
    {Kind::access_flags, "access_flags", Stage::detector, Severity::undefined},
    {Kind::data_race, "data_race", Stage::detector, Severity::undefined},
    {Kind::barrier_divergence, "barrier_divergence", Stage::detector, Severity::undefined},
    {Kind::uninitialised, "uninitialised", Stage::detector, Severity::undefined},
    {Kind::missing_wait, "missing_wait", Stage::detector, Severity::undefined},
    {Kind::missing_dependency, "missing_dependency", Stage::detector, Severity::undefined},
    {Kind::missing_flush, "missing_flush", Stage::detector, Severity::undefined},
    {Kind::mapping, "mapping", Stage::detector, Severity::undefined},
    {Kind::deadlock, "deadlock", Stage::detector, Severity::undefined},
    {Kind::extra_release, "extra_release", Stage::detector, Severity::undefined},
    {Kind::use_after_release, "use_after_release", Stage::detector, Severity::undefined},
    {Kind::exception, "exception", Stage::ending, Severity::wrong_output},
    {Kind::crash, "crash", Stage::ending, Severity::wrong_output},
    {Kind::early_exit, "early_exit", Stage::ending, Severity::wrong_output},
    {Kind::timeout, "timeout", Stage::ending, Severity::wrong_output},
    {Kind::memory_limit, "memory_limit", Stage::ending, Severity::wrong_output},
    {Kind::output_limit, "output_limit", Stage::ending, Severity::wrong_output},
    {Kind::task_not_done, "task_not_done", Stage::result, Severity::not_done},
    {Kind::input_changed, "input_changed", Stage::result, Severity::wrong_output},
    {Kind::wrong_value, "wrong_value", Stage::result, Severity::wrong_output},
    {Kind::check_failed, "check_failed", Stage::result, Severity::wrong_output},
    {Kind::over_budget, "over_budget", Stage::cost, Severity::not_done},
    {Kind::needless_wait, "needless_wait", Stage::cost, Severity::untidy},
    {Kind::leak, "leak", Stage::cost, Severity::untidy},
});

const KindFacts& facts_of(Kind kind) {
  return *std::find_if(kKinds.begin(), kKinds.end(),
                       [&](const KindFacts& facts) { return facts.kind == kind; });
}

std::string message_of(const Rule& rule, const Fields& fields) {
  fmt::dynamic_format_arg_store<fmt::format_context> values;
  for (const Field& field : fields) values.push_back(fmt::arg(field.name.c_str(), field.value));
  std::string message;
  for (const std::string_view line : lines_of(rule.text)) {
    const bool is_optional = line.starts_with('?');
    try {
      const std::string filled = fmt::vformat(line.substr(is_optional ? 1 : 0), values);
      message += (message.empty() ? "" : "\n") + filled;
    } catch (const fmt::format_error&) {
      if (!is_optional) throw std::logic_error(fmt::format("the rule {} lacks a field", rule.id));
    }
  }
  return message;
}

}  // namespace

std::string_view name_of(Kind kind) {
  return facts_of(kind).name;
}

std::optional<Kind> kind_named(std::string_view name) {
  for (const KindFacts& facts : kKinds) {
    if (facts.name == name) return facts.kind;
  }
  return std::nullopt;
}

std::string_view name_of(Severity severity) {
  static const std::map<Severity, std::string_view> names = {
      {Severity::wrong_output, "wrong_output"},
      {Severity::untidy, "untidy"},
      {Severity::undefined, "undefined"},
      {Severity::not_done, "not_done"},
      {Severity::topic, "topic"}};
  return names.at(severity);
}

Stage stage_of(Kind kind) {
  return facts_of(kind).stage;
}

bool comes_before(Kind a, Kind b) {
  static const std::map<Stage, int> distance_from_cause = {{Stage::build, 0},
                                                           {Stage::detector, 1},
                                                           {Stage::ending, 2},
                                                           {Stage::result, 3},
                                                           {Stage::cost, 4}};
  return distance_from_cause.at(stage_of(a)) < distance_from_cause.at(stage_of(b));
}

const Rules& all_rules() {
  static const Rules all = [] {
    Rules rules;
    for (const Rules& part : {engine_rules(), check_rules(), host_rules(), kernel_rules(),
                              language_rules(), program_rules()})
      rules.insert(rules.end(), part.begin(), part.end());
    return rules;
  }();
  return all;
}

const Rule* rule_named(std::string_view id) {
  for (const Rule& rule : all_rules()) {
    if (rule.id == id) return &rule;
  }
  return nullptr;
}

std::string Finding::field(std::string_view name) const {
  for (const Field& one : fields) {
    if (one.name == name) return one.value;
  }
  return "";
}

Finding finding_for(std::string_view rule, Fields fields, std::string file, int line) {
  const Rule* found = rule_named(rule);
  if (found == nullptr) throw std::logic_error(fmt::format("there is no rule {}", rule));
  std::string message = message_of(*found, fields);
  return {.kind = found->kind,
          .message = std::move(message),
          .file = std::move(file),
          .line = line,
          .rule = std::string(rule),
          .fields = std::move(fields)};
}

Finding at_call(Finding finding, std::vector<std::uint64_t> frames) {
  finding.frames = std::move(frames);
  return finding;
}

std::string id_of(const Finding& finding) {
  return finding.rule.empty() ? std::string(name_of(finding.kind)) : finding.rule;
}

Severity severity_of(const Finding& finding) {
  if (finding.is_topic) return Severity::topic;
  const Rule* rule = rule_named(finding.rule);
  return rule != nullptr && rule->severity ? *rule->severity : facts_of(finding.kind).severity;
}

std::string_view title_of(const Finding& finding) {
  const Rule* rule = rule_named(finding.rule);
  return rule != nullptr ? rule->title : title_of(finding.kind);
}

std::string case_of(const Finding& finding) {
  if (!finding.seed) return finding.input;
  return fmt::format("{}{}seed {}", finding.input, finding.input.empty() ? "" : ", ",
                     *finding.seed);
}

}  // namespace workbook
