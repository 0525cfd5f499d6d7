#include "show/program_page.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/display.hpp"
#include "cli/launcher.hpp"
#include "show/page_file.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

using Json = nlohmann::json;

std::string sentence_about(const char* pattern, const SourcePlace& place) {
  if (place.line == 0) return "";
  return "\n" + fmt::format(fmt::runtime(pattern),
                            fmt::format("{}:{}", short_path(place.file), place.line));
}

// The page lists one file of host code: the one that makes the most calls.
fs::path main_host_file(const LayerLogs& logs) {
  std::map<fs::path, int> calls;
  for (const auto& records : logs.processes()) {
    for (const LogRecord& record : records) {
      const std::vector<SourcePlace> chain = logs.host_places().chain_of(record.stack);
      if (!chain.empty() && chain.front().line > 0) ++calls[chain.front().file];
    }
  }
  const auto most = std::max_element(
      calls.begin(), calls.end(), [](const auto& a, const auto& b) { return a.second < b.second; });
  return most != calls.end() ? most->first : fs::path();
}

// A trace has the lines of the source as it was built, which may be more than one file.
std::string add_kernel_file(Json& files, const LayerLogs& logs, const Json& launch,
                            const FileNamer& name_for) {
  const std::string source = logs.kernel_source(launch.at("file").get<std::string>());
  std::string name = name_for_source_of(launch.at("kernel").get<std::string>());
  for (const fs::path& file : logs.kernel_files()) {
    if (source_text_of(file) == source) name = name_for(file);
  }
  files[name] = source_for_page(source);
  return name;
}

Json record_of(const std::vector<LogRecord>& records, const LayerLogs& logs,
               const fs::path& host_file, const FileNamer& name_for, Json& files) {
  Json json = {{"output", ""}, {"finding", nullptr}};
  for (const char* key : {"given", "inputs", "launches", "results", "returned", "calls", "commands",
                          "missing", "needless", "times"})
    json[key] = Json::array();
  for (const LogRecord& record : records) {
    if (record.type != LogRecord::Type::page_entry) continue;
    const std::string key = record.text.substr(0, record.text.find(' '));
    Json value = Json::parse(record.text.substr(key.size()));
    if (key == "launches") value["file"] = add_kernel_file(files, logs, value, name_for);
    if (key == "calls" || key == "commands") {
      value.erase("frames");
      value["by_answer"] = true;
      value["line"] = 0;
      for (const SourcePlace& place : logs.host_places().chain_of(record.stack)) {
        if (place.file == host_file && value["line"] == 0) value["line"] = place.line;
      }
    }
    json[key].push_back(std::move(value));
  }
  return json;
}

}  // namespace

Finding as_shown(const ProgramFinding& one) {
  Finding finding = one.finding;
  if (to_path(finding.file).is_absolute()) finding.file = short_path(to_path(finding.file));
  finding.message += sentence_about("The host uses it at {}.", one.used_at) +
                     sentence_about("That line of the kernel is at {}.", one.written_at) +
                     sentence_about("The kernel is launched at {}.", one.launched_at);
  if (one.kernel.empty() && finding.line == 0 && !finding.file.empty()) {
    finding.message +=
        fmt::format("\nThe call is in {}{}. Build that with -g to see the line.",
                    one.function.empty() ? "" : shorten(one.function, 120) + " in ", finding.file);
  }
  return finding;
}

Json program_page_data(const std::string& program, const LayerLogs& logs,
                       const FileNamer& name_for) {
  const fs::path host_file = main_host_file(logs);
  const std::string host_name = host_file.empty() ? program : name_for(host_file);
  Json files = {{host_name, source_for_page(source_text_of(host_file))}};
  RecordList list;
  for (const auto& records : logs.processes()) {
    Json record = record_of(records, logs, host_file, name_for, files);
    if (record["commands"].empty() && logs.processes().size() > 1) continue;
    record["name"] = fmt::format("process {}: its first {}", list.records().size() + 1,
                                 count_of(record["commands"].size(), "command"));
    list.add(std::move(record));
  }
  return {{"hostFile", host_name}, {"files", files}, {"records", list.records()}};
}

fs::path write_program_data(const Installation& installation, const std::string& name,
                            const Json& data) {
  fs::path page = installation.cache / "pictures" / (name + ".html");
  const fs::path own = installation.course / "tools/show/program_page";
  write_page(installation.course, page, data,
             {read_file(own / "times.js"), read_file(own / "times.css")});
  return page;
}

fs::path write_program_page(const Installation& installation, const std::string& program,
                            const LayerLogs& logs, const ProgramReport& report) {
  Json data = program_page_data(program, logs, short_path);
  Json findings = Json::array();
  Json notes = Json::array();
  for (const ProgramFinding& one : report.findings) {
    const Finding finding = as_shown(one);
    if (!findings.empty() || !one.is_error) {
      notes.push_back(fmt::format("{}: {} ({}:{})", one.is_error ? "Error" : "Warning",
                                  lines_of(finding.message).front(), finding.file, finding.line));
      continue;
    }
    findings.push_back({{"kind", name_of(finding.kind)},
                        {"rule", id_of(finding)},
                        {"message", pasteable(finding.message)},
                        {"file", finding.file},
                        {"line", finding.line}});
    if (finding.line > 0 && !data["files"].contains(finding.file))
      data["files"][finding.file] = source_for_page(source_text_of(to_path(one.finding.file)));
  }
  for (Json& record : data["records"]) {
    if (!findings.empty()) record["finding"] = findings.front().at("message");
  }
  data["title"] = program;
  data["verdict"] = {
      {"status", findings.empty() ? "passed" : "failed"}, {"findings", findings}, {"notes", notes}};
  return write_program_data(installation, "sanitize", data);
}

}  // namespace workbook
