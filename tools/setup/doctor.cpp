// Follows a kernel's way from the compiler to the device, and gives the fix for each fault.
#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "cli/display.hpp"
#include "engine/check_run.hpp"
#include "engine/machine.hpp"
#include "engine/process.hpp"
#include "os/os.hpp"
#include "setup/commands.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

class Doctor {
 public:
  Doctor(const Installation& installation, const Options& options)
      : installation_(installation), options_(options) {}

  int examine() {
    if (compiler() && headers()) linker();
    const bool can_cache = cache();
    if (loader()) {
      drivers();
      if (can_cache && devices() && proves(MachineTest::runs_kernel, "kernel", "built and ran on "))
        proves(MachineTest::finds_race, "detectors", "found a known race on ");
    }
    fmt::print("\n{}\n", faults_ == 0
                             ? "All is well."
                             : count_of(faults_, "fault") + ". Fix the first, and run this again.");
    return faults_ == 0 ? 0 : kExitFailed;
  }

 private:
  bool say(Status status, std::string_view part, std::string_view text, std::string_view fix = "") {
    faults_ += status == Status::failed ? 1 : 0;
    const std::string indent(14, ' ');
    const std::string lines =
        display_.prose(printable(fmt::format("{}\n{}", trim(text), fix)), indent);
    fmt::print("{} {:<11} {}", display_.mark(status), part,
               std::string_view(lines).substr(indent.size()));
    std::fflush(stdout);
    return status == Status::passed;
  }

  bool compiles(std::string_view part, const std::string& name, const std::string& text,
                std::string_view packages) {
    const std::string complaint = try_compiler(installation_, text);
    if (complaint.empty()) return say(Status::passed, part, name);
    return say(Status::failed, part, name + ": " + complaint, compiler_fix(complaint, packages));
  }

  [[nodiscard]] std::string compiler_fix(const std::string& complaint,
                                         std::string_view packages) const {
    if (contains(complaint, "xcrun: error") || contains(complaint, "No developer tools were found"))
      return "Apple's command-line tools are missing, as after an upgrade of macOS:\n"
             "    xcode-select --install";
    if (contains(complaint, "no include path set") ||
        contains(complaint, "Cannot open include file: 'span'"))
      return "Visual Studio's compiler needs its environment. Start the workbook by workbook.cmd.";
    return install_fix(installation_, packages);
  }

  bool compiler() {
    return compiles("compiler", installation_.compile.front(),
                    "#include <span>\nstd::span<int> twenty;\n", "g++");
  }

  bool headers() {
    return compiles("headers", "CL/cl.h and CL/opencl.hpp", "#include \"ocl/bindings.hpp\"\n",
                    "opencl-c-headers opencl-clhpp-headers");
  }

  void linker() {
    const ScratchFolder scratch;
    write_file(
        scratch.path() / "sample.cpp",
        "#include \"ocl/api.hpp\"\nint main() { return clGetPlatformIDs(0, nullptr, nullptr); }\n");
    try {
      build_example(installation_, scratch.path() / "sample.cpp", std::nullopt, scratch.path());
      say(Status::passed, "linker", "a program links to OpenCL");
    } catch (const std::runtime_error& error) {
      say(Status::failed, "linker", shorten(error.what(), 600),
          contains(error.what(), "LNK2038")
              ? "Two of Visual Studio's runtimes are mixed. Take /MDd and /MT out of the variables "
                "CL and CXXFLAGS, and delete the folder build."
              : install_fix(installation_, "ocl-icd-opencl-dev"));
    }
  }

  bool cache() {
    const std::string folder = kernel_cache(installation_);
    try {
      write_file(to_path(folder) / "doctor", "");
      fs::remove(to_path(folder) / "doctor");
      return say(Status::passed, "cache", folder);
    } catch (const std::runtime_error&) {
      return say(
          Status::failed, "cache", "cannot write to " + folder,
          "PoCL keeps the kernels that it builds there, and offers no device without it. "
          "Name a folder of your own:\n    " +
              set_command("POCL_CACHE_DIR", os::kWindows ? "C:\\pocl-cache" : "~/pocl-cache"));
    }
  }

  bool loader() {
    if (os::load_opencl() != nullptr)
      return say(Status::passed, "loader", "the OpenCL library loads");
    return say(Status::failed, "loader", os::load_error(),
               install_fix(installation_, "ocl-icd-libopencl1"));
  }

  [[nodiscard]] Outcome list_devices(std::vector<std::string> command) const {
    command.insert(command.begin(), to_text(installation_.parts /
                                            ("workbook_devices" + installation_.program_suffix)));
    Outcome outcome = run({.command = command,
                           .environment = device_environment(installation_, options_, {}),
                           .limits = kCheckLimits});
    if (outcome.ending != Ending::exited) outcome.output += "it crashes or hangs";
    return outcome;
  }

  void drivers() {
    for (const fs::path& file : driver_files(installation_)) {
      const std::string library(trim(read_file(file)));
      driver(to_text(file), library);
    }
    std::istringstream named(os::kWindows ? os::environment("OCL_ICD_FILENAMES") : "");
    for (std::string library; std::getline(named, library, ';');)
      driver("OCL_ICD_FILENAMES", library);
  }

  void driver(const std::string& entry, const std::string& library) {
    const Outcome loaded = list_devices({library});
    if (loaded.succeeded()) {
      say(Status::passed, "driver", entry);
      return;
    }
    say(Status::failed, "driver",
        fmt::format("{} names {}, which will not load: {}", entry, library, loaded.output),
        contains(library, "pocl")
            ? install_fix(installation_, "pocl-opencl-icd")
            : "Reinstall that driver. If you have removed it, delete this entry too.");
  }

  bool devices() {
    const Outcome listed = list_devices({});
    if (!listed.succeeded() || listed.standard_output.empty())
      return say(Status::failed, "devices",
                 listed.succeeded() ? "no driver offers a device" : listed.output,
                 no_driver_fix(installation_));
    for (const std::string_view device : lines_of(listed.standard_output))
      say(Status::passed, "device", device);
    return true;
  }

  bool proves(MachineTest test, std::string_view part, const std::string& success) {
    try {
      return say(Status::passed, part, success + test_machine(installation_, options_, test));
    } catch (const std::runtime_error& error) {
      return say(Status::failed, part, error.what());
    }
  }

  const Installation& installation_;
  const Options& options_;
  Display display_;
  std::size_t faults_ = 0;
};

}  // namespace

int run_doctor(const Installation& installation, const Options& options) {
  return Doctor(installation, options).examine();
}

}  // namespace workbook
