/// \file
/// How a check process tells the engine what happens: one line of JSON per entry, written at once,
/// so that all that came before a crash survives it. An exit code proves nothing; only a `passed`
/// entry does.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "verdict/finding.hpp"

namespace workbook {

struct ReportEntry {
  enum class Type {
    device,           ///< `text` names the device.
    begin,            ///< The check named `text` starts.
    step,             ///< The case described by `text` starts.
    launching,        ///< A kernel is handed to the driver.
    launched,         ///< That kernel has run to its end.
    finding,          ///< Fails the check.
    tolerated,        ///< A finding after which the check goes on.
    endless_loop,     ///< A finding, after which the process ends: a work-item would never end.
    failed_call,      ///< The cause, if the check fails: a call that returned an error.
    rule_out,         ///< The answer has recovered from the failed call.
    suspected_cause,  ///< The cause, if the check passes once this kind of mistake is ignored.
    order_matters,  ///< The cause, if the check ends otherwise in the order `text`: see kRunOrder.
    unchecked,      ///< `text` could not be examined.
    note,           ///< `text` is a compiler's warning about the answer.
    skip,           ///< The device lacks what `text` names.
    passed,
    failed,
    finished,  ///< All the checks that were asked for, and exist, have run.
  };

  Type type = Type::step;
  std::string text{};
  Finding finding{};
};

/// One line, without its line end.
std::string to_json(const ReportEntry& entry);
/// Nothing if the line is damaged, as the last one of a crashed process may be.
std::optional<ReportEntry> entry_from_json(std::string_view line);

/// Tells a check's lines from any that an answer adds to the report. The engine leaves the key and the seed in the
/// empty report, from which the check takes them before the answer's code runs. This stops only the
/// plain attempt: the answer shares the check's memory.
struct Seal {
  std::string key{};
  std::size_t lines = 0;

  /// The next line, behind a mark that follows from the key, the line and its number.
  std::string sealed(std::string_view line);
  /// The next line without its mark, or "" if that is wrong.
  std::string_view opened(std::string_view line);
};

/// The environment variables through which the engine instructs a check process.
namespace setting {
inline constexpr const char* kAnswers = "WORKBOOK_ANSWERS";  ///< The folder with ID.cl.
inline constexpr const char* kGiven = "WORKBOOK_GIVEN";      ///< The folder of the checks' kernels.
inline constexpr const char* kOwnGiven = "WORKBOOK_OWN_GIVEN";  ///< That of an instructor's.
inline constexpr const char* kParts =
    "WORKBOOK_PARTS";  ///< The folder of the workbook's libraries.
inline constexpr const char* kReport = "WORKBOOK_REPORT";  ///< The file to report to.
inline constexpr const char* kSeed = "WORKBOOK_SEED";      ///< Only where there is no report.
inline constexpr const char* kDevice = "WORKBOOK_DEVICE";  ///< Part of a device's name.
inline constexpr const char* kAsWritten = "WORKBOOK_AS_WRITTEN";  ///< Trace no kernel.
inline constexpr const char* kClang =
    "WORKBOOK_CLANG";  ///< In place of the one that the build found.
inline constexpr const char* kUnoptimised = "WORKBOOK_UNOPTIMISED";
inline constexpr const char* kPlain = "WORKBOOK_PLAIN";  ///< Judge only the results.
inline constexpr const char* kIgnoreKind =
    "WORKBOOK_IGNORE_KIND";  ///< The kind of a suspected cause.
/// The number of a trace::RunOrder, in which all kernels with atomic functions run.
inline constexpr const char* kRunOrder = "WORKBOOK_RUN_ORDER";
/// Set for the run that gives the score: a finding that has a price does not end its check.
inline constexpr const char* kLenient = "WORKBOOK_LENIENT";
/// The socket of a process that compiles kernels into the cache.
inline constexpr const char* kCompileServer = "WORKBOOK_COMPILE_SERVER";
inline constexpr const char* kCaseRecords =
    "WORKBOOK_CASE_RECORDS";  ///< The file to write case records to.
/// A file with a byte for each pixel of a square; or, for a whole photograph, a line with its width
/// and then three bytes for each pixel.
inline constexpr const char* kPhotograph = "WORKBOOK_PHOTOGRAPH";
inline constexpr const char* kDebugged = "WORKBOOK_DEBUGGED";  ///< The number of a case.
/// Set if the debugger is the driver, and would stop in every launch.
inline constexpr const char* kKernelDebugger = "WORKBOOK_KERNEL_DEBUGGER";
inline constexpr const char* kSmallCases = "WORKBOOK_SMALL_CASES";  ///< Leave the large ones out.
}  // namespace setting

/// How long one check process waits for the compile server, in all.
inline constexpr int kCompileServerSeconds = 2;

inline constexpr int kPhotographSide = 128;
inline constexpr const char* kPhotographCheck = "OnAPhotograph";
/// Where, in the answer's folder, a check leaves what has become of a whole photograph.
inline constexpr const char* kWholeResultFile = "whole-result";
/// The least CL_DEVICE_MAX_MEM_ALLOC_SIZE that a device may have.
inline constexpr std::size_t kLargestBuffer = std::size_t{128} << 20;
/// Printed as each case begins, so that the answer's output can be told apart.
inline constexpr char kCaseMark = '\x1e';

inline constexpr unsigned kDefaultSeed = 7;

}  // namespace workbook
