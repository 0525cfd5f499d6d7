#include "installed.hpp"

namespace workbook {
namespace {

TEST_F(Installed, SlowChecksKernelsAndHostCodeFromAMovedPrefix) {
  const Outcome outcome =
      start({"check", "max_pool", "launch_add", "square", "--answers", "solutions"});
  EXPECT_EQ(outcome.code, 0) << outcome.output;
  EXPECT_TRUE(has(outcome.output, "3 of 3 passed"));
  write_file(own("reverse_groups.cl"),
             solution("reverse_groups.cl", "barrier(CLK_LOCAL_MEM_FENCE);", ""));
  EXPECT_TRUE(has(start({"check", "reverse_groups", "--json"}).output, R"("kind": "data_race")"));
  EXPECT_FALSE(contains(read_file(prefix() / "lib/opencl-workbook/installation.toml"),
                        to_text(installed().build)));
}

TEST_F(Installed, SlowSanitizesAProgram) {
  const fs::path programs = installed().course / "tests/e2e/programs";
  const std::string script =
      "cp \"$0\"/scenarios* . && cc -g scenarios.c -lOpenCL && ./a.out kernel reverse";
  const Outcome outcome = start({"sanitize", "--", "sh", "-c", script, to_text(programs)});
  EXPECT_EQ(outcome.code, 1);
  EXPECT_TRUE(has(outcome.output, "scenarios.cl:11: error: a race"));
}

TEST_F(Installed, SlowProgressFollowsTheAnswerFiles) {
  const Exercise& first = the_course().exercises[0];
  const Outcome fresh = start({});
  EXPECT_EQ(fresh.code, 0);
  EXPECT_TRUE(has(fresh.standard_output, first.id + "   not started"));
  EXPECT_FALSE(contains(fresh.standard_output, "Hint 1"));
  EXPECT_EQ(first_listed().at("files").at(0), "chapters/" + first.folder + "/" + first.files[0]);

  save(first, first.solution());
  EXPECT_TRUE(has(start({}).standard_output, the_course().exercises[1].id + "   not started"));
  write_file(prefix() / "cache/opencl-workbook/verdicts" / first.id, "damaged");
  EXPECT_EQ(first_listed().at("status"), "passed");
  save(first, {{first.files[0], "no longer right"}});
  EXPECT_EQ(first_listed().at("status"), "failed");
}

TEST_F(Installed, APassIsReachedAnewWhenItsCheckChanges) {
  write_file(own("max_pool.cl"), solution("max_pool.cl"));
  const auto status = [&] { return start({"list"}).standard_output; };
  EXPECT_TRUE(has(status(), "✓ max_pool"));
  write_file(prefix() / "lib/opencl-workbook/checks/max_pool", "#!/bin/sh\n");
  EXPECT_FALSE(contains(status(), "✓ max_pool"));
}

TEST_F(Installed, TheListSaysWhyAnExerciseIsSkipped) {
  for (const char* file : {"pipes.cl", "pipes.cpp"}) write_file(own(file), solution(file));
  const std::string listed = start({"list"}).standard_output;
  if (contains(listed, "✓ pipes")) GTEST_SKIP() << "this device has pipes";
  EXPECT_TRUE(has(listed, "– pipes"));
  EXPECT_TRUE(has(listed, "pipes is skipped: the device lacks pipes"));
}

TEST_F(Installed, SlowTheCurrentExerciseIsWhereTheStudentLastWorked) {
  write_file(own("max_pool.cl"), "unfinished");
  EXPECT_TRUE(has(start({}).standard_output, "✗ max_pool"));
  write_file(own("max_pool.cl"), solution("max_pool.cl"));
  EXPECT_TRUE(has(start({}).standard_output, "average_pool   not started"));
}

TEST_F(Installed, SlowTheBookTakesNewPagesAndPicturesButNoAnswer) {
  const Exercise& first = the_course().exercises[0];
  save(first, {{first.files[0], "my own answer"}});
  write_file(course() / "docs/pictures/new.png", "pixels");
  write_file(course() / "docs/new.md",
             "# New\n\n![A picture](pictures/new.png), [gone](gone.md), [ours](../solutions/" +
                 first.folder + "/" + first.files[0] + ")\n");
  const Outcome outcome = start({"book"});
  ASSERT_EQ(outcome.code, 0) << outcome.output;
  EXPECT_TRUE(has(outcome.output, "docs/new.md links to docs/gone.md, which is not there"));
  EXPECT_EQ(lines_of(outcome.output).size(), 3U) << outcome.output;

  const fs::path book = prefix() / "cache/opencl-workbook/book";
  const std::string page = read_file(book / "docs-new.html");
  EXPECT_TRUE(has(page, R"(src="docs-pictures-new-png.png" alt="A picture"/>, gone, ours)"));
  EXPECT_EQ(read_file(book / "docs-pictures-new-png.png"), "pixels");
  EXPECT_TRUE(has(read_file(book / "navtreedata.js"), "docs-new.html"));
  EXPECT_TRUE(has(read_file(book / "namespaceocl.html"), "usual_cause"));
  EXPECT_FALSE(contains(read_file(book / "search-data.js"), "my own answer"));
}

TEST_F(Installed, WritingSkeletonsNeverOverwritesAnAnswer) {
  const Exercise& first = the_course().exercises[0];
  EXPECT_EQ(start({"author", "pristine"}).code, 0);
  save(first, {{first.files[0], "mine"}});
  EXPECT_TRUE(has(start({"author", "skeletons"}).output, "kept"));
  EXPECT_EQ(start({"author", "pristine"}).code, 1);
}

}  // namespace
}  // namespace workbook
