#include "downloads.hpp"

namespace workbook {
namespace {

TEST_F(SlowGrades, OpenCvRunsInTheSandboxAndItsWayToTheCpuIsSeen) {
  const std::string kernel = solution("opencv_umat.cl");
  hand_in(
      {{"a/opencv_umat.cl", kernel},
       {"a/opencv_umat.cpp", solution("opencv_umat.cpp")},
       {"b/opencv_umat.cl", kernel},
       {"b/opencv_umat.cpp", solution("opencv_umat.cpp", "picture.size(), 0, 0, cv::INTER_NEAREST",
                                      "picture.size(), 0, 0, cv::INTER_NEAREST_EXACT")}});
  const Outcome outcome = grade({"--only", "opencv_umat"});
  ASSERT_EQ(outcome.code, 0) << outcome.output;
  EXPECT_EQ(record("a").at("total"), record("a").at("max"));
  EXPECT_EQ(record("b").at("exercises").at(0).at("findings").at(0).at("kind"), "over_budget");
}

}  // namespace
}  // namespace workbook
