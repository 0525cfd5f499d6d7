// A traced kernel has made a mistake. If the kernel is one that the check has given, the mistake is
// the host code's, which gave it the wrong arguments or range.
#include <utility>

#include "trace/rules/rule.hpp"

namespace workbook::trace {
namespace {

class KernelMistake : public HostRule {
 public:
  using HostRule::HostRule;

  void on_trace(const CommandNode& launch, const Trace& trace) override {
    std::optional<Finding> mistake = find_mistake(trace);
    if (!mistake) return;
    const std::string& file = launch.details.kernel->answer_file;
    const bool blames_host = file.empty() && mistake->kind != Kind::machine;
    Finding finding = blames_host ? in_given_kernel(*mistake, launch) : *std::move(mistake);
    finding.file = file;
    const auto type = finding.kind == Kind::timeout ? ReportEntry::Type::endless_loop
                                                    : ReportEntry::Type::finding;
    send(type, std::move(finding), blames_host ? launch.frames : os::Frames{});
  }

 private:
  static const char* rule_for_host(const Finding& mistake) {
    if (mistake.kind == Kind::access_flags) return "given-kernel-access-flags";
    if (mistake.kind == Kind::data_race) return "given-kernel-race";
    const bool names_element = !mistake.field("element").empty();
    if (mistake.kind == Kind::out_of_bounds && names_element) return "given-kernel-out-of-bounds";
    if (mistake.kind == Kind::uninitialised && names_element) return "given-kernel-unset-input";
    return mistake.rule == "misaligned-pointer" ? "given-kernel-misaligned" : "given-kernel-fault";
  }

  static Finding in_given_kernel(const Finding& mistake, const Command& launch) {
    Fields fields = mistake.fields;
    fields.emplace_back("launch", launch.name);
    fields.emplace_back("mistake", title_of(mistake));
    Finding finding = finding_for(rule_for_host(mistake), std::move(fields));
    finding.kind = mistake.kind;
    return finding;
  }
};

}  // namespace

HostRule* new_kernel_mistake_rule(const RuleContext& context) {
  return new KernelMistake(context);
}

}  // namespace workbook::trace
