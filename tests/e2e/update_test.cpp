// `workbook update`. An installation's course stands in for a clone, so that nothing need be built.
#include "installed.hpp"

namespace workbook {
namespace {

class Update : public Installed {
 protected:
  void SetUp() override {
    Installed::SetUp();
    git(course(), {"init", "-q"});
    commit(course());
    git(folder(), {"clone", "-q", to_text(course()), "upstream"});
    git(course(), {"remote", "add", "-f", "origin", to_text(upstream())});
    git(course(), {"branch", "--set-upstream-to", "origin/main"});
    write_file(own("max_pool.cl"), "my answer");
  }

  static void git(const fs::path& place, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(),
                     {"git", "-c", "user.name=A", "-c", "user.email=a@example.org", "-c",
                      "init.defaultBranch=main"});
    const Outcome outcome = run({.command = arguments, .folder = place});
    ASSERT_TRUE(outcome.succeeded()) << outcome.output;
  }

  static void commit(const fs::path& place) {
    git(place, {"add", "-A"});
    git(place, {"commit", "-qm", "A change"});
  }

  [[nodiscard]] fs::path upstream() const { return folder() / "upstream"; }

  void publish(const std::vector<fs::path>& files) const {
    for (const fs::path& file : files)
      write_file(upstream() / file.lexically_relative(course()), "newer");
    commit(upstream());
  }
};

TEST_F(Update, SlowKeepsAnAnswerWhoseSkeletonHasChanged) {
  EXPECT_TRUE(has(start({"update"}).output, "is up to date."));
  publish({own("max_pool.cl"), own("average_pool.cl")});
  const Outcome outcome = start({"update"});
  EXPECT_EQ(outcome.code, 0) << outcome.output;
  EXPECT_EQ(read_file(own("max_pool.cl")), "my answer");
  EXPECT_EQ(read_file(own("average_pool.cl")), "newer");
}

TEST_F(Update, TakesAnAnswerAlongToItsExercisesNewFolder) {
  git(upstream() / "chapters/06-pooling", {"mv", "01-max_pool", "09-max_pool"});
  publish({});
  EXPECT_EQ(start({"update"}).code, 0);
  EXPECT_EQ(read_file(course() / "chapters/06-pooling/09-max_pool/max_pool.cl"), "my answer");
}

TEST_F(Update, KeepsALinkToAnAnswer) {
  fs::rename(own("max_pool.cl"), folder() / "mine.cl");
  fs::create_symlink(folder() / "mine.cl", own("max_pool.cl"));
  publish({own("max_pool.cl")});
  EXPECT_EQ(start({"update"}).code, 0);
  EXPECT_TRUE(fs::is_symlink(own("max_pool.cl")));
  EXPECT_EQ(read_file(folder() / "mine.cl"), "my answer");
}

TEST_F(Update, AnAnswerStaysInItsPlaceWhicheverStepItIsKilledAfter) {
  const fs::path moved = course() / "chapters/06-pooling/09-average_pool/average_pool.cl";
  write_file(own("average_pool.cl"), "my other answer");
  git(upstream() / "chapters/06-pooling", {"mv", "02-average_pool", "09-average_pool"});
  publish({own("max_pool.cl")});
  write_file(folder() / "bin/git",
             "#!/bin/sh\nPATH=${PATH#*:} git \"$@\"\nstatus=$?\n"
             "[ \"$3\" != \"$KILL_AFTER\" ] || kill -9 $PPID\nexit $status\n");
  fs::permissions(folder() / "bin/git", fs::perms::owner_all);
  for (const char* step : {"reset", "merge"}) {
    const Outcome outcome =
        run({.command = {to_text(prefix() / "bin/workbook"), "update"},
             .environment = {{"PATH", to_text(folder() / "bin") + ":" + os::environment("PATH")},
                             {"KILL_AFTER", step}}});
    EXPECT_EQ(outcome.ending, Ending::signalled) << outcome.output;
    EXPECT_EQ(read_file(own("max_pool.cl")), "my answer");
    EXPECT_EQ(read_file(step == std::string("reset") ? own("average_pool.cl") : moved),
              "my other answer");
  }
  EXPECT_EQ(start({"update"}).code, 0);
  EXPECT_EQ(read_file(moved), "my other answer");
}

TEST_F(Update, ChangesNothingIfGitRefuses) {
  write_file(course() / "README.md", "my notes");
  publish({own("max_pool.cl"), course() / "README.md"});
  const Outcome outcome = start({"update"});
  EXPECT_EQ(outcome.code, 2);
  EXPECT_TRUE(has(outcome.output, "README.md"));
  EXPECT_EQ(read_file(own("max_pool.cl")), "my answer");
  EXPECT_EQ(read_file(course() / "README.md"), "my notes");
}

TEST_F(Update, TheCommandForAnswersThatWereCommittedKeepsThem) {
  commit(course());
  publish({own("max_pool.cl")});
  EXPECT_TRUE(has(start({"update"}).output, "git pull --no-rebase -X ours"));
  git(course(), {"pull", "--no-rebase", "-X", "ours", "--no-edit"});
  EXPECT_EQ(read_file(own("max_pool.cl")), "my answer");
}

}  // namespace
}  // namespace workbook
