#include "verdict/score.hpp"

#include <gtest/gtest.h>

namespace workbook {
namespace {

Verdict three_of_four_right(std::vector<Finding> deductions) {
  return {.checks = {{"First", 3, false, true}, {"Second", 1, false, false}},
          .deductions = std::move(deductions)};
}

TEST(Prices, TheHighestScalesWhatRightOutputEarns) {
  EXPECT_EQ(three_of_four_right({}).points(), 3);
  EXPECT_DOUBLE_EQ(three_of_four_right({{Kind::leak}}).points(), 2.4);
  EXPECT_EQ(three_of_four_right({{Kind::leak}, {Kind::data_race}, {Kind::portability}}).points(),
            1.5);
  EXPECT_EQ(three_of_four_right({{Kind::leak}, {Kind::task_not_done}}).points(), 0);
}

TEST(Prices, ARuleWinsOverItsKindButNotOverTheExercisesTopic) {
  Prices prices;
  prices.percent["portability"] = 10;
  Finding finding = finding_for("uses-double");
  EXPECT_EQ(prices.percent_for(finding), 10);
  prices.percent["uses-double"] = 5;
  EXPECT_EQ(prices.percent_for(finding), 5);
  finding.is_topic = true;
  EXPECT_EQ(prices.percent_for(finding), 100);
  EXPECT_FALSE(can_have_price("wrong_value"));
}

TEST(Wording, LeavesOutAnOptionalLineAndKeepsAFieldAsText) {
  EXPECT_EQ(finding_for("throws", {{"what", "{unknown}\n?"}}).message,
            "your code threw an exception: {unknown}\n?");
  EXPECT_THROW(finding_for("wrong-result", {{"name", "n"}}), std::logic_error);
  EXPECT_THROW(finding_for("no-such-rule"), std::logic_error);
}

}  // namespace
}  // namespace workbook
