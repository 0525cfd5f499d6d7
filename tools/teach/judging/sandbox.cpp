#include "teach/judging/sandbox.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <set>
#include <utility>

#include "engine/building.hpp"
#include "engine/machine.hpp"
#include "os/os.hpp"
#include "teach/store/store.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

constexpr std::uint64_t kTemporaryBytes = 64 << 20;
constexpr std::uint64_t kLargestRunFile = 32 << 20;
constexpr std::uint64_t kLargestCompilerFile = 256 << 20;
constexpr const char* kPrivate = "/sandbox";

using Arguments = std::vector<std::string>;

void append(Arguments& all, const Arguments& more) {
  all.insert(all.end(), more.begin(), more.end());
}

void show(Arguments& all, const fs::path& path) {
  append(all, {"--ro-bind-try", to_text(path), to_text(path)});
}

bool lies_in(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
         folder.end();
}

// A compiler or a driver outside /usr, as from conda-forge, needs the whole of its prefix.
std::set<fs::path> system_folders(const Installation& installation) {
  std::vector<fs::path> programs{to_path(installation.compile.front()),
                                 to_path(installation.addr2line), installation.clang};
  for (const std::string& driver : registered_drivers(installation))
    programs.push_back(to_path(driver));
  std::set<fs::path> folders{"/usr",
                             "/bin",
                             "/sbin",
                             "/lib",
                             "/lib64",
                             "/etc/alternatives",
                             "/etc/ld.so.cache",
                             "/sys/devices/system",
                             fs::absolute(vendors_place(installation))};
  for (const fs::path& program : programs) {
    const fs::path prefix = program.parent_path().parent_path();
    if (prefix.has_relative_path() && prefix.is_absolute() && !lies_in(prefix, "/usr"))
      folders.insert(prefix);
  }
  return folders;
}

// What the drivers of NVIDIA, AMD, Intel and WSL open. They find the GPUs in /sys.
Arguments gpu_arguments() {
  std::set<fs::path> devices{"/dev/kfd", "/dev/dxg"};
  for (const auto& [folder, start] :
       {std::pair{"/dev", "nvidia"}, std::pair{"/dev/dri", "renderD"}}) {
    std::error_code absent;
    for (const fs::path& entry : fs::directory_iterator(folder, absent)) {
      if (to_text(entry.filename()).starts_with(start)) devices.insert(entry);
    }
  }
  Arguments all;
  for (const fs::path& device : devices)
    append(all, {"--dev-bind-try", to_text(device), to_text(device)});
  for (const char* folder :
       {"/sys/bus", "/sys/class", "/sys/dev", "/sys/devices", "/sys/module", "/opt/rocm"})
    show(all, folder);
  return all;
}

void pass_on_driver_variables(Job& job, bool gets_gpus) {
  const std::string vendors = os::environment("OCL_ICD_VENDORS");
  if (!vendors.empty())
    job.environment.try_emplace("OCL_ICD_VENDORS", to_text(fs::absolute(to_path(vendors))));
  const std::string drivers = os::environment("OCL_ICD_FILENAMES");
  if (!drivers.empty()) job.environment.try_emplace("OCL_ICD_FILENAMES", drivers);
  // A driver in a folder of its own may need the libraries beside it. This shows no further folder.
  const std::string libraries = os::environment("LD_LIBRARY_PATH");
  if (!libraries.empty() && (gets_gpus || !vendors.empty() || !drivers.empty()))
    job.environment.try_emplace("LD_LIBRARY_PATH", libraries);
  // On a cluster, this keeps a job to the GPUs that it was given.
  for (const char* name : {"CUDA_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES"}) {
    if (gets_gpus && !os::environment(name).empty())
      job.environment.try_emplace(name, os::environment(name));
  }
}

void throw_if_the_machine_failed(const Outcome& outcome, const Job& job) {
  const bool from_outside = outcome.ending == Ending::signalled &&
                            std::set{SIGKILL, SIGTERM, SIGINT, SIGHUP}.contains(outcome.code);
  if (from_outside)
    throw std::runtime_error(fmt::format(
        "a check was ended by signal {}, as when the machine runs out of memory", outcome.code));
  require_disk_space(job.folder.parent_path());
}

// bubblewrap gets its namespace under AppArmor's restriction, but then has no rights in it.
std::string missing_sandbox_message(const std::string& cause, const Installation& installation) {
  const std::string start = "there is no sandbox to run students' code in: " + cause;
  if (contains(cause, "uid map: Permission denied") || contains(cause, "RTM_NEWADDR"))
    return fmt::format(
        "{}\nUbuntu 24.04 and later stop bubblewrap until an AppArmor profile allows it. Run this "
        "once, or ask your administrator to:\n"
        "    sudo install -m 644 \"{}\" /etc/apparmor.d/workbook-bwrap\n"
        "    sudo apparmor_parser -r /etc/apparmor.d/workbook-bwrap",
        start, to_text(installation.course / "tools/teach/files/bwrap.apparmor"));
  return start +
         "\nIt takes bubblewrap 0.8 or later, and the right to make user namespaces; see "
         "docs/instructor/sandbox.md.\nWith --no-sandbox, their code runs with all your rights.";
}

}  // namespace

Sandbox::Sandbox(const Installation& installation, std::vector<fs::path> hidden, bool confined,
                 bool shows_gpus)
    : start_script_(installation.course / "tools/teach/scripts/start-in-sandbox") {
  if (!confined) return;
  if (shows_gpus) gpu_arguments_ = gpu_arguments();
  bwrap_command_ = {"bwrap",
                    "--unshare-all",
                    "--unshare-user",
                    "--disable-userns",
                    "--cap-drop",
                    "ALL",
                    "--die-with-parent",
                    "--proc",
                    "/proc",
                    "--dev",
                    "/dev",
                    "--size",
                    std::to_string(kTemporaryBytes),
                    "--tmpfs",
                    kPrivate};
  const std::set<fs::path> system = system_folders(installation);
  for (const fs::path& folder : system) {
    // PoCL finds its files by way of /lib/.., which must lead where it does outside.
    if (fs::is_symlink(folder) && lies_in(fs::weakly_canonical(folder), "/usr") &&
        !lies_in(folder, "/usr")) {
      append(bwrap_command_, {"--symlink", to_text(fs::weakly_canonical(folder)), to_text(folder)});
    } else {
      show(bwrap_command_, folder);
    }
  }
  hidden.insert(hidden.end(), {installation.course, installation.own_exercises, installation.cache,
                               to_path(os::environment("HOME"))});
  std::set<fs::path> covered;
  for (const fs::path& path : hidden) {
    if (fs::exists(path)) covered.insert(fs::canonical(path));
  }
  for (const fs::path& path : covered) {
    const auto above = [&](const fs::path& folder) {
      return folder != path && lies_in(path, folder);
    };
    if (std::none_of(system.begin(), system.end(), above) ||
        std::any_of(covered.begin(), covered.end(), above))
      continue;
    append(bwrap_command_, fs::is_directory(path)
                               ? Arguments{"--size", "4096", "--tmpfs", to_text(path)}
                               : Arguments{"--ro-bind", "/dev/null", to_text(path)});
  }

  try {
    const ScratchFolder scratch;
    const Outcome outcome = run({.command = {"true"}, .folder = scratch.path()}, {}, {});
    if (!outcome.succeeded()) throw std::runtime_error(std::string(trim(outcome.output)));
  } catch (const std::runtime_error& error) {
    require_disk_space(fs::temp_directory_path());
    throw std::runtime_error(missing_sandbox_message(error.what(), installation));
  }
}

Outcome Sandbox::run(Job job, const std::vector<fs::path>& visible,
                     const KernelCache& cache) const {
  Outcome outcome;
  if (bwrap_command_.empty() && job.server_socket >= 0) return workbook::run(job);
  if (bwrap_command_.empty()) {
    const ScratchFolder own;
    if (!cache.folder.empty() && !cache.filling)
      fs::copy(cache.folder, own.path(), fs::copy_options::recursive);
    job.environment["POCL_CACHE_DIR"] = to_text(cache.filling ? cache.folder : own.path());
    outcome = workbook::run(job);
  } else {
    outcome = run_confined(job, visible, cache);
  }
  throw_if_the_machine_failed(outcome, job);
  return outcome;
}

Outcome Sandbox::run_confined(Job job, const std::vector<fs::path>& visible,
                              const KernelCache& cache) const {
  Arguments command = bwrap_command_;
  for (const fs::path& path : visible) show(command, path);
  show(command, start_script_);
  if (const std::string& socket = job.environment[setting::kCompileServer]; !socket.empty())
    show(command, to_path(socket));
  // As at home, an answer may write into its folder. What it writes there ends with the job.
  append(command, {"--size", std::to_string(kTemporaryBytes), "--tmpfs", to_text(job.folder)});
  const bool compiles = job.writes == job.folder;
  for (const fs::path& entry : fs::directory_iterator(job.folder)) {
    if (!compiles) show(command, entry);
  }
  // Otherwise bubblewrap's own first process would hold the socket, within reach of a child.
  const bool serves = job.server_socket >= 0;
  if (serves) command.emplace_back("--as-pid-1");
  // The detectors run on the default device, even if another is chosen.
  const auto device = job.environment.find(setting::kDevice);
  const bool on_chosen_device =
      device != job.environment.end() ? !device->second.empty() : !compiles;
  const bool gets_gpus = !gpu_arguments_.empty() && !serves && on_chosen_device;
  if (gets_gpus) append(command, gpu_arguments_);
  // A file that is mounted by itself cannot be swapped for a link to one of the instructor's.
  if (!job.writes.empty()) append(command, {"--bind", to_text(job.writes), to_text(job.writes)});
  const bool copies_cache =
      !cache.folder.empty() && !cache.filling && job.environment.contains("POCL_CACHE_DIR");
  const std::string kernels = fmt::format("{}/kernels", kPrivate);
  if (cache.filling) append(command, {"--bind", to_text(cache.folder), kernels});
  if (copies_cache) show(command, cache.folder);
  append(command, {"--remount-ro", "/dev", "--remount-ro", "/", "--chdir", to_text(job.folder),
                   "sh", to_text(start_script_), copies_cache ? to_text(cache.folder) : "",
                   std::to_string(compiles ? kLargestCompilerFile : kLargestRunFile)});
  append(command, job.command);
  job.command = std::move(command);

  job.inherits_environment = false;
  job.environment.insert(
      {{"PATH", os::environment("PATH")}, {"HOME", kPrivate}, {"TMPDIR", kPrivate}});
  pass_on_driver_variables(job, gets_gpus);
  if (!serves) job.environment["POCL_CACHE_DIR"] = kernels;

  Outcome outcome = workbook::run(job);
  if (outcome.ending != Ending::exited) return outcome;
  if (outcome.code != 0 && outcome.output.starts_with("bwrap: "))
    throw std::runtime_error(shorten(trim(outcome.output), 500));
  // bubblewrap reports a signal as a shell does.
  if (outcome.code > 128 && outcome.code < 128 + NSIG) {
    outcome.ending = Ending::signalled;
    outcome.code -= 128;
  }
  return outcome;
}

std::set<std::string> registered_drivers(const Installation& installation) {
  std::set<std::string> drivers;
  for (const fs::path& file : driver_files(installation)) drivers.emplace(trim(read_file(file)));
  return drivers;
}

std::vector<fs::path> files_needed_for(const Installation& installation, const Exercise& exercise) {
  std::vector<fs::path> files{installation.parts, installation.course / "common/ocl"};
  if (!exercise.program) files.push_back(exercise.task_folder() / (exercise.id + ".hpp"));
  if (exercise.built_by_engine()) files.push_back(checks_of(installation, exercise));
  for (const fs::path& folder : {installation.course / "tests" / "checks", exercise.checks_folder(),
                                 exercise.hidden_folder}) {
    std::error_code absent;
    for (const fs::path& file : std::set<fs::path>(fs::directory_iterator(folder, absent), {})) {
      if (file.extension() == ".cl" || file.extension() == ".bin") files.push_back(file);
    }
  }
  return files;
}

}  // namespace workbook
