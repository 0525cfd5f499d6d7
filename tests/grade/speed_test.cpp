// `workbook grade --speed`.
#include "downloads.hpp"

namespace workbook {
namespace {

using SpeedTable = Grades;

std::map<std::string, Row> by_student(const std::string& text) {
  std::map<std::string, Row> rows;
  for (const Row& row : parse_sheet(text, ',').rows) rows[row.at(1)] = row;
  return rows;
}

TEST_F(SlowGrades, TheSpeedTableHasTheRightAnswersAndChangesNoGrade) {
  const std::string kernel = solution("fast_transpose.cl");
  const auto host = [](const std::string& first) {
    return "#include <cstdlib>\n#include <fstream>\n" +
           solution("fast_transpose.cpp", "  cl::Kernel kernel", first + "\n  cl::Kernel kernel");
  };
  const std::string outside = to_text(folder() / "escaped");
  hand_in({{"=ada/fast_transpose.cl", kernel},
           {"=ada/fast_transpose.cpp", host("std::ofstream(\"" + outside + "\");")},
           {"bob/fast_transpose.cl", kernel},
           {"bob/fast_transpose.cpp", host("return;")},
           {"cy/fast_transpose.cl", kernel},
           {"cy/fast_transpose.cpp", host("if (width == 203) std::abort();")}});
  ASSERT_EQ(grade({"--only", "fast_transpose"}).code, 0);
  const std::string grades = result("grades.csv");
  write_file(folder() / "out/speed.csv", "the instructor's");

  const Outcome outcome = grade({"--only", "fast_transpose", "--speed", "--size", "203"});
  ASSERT_EQ(outcome.code, 0) << outcome.output;
  EXPECT_EQ(result("grades.csv"), grades);
  EXPECT_EQ(result("speed-edited-1.csv"), "the instructor's");
  EXPECT_FALSE(fs::exists(outside));

  constexpr std::size_t kTime = 2;
  constexpr std::size_t kRemark = 7;
  const std::map<std::string, Row> rows = by_student(result("speed.csv"));
  EXPECT_GT(std::stod(rows.at("'=ada").at(kTime)), 0);
  EXPECT_GT(std::stod(rows.at("(our solution)").at(kTime)), 0);
  EXPECT_EQ(rows.at("bob").at(kTime), "");
  EXPECT_TRUE(has(rows.at("bob").at(kRemark), "has not passed"));
  EXPECT_EQ(rows.at("cy").at(kTime), "");
  EXPECT_TRUE(has(rows.at("cy").at(kRemark), "crashed"));
}

TEST_F(SlowGrades, AContestOnAnOwnExerciseKeepsEachStudentsFastestAnswer) {
  set("WORKBOOK_EXERCISES", "mine");
  ASSERT_EQ(workbook({"author", "new", "own_race", "--chapter", "20-mine"}).code, 0);
  const fs::path manifest = folder() / "mine/chapters/20-mine/01-own_race/exercise.toml";
  write_file(manifest, read_file(manifest) + "[bench]\nwork = 'doubling'\n");
  write_folder(folder() / "mine/tests/checks", {{"20-mine/own_race_bench.cpp", R"(
    #include "bench/kernels/launch.hpp"
    namespace workbook::bench {
    void workbook_launch(Problem& problem, const cl::Program& program, HostCode) {
      enqueue(problem, program, "own_race", line_of(problem.count()), problem.count());
    }
    })"},
                                                {"works/doubling.cpp", R"(
    #include "bench/kernels/work.hpp"
    namespace workbook::bench {
    void workbook_work(std::size_t side, Work& work) {
      work.description = "doubling";
      work.inputs = {Input{side * side}};
      work.output_rows = work.row_length = side;
      work.compute_row = [side](const HostInputs& in, std::size_t y, std::vector<double>& row) {
        for (std::size_t x = 0; x < side; ++x) row[x] = 2 * in[0][y * side + x];
      };
      work.operations = side * side;
    }
    })"}});
  const auto answer = [](const std::string& value) {
    return "kernel void own_race(global const float* in, global float* out, int n) {\n"
           "  int i = get_global_id(0);\n  if (i < n) out[i] = " +
           value + ";\n}\n";
  };
  const auto contest = [&] {
    const Outcome outcome = grade({"--only", "own_race", "--speed", "--size", "64"});
    EXPECT_EQ(outcome.code, 0) << outcome.output;
    return by_student(result("speed.csv"));
  };
  constexpr std::size_t kTime = 2;
  constexpr std::size_t kRemark = 7;
  hand_in({{"ada/own_race.cl", answer("2 * in[i]")}, {"bob/own_race.cl", answer("in[i]")}});
  const std::map<std::string, Row> first = contest();
  EXPECT_GT(std::stod(first.at("ada").at(kTime)), 0);
  EXPECT_EQ(first.at("bob").at(kTime), "");

  hand_in({{"ada/own_race.cl", answer("in[i]")}, {"bob/own_race.cl", answer("in[i] + in[i]")}});
  const std::map<std::string, Row> second = contest();
  EXPECT_EQ(second.at("(our solution)"), first.at("(our solution)"));
  EXPECT_EQ(second.at("ada").at(kTime), first.at("ada").at(kTime));
  EXPECT_TRUE(has(second.at("ada").at(kRemark), "an earlier answer; of the latest: not timed"));
  EXPECT_GT(std::stod(second.at("bob").at(kTime)), 0);
  EXPECT_EQ(contest(), second);
}

TEST_F(SlowGrades, OnlyARunOnAChosenDeviceGetsTheGpus) {
  hand_in({{"ada/max_pool.cl", solution("max_pool.cl")}});
  const fs::path log = folder() / "calls";
  put_on_path("bwrap",
              fmt::format("case \"$*\" in *MaxPool*) case \"$*\" in *'--dev-bind-try /dev/kfd'*)"
                          " echo gpu ;; *) echo none ;; esac >>'{}' ;; esac\n"
                          "PATH='{}' exec bwrap \"$@\"\n",
                          to_text(log), os::environment("PATH")));
  ASSERT_EQ(grade({"--only", "max_pool"}).code, 0);
  EXPECT_EQ(read_file(log), "none\nnone\n");  // Our solution, and the answer.
  fs::remove(log);
  const std::string device = Json::parse(result("results.json")).at("device");
  ASSERT_EQ(grade({"--only", "max_pool", "--device", device}).code, 0);
  EXPECT_EQ(read_file(log), "none\ngpu\nnone\ngpu\n");
  EXPECT_EQ(table(), Lines{"ada|5|5|5"});
}

TEST_F(SpeedTable, NeedsAnExerciseThatCanBeTimed) {
  hand_in({{"ada/average_pool.cl", solution("average_pool.cl")}});
  const Outcome outcome = grade({"--only", "average_pool", "--speed"});
  EXPECT_EQ(outcome.code, 2);
  EXPECT_TRUE(has(outcome.output, "--speed needs an exercise that can be timed"));
}

}  // namespace
}  // namespace workbook
