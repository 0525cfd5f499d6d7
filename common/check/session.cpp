#include "check/session.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cstdio>
#include <fstream>
#include <mutex>
#include <optional>
#include <random>
#include <set>
#include <sstream>
#include <utility>

#include "check/case_record.hpp"
#include "check/compile_server.hpp"
#include "check/data.hpp"
#include "check/devices.hpp"
#include "check/read_only.hpp"
#include "ocl/device.hpp"
#include "ocl/program.hpp"
#include "os/os.hpp"
#include "trace/model/heap.hpp"
#include "trace/recorder.hpp"
#include "verdict/ungraded.hpp"

namespace workbook::check {
namespace {

using Type = ReportEntry::Type;

// An answer that makes the same mistake in an endless loop must not fill the disk.
constexpr int kMostEntriesPerCheck = 5000;
// As in the grader's sandbox, so that an answer fares alike in both places.
constexpr std::uint64_t kLargestFile = 32 << 20;
constexpr int kMostOpenFiles = 256;

struct Session {
  Defaults defaults;
  unsigned seed = kDefaultSeed;
  std::ofstream report;
  std::recursive_mutex reporting;
  std::mt19937 random;  // NOLINT(cert-msc32-c,cert-msc51-cpp): seeded as each check starts
  std::string check;
  int case_number = 0;
  std::string description;
  std::string detail;
  std::string device;
  bool drew_data = false;
  bool has_finding = false;
  bool used_a_trace = false;
  bool in_large_case = false;
  int entries = 0;
  std::set<std::string> tolerated;  // The ids of the findings that this check has gone on after.
  std::optional<Finding> failed_call;
  std::function<void(Finding&)> reword;
};

Session& session() {
  static Session the_session;
  return the_session;
}

// Made before the answer's own static objects are.
struct FirstOfAll {
  Seal seal;
  std::string seed = os::environment(setting::kSeed);

  FirstOfAll() {
    const fs::path report_file = to_path(os::environment(setting::kReport));
    if (report_file.empty()) return;
    std::istringstream(read_file(report_file)) >> seal.key >> seed;
    write_file(report_file, "");
  }
};

#ifdef __GNUC__
[[gnu::init_priority(101)]]
#endif
FirstOfAll first_of_all;

void set_case(Finding& finding) {
  const Session& s = session();
  finding.input = s.description;
  for (const std::string& part : {s.detail, s.device})
    finding.input += (finding.input.empty() || part.empty() ? "" : ", ") + part;
  if (s.drew_data) finding.seed = s.seed;
}

std::string in_words(const Finding& finding) {
  std::string text = finding.line > 0 ? fmt::format("{}:{}: ", finding.file, finding.line) : "";
  return text + finding.message + (case_of(finding).empty() ? "" : "\n(" + case_of(finding) + ")");
}

class Reporter : public testing::EmptyTestEventListener {
  void OnTestStart(const testing::TestInfo& check) override {
    Session& s = session();
    s.check = check.name();
    std::vector<unsigned> key(s.check.begin(), s.check.end());
    key.push_back(s.seed);
    std::seed_seq sequence(key.begin(), key.end());
    s.random.seed(sequence);
    s.description.clear();
    s.detail.clear();
    s.device.clear();
    detail::reset_devices();
    detail::forget_read_only_data();
    s.drew_data = s.has_finding = s.used_a_trace = s.in_large_case = false;
    s.entries = 0;
    s.tolerated.clear();
    s.failed_call.reset();
    s.reword = nullptr;
    report({Type::begin, s.check});
    case_record::begin(s.check, s.case_number = 0);
  }

  void OnTestEnd(const testing::TestInfo& check) override {
    case_record::end();
    const testing::TestResult& result = *check.result();
    for (int i = 0; i < result.total_part_count() && !session().has_finding; ++i) {
      const testing::TestPartResult& part = result.GetTestPartResult(i);
      if (!part.failed()) continue;
      report({Type::finding, "", {.message = part.summary()}});
      break;
    }
    if (result.Failed() && session().failed_call && !session().report.is_open() && !debugged()) {
      fmt::print("Before that, {}\n", in_words(*session().failed_call));
    }
    report({result.Passed() ? Type::passed : Type::failed});
  }
};

void report_crash(const char* cause, const os::Frames& frames) {
  if (trace::wrote_to_freed_block())
    cause = "it wrote to memory that its callback had already freed";
  report({Type::finding, "", {.kind = Kind::crash, .message = cause, .frames = frames}});
}

// exit() destroys a thread's objects before the static ones, whose releases would be taken for
// the answer's.
struct SuddenExit {
  ~SuddenExit() {
    std::fflush(nullptr);
    std::_Exit(1);
  }
};

bool lenient_run() {
  static const bool lenient = !os::environment(setting::kLenient).empty();
  return lenient;
}

std::optional<trace::RunOrder> chosen_run_order() {
  const std::string number = os::environment(setting::kRunOrder);
  if (number.empty()) return std::nullopt;
  return static_cast<trace::RunOrder>(std::stoi(number));
}

// A failure on a smaller device would say nothing about the answer.
void require_usual_limits(cl_device_id device) {
  std::size_t items = 0;
  clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof items, &items, nullptr);
  if (items >= trace::kMostGroupItems) return;
  throw std::runtime_error(
      fmt::format("the device {} allows only {} work-items in a group, and the checks need {}\n"
                  "Choose another with --device.",
                  ocl::device_name(device), items, trace::kMostGroupItems));
}

// The number of the case that a debugger is waiting for, or -1.
int debugged_case() {
  static const std::string number = os::environment(setting::kDebugged);
  return number.empty() ? -1 : std::stoi(number);
}

// Oclgrind's debugger would stop in every launch, so the earlier cases only draw their data.
bool passes_over_case() {
  return in_kernel_debugger() && session().case_number < debugged_case();
}

fs::path folder_from(const char* variable, const char* otherwise) {
  const std::string value = os::environment(variable);
  return to_path(value.empty() ? otherwise : value);
}

}  // namespace

int run_checks(int argc, char** argv, const Defaults& defaults) {
  os::keep_freed_memory();
  Session& s = session();
  s.defaults = defaults;
  if (!first_of_all.seed.empty()) s.seed = static_cast<unsigned>(std::stoul(first_of_all.seed));
  std::string filter = defaults.filter + std::string("-");
  for (const char* ungraded : kUngradedChecks) filter += fmt::format("*.{}:", ungraded);
  testing::GTEST_FLAG(filter) = filter;
  testing::InitGoogleTest(&argc, argv);
  testing::TestEventListeners& listeners = testing::UnitTest::GetInstance()->listeners();
  listeners.Append(new Reporter);

  // Under the engine, all output is the answer's. Under a debugger, a crash should stop in place.
  const std::string report_file = os::environment(setting::kReport);
  if (!report_file.empty()) {
    s.report.open(to_path(report_file), std::ios::binary);
    delete listeners.Release(listeners.default_result_printer());
    os::watch_for_crashes(report_crash);
    if (!case_record::wanted()) os::limit_files(kLargestFile, kMostOpenFiles);
    std::setvbuf(stdout, nullptr, _IONBF, 0);
  } else if (debugged()) {
    delete listeners.Release(listeners.default_result_printer());
  }
  thread_local const SuddenExit if_the_answer_calls_exit;
  const int failed = RUN_ALL_TESTS();
  report({Type::finished});
  const bool ran = testing::UnitTest::GetInstance()->test_to_run_count() > 0;
  // The driver's objects were never released, and some drivers crash as they unload.
  std::fflush(nullptr);
  std::_Exit(failed != 0 || !ran ? 1 : 0);
}

fs::path answers_folder() {
  return folder_from(setting::kAnswers, session().defaults.answers);
}

fs::path given_file(const std::string& path) {
  const fs::path own = folder_from(setting::kOwnGiven, "");
  if (!own.empty() && fs::exists(own / to_path(path))) return own / to_path(path);
  return folder_from(setting::kGiven, session().defaults.given) / to_path(path);
}

fs::path relay_file() {
  return folder_from(setting::kParts, WORKBOOK_BUILT_PARTS) / "workbook_relay.so";
}

bool plain_run() {
  static const bool plain = !os::environment(setting::kPlain).empty();
  return plain;
}

std::string clang_for_tracing() {
  if (plain_run() || !os::environment(setting::kAsWritten).empty()) return "";
  const std::string chosen = os::environment(setting::kClang);
  return chosen.empty() ? WORKBOOK_FOUND_CLANG : chosen;
}

bool overlooks(Kind kind) {
  const bool plain_to_see = kind == Kind::wrong_value || kind == Kind::opencl_error ||
                            stage_of(kind) == Stage::build || stage_of(kind) == Stage::ending;
  return passes_over_case() || (plain_run() && !plain_to_see);
}

bool tolerates(const Finding& finding) {
  // The rest of a check relies on what the task demands, such as a launch.
  return lenient_run() && severity_of(finding) != Severity::wrong_output &&
         finding.kind != Kind::task_not_done;
}

bool debugged() {
  return debugged_case() >= 0;
}

bool in_debugged_case() {
  return session().case_number == debugged_case();
}

bool in_kernel_debugger() {
  static const bool there = !os::environment(setting::kKernelDebugger).empty();
  return there;
}

bool is_first_use_of_a_trace() {
  return !std::exchange(session().used_a_trace, true);
}

void set_large_case(bool is_large) {
  session().in_large_case = is_large;
}

std::uint32_t random_bits() {
  session().drew_data = true;
  return session().random();
}

void report(ReportEntry entry) {
  const trace::RunningScope ours(trace::Running::other);
  Session& s = session();
  const std::lock_guard lock(s.reporting);
  set_case(entry.finding);
  if (entry.type == Type::step || entry.type == Type::launching)
    case_record::describe(case_of(entry.finding));
  if (entry.type == Type::finding || entry.type == Type::endless_loop)
    case_record::note_finding(entry.finding);
  if (entry.type == Type::failed_call && !s.failed_call) s.failed_call = entry.finding;
  if (entry.type == Type::rule_out) s.failed_call.reset();
  const bool first_finding = entry.type == Type::finding && !std::exchange(s.has_finding, true);
  const bool essential = first_finding || entry.type == Type::tolerated ||
                         entry.type == Type::passed || entry.type == Type::failed ||
                         entry.type == Type::finished || entry.type == Type::endless_loop;
  if (!essential && ++s.entries > kMostEntriesPerCheck) return;
  if (!s.report.is_open()) return;
  s.report << first_of_all.seal.sealed(to_json(entry)) << std::endl;
  // A driver's compiler takes the signals over when it first runs.
  if (entry.type == Type::step || entry.type == Type::launching)
    os::watch_for_crashes(report_crash);
}

void report_finding(Finding finding) {
  if (overlooks(finding.kind)) return;
  set_case(finding);
  if (session().reword) session().reword(finding);
  if (tolerates(finding)) {
    if (session().tolerated.insert(id_of(finding)).second)
      report({Type::tolerated, "", std::move(finding)});
    return;
  }
  // Fatal, or GoogleTest would run a check whose fixture has failed to construct.
  if (!session().has_finding) [&] { FAIL() << in_words(finding); }();
  report({Type::finding, "", std::move(finding)});
}

void reword_findings(std::function<void(Finding&)> reword) {
  session().reword = std::move(reword);
}

void stop_if_failed() {
  if (session().has_finding && !case_record::wanted()) leave_check();
}

void leave_check() {
  if (lenient_run() && !session().has_finding) [] { FAIL() << "the check could not continue"; }();
  // GoogleTest takes this exception for an outcome that it knows of already.
  throw testing::AssertionException(
      testing::TestPartResult(testing::TestPartResult::kFatalFailure, "", 0, "stopped"));
}

void begin_case(std::string description) {
  stop_if_failed();
  if (in_debugged_case()) leave_check();
  Session& s = session();
  case_record::end();
  case_record::begin(s.check, ++s.case_number);
  s.description = std::move(description);
  s.device.clear();
  detail::choose_device_for_case(s.in_large_case);
  refine_case("");
}

void refine_case(std::string detail) {
  session().detail = std::move(detail);
  report({Type::step});
}

void describe_device(std::string device) {
  const std::lock_guard lock(session().reporting);
  session().device = std::move(device);
  report({Type::step});
}

void start_device() {
  static bool started = false;
  if (started) return;
  try {
    cl_device_id device = ocl::choose_device(os::environment(setting::kDevice));
    report({Type::device, ocl::device_name(device)});
    require_usual_limits(device);
    trace::start_recorder({
        .device = device,
        .clang = clang_for_tracing(),
        .unoptimised = !os::environment(setting::kUnoptimised).empty(),
        .default_options = ocl::portable_options(device, ""),
        .ignored_kind = kind_named(os::environment(setting::kIgnoreKind)),
        .run_order = chosen_run_order(),
        .strictness = plain_run() ? trace::Strictness::handles_only : trace::Strictness::full,
        .lenient = lenient_run(),
        .precompile = precompile,
        .sample_is_enough = [] { return session().in_large_case; },
        .report =
            [](ReportEntry entry) {
              entry.type == Type::finding ? report_finding(entry.finding)
                                          : report(std::move(entry));
            },
        .after_launch = case_record::wanted() ? case_record::note_launch : nullptr,
        .skips_launches = passes_over_case,
    });
    started = true;
  } catch (const std::exception& error) {
    const bool misnamed = dynamic_cast<const std::invalid_argument*>(&error) != nullptr;
    report_finding(
        {.kind = misnamed ? Kind::wrong_argument : Kind::machine, .message = error.what()});
    leave_check();
  }
}

}  // namespace workbook::check
