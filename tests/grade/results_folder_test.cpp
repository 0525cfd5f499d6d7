// A results folder over its life: regrades, edits, a full disk, its size, and an earlier release's.

#include "../e2e/installed.hpp"
#include "stored_verdicts.hpp"

namespace workbook {
namespace {

fs::path samples_of_format_1() {
  return the_course().root / "tests/samples/format-1";
}

class ResultsFolder : public Stored {
 protected:
  [[nodiscard]] std::multiset<std::string> all_contents() const {
    std::multiset<std::string> contents;
    for (const fs::directory_entry& file : fs::recursive_directory_iterator(folder() / "out")) {
      if (file.is_regular_file()) contents.insert(read_file(file));
    }
    return contents;
  }

  [[nodiscard]] std::uintmax_t size_of_results() const {
    std::uintmax_t size = 0;
    for (const std::string& content : all_contents()) size += content.size();
    return size;
  }

  // With a disk of that size at `place`.
  [[nodiscard]] Outcome grade_on_small_disk(const std::string& place, int mib) const {
    fs::create_directories(folder() / place);
    fs::create_directories(folder() / "temp");
    return run({.command = {"bwrap", "--dev-bind", "/", "/", "--size", std::to_string(mib << 20),
                            "--tmpfs", to_text(folder() / place), command_path(), "grade", "class",
                            "--out", "disk/out", "--course", "course.toml"},
                .folder = folder(),
                .environment = {{"TMPDIR", to_text(folder() / "temp")}}});
  }
};

TEST_F(ResultsFolder, ARegradeLosesNothingThatTheInstructorWrote) {
  for (const char* student : {"ada", "bob", "cy", "dee", "eve"})
    hand_in({{student + std::string("/max_pool.cl"), "wrong"}});
  graded();
  const Lines edited{"feedback/ada.html",
                     "feedback/bob.html",
                     "feedback/cy.html",
                     "feedback/mine.txt",
                     "answers/ada/max_pool.cl",
                     "answers/bob/max_pool.cl",
                     "answers/cy/notes.md",
                     "index.html",
                     "results.json",
                     "junit.xml",
                     "grades.csv",
                     "gradebook.csv"};
  for (const std::string& name : edited) write_file(folder() / "out" / name, "my " + name);
  hand_in({{"bob/max_pool.cl", "right"}});
  fs::remove_all(folder() / "class/cy");
  fs::remove_all(folder() / "class/dee");
  EXPECT_TRUE(has(graded(), "is kept as feedback/bob-edited-1.html"));
  graded();
  const std::multiset<std::string> contents = all_contents();
  for (const std::string& name : edited) EXPECT_EQ(contents.count("my " + name), 1U) << name;
  EXPECT_EQ(result("feedback/ada.html"), "my feedback/ada.html");
  EXPECT_TRUE(has(result("feedback/bob.html"), "10 of 10"));
  EXPECT_EQ(result("answers/bob/max_pool.cl"), "right");
  EXPECT_FALSE(fs::exists(folder() / "out/answers/dee"));
  EXPECT_FALSE(fs::exists(folder() / "out/index-edited-2.html"));
}

TEST_F(ResultsFolder, OneStudentDoesNotReplaceTheClass) {
  hand_in(
      {{"ada/max_pool.cl", "right"}, {"bob/max_pool.cl", "wrong"}, {"cy/max_pool.cl", "wrong"}});
  graded();
  const std::multiset<std::string> before = all_contents();
  for (const char* one : {"class/bob", "out/answers/bob"}) {
    const Outcome outcome = workbook({"grade", one, "--out", "out", "--course", "course.toml"});
    EXPECT_EQ(outcome.code, 2);
    EXPECT_TRUE(has(outcome.output, "Give --out another folder"));
    EXPECT_EQ(all_contents(), before);
  }
  fs::remove_all(folder() / "class/cy");
  EXPECT_TRUE(has(graded(), "not in this download: cy"));
}

TEST_F(ResultsFolder, AFullDiskIsNamedAndBlamedOnNobody) {
  for (int i = 0; i < 20; ++i)
    hand_in(
        {{fmt::format("s{}/max_pool.cl", i), std::string(1 << 20, static_cast<char>('a' + i))}});
  for (const auto& [place, mib] :
       {std::pair{"temp", 1}, std::pair{"disk", 1}, std::pair{"disk", 17}}) {
    const Outcome outcome = grade_on_small_disk(place, mib);
    EXPECT_EQ(outcome.code, 2);
    EXPECT_TRUE(has(outcome.output, " is full"));
    EXPECT_TRUE(has(outcome.output, place + std::string(mib == 1 ? "" : "/out")));
    EXPECT_FALSE(contains(outcome.output, "sandbox")) << outcome.output;
  }
}

TEST_F(ResultsFolder, ASmallZipLeavesSmallResults) {
  std::vector<Packed> copies;
  copies.reserve(24);
  for (int i = 0; i < 24; ++i)
    copies.push_back({fmt::format("s{0}/max_pool.cl", i), fmt::format("{:<1000000}", i)});
  const std::string zip = zip_of(copies);
  hand_in({{"ada.zip", zip}, {"bob/max_pool.cl", "right"}});
  EXPECT_TRUE(has(graded(), "more than 4 MiB"));
  EXPECT_EQ(totals(), (Lines{"ada ", "bob 10"}));
  EXPECT_LT(size_of_results(), 5U << 20);
  fs::remove_all(folder() / "class");
  write_file(folder() / "class", zip);
  EXPECT_TRUE(has(graded({}, 2), "far larger than such an archive should hold"));
  EXPECT_LT(size_of_results(), 18U << 20);
}

using SlowResultsFolder = ResultsFolder;

TEST_F(SlowResultsFolder, EachOfALargeClassHasEntriesInTheCourseFile) {
  constexpr int kStudents = 2000;
  std::string times;
  for (int i = 0; i < kStudents; ++i) {
    hand_in({{fmt::format("student{0}_LATE_{0}_9{0}_max_pool.cl", 10'000 + i), "right"}});
    times += fmt::format("{} = 2027-02-05T00:00:00Z\n", 10'000 + i);
  }
  write_course(kTenPercentADay + ("[handed_in]\n" + times + "[extensions]\n" + times));
  graded();
  EXPECT_EQ(totals().back(), "student11999 (11999) 10");
}

TEST_F(ResultsFolder, ThoseOfTheFirstReleaseAreRegradedAndAppealedWithNothingLost) {
  fs::remove_all(folder() / "out");
  fs::copy(samples_of_format_1() / "results", folder() / "out", fs::copy_options::recursive);
  fs::copy(samples_of_format_1() / "download", folder() / "class");
  write_file(folder() / "course.toml", read_file(samples_of_format_1() / "course.toml"));
  write_file(folder() / "out/feedback/Silva-Rui-48201.html", "my comments");
  write_file(folder() / "out/answers/Silva-Rui-48201/max_pool.cl", "my repair");
  const std::multiset<std::string> before = all_contents();
  for (const char* out : {"out", "appeal"})
    store(read_file(folder() / "class/okaforada_LATE_48200_9917700_max_pool.cl"), verdict_with(5),
          out, 20'270'203);
  store(read_file(folder() / "class/silvarui_48201_9917701_max_pool.cl"), verdict_with(0), "out",
        20'270'203);

  std::ignore = workbook(
      {"grade", "out/answers/Okafor-Ada-48200", "--out", "appeal", "--course", "course.toml"});
  EXPECT_TRUE(has(read_file(folder() / "appeal/grades.csv"), "\"Okafor, Ada (48200)\",27,30,30"));
  EXPECT_TRUE(has(graded({"--gradebook", to_text(samples_of_format_1() / "gradebook.csv")}),
                  "before-upgrade"));
  EXPECT_EQ(totals(), (Lines{"Okafor, Ada (48200) 27", "Silva, Rui (48201) 0"}));
  const std::multiset<std::string> after = all_contents();
  for (const std::string& content : before) EXPECT_TRUE(after.contains(content)) << content;
  EXPECT_EQ(result("before-upgrade/feedback/Silva-Rui-48201.html"), "my comments");
}

TEST_F(Grades, AnAssignmentThatNamesNoExercisesKeepsItsMaximum) {
  constexpr int kFirstReleasesMaximum = 485;
  const Exercise& advanced = *the_course().find("softmax");
  hand_in(
      {{"ada/max_pool.cl", "kernel"}, {"ada/softmax.cl", advanced.skeleton().at("softmax.cl")}});
  ASSERT_EQ(grade({}).code, 0);
  EXPECT_EQ(record("ada").at("max"), kFirstReleasesMaximum);

  hand_in({{"ada/softmax.cl", "kernel"}});
  EXPECT_TRUE(has(grade({}).output, "The download has answers to softmax"));
  EXPECT_EQ(record("ada").at("max"), kFirstReleasesMaximum);

  fs::remove(folder() / "out/results.json");
  ASSERT_EQ(grade({}).code, 0);
  EXPECT_EQ(record("ada").at("max"), kFirstReleasesMaximum + Assignment().worth(advanced));
}

TEST_F(Installed, OpensAStudentFolderOfTheFirstRelease) {
  const fs::path home = folder() / "student";
  fs::copy(samples_of_format_1() / "student-folder", home, fs::copy_options::recursive);
  const fs::path answer = home / "chapters/06-pooling/01-max_pool/max_pool.cl";
  const std::string before = read_file(answer);
  for (const Lines& arguments : {Lines{"list"}, Lines{"check", "max_pool"}}) {
    Job job{.command = arguments,
            .folder = home,
            .environment = {{"XDG_CACHE_HOME", to_text(prefix() / "cache")}}};
    job.command.insert(job.command.begin(), to_text(prefix() / "bin/workbook"));
    const Outcome outcome = run(job);
    EXPECT_EQ(outcome.code, 0) << outcome.output;
  }
  EXPECT_EQ(read_file(answer), before);
}

}  // namespace
}  // namespace workbook
