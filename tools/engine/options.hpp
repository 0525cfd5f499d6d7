/// \file
/// How answers are to be judged.
#pragma once

#include <string>

#include "engine/process.hpp"
#include "verdict/report.hpp"

namespace workbook {

/// What a check process may use. docs/student/commands.md states these.
inline constexpr Limits kCheckLimits{.cpu_seconds = 15,
                                     .idle_seconds = 5,
                                     .memory_bytes = 1ULL << 30,
                                     .output_bytes = 64 << 20,
                                     .threads = 512};

struct Options {
  std::string device{};  ///< Part of a device's name; empty for PoCL's CPU.
  unsigned seed = kDefaultSeed;
  /// Run an untouched skeleton too. It stays not started, but its finding shows what is to be done.
  bool run_skeletons = false;
  /// Judge only the results, without the tracer, guard bands or the recorder's rules. No student's
  /// verdict is reached so; it measures what those are worth.
  bool plain = false;
  Limits limits = kCheckLimits;
  /// Starts every program that reads or runs an answer. The grader's puts it in a sandbox.
  Runner runner = run;
  /// A folder that precompile_header() has filled, or none. It only saves time.
  fs::path precompiled{};
  std::string compile_server{};  ///< The socket of one, or none. It only saves time.
  /// Whether the runner leaves the checks the kernel cache that outlasts them.
  bool keeps_kernel_cache = true;
  /// The engine sets it from the request.
  bool scores = true;
};

}  // namespace workbook
