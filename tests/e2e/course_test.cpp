// The course lints itself.
#include <regex>
#include <set>

#include "code_blocks.hpp"
#include "command.hpp"
#include "ocl/bindings.hpp"
#include "ocl/device.hpp"
#include "ocl/program.hpp"
#include "verdict/ungraded.hpp"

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
    weighted.reserve(exercise.checks.size());
    for (const CheckResult& check : exercise.checks) weighted.push_back(check.name);
    std::vector<std::string> written =
        all_matches(source, "TEST_F\\(" + exercise.suite() + ", (\\w+)");
    EXPECT_EQ(std::erase(written, kPhotographCheck), exercise.on_photograph ? 1U : 0U);
    EXPECT_EQ(std::erase(written, kAnimationCheck), exercise.animated ? 1U : 0U);
    EXPECT_EQ(std::erase(written, kViewCheck), exercise.has_view ? 1U : 0U);
    EXPECT_EQ(std::erase(written, kCommandCheck), exercise.command ? 1U : 0U);
    EXPECT_EQ(std::set(written.begin(), written.end()), std::set(weighted.begin(), weighted.end()));
  }
}

TEST(TheCourse, AnExerciseHasTheFilesThatTheBuildGoesBy) {
  for (const Exercise& exercise : the_course().exercises) {
    EXPECT_EQ(fs::exists(exercise.task_folder() / (exercise.id + ".hpp")), exercise.has_host_code())
        << exercise.id;
    EXPECT_EQ(fs::exists(exercise.checks_folder() / (exercise.id + "_bench.cpp")),
              exercise.bench.has_value())
        << exercise.id;
  }
}

// The table of error codes points to lessons, and a comment may give a name as an example.
std::string without_comments(const std::string& text) {
  std::string code;
  for (const std::string_view line : lines_of(text))
    code += trim(line).starts_with("# ") ? "" : line.substr(0, line.find("//"));
  return code;
}

TEST(TheCourse, NoLibraryToolOrCMakeFileNamesAnExerciseOrAChapter) {
  std::set<std::string> names;
  std::set<std::string> commands;
  for (const Exercise& exercise : the_course().exercises) {
    // An id of one word, such as roofline, is an ordinary word too.
    const std::string quoted = '"' + exercise.id + '"';
    if (contains(exercise.id, "_")) names.insert(quoted);
    names.insert({"= " + quoted, "find(" + quoted, exercise.chapter});
    if (exercise.command) commands.insert('"' + exercise.command->name + '"');
  }
  for (const char* folder : {"cmake", "common", "tools"}) {
    for (const fs::directory_entry& file :
         fs::recursive_directory_iterator(the_course().root / folder)) {
      if (!file.is_regular_file() || file.path().filename() == "errors.inc") continue;
      const std::string code = without_comments(read_file(file));
      for (const std::string& name : names)
        EXPECT_FALSE(contains(code, name)) << file << " has " << name;
      // Only the tools' C++ could run a command. Elsewhere, "write" is a kind of access.
      if (std::string_view(folder) == "common" || file.path().extension() == ".js") continue;
      for (const std::string& name : commands)
        EXPECT_FALSE(contains(code, name)) << file << " has " << name;
    }
  }
}

TEST(TheCourse, EveryTaskHasThreeHintsAndItsLessonLeadsToIt) {
  for (const Exercise& exercise : the_course().exercises) {
    const fs::path folder = exercise.task_folder();
    EXPECT_EQ(all_matches(read_file(folder / "README.md"), "<summary>Hint (\\d)"),
              (std::vector<std::string>{"1", "2", "3"}))
        << exercise.id;
    EXPECT_EQ(exercise.hints().size(), 3U) << exercise.id;
    EXPECT_FALSE(contains(plain_text(exercise.task()), "Hint 1")) << exercise.id;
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
    const std::vector<std::string> blocks =
        code_blocks(parse_markdown(read_file(chapter / "README.md")));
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
