#include "sanitize/report_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "cli/display.hpp"
#include "cli/launcher.hpp"
#include "show/program_page.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

constexpr int kReportFormat = 1;
constexpr std::size_t kMostShownFindings = 30;
constexpr std::size_t kMostNamedKernels = 8;

const char* severity_word(const ProgramFinding& one) {
  return one.is_error ? "error" : "warning";
}

std::string finding_text(const ProgramFinding& one, const Display& display) {
  const Finding finding = as_shown(one);
  const std::string message = printable(finding.message);
  const std::size_t first_end = std::min(message.find('\n'), message.size());
  std::string place = finding.file.empty() ? "" : finding.file + ":";
  if (finding.line > 0) place += fmt::format("{}:", finding.line);
  // Editors know this form, so the first line is never broken.
  std::string text = fmt::format("\n{}{}{}: {}{}\n", printable(place), place.empty() ? "" : " ",
                                 severity_word(one), message.substr(0, first_end),
                                 one.count > 1 ? fmt::format(" ({} times)", one.count) : "");
  if (!one.quote.empty()) text += fmt::format("      {}\n", printable(one.quote));
  if (first_end < message.size()) text += display.prose(message.substr(first_end + 1), "  ");
  return text + display.prose("More: " + launcher() + " explain " + id_of(finding), "  ");
}

std::string coverage_text(const ProgramReport& report) {
  KernelLaunches total;
  std::vector<std::string> partly_checked;
  for (const auto& [name, launches] : report.kernels) {
    total = {total.all + launches.all, total.checked + launches.checked,
             total.sampled + launches.sampled};
    if (launches.checked > 0 && launches.checked < launches.all)
      partly_checked.push_back(
          fmt::format("{} of {} for {}", launches.checked, launches.all, name));
  }
  std::string text =
      fmt::format("The rules for host code saw {}", count_of(report.commands, "command"));
  if (!report.devices.empty()) text += fmt::format(" on {}", fmt::join(report.devices, " and "));
  text += ".";
  if (total.checked == 0) return text;
  text += fmt::format("\nKernels were checked in {} of {} {}", total.checked, total.all,
                      total.all == 1 ? "launch" : "launches");
  if (partly_checked.size() > kMostNamedKernels) {
    partly_checked.resize(kMostNamedKernels);
    partly_checked.emplace_back("and more");
  }
  if (!partly_checked.empty())
    text += fmt::format(", as a sample ({}; --every-launch checks all)",
                        fmt::join(partly_checked, ", "));
  text += ".\nBounds, barriers and unset values were checked in every group";
  if (total.sampled == 0) return text + ", and so were races.";
  return text +
         fmt::format(
             ".\nIn {} of those launches, races were looked for in a sample of 2 to 7 groups.",
             total.sampled);
}

}  // namespace

std::string report_text(const ProgramReport& report, int status) {
  const Display display(false, 100);
  std::string text;
  std::size_t errors = 0;
  std::size_t shown = 0;
  for (const ProgramFinding& one : report.findings) {
    errors += one.is_error ? 1 : 0;
    if (shown++ < kMostShownFindings) text += finding_text(one, display);
  }
  if (shown > kMostShownFindings)
    text += fmt::format("\n{} more are left out here. --report lists all.\n",
                        shown - kMostShownFindings);
  text += fmt::format("\nsanitize: {}, {}", count_of(errors, "error"),
                      count_of(report.findings.size() - errors, "warning"));
  if (report.suppressed > 0) text += fmt::format(", {} suppressed", report.suppressed);
  constexpr int kFirstSignal = 129;
  constexpr int kLastSignal = 128 + 31;
  if (status != 0) text += fmt::format(". The program ended with status {}", status);
  if (status >= kFirstSignal && status <= kLastSignal)
    text += fmt::format(" (signal {}), so leaks were not looked for", status - 128);
  text += ".\n";
  if (report.made_calls) text += display.prose(printable(coverage_text(report)), "  ");
  for (const std::string& gap : report.unchecked)
    text += display.prose("Not checked: " + printable(gap), "  ");
  for (const std::string& fault : report.faults)
    text += fmt::format("workbook: {}\n", printable(fault));
  return text;
}

std::string report_json(const ProgramReport& report, int status) {
  nlohmann::ordered_json json = {{"format", kReportFormat},
                                 {"exit_code", status},
                                 {"unchecked", report.unchecked},
                                 {"findings", nlohmann::ordered_json::array()}};
  for (const ProgramFinding& one : report.findings) {
    const Finding finding = as_shown(one);
    json["findings"].push_back({{"rule", id_of(finding)},
                                {"kind", name_of(finding.kind)},
                                {"severity", severity_word(one)},
                                {"message", finding.message},
                                {"file", finding.file},
                                {"line", finding.line},
                                {"count", one.count}});
  }
  return json.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + "\n";
}

bool is_report(std::string_view text) {
  const nlohmann::json json = nlohmann::json::parse(text, nullptr, false);
  return json.is_object() && json.contains("exit_code") && json.contains("findings");
}

}  // namespace workbook
