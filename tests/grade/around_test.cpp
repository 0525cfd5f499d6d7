// What goes with grading: pack, an instructor's own exercises, the hand-out and the autograder.
#include "../e2e/installed.hpp"
#include "downloads.hpp"
#include "teach/download/archive.hpp"

namespace workbook {
namespace {

Lines names_in(const fs::path& folder_or_archive) {
  Lines names;
  visit_entries(folder_or_archive, "", [&](const Entry& entry) {
    if (entry.type != Entry::Type::folder) names.push_back(join(entry.path, "/"));
    return true;
  });
  return names;
}

TEST_F(Installed, SlowPackSaysWhatIsMissingAndItsZipIsGraded) {
  EXPECT_EQ(start({"pack", "pooling"}).code, 1);
  EXPECT_FALSE(fs::exists(folder() / "answers.zip"));
  write_file(own("max_pool.cl"), solution("max_pool.cl"));
  write_file(own("average_pool.cl"), "unfinished");
  const Outcome packed = start({"pack", "pooling"});
  EXPECT_EQ(packed.code, 0);
  EXPECT_TRUE(has(packed.output, "✗ average_pool"));
  EXPECT_TRUE(has(packed.output, "Missing, or not started: pool_batch, pool_argmax, sliding_pool"));
  EXPECT_EQ(names_in(folder() / "answers.zip"), (Lines{"average_pool.cl", "max_pool.cl"}));
  EXPECT_EQ(start({"pack", "--out", to_text(own("max_pool.cl"))}).code, 2);

  const Outcome graded = start({"grade", "answers.zip", "--out", "out", "--only", "max_pool"});
  ASSERT_EQ(graded.code, 0) << graded.output;
  EXPECT_TRUE(has(read_file(folder() / "out/grades.csv"), "answers,5,5,5"));
}

TEST_F(SlowGrades, AnInstructorsOwnExercisesAreStartedValidatedAndGraded) {
  EXPECT_TRUE(has(workbook({"list", "--exercises", "mine"}).output, "has no exercises"));
  set("WORKBOOK_EXERCISES", "mine");
  ASSERT_EQ(workbook({"author", "new", "own_kernel", "--chapter", "20-mine"}).code, 0);
  ASSERT_EQ(workbook({"author", "new", "own_host", "--chapter", "mine", "--host"}).code, 0);
  for (const char* id : {"own_host", "max_pool", "Bad-Id"})
    EXPECT_EQ(workbook({"author", "new", id, "--chapter", "6"}).code, 2);
  const Outcome validated = workbook({"author", "validate", "mine", "--all"});
  EXPECT_TRUE(has(validated.output, "8 passed, 0 failed"));

  fs::create_directory(folder() / "class");
  fs::copy(folder() / "mine/solutions", folder() / "class/ada", fs::copy_options::recursive);
  hand_in(
      {{"bob/own_kernel.cl",
        "#include \"" + to_text(folder() / "mine/solutions/20-mine/01-own_kernel/own_kernel.cl") +
            "\"\n"}});
  set("WORKBOOK_EXERCISES", "");
  EXPECT_EQ(grade({"--only", "mine", "--exercises", "mine"}).code, 0);
  EXPECT_EQ(table(), (Lines{"ada|3|3|2|1", "bob|0|3|0|0"}));

  ASSERT_EQ(workbook({"--exercises", "mine", "handout", "mine", "--out", "copy"}).code, 0);
  EXPECT_TRUE(fs::exists(folder() / "copy/tests/checks/20-mine/own_host_check.cpp"));

  write_file(folder() / "mine/tests/checks/20-mine/own_host_check.cpp", "no longer builds");
  const Outcome broken = grade({"--only", "mine", "--exercises", "mine"});
  EXPECT_EQ(broken.code, 2);
  EXPECT_TRUE(has(broken.output, "own_host_check.cpp:1"));
}

using Handout = Command;

TEST_F(Handout, HasTheChosenSkeletonsAndNoSolutionOrKnownAnswer) {
  ASSERT_EQ(workbook({"handout", "hello-world", "max_pool", "--out", "copy"}).code, 0);
  EXPECT_EQ(workbook({"handout", "--out", "copy"}).code, 2);
  const Course copy = load_course(folder() / "copy");
  ASSERT_EQ(copy.exercises.size(), 7U);
  for (const Exercise& exercise : copy.exercises)
    EXPECT_EQ(exercise.skeleton(), the_course().find(exercise.id)->skeleton());
  for (const std::string& name : names_in(copy.root)) {
    EXPECT_FALSE(name.starts_with("solutions") || name.starts_with("tests/mistakes") ||
                 contains(name, "average_pool"))
        << name;
    EXPECT_FALSE(contains(read_file(copy.root / name), "fmax(top, bottom);")) << name;
  }
}

TEST_F(Handout, TheAutograderHasItsScriptsAtTheTop) {
  write_file(folder() / "course.toml", "exercises = ['max_pool']\nweights.max_pool = 20\n");
  EXPECT_TRUE(has(workbook({"gradescope", "--course", "course.toml", "--out", "a.zip"}).output,
                  "20 points"));
  const std::string names = "\n" + join(names_in(folder() / "a.zip"), "\n") + "\n";
  for (const char* name :
       {"\nsetup.sh\n", "\nrun_autograder\n", "\ncourse.toml\n", "/max_pool_check.cpp\n"})
    EXPECT_TRUE(has(names, name));
  EXPECT_FALSE(contains(names, "solutions/"));
}

TEST_F(Installed, MakesTheSameHandOutAndAutograderAsACheckout) {
  write_file(own("max_pool.cl"), "an answer that must not be handed out");
  const Outcome made = start({"handout", "setup", "max_pool", "--out", "installed"});
  ASSERT_EQ(made.code, 0) << made.output;
  ASSERT_EQ(workbook({"handout", "setup", "max_pool", "--out", "checkout"}).code, 0);
  const Outcome compared =
      run({.command = {"git", "diff", "--no-index", "--stat", "--summary", "checkout", "installed"},
           .folder = folder()});
  EXPECT_TRUE(compared.succeeded()) << compared.output;

  const Outcome zipped = start({"gradescope", "max_pool", "--out", "installed.zip"});
  ASSERT_EQ(zipped.code, 0) << zipped.output;
  ASSERT_EQ(workbook({"gradescope", "max_pool", "--out", "checkout.zip"}).code, 0);
  const auto sorted_names = [&](const char* zip) {
    Lines names = names_in(folder() / zip);
    std::sort(names.begin(), names.end());
    return names;
  };
  EXPECT_EQ(sorted_names("installed.zip"), sorted_names("checkout.zip"));
}

TEST_F(Grades, SlowGradescopeGetsWholeResultsAfterEachVerdict) {
  hand_in(
      {{"max_pool.cl", solution("max_pool.cl")}, {"x/average_pool.cl", "wrong"}, {"y/notes", ""}});
  write_file(folder() / "course.toml",
             "deadline = 2027-02-03T23:59:00Z\nlate.percent_per_day = 10\n");
  write_file(
      folder() / "metadata.json",
      R"({"created_at": "2027-02-04T21:07:44.12-08:00", "users": [{"email": "a@example.edu", "id": 5, "name": "Ada"}]})");
  const Outcome outcome = grade({"--only", "max_pool", "average_pool", "--course", "course.toml",
                                 "--gradescope", "metadata.json", "--jobs", "1"});
  const std::vector<std::string_view> lines = lines_of(outcome.standard_output);
  ASSERT_EQ(lines.size(), 4U) << outcome.output;
  EXPECT_FALSE(Json::parse(lines.front()).at("tests").at(1).contains("score"));
  const Json results = Json::parse(lines.back());
  EXPECT_EQ(results.at("score"), 4);
  EXPECT_TRUE(has(results.at("output"), "2 days late"));
  EXPECT_EQ(results.at("tests").at(0).at("status"), "passed");
  EXPECT_TRUE(has(results.at("tests").at(1).at("output"), "average_pool.cl:1"));
}

}  // namespace
}  // namespace workbook
