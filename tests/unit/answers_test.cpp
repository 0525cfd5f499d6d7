#include "course/answers.hpp"

#include <gtest/gtest.h>

#include "engine/process.hpp"
#include "random_text.hpp"

namespace workbook {
namespace {

class Finder : public testing::Test {
 protected:
  void put(const std::string& path, const std::string& text) const {
    write_file(folder_.path() / to_path(path), text);
  }
  [[nodiscard]] Answer found(const std::string& below = "") const {
    return AnswerFinder(folder_.path() / below).find({.id = "a", .files = {"a.cl"}});
  }

 private:
  ScratchFolder folder_;
};

TEST_F(Finder, TakesAFileFromAnyDepth) {
  put("作业 1/x/a.cl", "mine");
  EXPECT_EQ(found().files.at("a.cl"), "mine");
}

TEST_F(Finder, PassesOverSolutionsUnlessTheyAreTheFolderAskedFor) {
  put("solutions/01/a.cl", "ours");
  put(".git/a.cl", "hidden");
  EXPECT_TRUE(found().files.empty());
  EXPECT_EQ(found("solutions").files.at("a.cl"), "ours");
}

TEST_F(Finder, PassesOverRungs) {
  put("01/a.cl", "the solution");
  put("01/rungs/a.cl", "a rung");
  EXPECT_EQ(found().files.at("a.cl"), "the solution");
}

TEST_F(Finder, PrefersChapters) {
  put("a.cl", "old");
  put("work/chapters/01/a.cl", "new");
  EXPECT_EQ(found().files.at("a.cl"), "new");
}

TEST_F(Finder, NeverChoosesBetweenTwoDifferentFiles) {
  put("one/a.cl", "same");
  put("two/a.cl", "same");
  EXPECT_FALSE(found().problem);
  put("two/a.cl", "other");
  const std::string message = found().problem.value().message;
  EXPECT_NE(message.find("one/a.cl"), std::string::npos);
  EXPECT_NE(message.find("two/a.cl"), std::string::npos);
}

TEST_F(Finder, TakesARenamedCopyButNotInPlaceOfTheFileInChapters) {
  put("chapters/A (1).cl", "copy");
  EXPECT_EQ(found().files.at("a.cl"), "copy");
  put("chapters/a.cl", "mine");
  EXPECT_EQ(found().files.at("a.cl"), "mine");
  EXPECT_EQ(found("chapters").files.at("a.cl"), "mine");
}

TEST(OriginalName, LosesEveryMarkOfACopyAndNothingOfAnId) {
  RandomText random;
  for (int round = 0; round < RandomText::kRounds; ++round) {
    const std::string id = "a" + random.of({"b", "_2", "_2d", "4", "_copy"}, 4);
    const std::string marks = random.of(
        {"-2", " (1)", "(12)", " - Copy", " copy 2", "-3f2b8c1e-0a4d-4e6f-9b7a-123456789012"}, 3);
    ASSERT_EQ(original_name(id + marks + ".CL" + random.of({".txt"}, 1)), id + ".cl") << marks;
  }
  EXPECT_EQ(original_name("Work-IDs 2d.cl.cl"), "work_ids_2d.cl");
  EXPECT_EQ(original_name("a.cl.backup-1"), "a.cl.backup-1");
}

TEST_F(Finder, TakesFilesUpToItsLimit) {
  put("a.cl", std::string(kLargestAnswer, 'x'));
  EXPECT_FALSE(found().problem);
  put("a.cl", std::string(kLargestAnswer + 1, 'x'));
  EXPECT_EQ(found().problem.value().kind, Kind::bad_file);
}

TEST(Course, ARungIsAWholeAnswer) {
  const ScratchFolder root;
  const Exercise exercise{
      .id = "a", .folder = "x", .files = {"a.cl", "a.cpp"}, .root = root.path()};
  write_file(root.path() / "solutions/x/a.cl", "kernel\n");
  write_file(root.path() / "solutions/x/a.cpp", "host\n");
  EXPECT_TRUE(exercise.rungs().empty());

  write_file(exercise.rungs_folder() / "1-slow.cl", "slow kernel\n");
  write_file(exercise.rungs_folder() / "1-slow.cpp", "slow host\n");
  write_file(exercise.rungs_folder() / "2-cpu.cl", "CPU kernel\n");
  write_file(exercise.rungs_folder() / "notes.txt", "");
  const std::map<std::string, Files> expected{
      {"1-slow", {{"a.cl", "slow kernel\n"}, {"a.cpp", "slow host\n"}}},
      {"2-cpu", {{"a.cl", "CPU kernel\n"}, {"a.cpp", "host\n"}}}};
  EXPECT_EQ(exercise.rungs(), expected);
}

TEST(Course, ADamagedExerciseIsNamedWithItsLineAndStopsNoOther) {
  const ScratchFolder root;
  const char* start = "format = 1\r\ntitle = 't'\r\n";
  write_file(root.path() / "chapters/01-x/01-bad/exercise.toml",
             std::string(start) + "files = ['bad.cl']\n[checks]\nOne = 0\n");
  write_file(root.path() / "chapters/01-x/02-good_2d/exercise.toml",
             std::string(start) + "files = ['good_2d.cl']\n[checks]\nZ = 1\nA = 2\n");
  const Course course = load_course(root.path());
  EXPECT_NE(course.damaged.at("bad").find("exercise.toml:5: "), std::string::npos);
  const Exercise& good = *course.named("good_2d").front();
  EXPECT_EQ(good.suite(), "Good2d");
  EXPECT_EQ(good.checks.front().name, "Z");
  for (const char* chapter : {"1", "01", "x", "01-x"}) EXPECT_EQ(course.named(chapter).size(), 2U);
}

}  // namespace
}  // namespace workbook
