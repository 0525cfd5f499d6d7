/// \file
/// Child processes, with limits.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "os/files.hpp"

namespace workbook {

/// A limit of 0 is none.
struct Limits {
  /// Processor time, so that a busy machine changes nothing. It is stretched on a slow one.
  double cpu_seconds = 0;
  /// How long the processes may all just wait at a stretch. In all, they may wait three times as long.
  double idle_seconds = 0;
  std::uint64_t memory_bytes = 0;
  std::uint64_t output_bytes = 0;
  std::uint64_t threads = 0;  ///< Of all its processes together.
};

struct Job {
  std::vector<std::string> command{};
  fs::path folder{};                                 ///< Empty for the current one.
  std::map<std::string, std::string> environment{};  ///< On top of ours.
  Limits limits{};
  std::function<void(std::string_view)> on_output{};
  std::function<bool()> no_longer_needed{};  ///< Asked every few hundredths of a second.
  bool inherits_environment = true;
  /// For a sandbox: the one file or folder that it must write to. The rest of `folder` it only reads.
  fs::path writes{};
  std::function<bool(std::string_view name)> hides_variable{};  ///< Of those that it would inherit.
  /// A server's socket, which becomes its standard input. It runs until that is shut down: neither
  /// its limits nor an interruption end it.
  int server_socket = -1;
  /// For run_in_terminal(): a signal that has interrupted us goes on to the program, unless that ends
  /// within a second. Ctrl-C reaches it by itself, but `kill` does not.
  bool passes_on_signals = false;
};

enum class Ending {
  exited,
  signalled,
  out_of_time,
  idle,
  out_of_memory,
  too_much_output,
  too_many_threads,
  called_off
};

struct Outcome {
  Ending ending = Ending::exited;
  int code = 0;                   ///< The exit code, or the signal.
  std::string output{};           ///< The start of standard output and error together.
  std::string standard_output{};  ///< The start of that alone.
  std::string tail{};             ///< The end of both.
  std::uint64_t peak_memory = 0;  ///< Of all its processes together, if it had a time limit.

  [[nodiscard]] bool succeeded() const { return ending == Ending::exited && code == 0; }
};

/// Thrown by run() after Ctrl-C or a request to terminate, once the child has been ended.
struct Interrupted {
  int signal;
};

/// From now on, those signals lead to Interrupted instead of ending this process on the spot.
void catch_interruptions();

/// Runs the job. All that it started has ended when this returns or throws. Any thread may call it.
/// Throws std::runtime_error if the program cannot be started.
Outcome run(const Job& job);

using Runner = std::function<Outcome(const Job&)>;

/// While one exists, jobs end as after Ctrl-C, and run() throws Interrupted with no signal.
class CallingOff {
 public:
  CallingOff();
  ~CallingOff();
  CallingOff(const CallingOff&) = delete;
  CallingOff& operator=(const CallingOff&) = delete;
};

/// Hands the terminal to a program, Ctrl-C included, and returns its exit code. No limit applies.
int run_in_terminal(const Job& job);

/// Throws Interrupted if run() would. For long work that starts no child.
void stop_if_interrupted();

/// Starts a program that may outlive this one, and that shares nothing with it. False if it cannot.
bool set_off(std::vector<std::string> command);

/// A new temporary folder, which is removed with this object.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  [[nodiscard]] const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

}  // namespace workbook
