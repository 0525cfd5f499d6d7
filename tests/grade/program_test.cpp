// Assignments that are whole programs, from `author new --program` to the grades.
#include "downloads.hpp"

namespace workbook {
namespace {

class WholePrograms : public Grades {
 protected:
  void SetUp() override {
    set("WORKBOOK_EXERCISES", to_text(folder() / "labs"));
    ASSERT_EQ(workbook({"author", "new", "--program", "sums"}).code, 0);
    right_ = load_course(installed().course, folder() / "labs").find("sums")->solution();
    fs::remove_all(task() / "solutions");  // An assignment needs none, and it saves runs.
  }

  [[nodiscard]] fs::path task() const { return folder() / "labs/sums"; }

  void set_manifest(const std::string& rest, const char* files = R"("main.c", "kernel.cl")") const {
    write_file(task() / "exercise.toml",
               fmt::format("format = 1\ntitle = \"Sums\"\n[program]\nfiles = [{}]\nbuild = "
                           "\"make\"\n{}",
                           files, rest));
  }

  static std::string replaced(std::string text, const std::string& part, const std::string& by) {
    return text.replace(text.find(part), part.size(), by);
  }

  // The right answer, with one edit.
  void answer(const std::string& place, const std::string& file = "main.c",
              const std::string& part = "", const std::string& by = "") const {
    for (const auto& [name, text] : right_)
      write_file(folder() / place / name, name == file ? replaced(text, part, by) : text);
  }

  [[nodiscard]] Json first_finding(const std::string& student) const {
    return record(student).at("exercises").at(0).at("findings").at(0);
  }

  static constexpr const char* kSmall =
      "[[program.case]]\nname = \"small\"\nrun = \"./solution data/small/matrix.txt\"\n";
  static constexpr const char* kSums = "expected = \"data/small/sums.txt\"\n";
  Files right_;
};

TEST_F(WholePrograms, EarnTheUsualScoresWithFindingsAtTheStudentsLines) {
  set_manifest(std::string(kSmall) + kSums + "weight = 10\n");
  // Neither the leak nor the failed call is the student's.
  write_file(task() / "helpers.c",
             replaced(read_file(task() / "helpers.c"), "  static char text",
                      "  clCreateBuffer(context, 0, 4, NULL, NULL);\n  clSetKernelArg(NULL, 0, 0, "
                      "NULL);\n  static char text"));
  answer("class/ada/lab");
  answer("class/bob", "main.c", "CL_TRUE", "CL_FALSE");
  answer("class/cat", "main.c", "clReleaseMemObject(out);", "");
  answer("class/dan", "kernel.cl", "sums[row] = sum;", "sums[row] = sum + row;");
  answer("class/eve", "kernel.cl", "sums[row] = sum;", "sums[row] = sum");
  answer("class/fay", "main.c", "free(sums);", "free(sum);");
  hand_in({{"gus/main.c", "#include <stdio.h>\nint main(void) { puts(\"6 15\"); }"},
           {"gus/kernel.cl", ""},
           {"hal/main.c", read_file(task() / "main.c")},
           {"hal/kernel.cl", read_file(task() / "kernel.cl")}});
  const Outcome outcome = grade({"--only", "sums"});
  ASSERT_EQ(outcome.code, 0) << outcome.output;
  EXPECT_EQ(table(), (Lines{"ada|10|10|10", "bob|5|10|5", "cat|8|10|8", "dan|0|10|0", "eve|0|10|0",
                            "fay|0|10|0", "gus|0|10|0", "hal|0|10|0"}));
  for (const auto& [student, file, part] :
       {std::tuple{"bob", "main.c", "clEnqueueReadBuffer"},
        std::tuple{"cat", "main.c", "cl_mem out"}, std::tuple{"eve", "kernel.cl", "sums[row]"},
        std::tuple{"fay", "main.c", "free(sums)"}}) {
    EXPECT_EQ(first_finding(student).value("file", ""), file) << student;
    EXPECT_EQ(first_finding(student).value("line", 0), line_with(right_.at(file), part)) << student;
  }
  EXPECT_TRUE(
      has(result("feedback/dan.html"), "word 1 in line 2 of the output is 16, expected 15"));
  EXPECT_EQ(first_finding("gus").at("rule"), "no-kernel");
  EXPECT_EQ(record("hal").at("exercises").at(0).at("status"), "not_started");

  const Json at_home =
      Json::parse(workbook({"check", "class/bob/main.c", "--json"}).standard_output);
  EXPECT_EQ(at_home.at("exercises").at(0).at("findings").at(0), first_finding("bob"));
  set("BROWSER", "true");
  ASSERT_EQ(workbook({"show", "sums", "--answers", "class/bob"}).code, 0);
  EXPECT_TRUE(has(read_file(installed().cache / "pictures/sums.html"), "case small, process 1"));
}

TEST_F(WholePrograms, KeepExpectedOutputsAndHiddenDataFromTheAnswer) {
  write_file(task() / "same.sh", "cmp - \"$EXPECTED\"\n");
  write_file(task() / "out.txt", read_file(task() / "data/small/sums.txt"));
  set_manifest(R"(
    [[program.case]]
    name = "small"
    run = "find .. -type f | sort >&2; ./solution data/small/matrix.txt >out.txt; . ./after"
    output = "out.txt"
    expected = "data/small/sums.txt"
    [[program.case]]
    name = "secret"
    run = "./solution /dev/stdin"
    stdin = "data/many_rows/matrix.txt"
    expected = "data/many_rows/sums.txt"
    checker = "sh same.sh"
    hidden = true)",
               R"("main.c", "kernel.cl", "after")");
  write_file(task() / "after", "");
  answer("class/ada");
  answer("class/bob", "kernel.cl", "sums[row] = sum;", "sums[row] = row == 30 ? 777 : sum;");
  hand_in(
      {{"ada/after", ":"},
       {"bob/after", fmt::format("ln -sf {} out.txt", to_text(task() / "data/small/sums.txt"))}});
  ASSERT_EQ(grade({"--only", "sums"}).code, 0);
  EXPECT_EQ(table(), (Lines{"ada|2|2|2", "bob|0|2|0"}));
  EXPECT_EQ(first_finding("bob").at("rule"), "output-missing");
  const std::string seen = record("bob").at("exercises").at(0).at("output");
  EXPECT_TRUE(has(seen, "data/small/matrix.txt"));
  for (const char* kept : {"small/sums", "many_rows/", "same.sh", "exercise.toml", "out.txt"})
    EXPECT_FALSE(contains(seen, kept)) << kept;
  EXPECT_TRUE(has(result("instructor/bob.html"), "line 31"));
  EXPECT_FALSE(contains(result("feedback/bob.html"), "line 31"));

  ASSERT_EQ(workbook({"handout", "sums", "--out", "copy"}).code, 0);
  const Exercise copy = *load_course(folder() / "copy").find("sums");
  EXPECT_EQ(copy.checks.size(), 1U);
  EXPECT_EQ(copy.skeleton().at("main.c"), read_file(task() / "main.c"));
  EXPECT_TRUE(fs::exists(copy.task_folder() / "data/small/sums.txt"));
  for (const char* kept : {"data/many_rows", "same.sh", "out.txt"})
    EXPECT_FALSE(fs::exists(copy.task_folder() / kept)) << kept;
  ASSERT_EQ(workbook({"gradescope", "sums", "--out", "a.zip"}).code, 0);
  ASSERT_TRUE(run({{installed().cmake, "-E", "tar", "xf", "a.zip"}, folder()}).succeeded());
  const Course graded = load_course(folder() / "workbook");
  EXPECT_TRUE(graded.damaged.empty());
  EXPECT_TRUE(graded.find("sums")->has_hidden_checks());
}

TEST_F(WholePrograms, MayShareFileNamesAndBeMarkedByHand) {
  set_manifest(kSmall);
  fs::copy(task(), folder() / "labs/PA-2", fs::copy_options::recursive);
  set_manifest(std::string(kSmall) + kSums);
  answer("work/sums");
  answer("work/PA2", "kernel.cl", "sums[row] = sum;", "sums[0] = sum;");
  fs::create_directory(folder() / "class");
  for (int time = 0; time < 2; ++time) {
    const Outcome packed = workbook(
        {"pack", time == 0 ? "sums" : "programs", "--answers", "work", "--out", "class/ada.zip"});
    ASSERT_EQ(packed.code, 0) << packed.output;
  }
  answer("class/bob/ada_sums");
  ASSERT_EQ(grade({"--only", "programs"}).code, 0);
  EXPECT_EQ(table(), (Lines{"ada||2||1", "bob|1|2|0|1"}));
  EXPECT_EQ(first_finding("ada").at("kind"), "data_race");
  EXPECT_TRUE(has(result("feedback/ada.html"), "kernel.cl:5"));
  EXPECT_EQ(result("answers/ada/sums/kernel.cl"), right_.at("kernel.cl"));
  EXPECT_EQ(Json::parse(result("results.json")).at("similar").at(0).at("exercise"), "sums");

  write_file(folder() / "course.toml",
             "exercises = [\"programs\"]\n[files]\nbob.\"pa_2/main.c\" = \"\"\n[[adjustments]]\n"
             "student = \"ada\"\nexercise = \"pa_2\"\nscore = 0.5\nreason = \"It has a race.\"\n");
  ASSERT_EQ(grade({"--course", "course.toml"}).code, 0);
  EXPECT_EQ(table().at(0), "ada|1.5|2|0.5|1");
}

TEST_F(WholePrograms, ABuildOrRunThatHangsOrFillsTheDiskCostsOnlyThatStudent) {
  set_manifest(std::string("build_time_limit = 2\n") + kSmall + kSums + "time_limit = 0.5\n",
               R"("Makefile")");
  hand_in({{"ada/Makefile", "all:\n\tsleep 1000\n"},
           {"bob/Makefile", "all:\n\tfor i in 1 2 3 4; do truncate -s 50M $$i; done; sleep 1000\n"},
           {"cat/Makefile", "all:\n\techo 'sleep 1000' >solution; chmod +x solution\n"},
           {"dan/Makefile", "all:\n\trm -rf ../../work ../../stdout\n"}});
  ASSERT_EQ(grade({"--only", "sums"}).code, 0);
  EXPECT_EQ(table(), (Lines{"ada|0|1|0", "bob|0|1|0", "cat|0|1|0", "dan|0|1|0"}));
  EXPECT_TRUE(has(first_finding("ada").at("message"), "the build was stopped: the code waits"));
  EXPECT_TRUE(has(first_finding("bob").at("message"), "the build was stopped: the code writes"));
  EXPECT_EQ(first_finding("cat").at("rule"), "waits-for-ever");
}

TEST_F(WholePrograms, AMistakeInTheManifestIsReportedWithItsLine) {
  answer("class/ada");
  for (const auto& [lines, says] : std::map<std::string, std::string>{
           {"expect = \"x\"", "exercise.toml:9: `expect` means nothing here"},
           {"expected = \"data/none\"", "exercise.toml:9: there is no file data/none"},
           {"stdin = \"../x\"", "exercise.toml:9: \"../x\" must be a path inside"},
           {"weight = 0", "exercise.toml:9: `weight` is a number"},
           {"time_limit = \"1\"", "exercise.toml:9: `time_limit` is a number"},
           {"expected = \"data/small/matrix.txt\"", "exercise.toml:8: the program does not get"},
           {kSmall, "exercise.toml:10: two cases have the name"}}) {
    set_manifest(kSmall + lines);
    for (const Outcome& outcome : {grade({"--only", "sums"}), workbook({"check", "sums"})}) {
      EXPECT_EQ(outcome.code, 2);
      std::string one_line;
      for (const std::string_view line : lines_of(outcome.output))
        one_line += fmt::format("{} ", trim(line));
      EXPECT_TRUE(has(one_line, says));
    }
  }
  set_manifest(kSmall, R"("main.c", "kernal.cl")");
  EXPECT_TRUE(has(grade({"--only", "sums"}).output, "exercise.toml:4: there is no file kernal.cl"));
}

TEST_F(WholePrograms, TheExampleIsValid) {
  ASSERT_EQ(workbook({"author", "new", "--program", "other"}).code, 0);
  EXPECT_TRUE(has(workbook({"author", "validate", "other"}).output, "2 passed, 0 failed"));
}

}  // namespace
}  // namespace workbook
