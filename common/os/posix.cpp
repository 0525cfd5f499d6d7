#include <dlfcn.h>
#include <execinfo.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __linux__
#include <link.h>
#include <sys/prctl.h>
#elif defined(__APPLE__)
#include <mach-o/dyld.h>
#endif

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>

#include "os/os.hpp"

namespace workbook::os {
namespace {

void (*report_crash)(const char*, const Frames&) = nullptr;

const char* describe_signal(int signal) {
  switch (signal) {
    case SIGFPE:
      return "it divided an integer by zero";
    case SIGABRT:
      return "it was aborted";
    case SIGILL:
    case SIGTRAP:
      return "it ran an illegal instruction, as when a function ends without its return";
    default:
      return "it touched memory that is not its own (a segmentation fault)";
  }
}

// Reporting allocates, which a handler should not. The process is lost anyway, and the alarm ends
// it if a damaged heap makes the report hang.
void on_crash(int signal) {
  alarm(2);
  report_crash(describe_signal(signal), call_stack());
  std::_Exit(128 + signal);
}

// How far the executable was moved from the addresses in its debug information.
std::uint64_t load_offset() {
  std::uint64_t offset = 0;
#ifdef __linux__
  dl_iterate_phdr(
      [](dl_phdr_info* executable, std::size_t, void* result) {
        *static_cast<std::uint64_t*>(result) = executable->dlpi_addr;
        return 1;
      },
      &offset);
#elif defined(__APPLE__)
  offset = _dyld_get_image_vmaddr_slide(0);
#endif
  return offset;
}

}  // namespace

std::string environment(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  return value != nullptr ? value : "";
}

void set_environment(const std::string& name, const std::string& value) {
  setenv(name.c_str(), value.c_str(), 1);
}

void* load_library(const std::filesystem::path& path) {
  return dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
}

void* load_opencl() {
#ifdef __APPLE__
  return load_library(WORKBOOK_OPENCL_LIBRARY);
#else
  return load_library("libOpenCL.so.1");
#endif
}

std::string load_error() {
  const char* text = dlerror();
  return text != nullptr ? text : "";
}

void* find_symbol(void* library, const char* name) {
  return dlsym(library, name);
}

Frames call_stack() {
  static const std::uint64_t offset = load_offset();
  std::array<void*, 32> addresses{};
  const int count = backtrace(addresses.data(), static_cast<int>(addresses.size()));
  Frames frames;
  for (int i = 0; i < count; ++i) {
    // A return address belongs to the instruction after the call, perhaps on the next line.
    frames.push_back(reinterpret_cast<std::uintptr_t>(addresses[i]) - offset - 1);
  }
  return frames;
}

void watch_for_crashes(void (*report)(const char*, const Frames&)) {
  report_crash = report;
  call_stack();  // The first call loads the unwinder, which a handler must not do.
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
  // The handler has a stack of its own, so that it also runs after an endless recursion.
  static std::array<char, 1 << 18> memory;
  stack_t stack{};
  stack.ss_sp = memory.data();
  stack.ss_size = memory.size();
  sigaltstack(&stack, nullptr);
  struct sigaction action {};
  action.sa_handler = on_crash;
  action.sa_flags = SA_ONSTACK | SA_RESETHAND;
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGABRT, SIGILL, SIGTRAP}) {
    sigaction(signal, &action, nullptr);
  }
}

std::string describe_ending(int signal) {
  return signal == 0 ? "the process ended" : "it was ended by signal " + std::to_string(signal);
}

bool prepare_terminal() {
  return isatty(STDOUT_FILENO) != 0 && environment("TERM") != "dumb";
}

TerminalSize terminal_size() {
  winsize size{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0 || size.ws_row == 0)
    return {};
  return {size.ws_col, size.ws_row};
}

std::string page_opener() {
#ifdef __APPLE__
  return "open";
#else
  if (!environment("WSL_DISTRO_NAME").empty()) return "wslview";
  return environment("DISPLAY").empty() && environment("WAYLAND_DISPLAY").empty() ? "" : "xdg-open";
#endif
}

void become(const std::vector<std::string>& command) {
  std::vector<char*> arguments(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i)
    arguments[i] = const_cast<char*>(command[i].c_str());
  execv(arguments[0], arguments.data());
  throw std::system_error(errno, std::generic_category(), "cannot start " + command[0]);
}

FileLock::FileLock(const std::filesystem::path& path)
    : handle_(open(path.c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0666)) {
  if (handle_ < 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
  }
  flock(static_cast<int>(handle_), LOCK_EX);
}

FileLock::~FileLock() {
  close(static_cast<int>(handle_));
}

}  // namespace workbook::os
