/// \file
/// All that depends on the operating system. posix.cpp and windows.cpp implement it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace workbook::os {

#ifdef _WIN32
inline constexpr bool kWindows = true;
#else
inline constexpr bool kWindows = false;
#endif

/// Return addresses, innermost first, as they appear in the executable's debug information; on
/// Windows, counted from the executable's start.
using Frames = std::vector<std::uint64_t>;

/// A variable's value in UTF-8, or "" if it is not set.
std::string environment(const std::string& name);
void set_environment(const std::string& name, const std::string& value);

/// Loads a shared library for the rest of the process's life. Null if it cannot be loaded.
void* load_library(const std::filesystem::path& path);
/// Loads the system's OpenCL loader, as load_library() does.
void* load_opencl();
/// Why the latest library could not be loaded.
std::string load_error();
void* find_symbol(void* library, const char* name);

/// The calls that led here.
Frames call_stack();

enum class OtherThreads {
  blocked,  ///< Each of them waits, with no time limit, for another thread to wake it.
  active,   ///< One of them runs, or will go on by itself.
  unknown,  ///< This system does not say.
};

/// What the other threads of this process are doing.
OtherThreads other_threads();

/// Calls `report` if the process crashes, and ends the process when its parent goes. The first
/// call must come from the thread that runs the checks.
void watch_for_crashes(void (*report)(const char* cause, const Frames& frames));

/// From now on, a write that makes a file larger than this fails. Windows has no such limits.
void limit_files(std::uint64_t largest_bytes, int most_open);
/// Asks the C library to reuse large blocks of memory, since the first use of fresh ones is slow.
void keep_freed_memory();
/// Why a process ended that had no time to report it. `signal` is a status on Windows, and 0 if
/// there is none.
std::string describe_ending(int signal);

/// Prepares standard output for UTF-8, and tells whether it is a terminal that shows colours.
bool prepare_terminal();

struct TerminalSize {
  int columns = 80;
  int rows = 24;
};

/// That of standard output, or the default if it is no terminal.
TerminalSize terminal_size();

/// The program that opens a file in its usual application; "" if there is no desktop.
std::string page_opener();

/// Turns this process into another program. Throws std::runtime_error if it cannot.
[[noreturn]] void become(const std::vector<std::string>& command);

struct ProgramResult {
  int code = 0;  ///< The exit code. It is not 0 if a signal ended the program.
  std::string output{};
  std::string errors{};
};

/// Runs `command[0]`, a full path, with `input` as its standard input, and waits until it ends.
/// No shell is involved, and any thread may call it. Throws std::runtime_error if the program
/// cannot start.
ProgramResult run_program(const std::vector<std::string>& command, std::string_view input);

/// Holds a lock that other processes respect, waiting for it if need be.
class FileLock {
 public:
  explicit FileLock(const std::filesystem::path& path);
  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

 private:
  std::intptr_t handle_;
};

/// What a process and its descendants use.
struct Usage {
  double cpu_seconds = 0;
  std::uint64_t memory_bytes = 0;
  std::uint64_t threads = 0;  ///< 0 where the system cannot tell.
  bool runnable = false;      ///< One of them is working or wants to, and is not just waiting.
  /// The most that one of them has ever had, also between two measurements. 0 if not known.
  std::uint64_t largest_peak_bytes = 0;
};

/// A detached child process and all that it starts. They end when this object does.
class ProcessTree {
 public:
  /// `mark` is a NAME=VALUE entry that only this child's environment has. It gives away
  /// descendants that have left the child's session.
  ProcessTree(int pid, std::string mark);
  ~ProcessTree();
  ProcessTree(const ProcessTree&) = delete;
  ProcessTree& operator=(const ProcessTree&) = delete;

  [[nodiscard]] Usage usage() const;
  void end() const;

 private:
  std::intptr_t handle_;
  std::string mark_;
};

}  // namespace workbook::os
