// `workbook sanitize` on programs of our own, which are in programs/.
#include "sanitize.hpp"

namespace workbook {
namespace {

TEST_F(Sanitize, LeavesARightProgramAsItIs) {
  for (const std::vector<std::string>& words : std::vector<std::vector<std::string>>{
           {"right"}, {"threads"}, {"many", "3000"}, {"kernel", "prints"}}) {
    const std::string plain = plain_output_of(scenario(words));
    const Json report = report_on(scenario(words));
    EXPECT_EQ(outcome_.code, 0) << outcome_.output;
    EXPECT_EQ(outcome_.standard_output, plain);
    EXPECT_EQ(report,
              Json::parse(R"({"format": 1, "exit_code": 0, "unchecked": [], "findings": []})"));
  }
  EXPECT_TRUE(has(outcome_.output, "checked in 3 of 3 launches"));
}

TEST_F(Sanitize, FindsEachMistakeOfTheHostOnceAtItsLine) {
  const std::vector<std::array<std::string, 3>> mistakes = {
      {"no dependency", "missing-dependency-across-queues", "// launch"},
      {"changed", "write-source-changed", "// write"},
      {"freed", "transfer-memory-freed", "// write"},
      {"touched", "read-used-before-wait", "// read"},
      {"saves early", "read-used-before-wait", "// read"},
      {"never waits", "exit-before-read-ends", "// read"},
      {"small array", "host-array-overrun", "// read"},
      {"released", "use-after-release", "// released"},
      {"deadlock", "wait-for-unset-user-event", "// deadlock"}};
  for (const auto& [name, rule, mark] : mistakes)
    expect_error(report_on(scenario({name})), rule, "scenarios.c", mark);
}

TEST_F(Sanitize, FindsEachMistakeOfAKernelOnceAtItsLine) {
  const Json race = expect_error(report_on(scenario({"kernel", "reverse"})), "race-missing-barrier",
                                 "scenarios.cl", "// race");
  EXPECT_EQ(race.at("kind"), "data_race");
  EXPECT_EQ(race.at("count"), 3);
  EXPECT_TRUE(
      has(race.at("message"), fmt::format("on line {}", line_in("scenarios.cl", "// race"))));
  EXPECT_TRUE(has(outcome_.output, "races were looked for in a sample"));
  // Its group is in no sample.
  expect_error(report_on(scenario({"kernel", "strays_once"})), "out-of-bounds-read", "scenarios.cl",
               "// one work-item");
  expect_error(report_on(scenario({"kernel", "diverges"})), "barrier-not-reached", "scenarios.cl",
               "// diverges");
  expect_error(report_on(scenario({"kernel", "includes"})), "out-of-bounds-read",
               "scenarios_helper.h", "in[i + 1]");
  expect_error(report_on(scenario({"unset"})), "unset-global-memory", "scenarios.cl", "in[i] + 1");
  expect_error(report_on(scenario({"gated"})), "race-missing-barrier", "scenarios.cl", "// race");
}

TEST_F(Sanitize, FindsTheEarlyUseOfAReadThatFillsNoPage) {
  EXPECT_EQ(errors_in(report_on(scenario({"small read", "waits"}))), Json::array());
  EXPECT_EQ(outcome_.code, 0) << outcome_.output;
  expect_error(report_on(scenario({"small read", "saves"})), "read-used-before-wait", "scenarios.c",
               "// one number");
  if (plain_output_of(scenario({"has watchpoints"})) != "yes\n")
    GTEST_SKIP() << "This system allows no watchpoints.";
  const Json use = expect_error(report_on(scenario({"small read", "prints"})),
                                "read-used-before-wait", "scenarios.c", "// one number");
  EXPECT_TRUE(has(use.at("message"),
                  fmt::format("scenarios.c:{}", line_in("scenarios.c", "// too early"))));
}

TEST_F(Sanitize, ChecksAKernelOnSharedMemoryThatHoldsNoPointers) {
  const Json right = report_on(scenario({"shared", "1"}));
  if (outcome_.code == 5) GTEST_SKIP() << "The device has no shared virtual memory.";
  EXPECT_EQ(errors_in(right), Json::array());
  EXPECT_EQ(right.at("unchecked"), Json::array());
  EXPECT_EQ(outcome_.standard_output, "134225920\n");
  expect_error(report_on(scenario({"shared", "2"})), "out-of-bounds-read", "scenarios.cl",
               "in[i] + 1");
  EXPECT_TRUE(has(report_on(scenario({"shared", "0", "pointer"})).at("unchecked").dump(),
                  "cannot be copied"));
}

TEST_F(Sanitize, ChecksTheBoundsOfEachKindOfImage) {
  EXPECT_EQ(report_on(scenario({"images", "3"})),
            Json::parse(R"({"format": 1, "exit_code": 0, "unchecked": [], "findings": []})"));
  const Json errors = errors_in(report_on(scenario({"images", "4"})));
  EXPECT_EQ(errors.size(), 4U) << outcome_.output;
  for (const Json& error : errors) EXPECT_EQ(error.at("rule"), "access-outside-image");
}

TEST_F(Sanitize, TurnsOffTheCachesOfBinariesThatLibrariesKeep) {
  static_cast<void>(report_on({"sh", "-c", "echo $PYOPENCL_NO_CACHE $OPENCV_OPENCL_CACHE_ENABLE"}));
  EXPECT_EQ(outcome_.standard_output, "1 0\n");
}

TEST_F(Sanitize, OnlyWarnsOfLeaksLimitsAndHandledErrors) {
  for (const auto& [name, rule] :
       std::map<std::string, std::string>{{"leak", "object-leak"},
                                          {"large group", "group-larger-than-usual"},
                                          {"bad group", "local-size-does-not-divide"}}) {
    const Json findings = report_on(scenario({name})).at("findings");
    EXPECT_EQ(outcome_.code, 0);
    ASSERT_EQ(findings.size(), 1U) << findings;
    EXPECT_EQ(findings[0].at("rule"), rule);
    EXPECT_EQ(findings[0].at("severity"), "warning");
  }
}

TEST_F(Sanitize, SlowKeepsBinariesAndLimitsRealAndListsWhatItCannotCheck) {
  // PoCL's binary has all that its cache has of the program, so each run gets an empty cache.
  const auto with_cache = [&](const char* name) -> std::vector<std::string> {
    return {"env", "POCL_CACHE_DIR=" + to_text(folder() / name), scenario({}).front(), "binary"};
  };
  const std::string plain = plain_output_of(with_cache("first"));
  const Json report = report_on(with_cache("other"));
  EXPECT_EQ(outcome_.standard_output, plain);
  EXPECT_EQ(report.at("findings"), Json::array());
  EXPECT_TRUE(has(report.at("unchecked").dump(), "the kernel add_one"));
}

TEST_F(Sanitize, ReportsOnAProgramThatFailsCrashesOrIsInterrupted) {
  EXPECT_EQ(report_on(scenario({"status"})).at("exit_code"), 7);
  EXPECT_EQ(outcome_.code, 7);
  const Json crash = report_on(scenario({"crash"}));
  EXPECT_EQ(crash.at("exit_code"), 128 + 11);
  const Json touch = expect_error(crash, "read-used-before-wait", "scenarios.c", "// read");
  EXPECT_TRUE(
      has(touch.at("message"), fmt::format("scenarios.c:{}", line_in("scenarios.c", "// sum"))));
  const Json interrupted = report_on(scenario({"interrupted", "reverse"}));
  EXPECT_EQ(interrupted.at("exit_code"), 128 + 15);
  expect_error(interrupted, "race-missing-barrier", "scenarios.cl", "// race");
}

TEST_F(Sanitize, FollowsAScriptIntoEachOfItsProcesses) {
  const std::string twice = fmt::format("'{0}' touched; '{0}' touched", scenario({}).front());
  const Json finding = expect_error(report_on({"sh", "-c", twice}), "read-used-before-wait",
                                    "scenarios.c", "// read");
  EXPECT_EQ(finding.at("count"), 2);
}

TEST_F(Sanitize, HasOptionsForTheDevice) {
  const std::vector<std::string> cpu_only = {"env", "POCL_DEVICES=pthread", scenario({}).front(),
                                             "gpu"};
  if (report_on(cpu_only).at("exit_code") == 5)  // Otherwise the machine has a GPU.
    expect_error(report_on(cpu_only), "call-failed", "scenarios.c", "// no device");
  for (const std::vector<std::string>& options : std::vector<std::vector<std::string>>{
           {"--as-gpu"}, {"--device", "portable"}, {"--strict"}}) {
    EXPECT_EQ(report_on(scenario({"gpu"}), options).at("findings"), Json::array());
    EXPECT_EQ(outcome_.standard_output, "134225920\n") << outcome_.output;
  }
  EXPECT_TRUE(has(report_on(scenario({"large group"}), {"--strict"}).dump(), "group-too-large"));
  EXPECT_EQ(workbook({"sanitize", "--device", "no such device", "--", "true"}).code, 2);
}

TEST_F(Sanitize, HostOnlyLeavesKernelsAloneAndStillFindsAMissingDependency) {
  const Json report = report_on(scenario({"kernel", "reverse"}), {"--host-only"});
  EXPECT_EQ(report.at("findings"), Json::array());
  EXPECT_TRUE(has(report.at("unchecked").dump(), "--host-only"));
  expect_error(report_on(scenario({"no dependency"}), {"--host-only"}),
               "missing-dependency-across-queues", "scenarios.c", "// launch");
}

TEST_F(Sanitize, ASuppressionSilencesOnlyWhatItNames) {
  const auto errors_with = [&](const std::string& text) {
    write_file(folder() / "known", text);
    return report_on(scenario({"kernel", "reverse"}), {"--suppress", "known"}).dump();
  };
  EXPECT_TRUE(has(errors_with("data_race scenarios.cl:1\ndata_race add_one\n"), "data_race"));
  EXPECT_FALSE(has(errors_with("\xEF\xBB\xBF# On purpose.\r\ndata_race reverse\r\n"), "data_race"));
  EXPECT_TRUE(has(outcome_.output, "1 suppressed"));
  write_file(folder() / "known", "\nrace reverse\n");
  const Outcome wrong = workbook({"sanitize", "--suppress", "known", "--", "true"});
  EXPECT_EQ(wrong.code, 2);
  EXPECT_TRUE(has(wrong.output, "known:2: race is neither"));
}

TEST_F(Sanitize, SaysWhyItHasSeenNoCall) {
  EXPECT_TRUE(has(report_on({"sh", "-c", "exit 3"}).at("unchecked").dump(), "no OpenCL call"));
  EXPECT_EQ(outcome_.code, 3);
  write_file(folder() / "old.c", "int clGetPlatformIDs(void) { return 0; }\n");
  ASSERT_TRUE(
      run({.command = {"cc", "-shared", "-o", "libOpenCL.so.1", "old.c"}, .folder = folder()})
          .succeeded());
  static_cast<void>(
      report_on({"sh", "-c", "LD_PRELOAD=$LD_PRELOAD:$PWD/libOpenCL.so.1 /bin/true"}));
  EXPECT_EQ(outcome_.code, 2);
  EXPECT_TRUE(has(outcome_.output, "loader has no layers"));
  EXPECT_EQ(workbook({"sanitize", "--", "./absent"}).code, 2);
  EXPECT_EQ(workbook({"sanitize", "--report", "old.c", "--", "true"}).code, 2);
  EXPECT_TRUE(has(read_file(folder() / "old.c"), "clGetPlatformIDs"));
}

TEST_F(Sanitize, CheckAndDebugPointHereForAFileThatIsNoExercise) {
  for (const char* command : {"check", "debug"}) {
    const Outcome outcome = workbook({command, "scenarios.c"});
    EXPECT_EQ(outcome.code, 2);
    EXPECT_TRUE(has(outcome.output, "workbook sanitize"));
  }
}

}  // namespace
}  // namespace workbook
