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

using SecondLauncher = Command;

TEST_F(SecondLauncher, SlowSaysThatItWaitsForTheFirst) {
  const os::FileLock building(folder() / "build.lock");
  bool said = false;
  run({.command = {to_text(installed().course / "workbook"), "list"},
       .environment = {{"WORKBOOK_BUILD_DIR", to_text(folder())}},
       .limits = {.cpu_seconds = 60, .idle_seconds = 20},
       .on_output = [&](std::string_view text) { said = said || contains(text, "Waiting for"); },
       .no_longer_needed = [&] { return said; }});
  EXPECT_TRUE(said);
}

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

// Every character that is no letter or digit, and a byte that is no UTF-8.
constexpr std::string_view kSpecialCharacters = " !\"#$%&'()*+,-.:;<=>?@[\\]^_`{|}~\t\xff\n";

// The launcher, with the real CMake and Ninja, on a project that takes no time to build.
class ClonePath : public Command {
 protected:
  [[nodiscard]] fs::path clone_named(const std::string& name) const {
    fs::path clone = folder() / name;
    for (const char* file : {"workbook", "cmake/packages.sh", "cmake/conda.sh", "cmake/paths.sh"})
      write_file(clone / file, read_file(installed().course / file));
    write_file(clone / "source/command.sh", "#!/bin/sh\necho started\n");
    fs::permissions(clone / "source/command.sh", fs::perms::owner_all);
    // Like the workbook's, it has a glob, a generated file, and a step that lists what it has read.
    write_file(clone / "CMakeLists.txt", R"(
      cmake_minimum_required(VERSION 3.22)
      project(small NONE)
      file(GLOB script CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/source/*.sh")
      file(WRITE "${PROJECT_BINARY_DIR}/lib/opencl-workbook/installation.toml" "")
      set(made "${PROJECT_BINARY_DIR}/bin/workbook")
      add_custom_command(OUTPUT "${made}" DEPFILE read.d COMMENT "Building it" VERBATIM
        COMMAND cp ${script} "${made}" COMMAND cc -x c -M -MT bin/workbook -MF read.d "${PROJECT_SOURCE_DIR}/empty.h")
      add_custom_target(workbook DEPENDS "${made}"))");
    write_file(clone / "empty.h", "");
    return clone;
  }

  [[nodiscard]] Outcome launch(const fs::path& clone, Environment variables = {}) const {
    variables.insert({{"WORKBOOK_SETUP", "system"},
                      {"WORKBOOK_BUILD_DIR", ""},
                      {"XDG_CACHE_HOME", to_text(folder() / "cache")}});
    return run({.command = {"bash", "workbook"}, .folder = clone, .environment = variables});
  }

  void expect_one_build(const fs::path& clone, const Environment& variables = {}) const {
    const Outcome first = launch(clone, variables);
    EXPECT_EQ(first.standard_output, "started\n") << clone << first.output;
    EXPECT_TRUE(has(first.output, "Building the workbook")) << clone;
    EXPECT_EQ(launch(clone, variables).output, "started\n") << clone;
  }
};

TEST_F(ClonePath, SlowMayHaveAnyCharacterAndIsBuiltOnce) {
  for (const char character : kSpecialCharacters)
    expect_one_build(clone_named({'a', character, 'b', character}));
  expect_one_build(clone_named("copy [1]"));
}

TEST_F(ClonePath, SoMayTheBuildFolder) {
  const fs::path clone = clone_named("plain");
  expect_one_build(clone, {{"WORKBOOK_BUILD_DIR", "Tom & Jerry's #1"}});
  EXPECT_TRUE(fs::exists(clone / "Tom & Jerry's #1/bin/workbook"));
}

TEST_F(ClonePath, APlainOneNeedsNoLinkAndALostLinkNoNewBuild) {
  expect_one_build(clone_named("我的 作业 (2)"));
  EXPECT_FALSE(fs::exists(folder() / "cache"));
  const fs::path clone = clone_named("O'Brien");
  expect_one_build(clone);
  EXPECT_GT(fs::remove_all(folder() / "cache"), 0U);
  EXPECT_EQ(launch(clone).output, "started\n");
}

TEST_F(ClonePath, PlainCMakeNamesTheCharacterThatItCannotTake) {
  write_file(folder() / "C#/CMakeLists.txt", read_file(installed().course / "CMakeLists.txt"));
  const Outcome outcome =
      run({.command = {installed().cmake, "-S", "C#", "-B", "out"}, .folder = folder()});
  EXPECT_NE(outcome.code, 0);
  EXPECT_TRUE(has(outcome.output, "cannot build with the character #"));
}

using SlowFreshClone = Command;

// A hand-out builds as a checkout does, so one first build serves to try both.
// The link that it builds through has spaces and Chinese in its path.
TEST_F(SlowFreshClone, AHandOutRunsFromElsewhereInAPathWithEverySpecialCharacter) {
  const fs::path clone = folder() / to_path("我的 作业" + std::string(kSpecialCharacters));
  ASSERT_EQ(workbook({"handout", "0", "setup", "pooling", "--out", to_text(clone)}).code, 0);
  const Exercise& first = the_course().exercises.front();
  const Environment variables{{"WORKBOOK_BUILD_DIR", ""},
                              {"XDG_CACHE_HOME", to_text(folder() / to_path("我的 缓存"))},
                              {"NO_COLOR", "1"}};
  const auto launch = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), to_text(clone / "workbook"));
    return run({.command = arguments, .folder = folder(), .environment = variables});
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
  const Outcome book = launch({"book"});
  EXPECT_EQ(book.code, 0);
  EXPECT_EQ(book.output, book.standard_output) << "the book has a warning";
  EXPECT_EQ(launch({"example", "window_sums"}).code, 0);
  os::PseudoTerminal loop({"bash", to_text(clone / "workbook")}, variables);
  ASSERT_TRUE(loop.await("checked each time"));
  write_file(clone / "chapters" / first.folder / first.files[0], solution(first.files[0]));
  EXPECT_TRUE(loop.await("1 of 11 passed"));
  const Outcome idle = launch({"--version"});
  EXPECT_EQ(idle.output, idle.standard_output);
}

}  // namespace
}  // namespace workbook
