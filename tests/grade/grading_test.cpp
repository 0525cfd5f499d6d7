// `workbook grade`, from end to end.
#include <fmt/format.h>

#include "../e2e/chromium.hpp"
#include "downloads.hpp"
#include "os/os.hpp"

namespace workbook {
namespace {

std::string right_pool(int edit = 0) {
  return solution("max_pool.cl") + std::string(edit, '\n');
}

std::string unguarded_pool() {
  return solution("max_pool.cl", "if (x >= out_width || y >= height / 2) return;", "");
}

TEST_F(SlowGrades, TheSampleClassGetsTheVerdictsThatCheckGives) {
  ASSERT_EQ(workbook({"sample", "--out", "."}).code, 0);
  const Outcome outcome = workbook({"grade", "submissions.zip", "--out", "out", "--course",
                                    "course.toml", "--gradebook", "gradebook.csv"});
  ASSERT_EQ(outcome.code, 0) << outcome.output;
  EXPECT_TRUE(has(outcome.output, "7 submissions (Canvas)"));
  EXPECT_TRUE(result("grades.csv")
                  .starts_with("\xEF\xBB\xBFstudent,total,max,vector_add,launch_add,max_pool\r\n"));
  EXPECT_EQ(table().size(), 8U);
  EXPECT_EQ(table().at(2), "O'Neill, Sam (48207)|0|15|0|0|0");
  EXPECT_EQ(table().at(6), "Иванова, Мария (48206)||15|||");
  EXPECT_TRUE(has(result("gradebook.csv"), "48206,s6,Group A,\r\n"));

  const std::string seed = Json::parse(result("results.json")).at("seed").dump();
  const Json late = record("王, 芳 (48202)");
  const Json replayed =
      Json::parse(workbook({"check", "vector_add", "launch_add", "max_pool", "--json", "--seed",
                            seed, "--answers", "out/answers/王-芳-48202"})
                      .standard_output);
  double points = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    for (const auto& item : replayed.at("exercises").at(i).items())
      EXPECT_EQ(late.at("exercises").at(i).at(item.key()), item.value());
    points += replayed.at("exercises").at(i).at("points").get<double>();
  }
  EXPECT_NEAR(late.at("total").get<double>(), 0.9 * points, 0.005);
  const std::string hash =
      run({{"sha256sum", "out/answers/王-芳-48202/max_pool.cl"}, folder()}).output;
  EXPECT_EQ(late.at("exercises").at(2).at("files").at(0).at("sha256"), hash.substr(0, 64));
  for (const fs::directory_entry& page : fs::directory_iterator(folder() / "out/feedback"))
    EXPECT_FALSE(contains(read_file(page), seed)) << "the seed is private";
}

TEST_F(SlowGrades, StudentsTextStaysText) {
  const std::string markup = "<img src=x id=injected>&\"";
  hand_in({{"=1+1/max_pool.cl", right_pool()},
           {markup + "/max_pool.cl", "#error " + markup + "\x1B\xFF\n"},
           {"bob/max_pool.cl", unguarded_pool()},
           {"Bob/max_pool.cl", unguarded_pool() + "\n"}});
  ASSERT_EQ(grade({"--only", "max_pool"}).code, 0);
  EXPECT_EQ(table().at(0), markup + "|0|5|0");
  EXPECT_EQ(table().at(1), "'=1+1|5|5|5");
  EXPECT_NE(lower_case(record("bob").at("feedback").get<std::string>()),
            lower_case(record("Bob").at("feedback").get<std::string>()));
  for (const std::string page : {"index.html", "feedback/img-src-x-id-injected.html"}) {
    const std::string dom = dom_of("file://" + to_text(folder() / "out" / page));
    EXPECT_TRUE(has(dom, "&lt;img src=x id=injected&gt;&amp;"));
    EXPECT_FALSE(contains(dom, "<img"));
  }
  EXPECT_TRUE(has(result("index.html"), "<b>2 students:</b>"));
  const std::string xml = dom_of("file://" + to_text(folder() / "out/junit.xml"));
  EXPECT_TRUE(has(xml, R"(tests="4" failures="3" errors="0")"));
  EXPECT_FALSE(contains(xml, "<parsererror")) << xml;
}

TEST_F(SlowGrades, ARegradeRunsOnlyWhatChangedAndKeepsAnEditedTable) {
  hand_in({{"ada/max_pool.cl", right_pool()},
           {"bob/max_pool.cl", right_pool()},
           {"cy/max_pool.cl", "wrong"}});
  EXPECT_TRUE(has(grade({"--only", "max_pool"}).output, "2 distinct answers, of which 2 to grade"));
  write_file(folder() / "course.toml", "exercises = ['max_pool']\n[weights]\nmax_pool = 12.5\n");
  write_file(folder() / "out/grades.csv", "my own changes");
  hand_in({{"cy/max_pool.cl", right_pool(1)}});
  fs::remove_all(folder() / "class/bob");
  EXPECT_TRUE(has(grade({"--course", "course.toml"}).output, "of which 1 to grade"));
  EXPECT_EQ(table(), (Lines{"ada|12.5|12.5|12.5", "cy|12.5|12.5|12.5"}));
  EXPECT_EQ(result("grades-edited-1.csv"), "my own changes");
  EXPECT_FALSE(fs::exists(folder() / "out/feedback/bob.html"));
  EXPECT_TRUE(has(grade({"--course", "course.toml", "--seed", "8"}).output, "of which 2 to grade"));
  EXPECT_FALSE(fs::exists(folder() / "out/grades-edited-2.csv"));
}

TEST_F(SlowGrades, AKilledRunResumesWithNothingLostOrDoubled) {
  Lines expected;
  for (int i = 0; i < 6; ++i) {
    hand_in({{fmt::format("s{}/max_pool.cl", i), right_pool(i)}});
    expected.push_back(fmt::format("s{}|5|5|5", i));
  }
  const fs::path verdicts = folder() / "out/store/verdicts";
  const auto kept = [&] {
    std::error_code absent;
    return std::count_if(fs::directory_iterator(verdicts, absent), {},
                         [](const fs::directory_entry& entry) {
                           return to_text(entry.path().filename()).size() == 64;
                         });
  };
  const Outcome killed = run({.command = {command_path(), "grade", "class", "--out", "out",
                                          "--only", "max_pool", "--jobs", "1"},
                              .folder = folder(),
                              .environment = {{"TMPDIR", to_text(folder())}},
                              .no_longer_needed = [&] { return kept() >= 2; }});
  ASSERT_EQ(killed.ending, Ending::called_off) << killed.output;
  const std::string left = fmt::format("of which {} to grade", 6 - kept());
  EXPECT_TRUE(has(grade({"--only", "max_pool"}).output, left));
  EXPECT_EQ(table(), expected);
  write_file(fs::directory_iterator(verdicts)->path(), R"({"format": 1, "dev)");
  EXPECT_EQ(grade({"--only", "max_pool"}).code, 0);
  EXPECT_EQ(table(), expected);
}

TEST_F(Grades, ItRefusesAMachineThatCannotGrade) {
  hand_in({{"ada/max_pool.cl", right_pool()}});
  fs::create_directory(folder() / "no drivers");
  set("OCL_ICD_VENDORS", to_text(folder() / "no drivers"));
  const Outcome outcome = grade({"--only", "max_pool"});
  EXPECT_EQ(outcome.code, 2);
  EXPECT_TRUE(has(outcome.output, "OCL_ICD_VENDORS is set"));
  EXPECT_FALSE(fs::exists(folder() / "out/grades.csv"));
}

TEST_F(SlowGrades, AFeatureThatTheDeviceLacksLeavesABlankAndIsNamed) {
  write_file(folder() / "pipes.cpp", solution("pipes.cpp"));
  if (verdict_on("pipes.cl", solution("pipes.cl")).at("status") == "passed")
    GTEST_SKIP() << "this device has pipes";
  hand_in({{"ada/pipes.cl", solution("pipes.cl")}, {"ada/pipes.cpp", solution("pipes.cpp")}});
  const Outcome outcome = grade({"--only", "pipes"});
  EXPECT_EQ(outcome.code, 2);
  EXPECT_TRUE(has(outcome.output, "pipes is left blank: the device lacks pipes"));
  EXPECT_TRUE(has(outcome.output, "intel-opencl-rt"));
  EXPECT_FALSE(contains(outcome.output, "The grader itself failed"));
  EXPECT_TRUE(record("ada").at("total").is_null());
}

TEST_F(Grades, SlowWithNoSandboxItRefusesUnlessTold) {
  hand_in({{"ada/max_pool.cl", right_pool()}});
  put_on_path("bwrap", "echo 'bwrap: No permissions to create new namespace'\nexit 1\n");
  const Outcome refused = grade({"--only", "max_pool"});
  EXPECT_EQ(refused.code, 2);
  EXPECT_TRUE(has(refused.output, "No permissions"));
  EXPECT_TRUE(has(refused.output, "--no-sandbox"));
  EXPECT_EQ(grade({"--only", "max_pool", "--no-sandbox"}).code, 0);
  EXPECT_EQ(table(), Lines{"ada|5|5|5"});
  EXPECT_EQ(Json::parse(result("results.json")).at("sandbox"), false);
}

TEST_F(Grades, OnUbuntuItPrintsTheFixForTheSandbox) {
  hand_in({{"ada/max_pool.cl", right_pool()}});
  for (const char* cause :
       {"setting up uid map: Permission denied", "loopback: Failed RTM_NEWADDR"}) {
    put_on_path("bwrap", fmt::format("echo 'bwrap: {}'; exit 1", cause));
    const Outcome refused = grade({"--only", "max_pool"});
    EXPECT_EQ(refused.code, 2);
    const fs::path profile = the_course().root / "tools/teach/files/bwrap.apparmor";
    EXPECT_TRUE(has(refused.output, to_text(profile)));
    EXPECT_TRUE(has(read_file(profile), "userns,"));
    EXPECT_FALSE(contains(refused.output, "--no-sandbox"));
  }
}

TEST_F(Grades, SlowItsOwnFailureLeavesABlankThatTheNextRunFills) {
  hand_in({{"ada/max_pool.cl", right_pool()}});
  put_on_path("bwrap", fmt::format("case \"$*\" in *MaxPool*) kill -KILL $$ ;; esac\n"
                                   "PATH='{}' exec bwrap \"$@\"\n",
                                   os::environment("PATH")));
  EXPECT_EQ(grade({"--only", "max_pool"}).code, 2);
  EXPECT_EQ(table(), Lines{"ada||5|"});
  EXPECT_TRUE(has(result("index.html"), "max_pool is left blank"));
  fs::remove(folder() / "bin/bwrap");
  EXPECT_EQ(grade({"--only", "max_pool"}).code, 0);
  EXPECT_EQ(table(), Lines{"ada|5|5|5"});
}

TEST_F(Grades, AWrongCallCostsNothing) {
  EXPECT_TRUE(has(grade({}).output, "there is no file or folder class"));
  hand_in({{"notes.txt", ""}});
  EXPECT_TRUE(has(grade({"--only", "maxpool"}).output, "Did you mean max_pool?"));
  EXPECT_TRUE(has(workbook({"grade", "class", "--out", "class"}).output, "holds other things"));
  EXPECT_FALSE(fs::exists(folder() / "out"));
  EXPECT_TRUE(has(grade({}).output, "holds no submission"));
  write_file(folder() / "out/store/format", "2");
  EXPECT_TRUE(has(grade({}).output, "a later workbook"));
}

}  // namespace
}  // namespace workbook
