// Right output earns the weights, and the worst finding scales them.
#include "command.hpp"

namespace workbook {
namespace {

class Score : public Command {
 protected:
  // The share of the points that a failed answer gets.
  double share_of(const std::string& file, const std::string& text, const std::string& kind) {
    verdict_ = verdict_on(file, text);
    EXPECT_EQ(verdict_.at("status"), "failed") << verdict_;
    EXPECT_EQ(verdict_.at("findings").at(0).at("kind"), kind) << verdict_;
    return verdict_.at("points").get<double>() / verdict_.at("max_points").get<double>();
  }

  Json verdict_;
};

constexpr const char* kBoundsGuard = "  if (x >= out_width || y >= height / 2) return;\n";

TEST_F(Score, ALeakCostsAFifthAndNoCheckHasPassed) {
  EXPECT_DOUBLE_EQ(share_of("launch_add.cpp",
                            solution("launch_add.cpp", "clReleaseMemObject(", "(void)("), "leak"),
                   0.8);
  for (const Json& check : verdict_.at("checks")) {
    EXPECT_EQ(check.at("passed"), false);
    EXPECT_EQ(check.at("right_output"), true);
    EXPECT_GT(check.at("finding").at("line"), 0);
  }
}

TEST_F(Score, SlowDoubleCostsAFifthAndCheckSaysSo) {
  write_file(folder() / "max_pool.cl", solution("max_pool.cl", "= fmax(top", "= (double)fmax(top"));
  const std::string output = workbook({"check", "max_pool", "--answers", "."}).output;
  EXPECT_TRUE(has(output, "0 of 5 checks, 4 of 5 points"));
  EXPECT_TRUE(has(output, "costs 20%"));
}

TEST_F(Score, SlowOnlyTheWorstFindingCounts) {
  std::string text = solution("max_pool.cl", "= fmax(top", "= (double)fmax(top");
  text.insert(text.find(kBoundsGuard), "  if (in[width * height] > 1e38f) return;\n");
  EXPECT_DOUBLE_EQ(share_of("max_pool.cl", text, "portability"), 0.5);
  EXPECT_EQ(verdict_.at("deductions").size(), 2U);
}

TEST_F(Score, AMissingGuardCostsHalfOfWhatIsRight) {
  const double share =
      share_of("max_pool.cl", solution("max_pool.cl", kBoundsGuard, ""), "out_of_bounds");
  double right = 0;
  for (const Json& check : verdict_.at("checks")) right += check.at("right_output") ? 0.2 : 0;
  EXPECT_GT(right, 0);
  EXPECT_DOUBLE_EQ(share, right / 2);
}

TEST_F(Score, AMissingWaitCostsHalf) {
  EXPECT_DOUBLE_EQ(
      share_of("launch_add.cpp", solution("launch_add.cpp", "CL_TRUE", "CL_FALSE"), "missing_wait"),
      0.5);
}

TEST_F(Score, WrongOutputCostsOnlyItsChecks) {
  const std::string text =
      solution("max_pool.cl", "fmax(top, bottom)", "fmax(-1e38f, fmax(top, bottom))");
  EXPECT_DOUBLE_EQ(share_of("max_pool.cl", text, "wrong_value"), 0.8);
  EXPECT_EQ(verdict_.at("deductions").size(), 0U);
}

TEST_F(Score, TheMistakeThatAnExerciseIsAboutEarnsNothing) {
  const std::string text = solution("histogram.cl", "atomic_inc(&", "++(");
  EXPECT_EQ(share_of("histogram.cl", text, "data_race"), 0);
  EXPECT_EQ(verdict_.at("deductions").at(0).at("severity"), "topic");
  EXPECT_EQ(verdict_.at("checks").at(0).at("right_output"), true);
}

}  // namespace
}  // namespace workbook
