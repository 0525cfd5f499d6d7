/// \file
/// How the layer in a program of the user's tells `workbook sanitize` what happens. Each process
/// writes a log of its own into one folder. A record is written at once, and only its count changes
/// later, so a crash loses nothing.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "verdict/finding.hpp"

namespace workbook {

/// The environment variables that instruct the layer. Each but the first three is a switch.
namespace layer_setting {
inline constexpr const char* kFolder = "WORKBOOK_LAYER_FOLDER";
inline constexpr const char* kClang = "WORKBOOK_LAYER_CLANG";    ///< Empty to check no kernel.
inline constexpr const char* kDevice = "WORKBOOK_LAYER_DEVICE";  ///< The name of the only one.
inline constexpr const char* kAsGpu = "WORKBOOK_LAYER_AS_GPU";
inline constexpr const char* kStrict = "WORKBOOK_LAYER_STRICT";
inline constexpr const char* kEveryLaunch = "WORKBOOK_LAYER_EVERY_LAUNCH";
inline constexpr const char* kPage = "WORKBOOK_LAYER_PAGE";
}  // namespace layer_setting

/// The names of the logs start with this.
inline constexpr const char* kLogPrefix = "log-";
/// A line of a log is its count, in this many digits, and then its record.
inline constexpr std::size_t kCountDigits = 20;
/// The lines of the files that a kernel includes are counted from multiples of this.
inline constexpr int kLinesPerFile = 1'000'000;

/// An address in a program or a library, or a line of a script.
struct CodePlace {
  std::string file{};
  std::uint64_t address = 0;
  int line = 0;
};

/// Innermost first.
using CodeStack = std::vector<CodePlace>;

struct LogRecord {
  enum class Type {
    device,           ///< A queue was made for the device `text`.
    command,          ///< Something was enqueued.
    launch,           ///< The kernel `text` was launched.
    checked_launch,   ///< The detectors ran on such a launch.
    sampled_launch,   ///< They looked for races only in some of its groups.
    host_finding,     ///< `other_stack` is where the host used the memory, if that is known.
    failed_call,      ///< A call returned an error.
    kernel_findings,  ///< In the kernel `text`. `other_stack` is where its program was created.
    garbage_stored,   ///< That kernel's uninitialised values are stored, and used in no other way.
    garbage_read,     ///< The host reads a buffer that they may have reached.
    unchecked,        ///< `text` could not be examined.
    fault,            ///< The layer itself has failed, and `text` says why.
    page_entry,       ///< `text` is a line of a case record.
  };

  Type type = Type::command;
  std::string text{};
  /// From cause to consequence. A kernel's `file` is a copy of its source, beside the log.
  std::vector<Finding> findings{};
  CodeStack stack{};
  CodeStack other_stack{};
  std::vector<std::string> included{};  ///< The files that the kernel's source includes.
  std::uint64_t count = 1;
};

/// One line, without its count and its line end.
std::string to_json(const LogRecord& record);
/// `line` has its count. Nothing if it is damaged.
std::optional<LogRecord> log_record_from(std::string_view line);

}  // namespace workbook
