// The one file of common/ that includes the JSON library, which is slow to compile.
#include <nlohmann/json.hpp>

#include "verdict/program_log.hpp"
#include "verdict/report.hpp"
#include "verdict/verdict.hpp"

namespace workbook {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kResultsFormat = 1;

// Messages quote answers, which may hold any bytes.
std::string dump(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

Json finding_json(const Finding& finding) {
  Json json = {{"kind", name_of(finding.kind)},
               {"rule", id_of(finding)},
               {"severity", name_of(severity_of(finding))},
               {"message", finding.message}};
  if (!finding.file.empty()) json["file"] = finding.file;
  if (finding.line > 0) json["line"] = finding.line;
  if (!case_of(finding).empty()) json["input"] = case_of(finding);
  if (finding.seed) json.update({{"case", finding.input}, {"seed", *finding.seed}});
  for (const Field& field : finding.fields) json["fields"][field.name] = field.value;
  if (!finding.check.empty()) json["check"] = finding.check;
  if (!finding.frames.empty()) json["frames"] = finding.frames;
  return json;
}

Finding read_finding(const Json& json) {
  Finding finding{.kind = kind_named(json.at("kind").get<std::string>()).value(),
                  .message = json.at("message").get<std::string>(),
                  .file = json.value("file", ""),
                  .line = json.value("line", 0),
                  .input = json.value("case", json.value("input", "")),
                  .frames = json.value("frames", std::vector<std::uint64_t>{}),
                  .check = json.value("check", ""),
                  .rule = json.value("rule", ""),
                  .is_topic = json.value("severity", "") == name_of(Severity::topic)};
  if (finding.rule == name_of(finding.kind)) finding.rule.clear();
  if (json.contains("seed")) finding.seed = json.at("seed").get<unsigned>();
  const Json fields = json.value("fields", Json::object());
  for (const auto& field : fields.items())
    finding.fields.emplace_back(field.key(), field.value().get<std::string>());
  return finding;
}

Json verdict_json(const Verdict& verdict) {
  const double points = verdict.points();
  const auto whole_points = static_cast<int>(points);
  Json json = {{"id", verdict.id},
               {"chapter", verdict.chapter},
               {"status", name_of(verdict.status)},
               {"points", points == whole_points ? Json(whole_points) : Json(points)},
               {"max_points", verdict.max_points()},
               {"unchecked", verdict.unchecked},
               {"findings", Json::array()},
               {"deductions", Json::array()},
               {"checks", Json::array()},
               {"notes", verdict.notes},
               {"output", verdict.output}};
  for (const Finding& finding : verdict.findings) json["findings"].push_back(finding_json(finding));
  for (const Finding& finding : verdict.deductions)
    json["deductions"].push_back(finding_json(finding));
  for (const CheckResult& check : verdict.checks) {
    json["checks"].push_back({{"name", check.name},
                              {"weight", check.weight},
                              {"passed", check.passed},
                              {"right_output", check.right_output}});
    if (check.hidden) json["checks"].back()["hidden"] = true;
    if (check.finding) json["checks"].back()["finding"] = finding_json(*check.finding);
  }
  return json;
}

Status read_status(const Json& json) {
  for (int status = 0; status <= static_cast<int>(Status::error); ++status) {
    if (json.get<std::string>() == name_of(Status{status})) return Status{status};
  }
  throw std::invalid_argument("unknown status");
}

Verdict read_verdict(const Json& json, const std::string& device) {
  Verdict verdict{.id = json.at("id").get<std::string>(),
                  .chapter = json.at("chapter").get<std::string>(),
                  .status = read_status(json.at("status")),
                  .unchecked = json.at("unchecked").get<std::vector<std::string>>(),
                  .notes = json.at("notes").get<std::vector<std::string>>(),
                  .output = json.at("output").get<std::string>(),
                  .device = device};
  for (const Json& finding : json.at("findings")) verdict.findings.push_back(read_finding(finding));
  for (const Json& finding : json.value("deductions", Json::array()))
    verdict.deductions.push_back(read_finding(finding));
  for (const Json& check : json.at("checks")) {
    const bool passed = check.at("passed").get<bool>();
    verdict.checks.push_back({check.at("name").get<std::string>(), check.at("weight").get<int>(),
                              passed, check.value("right_output", passed)});
    verdict.checks.back().hidden = check.value("hidden", false);
    if (check.contains("finding"))
      verdict.checks.back().finding = read_finding(check.at("finding"));
  }
  return verdict;
}

Json stack_json(const CodeStack& stack) {
  Json json = Json::array();
  for (const CodePlace& place : stack) json.push_back({place.file, place.address, place.line});
  return json;
}

CodeStack read_stack(const Json& json) {
  CodeStack stack;
  for (const Json& place : json) {
    stack.push_back(
        {place.at(0).get<std::string>(), place.at(1).get<std::uint64_t>(), place.at(2).get<int>()});
  }
  return stack;
}

}  // namespace

std::string to_json(const LogRecord& record) {
  Json findings = Json::array();
  for (const Finding& finding : record.findings) findings.push_back(finding_json(finding));
  return dump({{"type", record.type},
               {"text", record.text},
               {"findings", findings},
               {"stack", stack_json(record.stack)},
               {"other_stack", stack_json(record.other_stack)},
               {"included", record.included}},
              -1);
}

std::optional<LogRecord> log_record_from(std::string_view line) {
  try {
    const Json json = Json::parse(line.substr(kCountDigits));
    LogRecord record{.type = json.at("type").get<LogRecord::Type>(),
                     .text = json.at("text").get<std::string>(),
                     .stack = read_stack(json.at("stack")),
                     .other_stack = read_stack(json.at("other_stack")),
                     .included = json.at("included").get<std::vector<std::string>>(),
                     .count = std::stoull(std::string(line.substr(0, kCountDigits)))};
    for (const Json& finding : json.at("findings"))
      record.findings.push_back(read_finding(finding));
    return record;
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

std::string to_json(const Results& results) {
  Json json = {{"format", kResultsFormat},
               {"device", results.device},
               {"seed", results.seed},
               {"exercises", Json::array()}};
  for (const Verdict& verdict : results.verdicts)
    json["exercises"].push_back(verdict_json(verdict));
  return dump(json, 2);
}

std::optional<Results> results_from_json(std::string_view text) {
  try {
    const Json json = Json::parse(text);
    if (json.at("format") != kResultsFormat) return std::nullopt;
    Results results{json.at("device").get<std::string>(), json.at("seed").get<unsigned>()};
    for (const Json& verdict : json.at("exercises")) {
      results.verdicts.push_back(read_verdict(verdict, results.device));
    }
    return results;
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

std::string to_json(const ReportEntry& entry) {
  return dump(
      {{"type", entry.type}, {"text", entry.text}, {"finding", finding_json(entry.finding)}}, -1);
}

std::optional<ReportEntry> entry_from_json(std::string_view line) {
  try {
    const Json json = Json::parse(line);
    return ReportEntry{json.at("type").get<ReportEntry::Type>(), json.at("text").get<std::string>(),
                       read_finding(json.at("finding"))};
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

}  // namespace workbook
