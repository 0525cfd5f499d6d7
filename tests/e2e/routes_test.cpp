// Which way the launcher sets things up, tried among stand-ins for the programs that it calls.
#include "command.hpp"

namespace workbook {
namespace {

class Routes : public Command {
 protected:
  void SetUp() override {
    for (const char* file :
         {"workbook", "environment.yml", "cmake/packages.sh", "cmake/conda.sh", "cmake/paths.sh"})
      write_file(folder() / file, read_file(installed().course / file));
    for (const char* tool : {"bash", "cat", "cmp", "cp", "dirname", "env", "getconf", "grep",
                             "iconv", "mkdir", "rm", "sed", "sh", "tail", "tee", "touch"}) {
      fs::create_directories(folder() / "bin");
      fs::create_symlink(fs::path("/usr/bin") / tool, folder() / "bin" / tool);
    }
    fake("bin/uname", "echo Linux");
    fake("bin/cmake", R"(echo "cmake $*" >>calls; mkdir -p build/lib/opencl-workbook
                         touch build/lib/opencl-workbook/installation.toml)");
    fake("build/bin/workbook", R"(echo "started $* with $SDKROOT")");
  }

  void fake(const std::string& name, const std::string& body) const {
    write_file(folder() / name, "#!/bin/sh\n" + body + "\n");
    fs::permissions(folder() / name, fs::perms::owner_all);
  }

  // It fails, with half an environment, for a call that has these words.
  void fake_micromamba(const std::string& fails_for = "nothing") const {
    fake("bin/micromamba", fmt::format(R"(echo "micromamba $*" >>calls; mkdir -p .conda/main
                                          case "$*" in *"{}"*) exit 1;; esac)",
                                       fails_for));
  }

  void fake_apt_without_root() const {
    fake("bin/apt-get", "exit 1");
    fake("bin/dpkg-query", "");
    fake("bin/id", "echo 1000");
  }

  // It installs every package except Oclgrind.
  void fake_apt_as_root() const {
    fake("bin/apt-get", R"(echo "apt-get $*" >>calls; case "$*" in *oclgrind*) exit 1;; esac)");
    fake("bin/dpkg", "");
    fake("bin/dpkg-query", "");
    fake("bin/id", "echo 0");
  }

  [[nodiscard]] Outcome launch(const std::string& route = "", const char* command = "list") const {
    write_file(folder() / "calls", "");
    return run({.command = {"/bin/bash", "workbook", command},
                .folder = folder(),
                .environment = {{"PATH", to_text(folder() / "bin")}, {"WORKBOOK_SETUP", route}},
                .inherits_environment = false});
  }

  [[nodiscard]] std::string calls() const { return read_file(folder() / "calls"); }
};

TEST_F(Routes, WithNeitherAptNorMicromambaTheCommandForThatIsPrinted) {
  const Outcome outcome = launch();
  EXPECT_EQ(outcome.code, 2);
  EXPECT_TRUE(has(outcome.output, "micro.mamba.pm/install.sh"));
}

TEST_F(Routes, WithoutRootItNamesBothWaysAndTakesCondaOnceItCan) {
  fake_apt_without_root();
  const Outcome refused = launch();
  EXPECT_EQ(refused.code, 2);
  EXPECT_TRUE(has(refused.output, "micro.mamba.pm/install.sh"));
  EXPECT_TRUE(has(refused.output, "sudo sh -c"));
  fake_micromamba();
  EXPECT_EQ(launch().standard_output, "started list with \n");
  EXPECT_TRUE(has(calls(), "-DWORKBOOK_CONDA=" + to_text(folder() / ".conda")));
}

TEST_F(Routes, AnInterruptedSetUpResumesAndAWholeOneIsNotRepeated) {
  fake_micromamba("environment.yml");
  EXPECT_EQ(launch().code, 2);
  fake_micromamba();
  EXPECT_EQ(launch().code, 0);
  EXPECT_TRUE(has(calls(), "environment.yml"));
  EXPECT_EQ(launch().output, "started list with \n");
  EXPECT_FALSE(contains(calls(), "micromamba"));

  write_file(folder() / "environment.yml", "newer");
  EXPECT_EQ(launch().code, 0);
  EXPECT_TRUE(has(calls(), "environment.yml"));
}

TEST_F(Routes, OnlyDebugAsksCondaForOclgrindAndItStartsWithout) {
  fake_micromamba("oclgrind oclgrind");
  EXPECT_EQ(launch().code, 0);
  EXPECT_FALSE(contains(calls(), "oclgrind"));
  const Outcome outcome = launch("", "debug");
  EXPECT_EQ(outcome.standard_output, "started debug with \n");
  EXPECT_TRUE(has(calls(), "--prefix " + to_text(folder() / ".conda/oclgrind")));
  EXPECT_TRUE(has(outcome.output, "continues without Oclgrind"));
  EXPECT_FALSE(contains(launch("", "debug").output, "Oclgrind"));
}

TEST_F(Routes, AptInstallsOclgrindOnlyWhereItHasItAndAFailureStopsNothing) {
  fake_apt_as_root();
  for (const char* command : {"debug", "test"}) {
    fake("bin/apt-cache", "exit 100");
    EXPECT_EQ(launch("apt", command).code, 0);
    EXPECT_FALSE(contains(calls(), "oclgrind"));
    fake("bin/apt-cache", "echo Filename: oclgrind.deb");
    const Outcome outcome = launch("apt", command);
    EXPECT_EQ(outcome.code, 0);
    EXPECT_TRUE(has(calls(), "--no-install-recommends oclgrind\n"));
    EXPECT_TRUE(has(outcome.output, "continues without Oclgrind"));
  }
  EXPECT_EQ(launch("apt").code, 0);
  EXPECT_FALSE(contains(calls(), "oclgrind"));
}

TEST_F(Routes, AptInstallsTheClangOfPoclsLlvmUnlessThereIsOne) {
  fake_apt_as_root();
  EXPECT_EQ(launch("apt").code, 0);
  EXPECT_TRUE(has(calls(), "--no-install-recommends clang\n"));
  fake("bin/dpkg-query", "echo 'libc6, libclang-cpp16t64 (>= 1:16.0.6), libllvm16t64'");
  EXPECT_EQ(launch("apt").code, 0);
  EXPECT_TRUE(has(calls(), "--no-install-recommends clang-16\n"));
  fake("bin/clang-15", "");
  EXPECT_EQ(launch("apt").code, 0);
  EXPECT_FALSE(contains(calls(), "clang"));
}

TEST_F(Routes, MacOsNeedsApplesToolsAndMayUseItsFramework) {
  fake_micromamba();
  EXPECT_TRUE(has(launch("apple").output, "only on macOS"));
  fake("bin/uname", "echo Darwin");
  EXPECT_TRUE(has(launch().output, "xcode-select --install"));
  fake("bin/xcrun", "echo /sdk");
  EXPECT_EQ(launch().standard_output, "started list with /sdk\n");
  EXPECT_FALSE(contains(calls(), "APPLE"));
  (void)launch("apple");
  EXPECT_TRUE(has(calls(), "build-apple"));
  EXPECT_TRUE(has(calls(), "-DWORKBOOK_APPLE_OPENCL=ON"));
}

TEST_F(Routes, AnUnknownOneIsRefused) {
  EXPECT_TRUE(has(launch("brew").output, "may be apt, conda, apple or system, but is brew"));
}

}  // namespace
}  // namespace workbook
