// Prices, adjustments, and the evidence on the pages.
#include "stored_verdicts.hpp"

namespace workbook {
namespace {

using Scores = Stored;

const Finding kLeak{Kind::leak, "a buffer is never released", "max_pool.cl", 1};
const Finding kRace{Kind::data_race, "two work-items write out[0]", "max_pool.cl", 3};

TEST_F(Scores, TheCourseFileSetsEachPrice) {
  store("leaks", verdict_with(5, {kLeak}));
  store("races", verdict_with(5, {kLeak, kRace}));
  hand_in({{"ada/max_pool.cl", "leaks"}, {"bob/max_pool.cl", "races"}});
  graded();
  EXPECT_EQ(totals(), (Lines{"ada 8", "bob 5"}));
  write_course("[prices]\nleak = 5\nundefined = 30\n");
  graded();
  EXPECT_EQ(totals(), (Lines{"ada 9.5", "bob 7"}));
  EXPECT_EQ(Json::parse(result("results.json")).at("prices").at("leak"), 5);
}

TEST_F(Scores, APageAccountsForEveryLostPoint) {
  const std::string answer = "first\n<second>\nthird\nfourth\n";
  store(answer, verdict_with(3, {kLeak, kRace}));
  hand_in({{"ada/max_pool.cl", answer}, {"bob/max_pool.cl", "wrong"}});
  write_course(std::string(kTenPercentADay) + "[handed_in]\nada = 2027-02-05T14:30:00Z\n");
  graded();
  EXPECT_EQ(totals(), (Lines{"ada 2.4", "bob 0"}));
  write_file(folder() / "metadata.json",
             R"({"created_at": "2027-02-05T14:30:00Z", "users": [{"name": "Ada"}]})");
  store(answer, verdict_with(3, {kLeak, kRace}), "one");
  const Json results = Json::parse(workbook({"grade", "class/ada", "--out", "one", "--course",
                                             "course.toml", "--gradescope", "metadata.json"})
                                       .standard_output);
  const std::string text = results.at("output").get<std::string>() +
                           results.at("tests").at(0).at("output").get<std::string>();
  const std::string page = result("feedback/ada.html");
  const std::vector<CheckResult>& checks = exercise().checks;
  for (const std::string& evidence :
       Lines{"The output is right in 3 of 5 checks, which earns 6 points.",
             fmt::format("It fails 2 checks, worth 4 points: {}, {}.", checks[3].name,
                         checks[4].name),
             "Undefined behaviour costs 50% of the points earned, which is 3 points.",
             "only the worst mistake does", "It should be 7.",
             "It is 2 days late: it was handed in on 5 February 2027, 09:30:00 (UTC-05:00), and",
             "and the deadline was 3 February 2027, 23:59:00 (UTC-05:00).",
             "20% of 3 points is taken off, which is 0.6."}) {
    EXPECT_TRUE(has(page, evidence));
    EXPECT_TRUE(has(text, evidence));
  }
  EXPECT_EQ(results.at("score"), 2.4);
  EXPECT_TRUE(has(page, "✓</span> " + checks[0].name));
  EXPECT_TRUE(has(page, "✗</span> " + checks[4].name));
  EXPECT_TRUE(has(page, "<mark><i>▶ 2</i>&lt;second&gt;"));
  EXPECT_TRUE(has(page, "<span><i>4</i>fourth"));
  EXPECT_TRUE(has(text, ">    2  <second>\n"));
  EXPECT_TRUE(has(text, "✓ " + checks[0].name));
}

TEST_F(Scores, TheClassPageAddsUpMistakesAcrossExercises) {
  const std::string too_large((1 << 20) + 1, 'x');
  store("leaks", verdict_with(5, {kLeak}));
  hand_in({{"ada/max_pool.cl", too_large},
           {"ada/sobel.cl", too_large},
           {"bob/max_pool.cl", "leaks"},
           {"bob/sobel.cl", too_large}});
  graded({"--only", "max_pool", "sobel"});
  const std::string page = result("index.html");
  EXPECT_TRUE(has(page, "1 in max_pool, 2 in sobel"));
  EXPECT_TRUE(has(page, fmt::format(">{}</a>", title_of(kLeak))));
  EXPECT_LT(page.find("<b>2 students:</b>"), page.find("<b>1 student:</b>"));
}

TEST_F(Scores, AnAdjustmentHasItsReasonAndSurvivesARegrade) {
  hand_in({{"ada/max_pool.cl", "wrong"}, {"bob/max_pool.cl", "right"}, {"cy/lab.zip", "PK\3\4"}});
  graded();
  EXPECT_EQ(totals(), (Lines{"ada 0", "bob 10", "cy "}));
  add_to_course(lines_for("cy", "POINTS", "6.5"));
  add_to_course(
      "[[adjustments]]\nstudent = 'ada'\nexercise = 'max_pool'\nscore = 4\n"
      "reason = 'One sign & no more'\n"
      "[[adjustments]]\nstudent = 'bob'\nadd = -1\nreason = 'No name'");
  for (int run = 0; run < 2; ++run) {
    graded();
    EXPECT_EQ(totals(), (Lines{"ada 4", "bob 9", "cy 6.5"}));
  }
  EXPECT_TRUE(has(result("feedback/ada.html"), "set this score to 4: One sign &amp; no more"));
  EXPECT_TRUE(has(result("feedback/bob.html"), "took off 1 point: No name"));
  EXPECT_EQ(record("bob").at("adjustments").at(0).at("reason"), "No name");
  EXPECT_EQ(record("ada").at("exercises").at(0).at("unadjusted_score"), 0);
  EXPECT_TRUE(record("cy").at("needs_a_human").empty());
}

TEST_F(Scores, NoPageRevealsAPrivateSeed) {
  constexpr unsigned kSeed = 48'151'623;
  Finding thrown{Kind::exception, fmt::format("it throws {0}\nor {0:x}", kSeed), "max_pool.cl", 1};
  thrown.seed = kSeed;
  Verdict verdict = verdict_with(0);
  verdict.findings = {thrown};
  verdict.output = "4 8 1 5 1 6 2 3";
  verdict.notes = {fmt::format("a warning of {}", kSeed)};
  store("tells", verdict, "out", kSeed);
  hand_in({{"ada/max_pool.cl", "tells"}});
  write_course(fmt::format("seed = {}\n", kSeed));
  graded();
  write_file(folder() / "metadata.json", R"({"users": []})");
  std::string seen = result("feedback/ada.html") + result("junit.xml");
  seen += graded({"--gradescope", "metadata.json"});
  EXPECT_TRUE(has(seen, "it throws …"));
  for (const std::string& secret :
       {std::to_string(kSeed), fmt::format("{:x}", kSeed), verdict.output})
    EXPECT_FALSE(contains(seen, secret)) << secret;
}

}  // namespace
}  // namespace workbook
