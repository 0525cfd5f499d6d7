// `workbook grade --speed`.
#include "downloads.hpp"

namespace workbook {
namespace {

using SpeedTable = Grades;

std::map<std::string, Row> by_student(const std::string& text) {
  std::map<std::string, Row> rows;
  for (const Row& row : parse_sheet(text, ',').rows) rows[row.at(1)] = row;
  return rows;
}

TEST_F(SlowGrades, TheSpeedTableHasTheRightAnswersAndChangesNoGrade) {
  const std::string kernel = solution("fast_transpose.cl");
  const auto host = [](const std::string& first) {
    return "#include <cstdlib>\n#include <fstream>\n" +
           solution("fast_transpose.cpp", "  cl::Kernel kernel", first + "\n  cl::Kernel kernel");
  };
  const std::string outside = to_text(folder() / "escaped");
  hand_in({{"=ada/fast_transpose.cl", kernel},
           {"=ada/fast_transpose.cpp", host("std::ofstream(\"" + outside + "\");")},
           {"bob/fast_transpose.cl", kernel},
           {"bob/fast_transpose.cpp", host("return;")},
           {"cy/fast_transpose.cl", kernel},
           {"cy/fast_transpose.cpp", host("if (width == 203) std::abort();")}});
  ASSERT_EQ(grade({"--only", "fast_transpose"}).code, 0);
  const std::string grades = result("grades.csv");
  write_file(folder() / "out/speed.csv", "the instructor's");

  const Outcome outcome = grade({"--only", "fast_transpose", "--speed", "--size", "203"});
  ASSERT_EQ(outcome.code, 0) << outcome.output;
  EXPECT_EQ(result("grades.csv"), grades);
  EXPECT_EQ(result("speed-edited-1.csv"), "the instructor's");
  EXPECT_FALSE(fs::exists(outside));

  constexpr std::size_t kTime = 2;
  constexpr std::size_t kRemark = 7;
  const std::map<std::string, Row> rows = by_student(result("speed.csv"));
  EXPECT_GT(std::stod(rows.at("'=ada").at(kTime)), 0);
  EXPECT_GT(std::stod(rows.at("(our solution)").at(kTime)), 0);
  EXPECT_EQ(rows.at("bob").at(kTime), "");
  EXPECT_TRUE(has(rows.at("bob").at(kRemark), "has not passed"));
  EXPECT_EQ(rows.at("cy").at(kTime), "");
  EXPECT_TRUE(has(rows.at("cy").at(kRemark), "crashed"));
}

TEST_F(SpeedTable, NeedsAnExerciseThatCanBeTimed) {
  hand_in({{"ada/average_pool.cl", solution("average_pool.cl")}});
  const Outcome outcome = grade({"--only", "average_pool", "--speed"});
  EXPECT_EQ(outcome.code, 2);
  EXPECT_TRUE(has(outcome.output, "--speed needs an exercise that can be timed"));
}

}  // namespace
}  // namespace workbook
