// Gradescope's scripts and Slurm's commands, with stand-ins for what lies outside this machine.
#include "stored_verdicts.hpp"

namespace workbook {
namespace {

class Autograder : public Stored {
 protected:
  void unpack(const std::string& minutes) const {
    ASSERT_EQ(
        workbook({"gradescope", "--course", "course.toml", "--minutes", minutes, "--out", "a.zip"})
            .code,
        0);
    fs::create_directories(folder() / "source");
    ASSERT_TRUE(
        run({{installed().cmake, "-E", "tar", "xf", "../a.zip"}, folder() / "source"}).succeeded());
  }

  [[nodiscard]] Outcome run_script(const fs::path& script) const {
    return run({.command = {"bash", to_text(script)},
                .environment = {{"PATH", to_text(folder() / "bin") + ":" + os::environment("PATH")},
                                {"TMPDIR", to_text(folder())},
                                {"WORKBOOK_NO_INSTALL", "1"}}});
  }
};

TEST_F(Autograder, RefusesAnOldImageAndStopsBeforeTheTimeOut) {
  unpack("2");
  put_on_path("apt-get", "exit 0");
  put_on_path("apt-cache", "exit 100");
  const Outcome refused = run_script(folder() / "source/setup.sh");
  EXPECT_EQ(refused.code, 1);
  EXPECT_TRUE(has(refused.output, "Use the Dockerfile in this zip"));
  EXPECT_TRUE(has(read_file(folder() / "source/Dockerfile"), "FROM gradescope/autograder-base"));

  EXPECT_EQ(read_file(folder() / "source/seconds"), "75\n");
  write_file(folder() / "source/seconds", "1\n");
  std::string script = read_file(folder() / "source/run_autograder");
  const std::string start = "cd /autograder";
  write_file(folder() / "run",
             script.replace(script.find(start), start.size(), "cd " + to_text(folder())));
  write_folder(folder(),
               {{"submission/a", ""}, {"submission_metadata.json", "{}"}, {"results/a", ""}});
  put_on_path("chown", "exit 0");
  put_on_path("setpriv", "echo first; echo second; exec sleep 60");
  EXPECT_EQ(run_script(folder() / "run").code, 0);
  EXPECT_EQ(read_file(folder() / "results/results.json"), "second\n");
  put_on_path("setpriv", "echo first; exit 2");
  EXPECT_EQ(run_script(folder() / "run").code, 1);
  EXPECT_FALSE(fs::exists(folder() / "results/results.json"));
}

TEST_F(Autograder, ReplacesOnlyAnEarlierOneOfItsOwn) {
  for (const std::string& foreign :
       {std::string("my thesis"), zip_of({{"run_autograder", "mine"}})}) {
    write_file(folder() / "a.zip", foreign);
    EXPECT_EQ(workbook({"gradescope", "max_pool", "--out", "a.zip"}).code, 2);
    EXPECT_EQ(read_file(folder() / "a.zip"), foreign);
  }
  for (int run = 0; run < 2; ++run)
    EXPECT_EQ(workbook({"gradescope", "max_pool", "--out", "b.zip"}).code, 0);
}

TEST_F(Autograder, HonoursAnExtensionThatWasGrantedOnGradescope) {
  hand_in({{"max_pool.cl", "right"}});
  write_course(kTenPercentADay);
  for (const auto& [due, score] : std::map<std::string, double>{{"03", 7}, {"05", 9}, {"07", 10}}) {
    write_file(
        folder() / "metadata.json",
        fmt::format(R"({{"created_at": "2027-02-06T12:00:00-05:00", "users": [{{"name": "Bob"}},
                   {{"name": "Ada", "assignment": {{"due_date": "2027-02-{}T23:59:00.000000-05:00"}}}}]}})",
                    due));
    const Outcome outcome = grade({"--course", "course.toml", "--gradescope", "metadata.json"});
    EXPECT_EQ(Json::parse(outcome.standard_output).at("score"), score);
  }
}

using SlurmCommands = Stored;

TEST_F(SlurmCommands, AskForMemoryAndFollowTheJobByItsId) {
  hand_in({{"ada/max_pool.cl", "not in the store"}});
  put_on_path("sbatch",
              "echo sbatch \"$@\" >>calls; [ ! -e seen ] || exit 1; echo Welcome; echo '77;far'");
  put_on_path("squeue",
              "echo squeue \"$@\" >>calls; echo CLUSTER: far; [ -e seen ] || echo 77; touch seen");
  put_on_path("scancel", "echo scancel \"$@\" >>calls");
  EXPECT_TRUE(has(graded({"--slurm"}, 2), "Slurm has job 77,"));
  graded({"--slurm", "--sbatch=--mem=9G"}, 2);
  const std::string text = read_file(folder() / "calls");
  const std::vector<std::string> calls = split(trim(text), '\n');
  ASSERT_EQ(calls.size(), 6U) << text;
  EXPECT_TRUE(has(calls[0], "--mem-per-cpu=2560M"));
  for (const std::size_t poll : {1, 2})
    EXPECT_EQ(calls[poll], "squeue --clusters=far --noheader --format=%F --jobs=77");
  EXPECT_TRUE(calls[4].starts_with("scancel --clusters=far") && calls[4].ends_with(" 77"))
      << calls[4];
  EXPECT_FALSE(contains(calls[5], "--mem-per-cpu"));
}

}  // namespace
}  // namespace workbook
