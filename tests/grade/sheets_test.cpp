// Gradebooks and rosters as sites export them and spreadsheets save them.
#include "stored_verdicts.hpp"

namespace workbook {
namespace {

class SheetFiles : public Stored {
 protected:
  void hand_in_to_canvas() const {
    store("half", verdict_with(5, {{Kind::data_race, "a race"}}));
    hand_in({{"ngamy_31_901_max_pool.cl", "right"}, {"李雷_32_902_max_pool.cl", "half"}});
  }

  static std::string canvas(const std::string& points_row) {
    return "Student,ID,SIS Login ID,Section,Notes,Quiz (7),Lab (8),Final Score\n" + points_row +
           "\"Ng, Amy\",31,an,A,x,3,,\n李雷,32,ll,A,y,4,,\n";
  }

  void hand_in_by_ids() const {
    hand_in({{"00417/max_pool.cl", "right"}, {"202455500012/max_pool.cl", "wrong"}});
  }
};

TEST_F(SheetFiles, CanvasGetsOnlyItsOwnColumnsOnTheScaleThatTheRunNames) {
  hand_in_to_canvas();
  write_course("title = 'Lab'\n");
  const std::string upload =
      "Student,ID,SIS Login ID,Section,Lab (8)\n    Points Possible,,,,2000\n"
      "\"Ng, Amy\",31,an,A,2000\n李雷,32,ll,A,1000\n";
  for (const char* row :
       {"    Points Possible,,,,,5,\"2,000\",\n", "Points possibles,,,,,5,2000,\n"}) {
    EXPECT_TRUE(has(graded_with("--gradebook", canvas(row)),
                    "10 points here are 2000 there, as row 2 of sheet.csv says"));
    EXPECT_EQ(result("gradebook.csv"), upload);
  }
  EXPECT_TRUE(has(graded_with("--gradebook", canvas(""), 2), "out_of = POINTS"));
  add_to_course("out_of = 40");
  EXPECT_TRUE(has(graded_with("--gradebook", canvas("")), "40 there, as the course file says"));
  EXPECT_EQ(uploaded("Lab (8)"), (Lines{"40", "20"}));
  EXPECT_TRUE(has(graded_with("--gradebook", upload, 2), "out_of = 40, but row 2"));
}

TEST_F(SheetFiles, UnicodeTextAndXlsxAreReadAsTheCsvIs) {
  hand_in_to_canvas();
  const std::string upload =
      "Student,ID,Section,Lab (8)\r\n    Points Possible,,,20\r\n"
      "\"Ng, Amy\",31,A,20\r\n李雷,32,A,10\r\n";
  graded_with("--gradebook",
              as_utf16(u"Student\tID\tSection\tLab (8)\r\nPoints Possible\t\t\t20\r\n"
                       u"Ng, Amy\t31\tA\t\r\n李雷\t32\tA\t\r\n"));
  EXPECT_EQ(without_bom(result("gradebook.csv")), upload);
  fs::remove(folder() / "out/gradebook.csv");
  graded({"--gradebook", to_text(the_course().root / "tests/samples/gradebook.xlsx")});
  EXPECT_EQ(without_bom(result("gradebook.csv")), upload);
  EXPECT_TRUE(has(graded_with("--gradebook", zip_of({{"a", "b"}}), 2), "cannot be read as .xlsx"));
}

TEST_F(SheetFiles, ARosterListsEachStudentOnce) {
  hand_in_by_ids();
  const std::string rows = "00417,Amy Ng\n202455500012,李雷\n";
  for (const std::string& roster : {"学号,姓名\n" + rows, "Student No.,Name\n" + rows,
                                    "ID,Name\n" + rows + ",Mittelwert\nTotal: 2,\n"}) {
    graded_with("--roster", roster);
    EXPECT_EQ(totals(), (Lines{"00417 10", "202455500012 0"})) << roster;
  }
  EXPECT_TRUE(has(graded_with("--roster", "Numer,Imię\n" + rows, 2), "Give --id-column one of"));
  EXPECT_TRUE(has(graded_with("--roster", "Numer,Name\n" + rows, 2), "--id-column \"Numer\""));
  graded({"--roster", "sheet.csv", "--id-column", "Numer"});
  EXPECT_EQ(table().size(), 2U);
  const std::string refusal = graded_with("--roster", "ID,Name\n417,Amy Ng\n2.02456E+11,李雷\n", 2);
  EXPECT_TRUE(has(refusal, "row 2 has 417 for 00417"));
  EXPECT_TRUE(has(refusal, "row 3 has 2.02456E+11"));
}

TEST_F(SheetFiles, MoodlesScaleOfWordsTakesItsStepsFromTheCourseFile) {
  hand_in({{"Amy_1_assignsubmission_file/max_pool.cl", "right"},
           {"Lei_2_assignsubmission_file/max_pool.cl", "wrong"}});
  const std::string sheet =
      "Identifier,Full name,Grade,Scale\nParticipant 1,Amy,,\"Not yet\nGood\"\n"
      "Participant 2,Lei,,\"Not yet\nGood\"\n";
  EXPECT_TRUE(has(graded_with("--gradebook", sheet, 2), "\"Not yet\" = PERCENT"));
  add_to_course("[scale]\n'Not yet' = 0\nGood = 60");
  EXPECT_TRUE(has(graded_with("--gradebook", sheet), "\"Good\" from 60%"));
  EXPECT_EQ(uploaded("Grade"), (Lines{"Good", "Not yet"}));
}

TEST_F(SheetFiles, MoodleTakesARegradeFromAnOldWorksheet) {
  hand_in({{"Amy_1_assignsubmission_file/max_pool.cl", "right"},
           {"Lei_2_assignsubmission_file/max_pool.cl", "wrong"}});
  const std::string sheet =
      "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\n"
      "Participant 1,Amy,,10.00,-\nParticipant 2,Lei,,10.00,-\n";
  graded_with("--gradebook", sheet);
  EXPECT_EQ(uploaded("Last modified (grade)"), (Lines{"-", "-"}));
  add_to_course("[[adjustments]]\nstudent = 'Lei'\nscore = 12\nreason = 'A better idea'");
  for (int run = 0; run < 2; ++run) {
    EXPECT_TRUE(has(graded_with("--gradebook", sheet), "no more than the maximum"));
    EXPECT_EQ(uploaded("Grade"), (Lines{"10", "10"}));
    const Lines dates = uploaded("Last modified (grade)");
    EXPECT_EQ(dates.at(0), "-");
    EXPECT_GT(parse_time(dates.at(1)).value(),
              std::chrono::system_clock::now() - std::chrono::minutes(10));
  }
}

}  // namespace
}  // namespace workbook
