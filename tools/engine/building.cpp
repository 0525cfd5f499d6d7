#include "engine/building.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <thread>
#include <utility>

#include "engine/process.hpp"
#include "engine/watched_variables.hpp"
#include "os/os.hpp"
#include "text/text.hpp"
#include "verdict/build_log.hpp"

namespace workbook {
namespace {

// Shows the steps of a build, and nothing if it has none.
class BuildProgress {
 public:
  explicit BuildProgress(Progress progress) : progress_(std::move(progress)) {}

  void operator()(std::string_view output) {
    pending_ += output;
    const std::size_t end = pending_.rfind('\n') + 1;
    for (const std::string_view line : lines_of(std::string_view(pending_).substr(0, end))) {
      if (!line.starts_with('[') || !contains(line, "] Building")) continue;
      progress_(fmt::format("Building {} {}", line.substr(0, line.find(']') + 1),
                            line.substr(line.find_last_of("/\\") + 1)));
    }
    pending_.erase(0, end);
  }

 private:
  Progress progress_;
  std::string pending_;
};

std::vector<std::string> filled(std::vector<std::string> words,
                                const std::map<std::string, fs::path>& values) {
  for (std::string& word : words) {
    for (const auto& [name, value] : values) {
      const std::size_t at = word.find(name);
      if (at == std::string::npos) continue;
      word.replace(at, name.size(), to_text(value));
      break;
    }
  }
  return words;
}

Job compiler_job(std::vector<std::string> command, const fs::path& folder) {
  return {.command = std::move(command),
          .folder = folder,
          .environment = {{"LC_ALL", "C"}, {"VSLANG", "1033"}, {"TMPDIR", to_text(folder)}},
          .limits = kCompilerLimits,
          .writes = folder};
}

// Microsoft's compiler prints the file's name on a line of its own, even if it then cannot work.
bool has_message_about(std::string_view log, const std::string& file) {
  const std::vector<std::string_view> lines = lines_of(log);
  return std::any_of(lines.begin(), lines.end(), [&](std::string_view line) {
    return contains(line, file) && trim(line) != file;
  });
}

Finding link_error(const std::string& log, const Exercise& exercise) {
  const std::string file = exercise.id + ".cpp";
  const std::string missing = undefined_function(log, "workbook::");
  if (!missing.empty()) {
    return finding_for("function-not-defined",
                       {{"function", missing}, {"header", exercise.id + ".hpp"}}, file);
  }
  for (const std::string_view line : lines_of(log)) {
    for (const char* twice : {"multiple definition", "duplicate symbol", "error LNK2005"}) {
      if (contains(line, twice)) return first_build_error(line, file);
    }
  }
  throw std::runtime_error("the checks do not link\n" + shorten(log, 1000));
}

// An answer sees these headers alone, whatever else lies in the student's folder.
void copy_headers(const Installation& installation, const Exercise& exercise,
                  const fs::path& folder) {
  const std::string header = exercise.id + ".hpp";
  write_file(folder / header, read_file(exercise.task_folder() / header));
  for (const fs::path& file : fs::directory_iterator(installation.course / "common/ocl")) {
    if (file.extension() == ".hpp") write_file(folder / "ocl" / file.filename(), read_file(file));
  }
}

// The object file has the name of all that it links to, as GCC and clang or as MSVC encode it.
std::optional<Finding> find_use_of_the_checks(const std::string& object, const std::string& file) {
  for (const std::string name : {"workbook", "testing"}) {
    for (const char* form : {"N{0}{1}", "NK{0}{1}", "@{1}@@"}) {
      if (contains(object, fmt::format(fmt::runtime(form), name.size(), name)))
        return finding_for("uses-the-checks", {{"name", name}}, file);
    }
  }
  return std::nullopt;
}

}  // namespace

std::string target_of(const Exercise& exercise) {
  if (exercise.program && kRunsPrograms) return "workbook_layer";
  // The command needs all the libraries that checks do.
  if (exercise.built_by_engine() || exercise.program) return "workbook";
  return "checks." + exercise.id;
}

fs::path checks_of(const Installation& installation, const Exercise& exercise) {
  const fs::path folder = exercise.built_by_engine() ? installation.cache / "own" / exercise.id
                                                     : installation.parts / "checks";
  return folder / (exercise.id + (exercise.has_host_code() ? installation.object_suffix
                                                           : installation.program_suffix));
}

void print_progress(const std::string& line) {
  fmt::print(stderr, "{}\n", line);
}

void build_targets(const Installation& installation, const std::vector<std::string>& targets,
                   const Progress& progress) {
  if (installation.build.empty() || targets.empty()) return;
  Job job{
      .command = {installation.cmake, "--build", to_text(installation.build), "--parallel",
                  std::to_string(std::max(1U, std::thread::hardware_concurrency())), "--target"},
      .on_output = BuildProgress(progress)};
  job.command.insert(job.command.end(), targets.begin(), targets.end());
  const os::FileLock lock(installation.build / "build.lock");  // The launcher takes it too.
  const Outcome outcome = run(job);
  if (outcome.succeeded()) return;
  std::string errors;
  for (const std::string_view line : lines_of(outcome.output)) {
    if (contains(lower_case(line), "error") && !contains(line, " -Werror "))
      errors += fmt::format("\n    {}", line);
  }
  throw std::runtime_error("the workbook's own code does not build" +
                           (errors.empty() ? "\n" + outcome.tail : shorten(errors, 4000)));
}

fs::path teaching_program(const Installation& installation) {
  return (installation.parts / "../../bin" / ("workbook-teach" + installation.program_suffix))
      .lexically_normal();
}

void build_extra_program(const Installation& installation, const fs::path& program,
                         const std::string& purpose) {
  if (installation.build.empty() && !fs::exists(program))
    throw std::runtime_error("this workbook was installed without " + purpose);
  if (!fs::exists(program)) {
    // Its libraries may have been installed since CMake last looked.
    const os::FileLock lock(installation.build / "build.lock");
    const Outcome configured = run({.command = {installation.cmake, to_text(installation.build)}});
    for (const std::string_view line : lines_of(configured.output)) {
      if (contains(line, "Left out: " + purpose))
        throw std::runtime_error(std::string(line.substr(3)));
    }
  }
  build_targets(installation, {to_text(program.stem())});
}

void build_teaching_program(const Installation& installation) {
  build_extra_program(installation, teaching_program(installation), "the instructor's commands");
}

std::vector<std::string> command_for(const std::vector<std::string>& pattern,
                                     const Installation& installation, const Exercise& exercise,
                                     std::map<std::string, fs::path> values) {
  values.insert({{"{checks}", checks_of(installation, exercise)},
                 {"{task}", exercise.task_folder()},
                 {"{include}", installation.course / "common"},
                 {"{parts}", installation.parts}});
  std::vector<std::string> command = filled(pattern, values);
  if (exercise.library) {
    const bool compiles = std::find(pattern.begin(), pattern.end(), "{source}") != pattern.end();
    const auto flags =
        compiles ? exercise.library->compile_flags() : exercise.library->link_flags();
    command.insert(command.end(), flags.begin(), flags.end());
  }
  return command;
}

void precompile_header(const Installation& installation, const Exercise& exercise,
                       const Options& options) {
  const std::string header = exercise.id + ".hpp";
  const Outcome outcome = options.runner(compiler_job(
      command_for(installation.compile, installation, exercise,
                  {{"{source}", exercise.task_folder() / header}, {"{object}", header + ".gch"}}),
      options.precompiled));
  if (!outcome.succeeded()) fs::remove(options.precompiled / (header + ".gch"));
}

Program build_program(const Installation& installation, const Exercise& exercise,
                      const fs::path& folder, const Options& options, bool for_debugger) {
  if (!exercise.has_host_code()) return {checks_of(installation, exercise)};
  const std::string file = exercise.id + ".cpp";
  Program program{folder / ("check" + installation.program_suffix)};
  const std::map<std::string, fs::path> values = {
      {"{source}", file},
      {"{task}", "include"},
      {"{include}", "include"},
      {"{object}", "answer" + installation.object_suffix},
      {"{program}", program.path.filename()}};
  copy_headers(installation, exercise, folder / "include");
  const auto step = [&](const std::vector<std::string>& command) {
    return options.runner(
        compiler_job(command_for(command, installation, exercise, values), folder));
  };

  std::vector<std::string> compile = installation.compile;
  if (!options.precompiled.empty())
    compile.insert(std::find(compile.begin(), compile.end(), "-I{include}"),
                   "-I" + to_text(options.precompiled));
  if (for_debugger)
    std::replace(compile.begin(), compile.end(), std::string("-g1"), std::string("-g"));
  const auto compile_answer = [&] {
    if (const auto watched = with_watched_variables(read_file(folder / file), file)) {
      const std::string copy = "watched-" + file;
      write_file(folder / copy, *watched);
      Outcome outcome = step(filled(compile, {{"{source}", copy}}));
      if (outcome.succeeded() || outcome.ending != Ending::exited) return outcome;
    }
    return step(compile);
  };
  const Outcome compiled = compile_answer();
  if (!compiled.succeeded()) {
    program.error = first_build_error(compiled.output, file);
    if (compiled.ending != Ending::exited && program.error->line == 0) {
      program.error = finding_for("compiler-limit", {}, file);
    } else if (program.error->line == 0 && !has_message_about(compiled.output, file)) {
      throw std::runtime_error("the C++ compiler does not work\n" + shorten(compiled.output, 1000));
    }
    return program;
  }
  program.warning = first_warning(compiled.output, file);
  program.error = find_use_of_the_checks(read_file(folder / values.at("{object}")), file);
  if (program.error) return program;
  const Outcome linked = step(installation.link);
  if (!linked.succeeded()) program.error = link_error(linked.output, exercise);
  return program;
}

void build_module(const Installation& installation, const Exercise& exercise, const fs::path& entry,
                  const fs::path& folder, const Options& options) {
  std::vector<std::string> pattern = installation.module;
  // The folder is searched before the task's, which has a file of the same name.
  pattern.insert(std::find(pattern.begin(), pattern.end(), "-I{task}"),
                 {"-I.", fmt::format("-DWORKBOOK_HOST_CODE=<{}.cpp>", exercise.id),
                  "-DWORKBOOK_FUNCTION=" + exercise.id});
  const std::vector<std::string> command =
      command_for(pattern, installation, exercise,
                  {{"{source}", entry}, {"{program}", exercise.id + installation.module_suffix}});
  const Outcome outcome = options.runner(compiler_job(command, folder));
  if (!outcome.succeeded())
    throw std::runtime_error(fmt::format("{}.cpp does not build for timing\n{}", exercise.id,
                                         shorten(outcome.output, 1000)));
}

fs::path build_example(const Installation& installation, const fs::path& source,
                       const std::optional<Library>& library, const fs::path& folder) {
  std::string escaped;  // For a string literal.
  for (const char c : to_text(source.parent_path()))
    escaped += contains("\"\\\n\r", {&c, 1}) ? fmt::format("\\{:03o}", int{c}) : std::string(1, c);
  fs::path program = folder / ("example" + installation.program_suffix);
  std::vector<std::string> command =
      filled(installation.example, {{"{source}", source},
                                    {"{task}", source.parent_path()},
                                    {"{escaped_task}", to_path(escaped)},
                                    {"{program}", program.filename()},
                                    {"{include}", installation.course / "common"},
                                    {"{parts}", installation.parts}});
  if (library) {
    for (const auto& flags : {library->compile_flags(), library->link_flags()})
      command.insert(command.end(), flags.begin(), flags.end());
  }
  const Outcome outcome = run(compiler_job(command, folder));
  if (!outcome.succeeded())
    throw std::runtime_error(fmt::format("{} does not build\n{}", to_text(source.filename()),
                                         shorten(outcome.output, 4000)));
  return program;
}

std::string try_compiler(const Installation& installation, const std::string& text) {
  const ScratchFolder scratch;
  write_file(scratch.path() / "sample.cpp", text);
  try {
    const Outcome outcome =
        run({.command =
                 filled(installation.compile, {{"{source}", "sample.cpp"},
                                               {"{object}", "sample" + installation.object_suffix},
                                               {"{task}", "."},
                                               {"{include}", installation.course / "common"}}),
             .folder = scratch.path(),
             .limits = kCompilerLimits});
    return outcome.succeeded() ? "" : "it fails: " + shorten(trim(outcome.output), 400);
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

}  // namespace workbook
