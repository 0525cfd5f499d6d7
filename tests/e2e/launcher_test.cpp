#include "command.hpp"
#include "os/os.hpp"
#include "os/pseudo_terminal.hpp"

namespace workbook {
namespace {

// Runs the launcher's installing step among stand-ins for apt, dpkg, id and sudo.
class Packages : public Command {
 protected:
  void fake(const std::string& name, const std::string& body) const {
    write_file(folder() / "bin" / name, "#!/bin/sh\n" + body + "\n");
    fs::permissions(folder() / "bin" / name, fs::perms::owner_all);
  }

  void SetUp() override {
    fake("dpkg-query", "echo ' one:installed  two:config-files '");
    fake("apt-get", "echo \"apt-get $*\"");
    fake("dpkg", "");
    fake("id", "echo 1000");
    fake("sudo", R"(echo "sudo $1" >&2; [ "$1" = -n ] || exec "$@")");
  }

  [[nodiscard]] Outcome install(const std::string& packages) const {
    return run({.command = {"bash", "-ec", "source cmake/packages.sh; install_missing " + packages},
                .folder = installed().course,
                .environment = {{"PATH", to_text(folder() / "bin") + ":" + os::environment("PATH")},
                                {"WORKBOOK_NO_INSTALL", ""}}});
  }
};

TEST_F(Packages, NothingIsSaidOrDoneIfAllAreThere) {
  const Outcome outcome = install("one");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_EQ(outcome.output, "");
}

TEST_F(Packages, OnlyTheMissingAreNamedAndInstalled) {
  const Outcome outcome = install("one two three");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_EQ(outcome.standard_output, "");
  EXPECT_TRUE(has(outcome.output, "with apt: two three\n"));
  EXPECT_TRUE(has(outcome.output, "sudo env"));
  EXPECT_TRUE(has(outcome.output, "apt-get install -y --no-install-recommends two three\n"));
}

TEST_F(Packages, RootNeedsNoSudo) {
  fake("id", "echo 0");
  const Outcome outcome = install("two");
  EXPECT_TRUE(has(outcome.output, "apt-get install"));
  EXPECT_FALSE(contains(outcome.output, "sudo"));
}

TEST_F(Packages, WithoutTheRightOrIfAptFailsTheOneCommandIsPrinted) {
  for (const char* refusing : {"apt-get", "sudo"}) {
    fake(refusing, "exit 1");
    const Outcome outcome = install("two");
    EXPECT_EQ(outcome.code, 2);
    EXPECT_TRUE(has(outcome.output,
                    "sudo sh -c 'apt-get update; apt-get install -y --no-install-recommends two'"));
  }
}

using SlowFreshClone = Command;

// A hand-out builds as a checkout does, so one first build serves to try both.
TEST_F(SlowFreshClone, AHandOutRunsFromElsewhereInAPathWithSpacesAndChinese) {
  const fs::path clone = folder() / to_path("我的 作业");
  ASSERT_EQ(workbook({"handout", "setup", "pooling", "--out", to_text(clone)}).code, 0);
  const Exercise& first = the_course().exercises.front();
  const auto launch = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), to_text(clone / "workbook"));
    return run(
        {.command = arguments, .folder = folder(), .environment = {{"WORKBOOK_BUILD_DIR", ""}}});
  };

  const Outcome fresh = launch({});
  ASSERT_EQ(fresh.code, 0) << fresh.output;
  EXPECT_TRUE(has(fresh.output, "Building the workbook"));
  EXPECT_FALSE(contains(fresh.standard_output, "Building"));
  EXPECT_TRUE(has(fresh.standard_output, first.id + "   not started"));

  write_file(folder() / "max_pool.cl", solution("max_pool.cl"));
  const Outcome checked = launch({"check", "max_pool.cl", "--json"});
  EXPECT_EQ(checked.code, 0) << checked.output;
  EXPECT_EQ(Json::parse(checked.standard_output).at("exercises").at(0).at("status"), "passed");
  EXPECT_TRUE(has(launch({"solution", "max_pool"}).output, "has no solutions"));
  write_file(clone / "chapters" / first.folder / first.files[0], "lost");
  EXPECT_EQ(launch({"reset", first.id}).code, 0);
  EXPECT_EQ(launch({"author", "pristine"}).code, 0);
  EXPECT_EQ(launch({"show", "max_pool"}).code, 0);
  EXPECT_EQ(lines_of(launch({"book"}).output).size(), 2U) << "the book has a warning";
  os::PseudoTerminal loop({to_text(clone / "workbook")},
                          {{"WORKBOOK_BUILD_DIR", ""}, {"NO_COLOR", "1"}});
  ASSERT_TRUE(loop.await("checked each time"));
  write_file(clone / "chapters" / first.folder / first.files[0], solution(first.files[0]));
  EXPECT_TRUE(loop.await("1 of 10 passed"));
  const Outcome idle = launch({"--version"});
  EXPECT_EQ(idle.output, idle.standard_output);
}

}  // namespace
}  // namespace workbook
