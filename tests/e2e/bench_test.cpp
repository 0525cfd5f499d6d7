// `workbook bench`. No test here looks at how long anything took.
#include <algorithm>
#include <set>

#include "bench/access_profile.hpp"
#include "installed.hpp"

namespace workbook {
namespace {

std::set<std::string> contenders_in(const Json& timed) {
  std::set<std::string> names;
  for (const Json& contender : timed.at("contenders")) names.insert(contender.at("name"));
  return names;
}

class Bench : public Command {
 protected:
  [[nodiscard]] Outcome bench(const std::string& id, std::vector<std::string> more = {}) const {
    more.insert(more.begin(), {"bench", id, "--answers", "."});
    return workbook(more);
  }

  [[nodiscard]] Json timed(const std::string& id, const std::string& size, int code) const {
    const Outcome outcome = bench(id, {"--size", size, "--json"});
    EXPECT_EQ(outcome.code, code) << outcome.output;
    return Json::parse(outcome.standard_output).at("exercises").at(0);
  }
};

TEST_F(Bench, SlowTimesHostCodeBesideOursThePeersAndTheCeilings) {
  write_file(folder() / "fast_transpose.cl", solution("fast_transpose.cl"));
  // It calls a function of common/, which the module must bring along.
  write_file(folder() / "fast_transpose.cpp",
             "#include \"ocl/errors.hpp\"\n" +
                 solution("fast_transpose.cpp", "  kernel.setArg(0, in);",
                          "  if (ocl::error_name(0).empty()) return;\n  kernel.setArg(0, in);"));
  const Json result = timed("fast_transpose", "131", 0);
  EXPECT_EQ(result.at("status"), "passed");
  EXPECT_EQ(result.at("bytes"), 2 * 131 * 131 * sizeof(float));
  const std::set<std::string> names = contenders_in(result);
  for (const char* name : {"yours", "rung 1-naive", "our solution", "CLBlast", "OpenCV transpose"})
    EXPECT_TRUE(names.contains(name)) << name << " is not in " << result;
  for (const Json& contender : result.at("contenders"))
    EXPECT_GE(contender.at("seconds").size(), 3U);
  std::map<std::string, std::string> devices;
  for (const Json& contender : result.at("contenders"))
    devices[contender.at("name")] = contender.at("written_for");
  EXPECT_EQ(result.at("device_type"), "CPU");
  EXPECT_EQ(devices["our solution"], "GPU");
  EXPECT_EQ(devices["rung 4-cpu"], "CPU");
  EXPECT_EQ(devices["rung 1-naive"], "any");
  EXPECT_GT(result.at("ceilings").at("gigabytes_per_second"), 0);
  EXPECT_TRUE(has(read_file(to_path(result.at("roofline").get<std::string>())), "yours"));
}

// At this size no kernel is near the roof, so the advice does not depend on a time.
TEST_F(Bench, SlowNamesTheNextStepAndThePreviousBest) {
  const std::string answer = solution("transpose.cl");
  write_file(folder() / "transpose.cl", answer);
  EXPECT_TRUE(timed("transpose", "8", 0).at("previous_best_seconds").is_null());
  std::string output = bench("transpose", {"--size", "8"}).output;
  std::replace(output.begin(), output.end(), '\n', ' ');
  EXPECT_TRUE(has(output, "Your previous best: "));
  EXPECT_TRUE(has(output, "Next step on this CPU: "));
  EXPECT_TRUE(has(output, fmt::format("line {} of transpose.cl loads 1 float at a time",
                                      line_with(answer, "= in["))));
}

// Only a GPU gets advice on small groups, so this asks for the profile that the advice follows.
TEST_F(Bench, SlowKnowsAGroupSizeOnlyIfTheAnswerChoosesIt) {
  Engine engine(installed());
  const auto group_in = [&](const std::string& id) {
    const Exercise* exercise = the_course().find(id);
    return profile_of(engine, {exercise, {exercise->solution()}})
        .value_or(AccessProfile{.group = 1})
        .group;
  };
  EXPECT_EQ(group_in("transpose"), 0U);
  EXPECT_GT(group_in("fast_pool"), 1U);
}

TEST_F(Bench, AWrongAnswerGetsItsVerdictAndNoTime) {
  write_file(folder() / "max_pool.cl", solution("max_pool.cl", "fmax(top", "fmin(top"));
  const Outcome outcome = bench("max_pool");
  EXPECT_EQ(outcome.code, 1);
  EXPECT_TRUE(has(outcome.output, "✗ max_pool"));
  EXPECT_TRUE(has(outcome.output, "Not timed"));
  EXPECT_FALSE(contains(outcome.output, "GB/s"));
}

TEST_F(Bench, SlowNorHasOneThatIsWrongOnlyAtTheSizeThatIsTimed) {
  write_file(folder() / "max_pool.cl", solution("max_pool.cl", "  const int corner",
                                                "  if (width == 301) return;\n  const int corner"));
  const Json result = timed("max_pool", "301", 1);
  EXPECT_EQ(result.at("status"), "passed");
  EXPECT_TRUE(has(result.at("wrong"), "output 0 was never written"));
  EXPECT_TRUE(result.at("contenders").empty());
}

TEST_F(Bench, SlowAnAnswerThatIsOnlyOverItsBudgetIsTimed) {
  write_file(folder() / "transpose_tiled.cl",
             solution("transpose.cl", "void transpose(", "void transpose_tiled("));
  const Json result = timed("transpose_tiled", "64", 0);
  EXPECT_EQ(result.at("status"), "failed");
  EXPECT_TRUE(contenders_in(result).contains("yours"));
}

TEST_F(Bench, WrongCallsNameTheirCause) {
  const Outcome huge = bench("max_pool", {"--size", "1000000"});
  EXPECT_EQ(huge.code, 2);
  EXPECT_TRUE(has(huge.output, "Choose a smaller --size"));
  const Outcome untimed = bench("square");
  EXPECT_EQ(untimed.code, 2);
  EXPECT_TRUE(has(untimed.output, "can be timed: vector_add"));
  const Outcome absent = bench("max_pool", {"--device", "no such device"});
  EXPECT_EQ(absent.code, 2);
  EXPECT_TRUE(has(absent.output, "no such device"));
}

TEST_F(Installed, SlowBenchNamesAPeerThatIsMissingAndAnAnswerThatIsNotStarted) {
  ASSERT_TRUE(fs::remove(prefix() / "lib/opencl-workbook/bench/opencv.so"));
  const Outcome outcome = start({"bench", "vector_add", "--size", "64"});
  EXPECT_EQ(outcome.code, 0) << outcome.output;
  EXPECT_TRUE(has(outcome.output, "Left out OpenCV: it is not installed"));
  EXPECT_TRUE(has(outcome.output, "our solution"));
  EXPECT_TRUE(has(outcome.output, "You have not started this one"));
}

using SlowBench = Command;

TEST_F(SlowBench, EveryRungAndPeerGivesTheRightResultAtAnOddSize) {
  std::vector<std::string> words{"bench",  "--answers", "solutions", "--rungs",
                                 "--size", "203",       "--json"};
  const std::size_t options = words.size();
  for (const Exercise& exercise : the_course().exercises) {
    if (exercise.bench) words.push_back(exercise.id);
  }
  const Outcome outcome = workbook(words);
  ASSERT_EQ(outcome.code, 0) << outcome.output;
  const Json results = Json::parse(outcome.standard_output).at("exercises");
  EXPECT_EQ(results.size(), words.size() - options);
  EXPECT_GE(results.size(), 15U);
  for (const Json& result : results) {
    EXPECT_TRUE(contenders_in(result).contains("yours")) << result;
    EXPECT_TRUE(result.at("left_out").empty()) << result;
  }
}

}  // namespace
}  // namespace workbook
