// What an exercise.toml can ask for works for an exercise outside the checkout, too.
#include <set>

#include "chromium.hpp"
#include "command.hpp"

namespace workbook {
namespace {

// The exercise that `author new` writes, whose kernel doubles each element.
class OwnExercise : public Command {
 protected:
  void start(const std::string& id) {
    id_ = id;
    ASSERT_EQ(with_mine({"author", "new", id, "--chapter", "20-extra"}).code, 0);
  }

  [[nodiscard]] Outcome with_mine(std::vector<std::string> words) const {
    words.insert(words.begin(), {"--exercises", "mine"});
    return workbook(words);
  }

  [[nodiscard]] fs::path manifest() const {
    return folder() / "mine/chapters/20-extra" / ("01-" + id_) / "exercise.toml";
  }

  [[nodiscard]] fs::path beside_checks(const std::string& ending) const {
    return folder() / "mine/tests/checks/20-extra" / (id_ + ending);
  }

  static void insert(const fs::path& file, const std::string& before, const std::string& text) {
    std::string whole = read_file(file);
    write_file(file, whole.insert(whole.find(before), text));
  }

 private:
  std::string id_;
};

TEST_F(OwnExercise, SlowMayBeSkippedOnlyIfItIsOptional) {
  start("own_optional");
  insert(beside_checks("_check.cpp"), "    describe(", "    skip(\"a rare feature\");\n");
  EXPECT_EQ(with_mine({"author", "validate", "own_optional"}).code, 1);
  insert(manifest(), "files", "optional = true\n");
  const Outcome optional = with_mine({"author", "validate", "own_optional"});
  EXPECT_EQ(optional.code, 0) << optional.output;
  EXPECT_TRUE(has(optional.output, "0 passed, 0 failed, 1 skipped"));
}

TEST_F(OwnExercise, SlowIsTimedAtAWorkOfItsOwn) {
  start("own_timed");
  const std::vector<std::string> bench{"bench",  "own_timed", "--answers", "mine/solutions",
                                       "--size", "64",        "--json"};
  EXPECT_TRUE(has(with_mine(bench).output, "name an exercise that can be timed"));
  insert(manifest(), "[checks]", "[bench]\nwork = \"doubling\"\n");
  EXPECT_TRUE(has(with_mine(bench).output, "own_timed_bench.cpp"));

  write_file(beside_checks("_bench.cpp"), R"(
    #include "bench/kernels/launch.hpp"
    namespace workbook::bench {
    void workbook_launch(Problem& problem, const cl::Program& program, HostCode) {
      enqueue(problem, program, "own_timed", line_of(problem.count()), problem.count());
    }
    })");
  write_file(folder() / "mine/tests/checks/works/doubling.cpp", R"(
    #include "bench/kernels/work.hpp"
    namespace workbook::bench {
    void workbook_work(std::size_t side, Work& work) {
      work.description = "doubling of " + square_of_floats(side);
      work.inputs = {Input{side * side}};
      work.output_rows = work.row_length = side;
      work.compute_row = [side](const HostInputs& in, std::size_t y, std::vector<double>& row) {
        for (std::size_t x = 0; x < side; ++x) row[x] = 2 * in[0][y * side + x];
      };
      work.operations = side * side;
    }
    })");
  write_file(folder() / "mine/solutions/20-extra/01-own_timed/rungs/1-naive.cl",
             "kernel void own_timed(global const float* in, global float* out, int n) {\n"
             "  if (get_global_id(0) == 0) for (int i = 0; i < n; ++i) out[i] = 2 * in[i];\n}\n");
  const Outcome outcome = with_mine(bench);
  ASSERT_EQ(outcome.code, 0) << outcome.output;
  const Json result = Json::parse(outcome.standard_output).at("exercises").at(0);
  EXPECT_EQ(result.at("work"), "doubling of 64 × 64 floats");
  std::set<std::string> names;
  for (const Json& contender : result.at("contenders")) names.insert(contender.at("name"));
  EXPECT_EQ(names, (std::set<std::string>{"our solution", "rung 1-naive", "yours"}));
}

TEST_F(OwnExercise, SlowAddsACommandAndAView) {
  start("own_extras");
  insert(manifest(), "[checks]", R"(
    [show]
    view = true
    [command]
    name = "repeat"
    help = "Say a word three times"
    success = "the word is yes"
    [command.options]
    word = "What to say"
    )");
  insert(beside_checks("_check.cpp"), "#include", R"(
    #include <nlohmann/json.hpp>
    #include "check/command.hpp"
    #include "check/view.hpp"
  )");
  insert(beside_checks("_check.cpp"), "TEST_F", R"(
    TEST_F(OwnExtras, AsACommand) {
      ASSERT_TRUE(doubles(4, 4));
      const std::string word = command::option("word");
      const std::string said = command::saved() + word;
      if (said.size() < 3 * word.size()) return command::run_again(said, "so far: " + said);
      command::finish(said + "\n", word == "yes");
    }
    TEST_F(OwnExtras, ForItsView) {
      describe("the view");
      show_in_view({{"number", 21}});
    }
  )");
  write_file(beside_checks("_view.js"), R"(
    function exerciseView({ viewRecord }) {
      const draw = (panel) => refill(panel, `twice is ${2 * viewRecord.view[0].number}`);
      return { title: "Mine", fit: FIT.reward, draw };
    })");

  EXPECT_TRUE(has(with_mine({"--help"}).output, "Say a word three times"));
  EXPECT_EQ(workbook({"repeat"}).code, 2);
  const Outcome yes = with_mine({"repeat", "--word", "yes", "--answers", "mine/solutions"});
  EXPECT_EQ(yes.code, 0) << yes.output;
  EXPECT_TRUE(has(yes.output, "so far: yesyes\n"));
  EXPECT_TRUE(has(yes.standard_output, "\n\nyesyesyes\n"));
  // The name of another command is a word like any other.
  const Outcome other = with_mine({"repeat", "--word", "list", "--answers", "mine/solutions"});
  EXPECT_EQ(other.code, 1);
  EXPECT_TRUE(has(other.standard_output, "listlistlist"));
  const Outcome skeleton = with_mine({"repeat", "--word", "yes"});
  EXPECT_EQ(skeleton.code, 1);
  EXPECT_TRUE(has(skeleton.output, "own_extras is not ready for `"));
  EXPECT_TRUE(has(skeleton.output, "/workbook --exercises ./mine repeat` yet"));

  const Outcome shown = with_mine({"show", "own_extras", "--answers", "mine/solutions"});
  ASSERT_EQ(shown.code, 0) << shown.output;
  EXPECT_TRUE(has(dom_of("file://" + to_text(installed().cache / "pictures/own_extras.html")),
                  "twice is 42"));
}

TEST_F(OwnExercise, AMistakeInANewKeyIsNamedWithItsLine) {
  start("own_damaged");
  const std::string good = read_file(manifest());
  for (const auto& [text, says] : std::map<std::string, std::string>{
           {"optional = \"yes\"\n", "`optional` must be true or false"},
           {"[bench]\n", "`work` must be given"},
           {"[bench]\nwork = \"../add\"\n", "must be a name of letters"},
           {"[command]\nname = \"a\"\nhelp = \"\"\nsuccess = \"\"\noptions = {device = \"\"}\n",
            "--device is one of the workbook's own options"}}) {
    write_file(manifest(), good);
    insert(manifest(), "[checks]", text);
    const Outcome outcome = with_mine({"check", "own_damaged", "--json"});
    EXPECT_EQ(outcome.code, 2);
    EXPECT_TRUE(has(outcome.output, "exercise.toml:"));
    EXPECT_TRUE(has(outcome.output, says));
  }
}

}  // namespace
}  // namespace workbook
