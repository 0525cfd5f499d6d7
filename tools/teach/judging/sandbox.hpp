/// \file
/// Where answers are compiled and run. docs/instructor/sandbox.md says what it allows.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "course/course.hpp"
#include "engine/installation.hpp"
#include "engine/process.hpp"

namespace workbook {

/// Kernels that PoCL has built. Each job gets a cache of its own, which starts as a copy of them.
struct KernelCache {
  fs::path folder{};     ///< Or none.
  bool filling = false;  ///< The job is trusted, and adds to the folder itself.
};

class Sandbox {
 public:
  /// `hidden` are folders and files that must stay out of sight even if they lie below /usr.
  /// Unless `confined`, a job only gets its own kernel cache.
  /// With `shows_gpus`, the jobs that may run on a chosen device get the machine's GPUs.
  /// Throws std::runtime_error, with the cure, if bubblewrap is needed and does not work.
  Sandbox(const Installation& installation, std::vector<fs::path> hidden, bool confined,
          bool shows_gpus = false);

  /// Runs a job that sees the system, its own folder, and `visible`. Throws std::runtime_error if
  /// the machine has let it down, so that its outcome says nothing about the answer.
  [[nodiscard]] Outcome run(Job job, const std::vector<fs::path>& visible,
                            const KernelCache& cache) const;

 private:
  [[nodiscard]] Outcome run_confined(Job job, const std::vector<fs::path>& visible,
                                     const KernelCache& cache) const;

  std::vector<std::string>
      bwrap_command_;  // bubblewrap, and the arguments that every job has. Or none.
  std::vector<std::string> gpu_arguments_;  // Or none.
  fs::path start_script_;
};

/// The libraries that the OpenCL loader is told of.
std::set<std::string> registered_drivers(const Installation& installation);

/// What compiling and checking an answer to this exercise has to read, beside its own folder.
std::vector<fs::path> files_needed_for(const Installation& installation, const Exercise& exercise);

}  // namespace workbook
