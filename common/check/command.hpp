/// \file
/// For the ungraded check AsACommand, which does the work of an exercise's `[command]`.
///
/// The check must end with finish() or run_again(). Each run is a new process, with the usual limits
/// on time and memory, so long work is split into several runs.
#pragma once

#include <string>

#include "check/session.hpp"
#include "os/files.hpp"
#include "verdict/ungraded.hpp"

namespace workbook::check::command {

/// The value of one of `[command.options]`, or "" if the student has not given it.
inline std::string option(const std::string& name) {
  return read_file(answers_folder() / command_file::kOptions / name);
}

struct DataFile {
  std::string bytes{};  ///< Unpacked.
  std::string path{};   ///< Where the student has it, for messages.
};

/// One of the `files` of `[command.data]`.
inline DataFile data_file(const std::string& name) {
  return {read_file(answers_folder() / command_file::kData / name),
          to_text(to_path(read_file(answers_folder() / command_file::kDataFolder)) / name)};
}

/// What the previous run gave to run_again(); "" in the first.
inline std::string saved() {
  return read_file(answers_folder() / command_file::kSaved);
}

/// Asks for another run, before which the student is shown the line `progress`.
inline void run_again(const std::string& to_save, const std::string& progress) {
  write_file(answers_folder() / command_file::kSaved, to_save);
  write_file(answers_folder() / command_file::kProgress, progress);
}

/// The command prints `text`, and exits with 0 for a success and 1 otherwise.
inline void finish(const std::string& text, bool success) {
  write_file(answers_folder() / (success ? command_file::kSuccess : command_file::kFailure), text);
}

}  // namespace workbook::check::command
