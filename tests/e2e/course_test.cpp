// The course lints itself.
#include <regex>
#include <set>

#include "code_blocks.hpp"
#include "command.hpp"
#include "ocl/bindings.hpp"
#include "ocl/device.hpp"
#include "ocl/program.hpp"
#include "verdict/animation.hpp"

namespace workbook {
namespace {

std::vector<std::string> all_matches(const std::string& text, const std::string& pattern) {
  const std::regex expression(pattern);
  return {std::sregex_token_iterator(text.begin(), text.end(), expression, 1), {}};
}

std::set<fs::path> chapter_folders() {
  std::set<fs::path> folders;
  for (const Exercise& exercise : the_course().exercises)
    folders.insert(exercise.task_folder().parent_path());
  return folders;
}

TEST(TheCourse, EveryCheckHasAWeight) {
  EXPECT_TRUE(the_course().damaged.empty());
  for (const Exercise& exercise : the_course().exercises) {
    const std::string source = read_file(the_course().root / "tests/checks" / exercise.chapter /
                                         (exercise.id + "_check.cpp"));
    std::vector<std::string> weighted;
    for (const CheckResult& check : exercise.checks) weighted.push_back(check.name);
    std::vector<std::string> written =
        all_matches(source, "TEST_F\\(" + exercise.suite() + ", (\\w+)");
    EXPECT_EQ(std::erase(written, kPhotographCheck), exercise.on_photograph ? 1U : 0U);
    EXPECT_EQ(std::erase(written, kAnimationCheck), exercise.animated ? 1U : 0U);
    EXPECT_EQ(std::set(written.begin(), written.end()), std::set(weighted.begin(), weighted.end()));
  }
}

TEST(TheCourse, EveryTaskHasThreeHintsAndItsLessonLeadsToIt) {
  for (const Exercise& exercise : the_course().exercises) {
    const fs::path folder = exercise.task_folder();
    EXPECT_EQ(all_matches(read_file(folder / "README.md"), "<summary>Hint (\\d)"),
              (std::vector<std::string>{"1", "2", "3"}))
        << exercise.id;
    EXPECT_FALSE(contains(exercise.task(), "<summary>")) << exercise.id;
    EXPECT_TRUE(contains(read_file(folder.parent_path() / "README.md"),
                         to_text(folder.filename()) + "/README.md"))
        << exercise.id;
  }
}

TEST(TheCourse, ALessonsCodeComesFromItsExamples) {
  for (const fs::path& chapter : chapter_folders()) {
    std::string examples;
    for (const fs::directory_entry& file : fs::directory_iterator(chapter / "examples")) {
      if (file.is_regular_file()) examples += squeezed(read_file(file));
      EXPECT_EQ(the_course().find(to_text(file.path().stem())), nullptr)
          << file << " would pass for an answer";
    }
    const std::vector<std::string> blocks = code_blocks(read_file(chapter / "README.md"));
    EXPECT_FALSE(blocks.empty()) << chapter;
    for (const std::string& block : blocks)
      EXPECT_TRUE(contains(examples, squeezed(block))) << chapter << "\n" << block;
  }
}

TEST(TheCourse, ExampleKernelsBuildWithoutAWarning) {
  const cl::Device device(ocl::choose_device());
  const cl::Context context(device);
  for (const fs::path& chapter : chapter_folders()) {
    for (const fs::directory_entry& file : fs::directory_iterator(chapter / "examples")) {
      if (file.path().extension() != ".cl") continue;
      EXPECT_NO_THROW(
          cl::Program(ocl::build_program(context(), device(), read_file(file), "-Werror")))
          << file;
    }
  }
}

TEST(TheCourse, NoLinkIsDead) {
  std::vector<fs::path> pages{the_course().root / "README.md"};
  for (const char* folder : {"chapters", "docs"}) {
    for (const fs::directory_entry& file :
         fs::recursive_directory_iterator(the_course().root / folder)) {
      if (file.path().extension() == ".md") pages.push_back(file);
    }
  }
  for (const fs::path& page : pages) {
    for (const std::string& target : all_matches(read_file(page), "\\]\\(([^)#: ]+)[)#]")) {
      EXPECT_TRUE(fs::exists(page.parent_path() / target)) << page << " links to " << target;
    }
  }
}

}  // namespace
}  // namespace workbook
