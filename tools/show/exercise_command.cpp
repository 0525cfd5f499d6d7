// A command that an exercise adds. Its check does the work: see check/command.hpp.
#include <fmt/format.h>

#include "cli/display.hpp"
#include "cli/launcher.hpp"
#include "os/os.hpp"
#include "show/capture.hpp"
#include "show/commands.hpp"
#include "verdict/ungraded.hpp"

namespace workbook {
namespace {

// Only where the launcher installs with apt. If it fails, reading the data says what to do.
void install_with_apt(const Installation& installation, const std::string& package) {
  if (os::environment("WORKBOOK_USES_APT").empty()) return;
  run_in_terminal({.command = {"bash", "-ec", R"(source "$0"; install_missing "$1")",
                               to_text(installation.course / "cmake/packages.sh"), package}});
}

Files read_data(const DataSet& data, const fs::path& folder) {
  Files files;
  try {
    for (const std::string& name : data.files) files[name] = read_unpacked(folder, name);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(
        fmt::format("{}\nOn Debian and Ubuntu, this installs {}:\n"
                    "    sudo apt-get install {}\n"
                    "Elsewhere, put its files from {}\ninto a folder, and name it with --data.",
                    error.what(), data.name, data.package, data.source));
  }
  return files;
}

// Returns the finding that stopped it, if one did.
std::optional<Finding> run_to_its_end(const Engine& engine, Capture& capture) {
  const fs::path progress = capture.folder() / command_file::kProgress;
  write_file(capture.folder() / command_file::kSaved, "");
  for (;;) {
    if (auto finding = capture.run_check(kCommandCheck)) return finding;
    if (!fs::exists(progress)) return std::nullopt;
    engine.report_progress(printable(read_file(progress)));
    fs::remove(progress);
  }
}

}  // namespace

int run_exercise_command(Engine& engine, const Call& call, const ExerciseCall& own) {
  const Request request = one_request(engine, call);
  const Exercise& exercise = *request.exercise;
  const std::optional<DataSet>& data = exercise.command->data;
  const fs::path data_folder = to_path(data && own.data.empty() ? data->folder : own.data);
  if (data && own.data.empty()) install_with_apt(engine.installation(), data->package);
  const Files data_files = data ? read_data(*data, data_folder) : Files();

  Capture capture(engine, request, call.options);
  const fs::path& folder = capture.folder();
  write_file(folder / command_file::kDataFolder, to_text(data_folder));
  for (const auto& [name, bytes] : data_files)
    write_file(folder / command_file::kData / name, bytes);
  for (const auto& [name, value] : own.options)
    write_file(folder / command_file::kOptions / name, value);
  const std::string device =
      test_machine(engine.installation(), call.options, MachineTest::finds_device);

  const Display display;
  if (const std::optional<Finding> finding = run_to_its_end(engine, capture)) {
    // The graded checks have small cases, so they come nearer to the cause.
    const Verdict verdict = verdict_for(engine, request, call);
    fmt::print("{} is not ready for `{} {}` yet.\n\n{}", display.bold(exercise.id), launcher(),
               exercise.command->name,
               display.finding(verdict.findings.empty() ? *finding : verdict.findings.front(),
                               request.answer));
    return kExitFailed;
  }
  const bool success = fs::exists(folder / command_file::kSuccess);
  if (!success && !fs::exists(folder / command_file::kFailure)) {
    throw std::runtime_error(fmt::format("the check {} of {} called neither finish nor run_again",
                                         kCommandCheck, exercise.id));
  }
  fmt::print("{}   {}\n\n{}", display.bold(exercise.id), display.faint(printable(device)),
             printable(pasteable(
                 read_file(folder / (success ? command_file::kSuccess : command_file::kFailure)))));
  return success ? 0 : kExitFailed;
}

}  // namespace workbook
