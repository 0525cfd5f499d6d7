// What a hand-out must not give away.
#include <fmt/format.h>

#include <regex>

#include "downloads.hpp"

namespace workbook {
namespace {

class Leaks : public Grades {
 protected:
  // Tries each source file of the hand-out that has a kernel of the answer's, or its function.
  std::size_t expect_no_marks_for(const std::vector<std::string>& exercises) {
    std::vector<std::string> arguments{"handout", "--out", "copy"};
    arguments.insert(arguments.end(), exercises.begin(), exercises.end());
    EXPECT_EQ(workbook(arguments).code, 0);
    std::map<fs::path, std::string> sources;
    for (const fs::directory_entry& file : fs::recursive_directory_iterator(folder() / "copy")) {
      if (file.is_regular_file() && file.path().extension() != ".md")
        sources[file.path()] = read_file(file);
    }
    std::size_t tried = 0;
    for (const Exercise* exercise : the_course().named(exercises)) {
      for (const auto& [name, skeleton] : exercise->skeleton()) {
        const Lines signs = signs_of(*exercise, name);
        for (const auto& [path, text] : sources) {
          const auto has_sign = [&text = text](const std::string& sign) {
            return contains(text, sign);
          };
          if (text == skeleton || !may_compile_as(path, name) ||
              std::none_of(signs.begin(), signs.end(), has_sign))
            continue;
          ++tried;
          EXPECT_EQ(points_for(*exercise, name, text), 0) << path << " as " << name;
        }
      }
    }
    return tried;
  }

 private:
  static bool may_compile_as(const fs::path& path, const std::string& name) {
    const bool is_cpp = path.extension() == ".cpp" || path.extension() == ".hpp";
    return is_cpp == name.ends_with(".cpp") && !to_text(path).ends_with("_check.cpp");
  }

  static Lines signs_of(const Exercise& exercise, const std::string& name) {
    if (name.ends_with(".cpp")) return {fmt::format("#include \"{}.hpp\"", exercise.id)};
    const std::string text = exercise.solution().at(name);
    const std::regex kernel(R"(void (\w+)\()");
    Lines signs;
    for (std::sregex_iterator found(text.begin(), text.end(), kernel), end; found != end; ++found)
      signs.push_back(found->str());
    return signs;
  }

  [[nodiscard]] double points_for(const Exercise& exercise, const std::string& name,
                                  const std::string& text) const {
    fs::remove_all(folder() / "answers");
    for (const auto& [file, skeleton] : exercise.skeleton())
      write_file(folder() / "answers" / file, file == name ? text : skeleton);
    const Outcome outcome = workbook({"check", exercise.id, "--answers", "answers", "--json"});
    return Json::parse(outcome.standard_output).at("exercises").at(0).at("points");
  }
};

TEST_F(Leaks, TheGivenKernelsOfAHostExerciseAreNoAnswerToItsNeighbour) {
  EXPECT_GT(expect_no_marks_for({"vector_add"}), 0U);
}

using SlowLeaks = Leaks;

TEST_F(SlowLeaks, NoFileOfAHandOutEarnsMarksAsAnAnswer) {
  EXPECT_GT(expect_no_marks_for({}), 10U);
}

TEST_F(Leaks, EachSampleHasASeedOfItsOwn) {
  std::set<std::string> seeds;
  for (const char* out : {"a", "b"}) {
    ASSERT_EQ(workbook({"sample", "--out", out, "--students", "1"}).code, 0);
    const std::string course = read_file(folder() / out / "course.toml");
    std::smatch seed;
    ASSERT_TRUE(std::regex_search(course, seed, std::regex(R"(\nseed = (\d{10})\n)"))) << course;
    seeds.insert(seed[1]);
  }
  EXPECT_EQ(seeds.size(), 2U);
  // Instructors copy what the template and the docs show.
  for (const char* file : {"tools/teach/files/course.toml", "docs/instructor/grading.md",
                           "docs/instructor/teaching.md"})
    EXPECT_FALSE(
        std::regex_search(read_file(the_course().root / file), std::regex(R"(seed =? ?\d)")))
        << file;
}

}  // namespace
}  // namespace workbook
