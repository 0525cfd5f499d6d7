// What helps a student who is stuck: hint, run, solution, reset and debug.
#include "bench/history.hpp"
#include "installed.hpp"
#include "show/oclgrind.hpp"

namespace workbook {
namespace {

class Learning : public Installed {
 protected:
  [[nodiscard]] Outcome start_typing(const std::string& arguments, const std::string& typed) const {
    write_file(folder() / "typed", typed);
    return run({.command = {"sh", "-c", "exec \"$0\" " + arguments + " <typed",
                            to_text(prefix() / "bin/workbook")},
                .folder = folder(),
                .environment = {{"XDG_CACHE_HOME", to_text(prefix() / "cache")}}});
  }
};

TEST_F(Learning, HintsComeOneAtATimeAndThenLeadOn) {
  EXPECT_TRUE(has(start({"hint"}).output, "Hint 1 of 3 for brighten"));
  for (const int number : {1, 2, 3}) {
    const std::string hint = start({"hint", "max_pool"}).output;
    EXPECT_TRUE(hint.starts_with(fmt::format("Hint {} of 3 for max_pool", number))) << hint;
    EXPECT_EQ(contains(hint, "corner = 2"), number == 3);
  }
  EXPECT_TRUE(has(start({"hint", "max_pool"}).output, "workbook solution max_pool"));
  write_file(prefix() / "cache/opencl-workbook/hints/max_pool", "-7 damaged");
  EXPECT_TRUE(start({"hint", "max_pool"}).output.starts_with("Hint 1"));
}

TEST_F(Learning, AWrongNameIsAWrongCall) {
  for (const char* command : {"hint", "run", "show", "debug", "solution", "reset"}) {
    const Outcome mistyped = start({command, "maxpool"});
    EXPECT_EQ(mistyped.code, 2) << command;
    EXPECT_TRUE(has(mistyped.output, "max_pool"));
    EXPECT_TRUE(
        has(start({command, "pooling"}).output, "name one exercise: max_pool, average_pool"));
  }
  EXPECT_EQ(start({"reset"}).code, 2);
}

TEST_F(Learning, SlowRunShowsInputOutputAndPrintsWithoutJudging) {
  write_file(
      own("moving_average.cl"),
      "kernel void moving_average(global const float* in, global float* out, int n, int radius) {\n"
      "  const int i = get_global_id(0);\n  if (i < 5) out[i] = 2 * in[i];\n"
      "  if (i == 1) printf(\"I see %g\\n\", in[i]);\n}\n");
  const Outcome outcome = start({"run", "moving_average"});
  EXPECT_EQ(outcome.code, 0);
  EXPECT_TRUE(has(outcome.output, "in     3  6 │  0  9 │ -3 12\n"));
  EXPECT_TRUE(has(outcome.output, "out    6 12 │  0 18 │ -6  ?\n"));
  EXPECT_TRUE(outcome.output.ends_with("It printed:\n  │ I see 6\n")) << outcome.output;
  EXPECT_FALSE(contains(outcome.output, "expected"));
}

TEST_F(Learning, APassShowsWhatTheCodeMade) {
  write_file(own("hello_kernel.cl"), solution("hello_kernel.cl"));
  for (const char* command : {"check", "run"})
    EXPECT_TRUE(
        has(start({command, "hello_kernel"}).output, "H  e  l  l  o  ,     w  o  r  l  d  !"));
  EXPECT_NO_THROW(std::ignore = Json::parse(start({"check", "hello_kernel", "--json"}).output));
  write_file(own("hello_kernel.cl"), solution("hello_kernel.cl", "+ key", "- key"));
  EXPECT_FALSE(contains(start({"check", "hello_kernel"}).output, "What your code made"));
}

TEST_F(Learning, OnlyANewStudentIsLedToTheWarmUp) {
  EXPECT_TRUE(has(start({}).output, "brighten   not started"));
  // The search for the next exercise goes round from the last one.
  const Exercise& last = *the_course().find("hello_kernel");
  for (const Exercise& exercise : the_course().exercises) {
    if (exercise.folder > last.folder) fs::remove_all(course() / "chapters" / exercise.folder);
  }
  save(last, last.solution());
  EXPECT_TRUE(has(start({}).output, "count_platforms   not started"));
}

TEST_F(Learning, SlowRunPrintsTheTableOfIds) {
  const std::string flat = start({"run", "work_ids_1d"}).output;
  EXPECT_TRUE(has(flat, "global id  0  1  2  3 │  4  5"));
  EXPECT_TRUE(has(flat, "local id   0  1  2  3 │  0  1"));
  EXPECT_TRUE(has(flat, "group id   0  0  0  0 │  1  1"));
  EXPECT_TRUE(has(start({"run", "work_ids_2d"}).output, "0,1 1,1 │ 0,1 1,1"));
}

TEST_F(Learning, RunSaysWhyAnAnswerDoesNotRun) {
  write_file(own("max_pool.cl"), solution("max_pool.cl", "width / 2;", "width / 2"));
  const Outcome unbuilt = start({"run", "max_pool"});
  EXPECT_EQ(unbuilt.code, 1);
  EXPECT_TRUE(has(unbuilt.output, "max_pool.cl:5"));
  write_file(
      own("count_platforms.cpp"),
      "#include \"count_platforms.hpp\"\ncl_uint count_platforms() { return *(volatile int*)8; }");
  EXPECT_TRUE(has(start({"run", "count_platforms"}).output, "your code crashed"));
}

TEST_F(Learning, TheSolutionIsShownAfterAPassOrAYes) {
  constexpr const char* kOurs = "+   const int out_width";
  for (const char* reply : {"", "n\n", "\n"}) {
    const Outcome refused = start_typing("solution max_pool", reply);
    EXPECT_EQ(refused.code, 1);
    EXPECT_FALSE(contains(refused.output, kOurs));
  }
  EXPECT_TRUE(has(start_typing("solution max_pool", "Yes\n").output, kOurs));
  EXPECT_TRUE(has(start({"solution", "max_pool", "--yes"}).output, kOurs));

  write_file(own("max_pool.cl"), solution("max_pool.cl") + "// mine \x1b[2J\n");
  const Outcome passed = start({"solution", "max_pool"});
  EXPECT_TRUE(has(passed.output, "- // mine ?[2J"));
  EXPECT_FALSE(contains(passed.output, "anyway"));
}

TEST_F(Learning, TheSolutionNamesItsRungs) {
  EXPECT_TRUE(has(start({"solution", "add_float4", "--yes"}).output, "1-cpu"));
  EXPECT_FALSE(contains(start({"solution", "max_pool", "--yes"}).output, "rungs"));
}

TEST_F(Learning, TheSolutionOffersTheRungForTheDeviceThatWasTimedLast) {
  const std::vector<std::string> call{"solution", "fast_transpose", "--yes"};
  EXPECT_TRUE(has(start(call).output, "workbook solution fast_transpose --rung 4-cpu\n"));
  EXPECT_TRUE(has(start({"solution", "fast_transpose", "--yes", "--rung", "cpu"}).output,
                  "+ // From 2-tile, for a CPU"));
  EXPECT_EQ(start_typing("solution fast_transpose --rung cpu", "n\n").code, 1);
  EXPECT_TRUE(has(start({"solution", "fast_transpose", "--rung", "9"}).output, "It has: 1-naive"));

  record_timed_device({.cache = prefix() / "cache/opencl-workbook"}, "GPU");
  const std::string on_gpu = start(call).output;
  EXPECT_FALSE(contains(on_gpu, "--rung 4-cpu"));
  EXPECT_TRUE(has(on_gpu, "for a GPU, like your device"));
}

TEST_F(Learning, ResetKeepsEveryVersion) {
  const fs::path file = own("saxpy.cl");
  const std::string skeleton = read_file(file);
  for (const std::string number : {"1", "2"}) {
    write_file(file, "version " + number);
    EXPECT_TRUE(has(start({"reset", "saxpy"}).output, "saxpy.cl.backup-" + number));
    EXPECT_EQ(read_file(file), skeleton);
  }
  fs::remove(file);
  EXPECT_EQ(start({"reset", "saxpy"}).code, 0);
  EXPECT_EQ(read_file(file), skeleton);
  EXPECT_EQ(read_file(file.parent_path() / "saxpy.cl.backup-1"), "version 1");
  EXPECT_EQ(read_file(file.parent_path() / "saxpy.cl.backup-2"), "version 2");
  EXPECT_FALSE(fs::exists(file.parent_path() / "saxpy.cpp.backup-1"));
  EXPECT_TRUE(has(start({"list"}).output, "· saxpy"));
}

TEST_F(Learning, SlowDebugStopsInTheKernelOnTheCaseThatFails) {
  write_file(own("max_pool.cl"), solution("max_pool.cl", "  const int corner",
                                          "  if (width == 37) return;\n  const int corner"));
  const std::string output = start_typing("debug max_pool", "next\nprint width\nquit\n").output;
  if (find_oclgrind(installed()).empty()) {
    EXPECT_TRUE(has(output, "which this system does not have"));
    return;
  }
  EXPECT_TRUE(has(output, "In oclgrind: input 37×"));
  EXPECT_TRUE(has(output, "width = 37"));
}

TEST_F(Learning, SlowDebugIsOfferedOnlyForAnAnswerThatRuns) {
  write_file(own("max_pool.cl"), solution("max_pool.cl", "fmax(top, bottom)", "top"));
  EXPECT_TRUE(has(start({"check", "max_pool"}).output, "workbook debug max_pool"));
  write_file(own("max_pool.cl"), "kernel void");
  EXPECT_FALSE(contains(start({"check", "max_pool"}).output, "workbook debug"));
}

TEST_F(Learning, SlowDebugStopsInHostCodeOnTheCaseThatFails) {
  write_file(own("add_bindings.cpp"), solution("add_bindings.cpp", "return c;",
                                               "if (a.size() == 1) c[0] = 1e9;\n  return c;"));
  const std::string output = start_typing("debug add_bindings", "print a\nquit\n").output;
  EXPECT_TRUE(has(output, "In gdb: n = 1,"));
  EXPECT_TRUE(has(output, "$1 = std::vector of length 1,"));
}

TEST_F(Learning, SlowDebugSaysWhenThereIsNothingToStepThrough) {
  write_file(own("max_pool.cl"), "kernel void");
  const Outcome unbuilt = start({"debug", "max_pool"});
  EXPECT_EQ(unbuilt.code, 1);
  EXPECT_TRUE(has(unbuilt.output, "cannot run yet"));
  EXPECT_EQ(start({"debug", "sobel", "--with", "gdb"}).code, 2);
}

using SlowExamples = Command;

TEST_F(SlowExamples, EverySolutionHasAnExampleAndASmallPicture) {
  const std::string quarter = os::environment("WORKBOOK_TEST_QUARTER");  // .ci/run sets it.
  int place = 0;
  for (const Exercise& exercise : the_course().exercises) {
    if (!quarter.empty() && std::to_string(place++ % 4) != quarter) continue;
    const Outcome example = workbook({"run", exercise.id, "--answers", "solutions"});
    if (contains(example.output, "the device lacks")) {
      EXPECT_TRUE(has("sub_groups pipes device_enqueue", exercise.id));
      EXPECT_EQ(example.code, 2);
      continue;
    }
    EXPECT_TRUE(has(example.standard_output, exercise.id + "   " + exercise.example));
    EXPECT_EQ(contains(example.output, "global id"), exercise.shows_ids) << exercise.id;
    EXPECT_GT(lines_of(example.standard_output).size(), 5U) << example.output;
    EXPECT_FALSE(contains(example.output, "did not reach its end")) << example.output;

    EXPECT_EQ(workbook({"show", exercise.id, "--answers", "solutions"}).code, 0) << exercise.id;
    const std::string page = read_file(installed().cache / "pictures" / (exercise.id + ".html"));
    EXPECT_LT(page.size(), 2'000'000U) << exercise.id;
    EXPECT_EQ(contains(page, "\"photograph\":{"), exercise.on_photograph) << exercise.id;
  }
}

using LessonExample = Command;

TEST_F(LessonExample, SlowIsBuiltAndRunInTheCurrentFolder) {
  EXPECT_TRUE(has(workbook({"example"}).output, "photograph"));
  EXPECT_EQ(workbook({"example", "photograph"}).code, 0);
  EXPECT_FALSE(fs::is_empty(folder()));
  EXPECT_EQ(workbook({"example", "negative"}).code, 0) << "It needs OpenCV.";
  EXPECT_TRUE(has(workbook({"example", "nothing"}).output, "there is no example \"nothing\""));
}

}  // namespace
}  // namespace workbook
