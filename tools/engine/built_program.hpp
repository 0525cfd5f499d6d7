/// \file
/// An answer to a whole program, built in a folder of its own, and run there one case at a time.
#pragma once

#include <optional>
#include <string>

#include "course/program_files.hpp"
#include "engine/layer_run.hpp"

namespace workbook {

/// How a case's run has ended.
struct ProgramEnding {
  Ending how = Ending::exited;
  std::optional<Finding> finding{};  ///< Nothing if it exited with 0.
  std::string printed{};             ///< The start of its standard output, and of its errors.
};

/// Whatever the answer leaves in its folder is untrusted, so no link there is ever followed.
class BuiltProgram {
 public:
  /// Builds it. Throws std::runtime_error if the machine is at fault.
  BuiltProgram(const Installation& installation, const Exercise& exercise, Files files,
               Options options);

  /// Why it cannot run, if so.
  [[nodiscard]] const std::optional<Finding>& error() const { return error_; }
  [[nodiscard]] const std::string& device() const { return device_; }
  [[nodiscard]] const GivenFiles& given() const { return given_; }
  /// Where it is built and run.
  [[nodiscard]] const fs::path& folder() const { return folder_; }

  /// Each run starts with the files that the build has left. The functions below are about the
  /// latest run. `layer` gets the device from here.
  ProgramEnding run(const ProgramCase& one, LayerOptions layer, double more_seconds = 0);

  [[nodiscard]] LayerLogs logs() const;
  /// A file that it has written, or with no name its standard output. Nothing if that is no plain file.
  [[nodiscard]] std::optional<std::string> output(const std::string& name = "") const;
  /// The name of a file of the answer or a given file, or "" for any other path.
  [[nodiscard]] std::string name_of(const fs::path& file) const;

 private:
  void write_sources() const;
  void build();
  void empty_the_box() const;
  [[nodiscard]] Job job_for(const std::string& command, const std::string& input) const;
  [[nodiscard]] Outcome run_watching_the_disk(Job job) const;
  [[nodiscard]] Finding build_error(const Outcome& outcome, const Limits& limits) const;

  const Installation& installation_;
  const ProgramTask& program_;
  GivenFiles given_;
  Files files_;
  Options options_;
  ScratchFolder scratch_;
  fs::path box_;             // All that a job sees, and may write to.
  fs::path folder_;          // In the box.
  fs::path built_;           // Outside it.
  bool ran_hidden_ = false;  // The latest case was a hidden one.
  std::string device_;
  std::optional<Finding> error_;
};

}  // namespace workbook
