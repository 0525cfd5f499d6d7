#include "engine/layer_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "engine/building.hpp"
#include "engine/helper_calls.hpp"
#include "os/linux/heap_watch.hpp"
#include "os/os.hpp"
#include "text/text.hpp"
#include "verdict/wording/program.hpp"

namespace workbook {
namespace {

using RecordType = LogRecord::Type;

std::string before_existing(const std::string& ours, const char* variable) {
  const std::string theirs = os::environment(variable);
  return theirs.empty() ? ours : ours + ":" + theirs;
}

// A loader that has layers has the variable's name among its texts.
bool has_layers(const fs::path& loader) {
  return contains(source_text_of(loader), "OPENCL_LAYERS");
}

// CUDA installs a loader without layers, and puts it before the system's. Empty unless that is so.
fs::path loader_to_prefer() {
  constexpr const char* kLister = "/sbin/ldconfig";
  if (!fs::exists(kLister)) return {};
  const std::string libraries = os::run_program({kLister, "-p"}, "").output;
  bool is_first = true;
  for (const std::string_view line : lines_of(libraries)) {
    if (!trim(line).starts_with("libOpenCL.so.1 ") || !contains(line, "64")) continue;
    fs::path loader = to_path(line.substr(line.find(" => ") + 4));
    if (has_layers(loader)) return is_first ? fs::path() : loader;
    is_first = false;
  }
  return {};
}

Environment environment_for_loader(const Installation& installation, const fs::path& loader,
                                   const fs::path& folder) {
  for (const char* name : {"libOpenCL.so", "libOpenCL.so.1"})
    fs::create_symlink(loader, folder / name);
  const std::string chosen = os::environment("LD_LIBRARY_PATH");  // The user's own choice holds.
  Environment environment = {
      {"LD_LIBRARY_PATH", (chosen.empty() ? "" : chosen + ":") + to_text(folder)}};
  // CUDA's loader also takes the drivers in this variable, which ocl-icd does not know.
  std::istringstream names(os::environment("OCL_ICD_FILENAMES"));
  int count = 0;
  const auto add_driver = [&](const std::string& library) {
    write_file(folder / "vendors" / fmt::format("{}.icd", count++), library);
  };
  for (std::string name; std::getline(names, name, ':');) add_driver(name + "\n");
  if (count == 0) return environment;
  for (const fs::path& file : driver_files(installation)) add_driver(read_file(file));
  environment["OCL_ICD_VENDORS"] = to_text(folder / "vendors");
  return environment;
}

std::vector<fs::path> paths_listed_in(const fs::path& list) {
  const std::string text = source_text_of(list);
  const std::vector<std::string_view> lines = lines_of(text);
  std::vector<fs::path> paths;
  for (const std::string_view line : std::set(lines.begin(), lines.end()))
    paths.push_back(to_path(line));
  return paths;
}

std::vector<std::vector<LogRecord>> read_logs(const fs::path& folder) {
  std::set<fs::path> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (to_text(entry.path().filename()).starts_with(kLogPrefix) && !entry.is_symlink() &&
        entry.is_regular_file())
      files.insert(entry.path());
  }
  std::vector<std::vector<LogRecord>> processes;
  for (const fs::path& file : files) {
    const std::string text = read_file(file);
    processes.emplace_back();
    for (const std::string_view line : lines_of(text)) {
      if (std::optional<LogRecord> record = log_record_from(line))
        processes.back().push_back(*std::move(record));
    }
  }
  return processes;
}

std::vector<LogRecord> all_records(const std::vector<std::vector<LogRecord>>& processes) {
  std::vector<LogRecord> all;
  for (const auto& records : processes) all.insert(all.end(), records.begin(), records.end());
  return all;
}

std::string quoted_line(std::string_view text, int line) {
  const std::vector<std::string_view> lines = lines_of(text);
  return line < 1 || line > std::ssize(lines) ? "" : shorten(trim(lines[line - 1]), 200);
}

SourcePlace first_of(const std::vector<SourcePlace>& chain) {
  return chain.empty() ? SourcePlace{} : chain.front();
}

// The one line of the host's file that has this text.
SourcePlace line_with(const std::string& quote, const fs::path& file) {
  const std::string text = source_text_of(file);
  const std::size_t at = text.find(quote);
  if (quote.empty() || at == std::string::npos || text.rfind(quote) != at) return {};
  return {file, static_cast<int>(std::count(text.begin(), text.begin() + at, '\n')) + 1};
}

// Merges the records that are about one problem.
class FindingList {
 public:
  FindingList(ProgramReport& report, const std::vector<Suppression>& suppressions)
      : report_(report), suppressions_(suppressions) {}

  // False if it is suppressed.
  bool add(ProgramFinding one, const CodeStack& stack) {
    const Finding& finding = one.finding;
    // Freeing the memory of a read that has been touched too early is no second problem.
    std::string key = fmt::format(
        "{} {} {} {} {}", finding.kind == Kind::missing_wait ? "" : finding.rule,
        finding.field("object") + finding.field("code"), finding.file, finding.line, one.kernel);
    for (const CodePlace& place : stack)
      key += finding.line == 0 ? fmt::format(" {}", place.address) : "";
    if (std::any_of(suppressions_.begin(), suppressions_.end(),
                    [&](const Suppression& entry) { return entry.covers(finding, one.kernel); })) {
      report_.suppressed += suppressed_.insert(key).second ? 1 : 0;
      return false;
    }
    const auto [entry, is_new] = places_.try_emplace(key, report_.findings.size());
    if (is_new) {
      report_.findings.push_back(std::move(one));
    } else if (ProgramFinding& known = report_.findings[entry->second];
               known.finding.rule == finding.rule) {
      known.count += one.count;
    }
    return true;
  }

 private:
  ProgramReport& report_;
  const std::vector<Suppression>& suppressions_;
  std::map<std::string, std::size_t> places_;
  std::set<std::string> suppressed_;
};

// Nearly every later finding of a launch may follow from an earlier one.
bool is_independent(Kind later, Kind earlier) {
  return (earlier == Kind::out_of_bounds || earlier == Kind::access_flags) &&
         (later == Kind::data_race || later == Kind::barrier_divergence);
}

// The types and the texts of all records.
using Happened = std::set<std::pair<RecordType, std::string>>;

bool is_error(const ProgramFinding& one, RecordType type, const Happened& happened,
              bool program_failed) {
  if (type == RecordType::failed_call || stage_of(one.finding.kind) == Stage::build)
    return program_failed;
  const bool is_unseen_garbage = one.finding.kind == Kind::uninitialised &&
                                 happened.contains({RecordType::garbage_stored, one.kernel}) &&
                                 !happened.contains({RecordType::garbage_read, one.kernel});
  return severity_of(one.finding) != Severity::untidy && !is_unseen_garbage;
}

void add_counts(ProgramReport& report, const LogRecord& record) {
  if (record.type == RecordType::device) report.devices.insert(record.text);
  if (record.type == RecordType::command) report.commands += record.count;
  if (record.type == RecordType::launch) report.kernels[record.text].all += record.count;
  if (record.type == RecordType::checked_launch)
    report.kernels[record.text].checked += record.count;
  if (record.type == RecordType::sampled_launch)
    report.kernels[record.text].sampled += record.count;
  if (record.type == RecordType::unchecked) report.unchecked.insert(record.text);
  if (record.type == RecordType::fault) report.faults.insert(record.text);
}

void check_loaders(ProgramReport& report, const fs::path& folder) {
  for (const fs::path& loader : paths_listed_in(folder / os::kLoadersFile)) {
    if (has_layers(loader)) continue;
    report.faults.insert(
        fmt::format("the program's OpenCL loader has no layers, so its calls were not checked: {}\n"
                    "ocl-icd has them since version 2.3, and Khronos's loader since April 2021. "
                    "Put the folder of "
                    "such a libOpenCL.so.1 first in LD_LIBRARY_PATH.",
                    to_text(loader)));
  }
}

}  // namespace

void build_layer(const Installation& installation) {
#ifndef __linux__
  throw std::runtime_error("whole programs can be checked only on Linux. On Windows, use WSL.");
#endif
  build_extra_program(installation, installation.parts / "workbook_layer.so", "the layer");
}

Environment layer_environment(const Installation& installation, const LayerOptions& options,
                              const fs::path& folder) {
  // These lists are cut at colons and spaces, which the workbook's own path may have.
  const auto plain_path = [&](const char* library) {
    std::string path = to_text(installation.parts / library);
    if (path.find_first_of(": ") == std::string::npos) return path;
    fs::create_symlink(installation.parts / library, folder / library);
    return to_text(folder / library);
  };
  const auto flag = [](bool is_set) { return is_set ? "1" : ""; };
  Environment environment = {
      {"OPENCL_LAYERS", before_existing(plain_path("workbook_layer.so"), "OPENCL_LAYERS")},
      {"LD_PRELOAD", before_existing(plain_path("workbook_preload.so"), "LD_PRELOAD")},
      // AddressSanitizer would insist on being the first library.
      {"ASAN_OPTIONS", before_existing("verify_asan_link_order=0", "ASAN_OPTIONS")},
      // From their second run on, these would build from saved binaries, which cannot be checked.
      {"PYOPENCL_NO_CACHE", "1"},
      {"OPENCV_OPENCL_CACHE_ENABLE", "0"},
      {os::kPreloadFolder, to_text(folder)},
      {layer_setting::kFolder, to_text(folder)},
      {layer_setting::kClang, options.host_only ? "" : to_text(installation.clang)},
      {layer_setting::kDevice, options.device},
      {layer_setting::kAsGpu, flag(options.as_gpu)},
      {layer_setting::kStrict, flag(options.strict)},
      {layer_setting::kEveryLaunch, flag(options.every_launch)},
      {layer_setting::kPage, flag(options.page)},
  };
  static const fs::path loader = loader_to_prefer();
  if (!loader.empty()) environment.merge(environment_for_loader(installation, loader, folder));
  return environment;
}

std::string name_for_source_of(std::string_view kernel) {
  return fmt::format("<source of {}>", kernel);
}

LayerLogs::LayerLogs(const Installation& installation, fs::path folder, const Runner& runner)
    : folder_(std::move(folder)),
      processes_(read_logs(folder_)),
      places_(all_records(processes_), installation, runner),
      kernel_files_(paths_listed_in(folder_ / os::kOpenedKernelsFile)) {}

std::string LayerLogs::kernel_source(const std::string& name) const {
  return source_text_of(folder_ / to_path(name).filename());
}

ProgramFinding LayerLogs::in_host(const LogRecord& record) const {
  ProgramFinding one{.finding = record.findings.front(),
                     .count = record.count,
                     .used_at = first_of(places_.chain_of(record.other_stack))};
  const std::vector<SourcePlace> chain = places_.chain_of(record.stack);
  const SourcePlace place = first_of(chain);
  one.finding.file = to_text(place.file);
  one.finding.line = place.line;
  one.function = place.line == 0 ? place.function : "";
  if (place.line == 0) return one;
  const std::string source = source_text_of(place.file);
  std::vector<int> lines;
  for (std::size_t i = 0; i < chain.size() && chain[i].file == place.file; ++i)
    lines.push_back(chain[i].line);
  if (!source.empty()) one.finding.line = line_to_edit(one.finding, lines, source);
  one.quote = quoted_line(source, one.finding.line);
  return one;
}

ProgramFinding LayerLogs::in_kernel(const LogRecord& record, const Finding& finding) const {
  const std::string source = kernel_source(finding.file);
  const auto place_of = [&](int line) -> SourcePlace {
    const auto number = static_cast<std::size_t>(line / kLinesPerFile);
    if (number > 0 && number <= record.included.size())
      return {to_path(record.included[number - 1]).lexically_normal(), line % kLinesPerFile};
    const SourcePlace place = place_in_files(source, line, kernel_files_);
    return place.line > 0 ? place : SourcePlace{{}, line};
  };
  Fields fields = finding.fields;
  for (Field& field : fields) {
    if (field.name == "first_line" || field.name == "second_line")
      field.value = std::to_string(place_of(std::atoi(field.value.c_str())).line);
  }
  const SourcePlace place = place_of(finding.line);
  const bool has_file = !place.file.empty();
  ProgramFinding one{
      .finding =
          finding_for(finding.rule, fields,
                      has_file ? to_text(place.file) : name_for_source_of(record.text), place.line),
      .count = record.count,
      .kernel = record.text,
      .quote = quoted_line(has_file ? source_text_of(place.file) : source, place.line),
      .launched_at = first_of(places_.chain_of(record.stack))};
  for (const SourcePlace& caller : places_.chain_of(record.other_stack)) {
    if (!has_file && caller.line > 0 && one.written_at.line == 0)
      one.written_at = line_with(one.quote, caller.file);
  }
  return one;
}

ProgramReport LayerLogs::report(bool program_failed,
                                const std::vector<Suppression>& suppressions) const {
  ProgramReport report{.made_calls = !processes_.empty()};
  FindingList list(report, suppressions);
  const std::vector<LogRecord> records = all_records(processes_);
  Happened happened;
  for (const LogRecord& record : records) {
    add_counts(report, record);
    happened.emplace(record.type, record.text);
  }
  const auto add = [&](ProgramFinding one, const LogRecord& record) {
    one.is_error = is_error(one, record.type, happened, program_failed);
    return list.add(std::move(one), record.stack);
  };
  for (const LogRecord& record : records) {
    if (record.findings.empty()) continue;
    if (record.type != RecordType::kernel_findings) {
      // Finding no device is how a search goes, unless it finds none at all.
      const bool is_search = record.findings.front().field("error") == "CL_DEVICE_NOT_FOUND";
      if (!is_search || report.devices.empty()) add(in_host(record), record);
      continue;
    }
    std::optional<Kind> cause;
    for (const Finding& finding : record.findings) {
      if (cause && !is_independent(finding.kind, *cause)) continue;
      if (add(in_kernel(record, finding), record)) cause = finding.kind;
    }
  }
  std::stable_partition(report.findings.begin(), report.findings.end(),
                        [](const ProgramFinding& one) { return one.is_error; });
  if (!report.made_calls) {
    check_loaders(report, folder_);
    report.unchecked.insert(unchecked_text(report.faults.empty() ? Gap::no_calls : Gap::no_layers));
  }
  return report;
}

}  // namespace workbook
