#include "engine/built_program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "engine/building.hpp"
#include "engine/check_run.hpp"
#include "engine/child_start.hpp"
#include "os/os.hpp"
#include "text/text.hpp"
#include "verdict/build_log.hpp"

namespace workbook {
namespace {

// docs/instructor/programs.md states these.
constexpr std::uintmax_t kMostWrittenBytes = 128 << 20;
constexpr double kSecondsForBuildingKernels = 3;

constexpr std::size_t kShownOfAStream = 1000;

// It stops counting beyond `most`. A folder that cannot be read may hold anything.
std::uintmax_t bytes_below(const fs::path& folder, std::uintmax_t most) {
  constexpr std::uintmax_t kBytesOfAnEntry = 8 << 10;
  std::uintmax_t bytes = 0;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end && bytes <= most;
       entry.increment(error)) {
    std::error_code gone;
    const fs::file_status status = entry->symlink_status(gone);
    if (gone == std::errc::permission_denied || gone == std::errc::filename_too_long)
      return most + 1;
    if (fs::is_directory(status)) bytes += bytes_below(entry->path(), most - bytes);
    const std::uintmax_t size = fs::is_regular_file(status) ? entry->file_size(gone) : 0;
    bytes += kBytesOfAnEntry + (gone ? 0 : std::min(size, most));
  }
  return error == std::errc::permission_denied ? most + 1 : bytes;
}

// An answer may have taken away the rights that reading and removing its files need.
void restore_rights(const fs::path& entry) {
  std::error_code stays;
  const fs::file_status status = fs::symlink_status(entry, stays);
  if (fs::is_regular_file(status))
    fs::permissions(entry, fs::perms::owner_read, fs::perm_options::add, stays);
  if (!fs::is_directory(status)) return;
  fs::permissions(entry, fs::perms::owner_all, fs::perm_options::add, stays);
  for (const fs::path& inner : fs::directory_iterator(entry, stays)) restore_rights(inner);
}

// `to` has no links of its own, and what it has stays.
void add_copy(const fs::path& from, const fs::path& to) {
  const fs::file_status status = fs::symlink_status(from);
  const fs::file_status there = fs::symlink_status(to);
  if (fs::is_directory(status) && (!fs::exists(there) || fs::is_directory(there))) {
    fs::create_directory(to);
    for (const fs::path& inner : fs::directory_iterator(from))
      add_copy(inner, to / inner.filename());
  } else if (!fs::exists(there)) {
    if (fs::is_symlink(status)) fs::copy_symlink(from, to);
    if (fs::is_regular_file(status)) fs::copy_file(from, to);
  }
}

// The student's own CFLAGS or MAKEFLAGS would give another verdict than the grader's.
bool is_kept_from_programs(std::string_view variable) {
  if (variable.starts_with("POCL_")) return changes_pocl(variable);
  return variable != "PATH" && variable != "LD_LIBRARY_PATH" && !variable.starts_with("OCL_ICD_") &&
         !variable.ends_with("_VISIBLE_DEVICES") && !variable.starts_with("WORKBOOK_TREE_");
}

bool is_on_path(const char* program) {
  const std::string path = os::environment("PATH") + ":";
  for (std::size_t start = 0; start < path.size(); start = path.find(':', start) + 1) {
    std::error_code absent;
    if (fs::exists(to_path(path.substr(start, path.find(':', start) - start)) / program, absent))
      return true;
  }
  return false;
}

std::string end_of_log(std::string_view log) {
  log = trim(log);
  if (log.size() <= kShownOfAStream) return std::string(log);
  log.remove_prefix(log.size() - kShownOfAStream);
  return "…\n" + std::string(log.substr(log.find('\n') + 1));
}

std::optional<Finding> finding_for_limit(const Outcome& outcome, const Limits& limits) {
  const Field who("in_host_code", "");
  switch (outcome.ending) {
    case Ending::out_of_time:
      return finding_for("out-of-time", {who, {"seconds", fmt::to_string(limits.cpu_seconds)}});
    case Ending::idle:
      return finding_for("waits-for-ever", {who, {"seconds", fmt::to_string(limits.idle_seconds)}});
    case Ending::out_of_memory:
      return finding_for("out-of-memory", {who, {"mib", limits.memory_bytes >> 20}});
    case Ending::too_many_threads:
      return finding_for("too-many-threads", {who, {"threads", limits.threads}});
    case Ending::too_much_output:
    case Ending::called_off:
      return finding_for("writes-too-much", {{"mib", kMostWrittenBytes >> 20}});
    default:
      return std::nullopt;
  }
}

std::optional<Finding> finding_for_ending(const Outcome& outcome, const Limits& limits) {
  if (auto limit = finding_for_limit(outcome, limits)) return limit;
  if (outcome.succeeded()) return std::nullopt;
  // That is how sh reports a signal.
  const bool was_signalled = outcome.code > 128 && outcome.code < 128 + 32;
  if (outcome.ending == Ending::exited && !was_signalled)
    return finding_for("exit-status", {{"status", outcome.code}});
  return finding_for("crashed",
                     {{"in_host_code", ""}, {"cause", os::describe_ending(outcome.code % 128)}});
}

}  // namespace

BuiltProgram::BuiltProgram(const Installation& installation, const Exercise& exercise, Files files,
                           Options options)
    : installation_(installation),
      program_(*exercise.program),
      given_(exercise),
      files_(std::move(files)),
      options_(std::move(options)),
      box_(fs::canonical(scratch_.path()) / "box"),
      folder_(box_ / "work" / exercise.id),
      built_(scratch_.path() / "built") {
  build();
  if (!error_) device_ = test_machine(installation_, options_, MachineTest::finds_device);
}

void BuiltProgram::write_sources() const {
  const auto no_children = hold_back_children();
  given_.copy(given_.for_build(), folder_);
  // So make takes no given file for newer than another, and the answer's for the newest.
  const auto earlier = fs::file_time_type::clock::now() - std::chrono::hours(1);
  for (const fs::path& file : fs::recursive_directory_iterator(box_))
    fs::last_write_time(file, earlier);
  for (const auto& [name, bytes] : files_) {
    write_file(folder_ / to_path(name), bytes);
    if (bytes.starts_with("#!"))
      fs::permissions(folder_ / to_path(name), fs::perms::owner_exec, fs::perm_options::add);
  }
  const std::string wrapper =
      read_file(installation_.course / "tools/engine/scripts/compiler-with-lines");
  for (const char* compiler : {"cc", "c++", "gcc", "g++", "clang", "clang++"}) {
    if (!is_on_path(compiler)) continue;
    write_file(box_ / "bin" / compiler, wrapper);
    fs::permissions(box_ / "bin" / compiler, fs::perms::owner_all);
  }
}

void BuiltProgram::build() {
  write_sources();
  if (!program_.build.empty()) {
    Job job = job_for(program_.build, "");
    job.limits = kCompilerLimits;
    job.limits.threads = kCheckLimits.threads;
    if (program_.build_seconds > 0)
      job.limits.cpu_seconds = job.limits.idle_seconds = program_.build_seconds;
    const Outcome outcome = run_watching_the_disk(job);
    if (!outcome.succeeded()) error_ = build_error(outcome, job.limits);
  }
  std::error_code removed;  // By the build, and then every run fails.
  fs::rename(box_ / "work", built_, removed);
}

Finding BuiltProgram::build_error(const Outcome& outcome, const Limits& limits) const {
  if (const auto limit = finding_for_limit(outcome, limits))
    return finding_for("build-stopped", {{"cause", title_of(*limit)}});
  std::string log = output().value_or("").substr(0, 256 << 10) + outcome.output;
  for (const std::string& prefix : {to_text(folder_) + "/", to_text(box_) + "/work/"}) {
    for (std::size_t at = 0; (at = log.find(prefix, at)) != std::string::npos;)
      log.erase(at, prefix.size());
  }
  // The log up to its first error, so that a later one in another file is not mixed up with it.
  const std::size_t error = log.find(" error: ");
  const std::string_view first = std::string_view(log).substr(0, log.find('\n', error));
  const std::string_view last_line = first.substr(first.rfind('\n') + 1);
  for (const std::string_view part : {last_line, first}) {
    for (const auto& [name, bytes] : files_) {
      Finding finding = first_build_error(part, to_text(to_path(name).filename()));
      finding.file = name;
      if (finding.line > 0 && undefined_function(first, "\n").empty()) return finding;
    }
  }
  return finding_for("build-failed", {{"log", end_of_log(log)}});
}

Job BuiltProgram::job_for(const std::string& command, const std::string& input) const {
  fs::create_directories(box_ / "tmp");
  return {
      .command = {"sh", "-c", read_file(installation_.course / "tools/engine/scripts/program-step"),
                  "sh", to_text(folder_), command, input},
      .folder = box_,
      .environment = {{"LC_ALL", "C"},
                      {"HOME", to_text(box_ / "tmp")},
                      {"TMPDIR", to_text(box_ / "tmp")}},
      .writes = box_,
      .hides_variable = is_kept_from_programs};
}

Outcome BuiltProgram::run_watching_the_disk(Job job) const {
  const std::uintmax_t most = bytes_below(box_, UINTMAX_MAX / 4) + kMostWrittenBytes;
  job.no_longer_needed = [&] { return bytes_below(box_, most) > most; };
  Outcome outcome = options_.runner(job);
  if (job.no_longer_needed()) outcome.ending = Ending::called_off;
  restore_rights(box_);
  if (outcome.ending == Ending::called_off) empty_the_box();  // Others may need the room.
  return outcome;
}

void BuiltProgram::empty_the_box() const {
  fs::remove_all(box_);
  fs::create_directory(box_);
}

ProgramEnding BuiltProgram::run(const ProgramCase& one, LayerOptions layer, double more_seconds) {
  // Where no cache outlasts a run, this answer's cases share one.
  const fs::path kernels = scratch_.path() / "kernels";
  std::error_code absent;
  if (fs::is_directory(fs::symlink_status(box_ / "kernels")) && one.hidden == ran_hidden_)
    fs::rename(box_ / "kernels", kernels);
  ran_hidden_ = one.hidden;
  empty_the_box();
  fs::rename(kernels, box_ / "kernels", absent);
  if (!options_.keeps_kernel_cache) fs::create_directory(box_ / "kernels");
  fs::create_directory(box_ / "logs");
  {
    const auto no_children = hold_back_children();
    given_.copy(given_.for_case(one), folder_);
    if (fs::is_directory(fs::symlink_status(built_))) add_copy(built_, box_ / "work");
  }

  layer.device = device_;
  layer.as_gpu = program_.as_gpu;
  Job job = job_for(one.run, one.input);
  job.environment.merge(layer_environment(installation_, layer, box_ / "logs"));
  // With one thread, the groups run in order, so even a race has the same output each time.
  job.environment.insert({{"POCL_MAX_PTHREAD_COUNT", "1"}, {"POCL_CPU_MAX_CU_COUNT", "1"}});
  for (const auto& [name, value] : device_environment(installation_, options_, {})) {
    if (name == setting::kDevice || !name.starts_with("WORKBOOK_"))
      job.environment.try_emplace(name, value);
  }
  Limits limits = options_.limits;
  if (one.seconds > 0) limits.cpu_seconds = limits.idle_seconds = one.seconds;
  job.limits = limits;
  job.limits.cpu_seconds += kSecondsForBuildingKernels + more_seconds;
  const Outcome outcome = run_watching_the_disk(job);
  if (!fs::is_directory(fs::symlink_status(box_ / "logs"))) {
    fs::remove(box_ / "logs");
    fs::create_directory(box_ / "logs");
  }
  std::string printed = shorten(output().value_or(""), kShownOfAStream);
  if (!printed.empty() && !printed.ends_with('\n')) printed += '\n';
  return {outcome.ending, finding_for_ending(outcome, limits),
          printed + without_compiler_tally(end_of_log(outcome.tail))};
}

LayerLogs BuiltProgram::logs() const {
  // The logs name the files to look into, so they must not decide what a sandbox shows.
  return {installation_, box_ / "logs", [this](Job job) {
            job.folder = job.writes = box_;
            return options_.runner(job);
          }};
}

std::optional<std::string> BuiltProgram::output(const std::string& name) const {
  const fs::path file = name.empty() ? box_ / "stdout" : folder_ / to_path(name);
  std::error_code absent;
  if (fs::canonical(file, absent) != file || !fs::is_regular_file(file)) return std::nullopt;
  const auto no_children = hold_back_children();
  return read_file(file);
}

std::string BuiltProgram::name_of(const fs::path& file) const {
  const std::string name = to_text(file.lexically_normal().lexically_relative(folder_));
  return files_.contains(name) || given_.has(name) ? name : "";
}

}  // namespace workbook
