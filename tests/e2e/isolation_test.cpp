// An answer gets nothing at home that it would not get in the grader, and the machine's faults are
// never the answer's.
#include <chrono>

#include "installed.hpp"

namespace workbook {
namespace {

using Isolation = Command;

constexpr const char* kFile = "count_platforms.cpp";

TEST_F(Isolation, AFileOfTheStudentsOwnCannotBeIncluded) {
  write_file(folder() / "helper.hpp", "");
  for (const std::string& name : {std::string("helper.hpp"), to_text(folder() / "helper.hpp"),
                                  std::string("check/check.hpp")}) {
    const Json finding = expect_finding(kFile, "#include \"" + name + "\"\n" + solution(kFile),
                                        "build_error", "is handed in");
    EXPECT_EQ(finding.at("line"), 1);
  }
}

TEST_F(Installed, NeitherAHelperNorAChangedHeaderBesideTheAnswerCounts) {
  const fs::path header = own(kFile).replace_extension(".hpp");
  write_file(own(kFile).replace_filename("helper.hpp"), "");
  write_file(own(kFile), solution(kFile) + "#include \"helper.hpp\"\n");
  EXPECT_TRUE(has(start({"check", "count_platforms"}).output, "includes helper.hpp"));
  write_file(own(kFile), solution(kFile));
  EXPECT_EQ(start({"check", "count_platforms"}).code, 0);
  write_file(header, read_file(header) + "inline int helper() { return 1; }\n");
  EXPECT_TRUE(has(start({"list"}).output, "✗ count_platforms"));
  EXPECT_TRUE(
      has(start({"check", "count_platforms"}).output, "count_platforms.hpp has been changed"));
}

TEST_F(Isolation, AnAnswerCannotLinkToItsCheck) {
  for (const char* text :
       {"namespace workbook::check { bool plain_run(); }\nbool b = workbook::check::plain_run();\n",
        "#include <gtest/gtest.h>\nauto* u = testing::UnitTest::GetInstance();\n"})
    expect_finding(kFile, solution(kFile) + text, "build_error", "belongs to the checks");
}

TEST_F(Isolation, TheSeedIsNeitherInTheEnvironmentNorInTheFolder) {
  write_file(folder() / kFile, solution(kFile) + R"(#include <cstdlib>
int printed = std::system("env | grep WORKBOOK_; grep -rl '4815162[3]' .");)");
  set(setting::kSeed, "48151623");
  const Outcome outcome =
      workbook({"check", "count_platforms", "--answers", ".", "--json", "--seed", "48151623"});
  const std::string printed =
      Json::parse(outcome.standard_output).at("exercises").at(0).at("output");
  EXPECT_TRUE(has(printed, "WORKBOOK_REPORT"));
  EXPECT_FALSE(contains(printed, "48151623")) << printed;
  EXPECT_FALSE(contains(printed, "./")) << printed;
}

TEST_F(Isolation, SlowMemoryInFilesCountsToo) {
  expect_finding(kFile, solution(kFile) + R"(#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>
int filled = [] {
  for (int i = 0; i < 70; ++i) posix_fallocate(memfd_create("f", 0), 0, 30 << 20);
  return pause();
}();)",
                 "memory_limit");
}

TEST_F(Isolation, TheUsersSettingsOfPoclChangeNoVerdict) {
  set("POCL_MAX_WORK_GROUP_SIZE", "16");
  EXPECT_EQ(verdict_on("max_pool.cl", solution("max_pool.cl")).at("status"), "passed");
}

TEST_F(Isolation, ADamagedKernelCacheIsBuiltAgain) {
  const fs::path cache = folder() / ".cache";
  set("POCL_CACHE_DIR", to_text(cache));
  const std::string text = solution("hello_kernel.cl");
  ASSERT_EQ(verdict_on("hello_kernel.cl", text).at("status"), "passed");
  const auto files_named = [&](const char* extension) {
    std::vector<fs::path> files;
    for (const fs::path& file : fs::recursive_directory_iterator(cache)) {
      if (file.extension() == extension) files.push_back(file);
    }
    return files;
  };
  ASSERT_FALSE(files_named(".so").empty());
  for (const fs::path& file : files_named(".so")) fs::resize_file(file, 100);
  EXPECT_EQ(verdict_on("hello_kernel.cl", text).at("status"), "passed");
  EXPECT_TRUE(files_named(".so").empty());
}

TEST_F(Isolation, AFullDiskIsAnErrorThatSaysSo) {
  write_file(folder() / kFile, solution(kFile));
  fs::create_directory(folder() / ".full");
  const Outcome outcome = run({.command = {"bwrap", "--dev-bind", "/", "/", "--size", "1000000",
                                           "--tmpfs", to_text(folder() / ".full"), command_path(),
                                           "check", "count_platforms", "--answers", "."},
                               .folder = folder(),
                               .environment = {{"TMPDIR", to_text(folder() / ".full")}}});
  EXPECT_EQ(outcome.code, 2) << outcome.output;
  EXPECT_TRUE(has(outcome.output, "is full"));
}

TEST_F(Installed, TheKernelCacheIsPrunedOldestFirst) {
  const fs::path cache = prefix() / "cache/opencl-workbook/kernels";
  for (const int days : {1, 2, 3}) {
    const fs::path file = cache / "AA" / std::to_string(days) / "program.bc";
    write_file(file, "");
    fs::resize_file(file, 100 << 20);
    fs::last_write_time(file, fs::file_time_type::clock::now() - std::chrono::days(days));
  }
  write_file(own(kFile), solution(kFile));
  EXPECT_EQ(start({"check", "count_platforms"}).code, 0);
  EXPECT_TRUE(fs::exists(cache / "AA/2"));
  EXPECT_FALSE(fs::exists(cache / "AA/3"));
}

}  // namespace
}  // namespace workbook
