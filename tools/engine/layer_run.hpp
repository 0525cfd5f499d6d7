/// \file
/// Running any program under the detectors, and reading what they have found.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "engine/code_places.hpp"
#include "engine/machine.hpp"
#include "engine/suppressions.hpp"

namespace workbook {

struct LayerOptions {
  std::string device{};  ///< The whole name of the only device that the program is to see.
  bool as_gpu = false;
  bool strict = false;  ///< It needs `device`.
  bool host_only = false;
  bool every_launch = false;
  bool page = false;
};

/// Builds the layer if need be. Throws std::runtime_error on a system that has none.
void build_layer(const Installation& installation);

/// What to add to a program's environment. Its processes write into `folder`, which must be empty.
Environment layer_environment(const Installation& installation, const LayerOptions& options,
                              const fs::path& folder);

struct ProgramFinding {
  /// Its `file` is a whole path, or for a kernel that is in no file "<source of KERNEL>".
  Finding finding{};
  bool is_error = false;  ///< Otherwise it is a warning.
  std::uint64_t count = 0;
  std::string kernel{};    ///< If it is inside one.
  std::string quote{};     ///< The text of its line.
  std::string function{};  ///< If a host's line is not known.
  SourcePlace launched_at{};
  SourcePlace used_at{};  ///< Where the host touched memory too early.
  SourcePlace
      written_at{};  ///< Where the host's source has the line of a kernel that is in no file.
};

struct KernelLaunches {
  std::uint64_t all = 0;
  std::uint64_t checked = 0;
  std::uint64_t sampled =
      0;  ///< Those of the checked ones in which races were looked for in some groups.
};

struct ProgramReport {
  bool made_calls = false;
  std::vector<ProgramFinding> findings{};  ///< Each problem once. The errors come first.
  std::size_t suppressed = 0;
  std::set<std::string> unchecked{};
  std::set<std::string> faults{};  ///< Why the detectors could not do their work.
  std::set<std::string> devices{};
  std::uint64_t commands = 0;
  std::map<std::string, KernelLaunches> kernels{};
};

/// What the processes of one run have left in their folder.
class LayerLogs {
 public:
  /// `runner` starts the program that reads debug information.
  LayerLogs(const Installation& installation, fs::path folder, const Runner& runner = run);

  /// A call that has returned an error is a warning, unless `program_failed`.
  [[nodiscard]] ProgramReport report(bool program_failed,
                                     const std::vector<Suppression>& suppressions = {}) const;

  /// Those of each process, in the order of their first calls.
  [[nodiscard]] const std::vector<std::vector<LogRecord>>& processes() const { return processes_; }
  [[nodiscard]] const HostPlaces& host_places() const { return places_; }
  /// The source that a kernel was built from. `name` is as a record has it.
  [[nodiscard]] std::string kernel_source(const std::string& name) const;
  /// The kernel files that the program has opened.
  [[nodiscard]] const std::vector<fs::path>& kernel_files() const { return kernel_files_; }

 private:
  [[nodiscard]] ProgramFinding in_host(const LogRecord& record) const;
  [[nodiscard]] ProgramFinding in_kernel(const LogRecord& record, const Finding& finding) const;

  fs::path folder_;
  std::vector<std::vector<LogRecord>> processes_;
  HostPlaces places_;
  std::vector<fs::path> kernel_files_;
};

/// "<source of KERNEL>".
std::string name_for_source_of(std::string_view kernel);

}  // namespace workbook
