#include <dlfcn.h>
#include <execinfo.h>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <link.h>
#include <malloc.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#elif defined(__APPLE__)
#include <crt_externs.h>
#include <mach-o/dyld.h>
#endif

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <fstream>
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

// The list that exec takes. It points into `command`.
std::vector<char*> argument_list(const std::vector<std::string>& command) {
  std::vector<char*> arguments(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i)
    arguments[i] = const_cast<char*>(command[i].c_str());
  return arguments;
}

// A program that another thread starts inherits neither end.
class Pipe {
 public:
  Pipe() {
#ifdef __APPLE__
    const int status = pipe(ends_.data());
    for (const int end : ends_) fcntl(end, F_SETFD, FD_CLOEXEC);
#else
    const int status = pipe2(ends_.data(), O_CLOEXEC);
#endif
    if (status != 0) throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
  }
  ~Pipe() {
    close_reader();
    close_writer();
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;

  // An end that has been closed is -1, which poll() ignores.
  [[nodiscard]] int reader() const {
    return ends_[0];
  }
  [[nodiscard]] int writer() const {
    return ends_[1];
  }
  void close_reader() {
    close_end(ends_[0]);
  }
  void close_writer() {
    close_end(ends_[1]);
  }

  // Appends the bytes that are ready, or closes the reader if no more can come.
  void read_into(std::string& bytes) {
    std::array<char, 1 << 16> block{};
    const ssize_t count = read(reader(), block.data(), block.size());
    if (count > 0) {
      bytes.append(block.data(), static_cast<std::size_t>(count));
    } else if (count == 0 || errno != EINTR) {
      close_reader();
    }
  }

 private:
  static void close_end(int& end) {
    if (end >= 0) close(end);
    end = -1;
  }

  std::array<int, 2> ends_{-1, -1};
};

pid_t start_program(const std::vector<std::string>& command, int input, int output, int errors) {
#ifdef __APPLE__
  char** const variables = *_NSGetEnviron();
#else
  char** const variables = environ;
#endif
  const std::vector<char*> arguments = argument_list(command);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
  pid_t child = 0;
  const int error =
      posix_spawn(&child, command.at(0).c_str(), &actions, nullptr, arguments.data(), variables);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0)
    throw std::system_error(error, std::generic_category(), "cannot start " + command[0]);
  return child;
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
  std::array<void*, 62> addresses{};
  const int count = backtrace(addresses.data(), static_cast<int>(addresses.size()));
  Frames frames;
  for (int i = 0; i < count; ++i) {
    // A return address belongs to the instruction after the call, perhaps on the next line.
    frames.push_back(reinterpret_cast<std::uintptr_t>(addresses[i]) - offset - 1);
  }
  return frames;
}

OtherThreads other_threads() {
#ifdef __linux__
  const std::string own = std::to_string(syscall(SYS_gettid));
  std::error_code error;
  if (!std::ifstream("/proc/self/task/" + own + "/syscall")) return OtherThreads::unknown;
  for (std::filesystem::directory_iterator task("/proc/self/task", error), end;
       !error && task != end; task.increment(error)) {
    if (task->path().filename() == own) continue;
    // The file says "running", or has the system call's number and its arguments.
    std::string call;
    std::array<std::string, 4> arguments;
    std::ifstream file(task->path() / "syscall");
    file >> call;
    for (std::string& argument : arguments) file >> argument;
    const bool has_timeout = arguments.back() != "0x0";
    if (call != std::to_string(SYS_futex) || has_timeout) return OtherThreads::active;
  }
  return error ? OtherThreads::active : OtherThreads::blocked;
#else
  return OtherThreads::unknown;
#endif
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

void limit_files(std::uint64_t largest_bytes, int most_open) {
  const rlimit size{largest_bytes, largest_bytes};
  const rlimit count{static_cast<rlim_t>(most_open), static_cast<rlim_t>(most_open)};
  std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &size);
  setrlimit(RLIMIT_NOFILE, &count);
}

void keep_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
}

std::string describe_ending(int signal) {
  if (signal == SIGALRM)  // From on_crash.
    return "it damaged the heap, as by a write to freed memory or beyond the end of an array";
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
  const std::vector<char*> arguments = argument_list(command);
  execv(arguments[0], arguments.data());
  throw std::system_error(errno, std::generic_category(), "cannot start " + command[0]);
}

ProgramResult run_program(const std::vector<std::string>& command, std::string_view input) {
  // The reader of `in` stays open here. Otherwise a program that ends without reading all of its
  // input would end this process with SIGPIPE.
  Pipe in;
  Pipe out;
  Pipe err;
  const pid_t child = start_program(command, in.reader(), out.writer(), err.writer());
  out.close_writer();
  err.close_writer();
  fcntl(in.writer(), F_SETFL, O_NONBLOCK);

  ProgramResult result;
  while (out.reader() >= 0 || err.reader() >= 0) {
    if (input.empty()) in.close_writer();
    std::array<pollfd, 3> ready{
        {{in.writer(), POLLOUT, 0}, {out.reader(), POLLIN, 0}, {err.reader(), POLLIN, 0}}};
    if (poll(ready.data(), ready.size(), -1) < 0) continue;  // A signal interrupted it.
    if (ready[0].revents != 0) {
      const ssize_t count = write(in.writer(), input.data(), input.size());
      if (count > 0) input.remove_prefix(static_cast<std::size_t>(count));
    }
    if (ready[1].revents != 0) out.read_into(result.output);
    if (ready[2].revents != 0) err.read_into(result.errors);
  }
  in.close_writer();

  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR)
      throw std::system_error(errno, std::generic_category(), "cannot wait for " + command[0]);
  }
  result.code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  return result;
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
