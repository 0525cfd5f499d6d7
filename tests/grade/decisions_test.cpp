// A score that needs a decision is blank, and is listed with the lines that settle it.
#include "stored_verdicts.hpp"

namespace workbook {
namespace {

using Decisions = Stored;

constexpr const char* kCanvasBook =
    "Student,ID,Section,Lab (1)\n    Points Possible,,,100\n\"Okafor, Ada\",11,A,\n"
    "\"Stone, Bob\",12,A,\n\"Young, Cy\",13,A,\n";

TEST_F(Decisions, CanvasLateMarkCostsWhatTheTimeSays) {
  hand_in({{"okaforada_LATE_11_901_max_pool.cl", "right"},
           {"stonebob_LATE_12_902_max_pool.cl", "right"},
           {"youngcy_LATE_13_903_max_pool.cl", "wrong"}});
  write_course(kTenPercentADay);
  EXPECT_TRUE(has(graded(), "\"11\" = TIME"));
  EXPECT_EQ(totals(), (Lines{"okaforada (11) ", "stonebob (12) ", "youngcy (13) 0"}));
  add_to_course(lines_for("okaforada (11)", "TIME", "2027-02-04T00:04:00-05:00"));
  EXPECT_TRUE(has(graded_with("--times", "ID,When\n12,2/3/2027 21:07\n"), "\"2/3/2027 21:07\""));
  EXPECT_EQ(totals(), (Lines{"okaforada (11) 10", "stonebob (12) ", "youngcy (13) 0"}));
  EXPECT_TRUE(has(graded_with("--times", "ID,When\n12,2027-02-05 09:00\n99,2027-02-05 09:00\n"),
                  "fit no submission: 99"));
  EXPECT_EQ(totals().at(1), "stonebob (12) 8");
}

TEST_F(Decisions, CanvasNeverTakesOffForLatenessTwice) {
  hand_in(
      {{"okaforada_LATE_11_901_max_pool.cl", "right"}, {"stonebob_12_902_max_pool.cl", "right"}});
  for (const auto& [line, cell] : std::map<std::string, std::string>{
           {"", ""}, {"applied_by = 'grade'", "80"}, {"applied_by = 'site'", "100"}}) {
    write_course(kTenPercentADay + line + "\n[handed_in]\n11 = 2027-02-05T09:00:00-05:00\n");
    EXPECT_EQ(contains(graded_with("--gradebook", kCanvasBook), "applied_by = \"grade\""),
              line.empty());
    EXPECT_EQ(uploaded("Lab (1)"), (Lines{"100", cell, "100", ""}));
  }
}

TEST_F(Decisions, MoodlesWorksheetGivesTheTimesAndTheExtensions) {
  for (int id = 1; id <= 6; ++id)
    hand_in({{fmt::format("S{0}_{0}_assignsubmission_file/max_pool.cl", id), "right"}});
  write_course(kTenPercentADay);
  EXPECT_TRUE(has(graded(), "[handed_in]"));
  EXPECT_EQ(totals().at(0), "S1 (1) ");
  graded_with(
      "--gradebook",
      "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission)\n"
      "Participant 1,S1,Submitted for grading,,100.00,\"Wednesday, 3 February 2027, 11:58 PM\"\n"
      "Participant 2,S2,Submitted for grading - 9 days 2 hours late,,100.00,\"Saturday, 13 "
      "February "
      "2027, 2:10 AM\"\n"
      "Participant 3,S3,Submitted for grading - 1 day late,,100.00,-\n"
      "Participant 4,S4,\"Submitted for grading - Extension granted until: Saturday, 6 February "
      "2027, "
      "1:00 PM\",,100.00,\"Saturday, 6 February 2027, 12:00 PM\"\n"
      "Participant 5,S5,Submitted for grading - 2 hours 1 min late,,100.00,\"Wednesday, 3 February "
      "2027, 8:00 PM\"\n"
      "Participant 6,S6,Submitted for grading - 2 hours 1 min late,,100.00,\"Thursday, 4 February "
      "2027, 2:00 AM\"\n");
  EXPECT_EQ(uploaded("Grade"), (Lines{"100", "0", "80", "100", "", "90"}));
  EXPECT_TRUE(has(record("S5 (5)").at("needs_a_human").at(0), "its zone"));
}

TEST_F(Decisions, EachMemberOfAMoodleTeamGetsItsGradeInAnyLanguage) {
  // The teams' numbers are also those of participants in the other team.
  hand_in({{"Team A_3_assignsubmission_file/max_pool.cl", "right"},
           {"Team B_1_assignsubmission_file/max_pool.cl", "wrong"}});
  graded_with("--gradebook",
              "Identifier,Full name,Group,Grade,Maximum Grade\nParticipant 1,Ada,Team A,,20.00\n"
              "Participant 2,Bob,Team A,,20.00\nParticipant 3,Cy,Team B,,20.00\n"
              "Participant 4,Dee,Team C,,20.00\n");
  EXPECT_EQ(uploaded("Grade"), (Lines{"20", "20", "0", ""}));
  EXPECT_EQ(totals(), (Lines{"Ada (1) & Bob (2) 10", "Cy (3) 0", "Dee (4) 0"}));
  write_course(kTenPercentADay);
  std::string sheet =
      "ID;Vollständiger Name;Status;Gruppe;Bewertung;Bestwertung;Zuletzt geändert (Abgabe);Zuletzt "
      "geändert (Bewertung)\n";
  for (const char* row :
       {"1;Ada;Abgegeben;Team A", "2;Bob;Abgegeben;Team A", "3;Cy;Abgegeben;Team B"})
    sheet += fmt::format("Teilnehmer/in{};;15,00;Donnerstag, 4. Februar 2027, 10:00;-\n", row);
  graded_with("--gradebook", sheet);
  EXPECT_EQ(uploaded("Bewertung", ';'), (Lines{"13,5", "13,5", "0"}));
}

TEST_F(Decisions, CanvasTeamsAndAnonymousIdsLeaveNobodyWithZero) {
  hand_in({{"group1_11_901_max_pool.cl", "right"}});
  graded_with("--gradebook", kCanvasBook);
  EXPECT_EQ(totals(), (Lines{"Okafor, Ada (11) 10", "Stone, Bob (12) ", "Young, Cy (13) "}));
  write_file(folder() / "groups.csv",
             "name,canvas_user_id,group_name\nAda Okafor,11,Group 1\nBob Stone,12,Group 1\n");
  graded({"--gradebook", "sheet.csv", "--roster", "groups.csv"});
  EXPECT_EQ(uploaded("Lab (1)"), (Lines{"100", "100", "100", ""}));

  hand_in({{"anon_Qx7Lm_902_max_pool.cl", "wrong"}});
  add_to_course("[owners]\n11 = ['11', 'Bob Stone']");
  EXPECT_TRUE(has(graded({"--gradebook", "sheet.csv"}), "anon_Qx7Lm"));
  EXPECT_EQ(totals().back(), "Young, Cy (13) ");
  add_to_course(lines_for("anon_Qx7Lm", "STUDENT", "13").substr(9));
  graded({"--gradebook", "sheet.csv"});
  EXPECT_EQ(uploaded("Lab (1)"), (Lines{"100", "100", "100", "0"}));
}

TEST_F(Decisions, AnAnswerUnderAnotherNameOrInUtf16IsNeverZero) {
  Verdict unreadable = verdict_with(0);
  unreadable.findings = {{Kind::encoding, "the file is saved as UTF-16", "max_pool.cl", 1}};
  store(as_utf16(u"right"), unreadable);
  hand_in({{"ada/max_pool_final.cl", "right"},
           {"bob/max_pool.cl", as_utf16(u"right")},
           {"cy/lab4.cl", "right"},
           {"dee/max_pool.cl", "wrong"},
           {"dee/max_pool_fixed.cl", "right"},
           {"eve/max_pool.cl", "right"},
           {"eve/max_pool_old.cl", "wrong"},
           {"fay/max_pool_test.cl", "wrong"}});
  graded();
  EXPECT_EQ(totals(), (Lines{"ada 10", "bob ", "cy ", "dee ", "eve 10", "fay "}));
  EXPECT_EQ(result("answers/ada/max_pool.cl"), "right");
  add_to_course("[files]");
  for (const char* student : {"bob", "cy", "dee", "fay"})
    add_to_course(lines_for(student).substr(8));
  graded();
  EXPECT_EQ(totals(), (Lines{"ada 10", "bob 10", "cy 10", "dee 10", "eve 10", "fay 0"}));
  add_to_course("ada.'max_pool.cl' = 'typo.cl'");
  EXPECT_TRUE(has(graded({}, 2), "course.toml:8: ada has handed in no file \"typo.cl\""));
}

TEST_F(Decisions, NobodyIsGradedOutOfExercisesThatWereNotSet) {
  hand_in({{"ada/max_pool.cl", "right"}});
  write_file(folder() / "course.toml", "# to do\n");
  EXPECT_TRUE(has(graded({}, 2), "course.toml is empty"));
  EXPECT_FALSE(fs::exists(folder() / "out/grades.csv"));
  write_file(folder() / "course.toml", "title = 'Lab'\n");
  EXPECT_TRUE(has(graded(), "exercises = [\"max_pool\"]"));
  EXPECT_EQ(totals(), Lines{"ada "});
}

TEST_F(Decisions, NamesThatDifferOnlyInUnicodeFormAreTwoStudents) {
  const std::vector<Packed> twins{{"Mu\xCC\x88ller/max_pool.cl", "right"},
                                  {"Müller/max_pool.cl", "wrong"}};
  hand_in(twins);
  graded();
  EXPECT_EQ(totals(), (Lines{"Müller 10", "Müller #2 0"}));
  // libarchive would write both names in one form.
  std::string zip = zip_of({{"Mu\xC2\xA7ller/max_pool.cl", "right"}, twins[1]});
  while (contains(zip, "Mu\xC2\xA7")) zip.replace(zip.find("Mu\xC2\xA7"), 4, "Mu\xCC\x88");
  fs::remove_all(folder() / "class");
  write_file(folder() / "class", zip);
  graded();
  EXPECT_EQ(totals(), (Lines{"Müller 10", "Müller #2 0"}));
}

TEST_F(Decisions, AnAppealKeepsTheLatenessAndTheAdjustments) {
  hand_in(
      {{"okaforada_LATE_11_901_max_pool.cl", "right"}, {"stonebob_12_902_max_pool.cl", "right"}});
  write_course(std::string(kTenPercentADay) +
               "[[adjustments]]\nstudent = '11'\nadd = 0.5\nreason = 'Neat'\n");
  graded_with("--times", "ID,Submitted\n11,2027-02-04 09:00\n");
  store_usual_verdicts("appeal");
  const Outcome outcome =
      workbook({"grade", "out/answers/okaforada-11", "--out", "appeal", "--course", "course.toml"});
  EXPECT_TRUE(has(read_file(folder() / "appeal/grades.csv"), "okaforada (11),9.5,10,10"))
      << outcome.output;
}

}  // namespace
}  // namespace workbook
