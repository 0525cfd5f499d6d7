#include "show/capture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "cli/launcher.hpp"
#include "engine/check_run.hpp"
#include "engine/source_lines.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

using Json = nlohmann::json;

std::string_view key_of(std::string_view entry) {
  return entry.substr(0, entry.find(' '));
}

// Discarded if the process died in the middle of the line.
Json value_of(std::string_view entry) {
  return Json::parse(entry.substr(key_of(entry).size()), nullptr, false);
}

void add_entry(CaseRecord& record, std::string_view entry) {
  const std::string_view key = key_of(entry);
  if (key == "finding") {
    if (const auto report = entry_from_json(entry.substr(key.size())))
      record.finding = report->finding;
  } else if (key == "case") {
    if (const Json name = value_of(entry); name.is_string()) record.name = name;
  } else if (key == "sizes") {
    const Json sizes = value_of(entry);
    if (!sizes.is_object()) return;
    record.values = std::max<std::size_t>(record.values, sizes.at("values"));
    if (sizes.at("items") <= record.items) return;
    record.items = sizes.at("items");
    record.group = sizes.at("group");
  } else {
    record.calls += key == "calls" ? 1 : 0;
    record.entries.emplace_back(entry);
  }
}

// What the answer printed in each record. The first is what came before any.
void add_output(std::vector<std::string>& outputs, std::string_view text) {
  for (const char byte : text) {
    if (byte == kCaseMark) {
      outputs.emplace_back();
    } else if (outputs.back().size() < kCaseOutput) {
      outputs.back() += byte;
    }
  }
}

// A few groups, and arrays that fit a terminal, without being so small that they show nothing.
double distance_from_ideal(const CaseRecord& record) {
  const auto off = [](std::size_t actual, double ideal) {
    return std::abs(std::log2(static_cast<double>(actual + 1) / ideal));
  };
  const bool grouped = record.group > 1 && record.items > record.group;
  const double work = record.items > 0 ? off(record.items, 20) / 2 + (grouped ? 0 : 1.5) : 3;
  return off(record.values, 24) + work + off(record.calls, 10) / 8;
}

bool are_traced(Cases cases) {
  return cases == Cases::small_traced || cases == Cases::all_traced;
}

}  // namespace

std::vector<CaseRecord> read_records(const fs::path& file) {
  std::vector<CaseRecord> records;
  const std::string text = fs::exists(file) ? read_file(file) : "";
  for (const std::string_view entry : lines_of(text)) {
    if (key_of(entry) != "begin") {
      if (!records.empty()) add_entry(records.back(), entry);
    } else if (const Json start = value_of(entry); start.is_object()) {
      records.push_back({start.at("check"), start.at("number")});
    }
  }
  return records;
}

Json contents_of(const CaseRecord& record) {
  Json json = {{"check", record.check},
               {"name", record.name},
               {"finding", record.finding ? Json(pasteable(record.finding->message)) : Json()},
               {"output", record.output}};
  for (const char* key : {"given", "inputs", "launches", "results", "returned", "calls", "commands",
                          "missing", "needless"})
    json[key] = Json::array();
  for (const std::string& entry : record.entries) {
    if (Json value = value_of(entry); !value.is_discarded())
      json[std::string(key_of(entry))].push_back(std::move(value));
  }
  return json;
}

Capture::Capture(Engine& engine, const Request& request, Options options)
    : engine_(engine), exercise_(*request.exercise), options_(std::move(options)) {
  program_.error = engine.admit(request);
  if (program_.error) return;
  for (const auto& [name, bytes] : request.answer.files) write_file(scratch_.path() / name, bytes);
  program_ = build_program(engine.installation(), exercise_, scratch_.path(), options_, true);
}

Environment Capture::environment(Cases cases) const {
  Environment variables = device_environment(engine_.installation(), options_, scratch_.path());
  if (!are_traced(cases)) variables[setting::kAsWritten] = "1";
  if (cases == Cases::small_traced || cases == Cases::small_as_written)
    variables[setting::kSmallCases] = "1";
  return variables;
}

std::vector<CaseRecord> Capture::record_cases(Cases cases, std::vector<std::string> checks) {
  if (obstacle()) return {};
  for (std::size_t i = checks.empty() ? 0 : exercise_.checks.size(); i < exercise_.checks.size();
       ++i)
    checks.push_back(exercise_.checks[i].name);
  const fs::path file = scratch_.path() / "case-records";
  fs::remove(file);
  std::vector<std::string> outputs(1);
  CheckRunPlan plan{.program = program_.path,
                    .report = scratch_.path() / "report",
                    .suite = exercise_.suite(),
                    .checks = std::move(checks),
                    .environment = environment(cases),
                    .on_output = [&](std::string_view text) { add_output(outputs, text); }};
  plan.seed = options_.seed;
  plan.environment[setting::kCaseRecords] = to_text(file);
  plan.environment[setting::kPhotograph] = to_text(scratch_.path() / "photograph");
  const CheckRun check_run = execute_checks(plan);
  if (!check_run.missing_feature.empty())
    throw std::runtime_error("the device lacks " + check_run.missing_feature);
  if (check_run.device.empty())
    test_machine(engine_.installation(), options_, MachineTest::finds_device);

  std::vector<CaseRecord> records = read_records(file);
  outputs.resize(records.size() + 1);
  for (std::size_t i = 0; i < records.size(); ++i) {
    CaseRecord& record = records[i];
    record.cases = cases;
    record.output = outputs[i + 1];
    // Only the engine sees how a process ended.
    const auto outcome = check_run.checks.find(record.check);
    const bool last = i + 1 == records.size() || records[i + 1].check != record.check;
    if (last && outcome != check_run.checks.end() && outcome->second.cut_short &&
        !outcome->second.findings.empty())
      record.finding = outcome->second.findings.back();
    if (record.finding && stage_of(record.finding->kind) == Stage::build)
      program_.error = record.finding;
  }
  std::erase_if(records,
                [](const CaseRecord& record) { return record.entries.empty() && !record.finding; });
  return records;
}

std::optional<CaseRecord> Capture::record_photograph(const Photograph& photograph) {
  if (!exercise_.on_photograph) return std::nullopt;
  const bool whole = exercise_.on_whole_photograph;
  const std::vector<unsigned char>& pixels =
      whole ? photograph.picture.pixels : photograph.grey_square();
  std::string input_file = whole ? fmt::format("{}\n", photograph.picture.width) : "";
  write_file(scratch_.path() / "photograph",
             input_file.append(reinterpret_cast<const char*>(pixels.data()), pixels.size()));
  std::vector<CaseRecord> records = record_cases(Cases::all_as_written, {kPhotographCheck});
  if (records.empty()) return std::nullopt;
  CaseRecord record = std::move(records.back());
  std::erase_if(record.entries,
                [](const std::string& entry) { return key_of(entry) != "results"; });
  if (whole) return record;
  const Json input = {{"name", photograph.name},
                      {"shape", {kPhotographSide, kPhotographSide}},
                      {"lanes", 1},
                      {"values", pixels}};
  record.entries.push_back("inputs " + input.dump(-1, ' ', false, Json::error_handler_t::replace));
  return record;
}

std::string Capture::whole_result() const {
  const fs::path file = scratch_.path() / kWholeResultFile;
  return fs::exists(file) ? read_file(file) : "";
}

std::optional<CaseRecord> Capture::record_of(const Finding& finding,
                                             const std::vector<CaseRecord>& recorded) {
  const auto among = [&](const std::vector<CaseRecord>& records) -> std::optional<CaseRecord> {
    std::optional<CaseRecord> first;
    for (const CaseRecord& record : records) {
      if (record.check != finding.check || !record.finding) continue;
      if (record.finding->input == finding.input) return record;
      if (!first) first = record;
    }
    return first;
  };
  if (finding.check.empty()) return std::nullopt;
  const std::optional<CaseRecord> known = among(recorded);
  return known ? known : among(record_cases(Cases::all_traced, {finding.check}));
}

std::optional<Finding> Capture::run_check(const std::string& check) {
  if (obstacle()) return obstacle();
  const CheckRun check_run = execute_checks({.program = program_.path,
                                             .report = scratch_.path() / "report",
                                             .suite = exercise_.suite(),
                                             .checks = {check},
                                             .environment = environment(Cases::all_traced)});
  if (!check_run.missing_feature.empty())
    throw std::runtime_error("the device lacks " + check_run.missing_feature);
  if (check_run.passed(check)) return std::nullopt;
  const auto outcome = check_run.checks.find(check);
  if (outcome == check_run.checks.end() || outcome->second.findings.empty())
    throw std::runtime_error(fmt::format("the check {} of {} did not run", check, exercise_.id));
  const std::vector<Finding>& findings = outcome->second.findings;
  Finding cause = *std::min_element(
      findings.begin(), findings.end(),
      [](const Finding& a, const Finding& b) { return comes_before(a.kind, b.kind); });
  if (cause.kind == Kind::machine) throw std::runtime_error(cause.message);
  locate({&cause}, engine_.installation(), exercise_, program_, options_.runner);
  return cause;
}

Json Capture::details(const CaseRecord& record) const {
  Json json = contents_of(record);
  std::vector<Json*> placed;
  std::vector<std::vector<std::uint64_t>> stacks;
  for (const char* key : {"calls", "commands"}) {
    for (Json& step : json[key]) {
      placed.push_back(&step);
      stacks.push_back(step.at("frames"));
      step["by_answer"] = !stacks.back().empty();
      step.erase("frames");
    }
  }
  const std::vector<int> lines =
      lines_in_answer(stacks, engine_.installation(), exercise_, program_, options_.runner);
  for (std::size_t i = 0; i < placed.size(); ++i) (*placed[i])["line"] = lines[i];
  return json;
}

Job Capture::replay(const CaseRecord& record) const {
  Job job{.command = {to_text(program_.path),
                      fmt::format("--gtest_filter={}.{}", exercise_.suite(), record.check)},
          .folder = scratch_.path(),
          .environment = environment(record.cases)};
  job.hides_variable = changes_pocl;
  job.environment[setting::kSeed] = std::to_string(options_.seed);
  job.environment[setting::kDebugged] = std::to_string(record.number);
  return job;
}

std::vector<CaseRecord> best_first(std::vector<CaseRecord> records, const Exercise& exercise) {
  const auto rank = [&](const CaseRecord& record) {
    const bool chosen = !exercise.example.empty() && record.name.starts_with(exercise.example);
    return chosen ? -1 : distance_from_ideal(record);
  };
  std::stable_sort(records.begin(), records.end(),
                   [&](const CaseRecord& a, const CaseRecord& b) { return rank(a) < rank(b); });
  return records;
}

}  // namespace workbook
