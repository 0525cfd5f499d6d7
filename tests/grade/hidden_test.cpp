// Hidden checks, hand-outs without hints, and an instructor's exercise with one of our ids.
#include "downloads.hpp"

namespace workbook {
namespace {

class HiddenChecks : public Grades {
 protected:
  void SetUp() override {
    write_folder(hidden(), {{"max_pool.toml", "format = 1\n[checks]\nSecretWidth = 5\n"},
                            {"max_pool_check.cpp", R"(
      namespace workbook::check {
      TEST_F(MaxPool, SecretWidth) {
        EXPECT_TRUE(pools(Grid<float>({1234, 2}, 987.F), {1, 1}));
      }
      })"}});
    set("WORKBOOK_EXERCISES", "mine");
  }

  [[nodiscard]] fs::path hidden() const { return folder() / "mine" / kHiddenFolder; }
};

TEST_F(HiddenChecks, CountButShowTheirDataOnlyToTheInstructor) {
  const std::string start = "const int corner";
  const std::string stray = solution("max_pool.cl", start,
                                     "if (width > 1000 && x == 0) printf(\"%d\\n\", width);\n"
                                     "if (width > 1000) out[x + width] = 0;\n" +
                                         start);
  hand_in(
      {{"ada/max_pool.cl", stray},
       {"bob/max_pool.cl", solution("max_pool.cl", start, "if (width > 1000) return;\n" + start)}});
  const Outcome outcome = grade({"--only", "max_pool"});
  ASSERT_EQ(outcome.code, 0) << outcome.output;
  EXPECT_EQ(table().at(1), "bob|5|10|5");
  EXPECT_TRUE(has(result("feedback/ada.html"), "A hidden check failed: "));
  EXPECT_TRUE(has(result("feedback/ada.html"),
                  fmt::format("max_pool.cl:{}", line_with(stray, "x + width"))));
  EXPECT_TRUE(
      has(result("feedback/bob.html"), "It fails 1 check, worth 5 points: Hidden check 1."));
  EXPECT_TRUE(has(result("index.html"), "instructor/bob.html"));
  EXPECT_EQ(record("bob").at("exercises").at(0).at("checks").back().at("hidden"), true);

  write_file(folder() / "metadata.json",
             R"({"created_at": "2027-02-06T12:00:00-05:00", "users": [{"name": "Ada"}]})");
  fs::create_directory(folder() / "one");
  fs::copy(folder() / "out/store", folder() / "one/store", fs::copy_options::recursive);
  const std::string gradescope = workbook({"grade", "class/ada", "--out", "one", "--only",
                                           "max_pool", "--gradescope", "metadata.json"})
                                     .standard_output;
  EXPECT_TRUE(has(gradescope, "A hidden check failed: "));
  for (const char* secret : {"SecretWidth", "1234×2"}) {
    for (const char* file : {"instructor/ada.html", "instructor/bob.html", "results.json"})
      EXPECT_TRUE(has(result(file), secret));
  }
  for (const std::string& told :
       {result("feedback/ada.html"), result("feedback/bob.html"), gradescope}) {
    for (const char* secret : {"SecretWidth", "1234", "617", "987", "seed 7"})
      EXPECT_FALSE(contains(told, secret)) << secret << told;
  }

  set("WORKBOOK_EXERCISES", "");
  EXPECT_TRUE(has(grade({"--only", "max_pool"}).output, "graded with hidden checks of max_pool"));
  EXPECT_EQ(table().at(1), "bob|5|10|5");
}

TEST_F(HiddenChecks, AreInTheAutograderAndNotInTheHandOut) {
  ASSERT_EQ(workbook({"handout", "max_pool", "--no-hints", "--out", "copy"}).code, 0);
  for (const fs::directory_entry& file : fs::recursive_directory_iterator(folder() / "copy"))
    EXPECT_FALSE(file.is_regular_file() && contains(read_file(file), "SecretWidth")) << file;
  const Course copy = load_course(folder() / "copy");
  EXPECT_TRUE(copy.find("max_pool")->hints().empty());
  EXPECT_EQ(plain_text(copy.find("max_pool")->task()),
            plain_text(the_course().find("max_pool")->task()));

  ASSERT_EQ(workbook({"gradescope", "max_pool", "--out", "a.zip"}).code, 0);
  ASSERT_TRUE(run({{installed().cmake, "-E", "tar", "xf", "a.zip"}, folder()}).succeeded());
  const Exercise graded = *load_course(folder() / "workbook").find("max_pool");
  EXPECT_TRUE(graded.checks.back().hidden);
  EXPECT_FALSE(graded.built_by_engine());
  EXPECT_TRUE(
      has(read_file(graded.checks_folder() / "max_pool_check.cpp"), "../hidden/max_pool.inc"));
  EXPECT_TRUE(has(read_file(graded.checks_folder() / "../hidden/max_pool.inc"), "SecretWidth"));
}

TEST_F(HiddenChecks, AMistakeInThemStopsEveryCommand) {
  const auto refusal = [&] {
    const Outcome outcome = workbook({"handout", "max_pool", "--out", "copy"});
    EXPECT_EQ(outcome.code, 2);
    return outcome.output;
  };
  for (const auto& [lines, says] : std::map<std::string, std::string>{
           {"[checks]\nPoolsASquareImage = 1",
            "max_pool.toml:3: max_pool has a check PoolsASquareImage"},
           {"[checks]\nOnAPhotograph = 1", "which students get"},
           {"[check]\nSecretWidth = 1", "max_pool.toml:2: `check` is no key"}}) {
    write_file(hidden() / "max_pool.toml", "format = 1\n" + lines);
    EXPECT_TRUE(has(refusal(), says));
  }
  fs::rename(hidden() / "max_pool.toml", hidden() / "max_pol.toml");
  EXPECT_TRUE(has(refusal(), "Did you mean max_pool?"));
  fs::remove(hidden() / "max_pol.toml");
  EXPECT_TRUE(has(refusal(), "needs max_pool.toml beside it"));
}

using OwnId = Grades;

TEST_F(OwnId, WinsOverOurs) {
  const std::string skeleton = "// mine\n";
  write_folder(folder() / "mine",
               {{"chapters/20-mine/01-max_pool/exercise.toml",
                 "format = 1\ntitle = 'My own pool'\nfiles = ['max_pool.cl']\nchecks.Mine = 3\n"},
                {"chapters/20-mine/01-max_pool/README.md", "# My own pool\n"},
                {"chapters/20-mine/01-max_pool/max_pool.cl", skeleton},
                {"solutions/20-mine/01-max_pool/max_pool.cl", skeleton}});
  set("WORKBOOK_EXERCISES", "mine");
  for (const char* answers : {"chapters", "solutions"}) {
    const Outcome checked =
        workbook({"check", "average_pool", "max_pool", "--answers", answers, "--json"});
    const Json verdict = Json::parse(checked.standard_output).at("exercises").back();
    EXPECT_EQ(verdict.at("chapter"), "20-mine");
    EXPECT_EQ(verdict.at("status"), "not_started") << verdict;
  }
  for (const Lines& command :
       {Lines{"handout", "pooling", "mine", "--out", "a"}, Lines{"init", "b"}}) {
    ASSERT_EQ(workbook(command).code, 0);
    const fs::path chapters = folder() / command.back() / "chapters";
    EXPECT_EQ(read_file(chapters / "20-mine/01-max_pool/max_pool.cl"), skeleton);
    EXPECT_FALSE(fs::exists(chapters / the_course().find("max_pool")->folder));
  }
}

}  // namespace
}  // namespace workbook
