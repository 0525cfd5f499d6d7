// The commands about the machine: doctor, and new, whose project must build on it.
#include "installed.hpp"

namespace workbook {
namespace {

class DoctorCommand : public Command {
 protected:
  void expect_fault(const std::string& fault, const std::string& cure) const {
    const Outcome outcome = workbook({"doctor"});
    EXPECT_EQ(outcome.code, 1);
    std::string words;  // The lines are broken wherever the paths' lengths have it.
    for (const std::string_view line : lines_of(outcome.output))
      words += fmt::format("{} ", trim(line));
    EXPECT_TRUE(has(words, fault));
    EXPECT_TRUE(has(words, cure));
  }
};

TEST_F(DoctorCommand, SlowFindsNothingWrongWithThisMachine) {
  const Outcome outcome = workbook({"doctor"});
  EXPECT_EQ(outcome.code, 0);
  for (const std::string part : {"compiler", "headers", "linker", "loader", "device", "kernel"})
    EXPECT_TRUE(has(outcome.output, "✓ " + part));
}

TEST_F(DoctorCommand, KnowsThatThereIsNoDriver) {
  set("OCL_ICD_VENDORS", to_text(folder()));
  expect_fault("CL_PLATFORM_NOT_FOUND_KHR (-1001)", "OCL_ICD_VENDORS is set");
}

TEST_F(DoctorCommand, KnowsADriverThatWillNotLoad) {
  write_file(folder() / "pocl.icd", "libpocl-gone.so.9\n");
  set("OCL_ICD_VENDORS", to_text(folder()));
  expect_fault("names libpocl-gone.so.9, which will not load", "install");
}

TEST_F(DoctorCommand, KnowsAKernelCacheThatCannotBeWritten) {
  write_file(folder() / "file", "");
  set("POCL_CACHE_DIR", to_text(folder() / "file" / "cache"));
  expect_fault("✗ cache", "export POCL_CACHE_DIR=");
}

// The real driver is made to fail with the words that an old one uses.
TEST_F(DoctorCommand, SlowKnowsAPoclThatIsTooOldForTheProcessor) {
  set("POCL_EXTRA_BUILD_FLAGS",
      "-DTEXT(x)=#x -Dprobe=a();_Static_assert(0,TEXT(unknown/**/target/**/CPU));int/**/b");
  expect_fault("✗ kernel", "older than your processor");
}

// A script stands in for each system's tools, and fails with their words.
TEST_F(Installed, SlowDoctorKnowsWhatOtherSystemsToolsSay) {
  const fs::path settings = prefix() / "lib/opencl-workbook/installation.toml";
  const std::string before = read_file(settings);
  for (const auto& [step, words, cure] : std::vector<std::array<std::string, 3>>{
           {"compile", "xcrun: error: invalid active developer path", "xcode-select --install"},
           {"compile", "fatal error C1034: span: no include path set", "workbook.cmd"},
           {"example", "error LNK2019: unresolved external symbol clGetPlatformIDs",
            "ocl-icd-opencl-dev"},
           {"example", "error LNK2038: mismatch detected for RuntimeLibrary", "CXXFLAGS"}}) {
    std::string text = before;
    write_file(settings, text.insert(text.find(step + " = [") + step.size() + 4,
                                     fmt::format("'sh', '-c', 'echo {}; exit 1', ", words)));
    const Outcome outcome = start({"doctor"});
    EXPECT_EQ(outcome.code, 1);
    EXPECT_TRUE(has(outcome.output, cure));
  }
}

using NewProject = Command;

TEST_F(NewProject, SlowBuildsAndRunsWithoutTheWorkbook) {
  ASSERT_EQ(workbook({"new", "my own"}).code, 0);
  const auto step = [&](std::vector<std::string> command) {
    const Outcome outcome = run({.command = std::move(command),
                                 .folder = folder() / "my own",
                                 .environment = {{"POCL_CACHE_DIR", to_text(folder() / "cache")}}});
    EXPECT_EQ(outcome.code, 0) << outcome.output;
    return outcome.output;
  };
  EXPECT_TRUE(has(read_file(folder() / "my own/CMakeLists.txt"), to_text(installed().course)));
  step({installed().cmake, "-B", "build", "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Werror",
        "-DWORKBOOK=" + command_path()});
  step({installed().cmake, "--build", "build"});
  EXPECT_TRUE(has(step({"build/app"}),
                  "says: 10 20 30 40 50\nAll 100000 values are right. The kernel took"));
  EXPECT_TRUE(has(step({installed().ctest, "--test-dir", "build"}), "0 tests failed out of 2"));

  const auto failures_with = [&](const std::string& body) {
    write_file(folder() / "my own/kernels.cl",
               "kernel void scale(global float* v, float factor, int n" + body);
    return run({.command = {installed().ctest, "--test-dir", "build", "--output-on-failure"},
                .folder = folder() / "my own",
                .environment = {{"POCL_CACHE_DIR", to_text(folder() / "cache")}}})
        .output;
  };
  const std::string hidden = failures_with(
      ") {\n  const int i = get_global_id(0);\n  v[i] = v[i] * factor + (v[i + 1] == -1);\n}\n");
  EXPECT_TRUE(has(hidden, "kernels.cl:3: error: work-item 99999 reads v[100000]"));
  EXPECT_TRUE(has(hidden, "1 tests failed out of 2"));
  EXPECT_TRUE(has(failures_with(") {}"), "element 0 is 1"));
  EXPECT_TRUE(has(failures_with(", int unset) {}"), "CL_INVALID_KERNEL_ARGS (-52)"));
}

TEST_F(NewProject, NeverWritesAmongOtherFiles) {
  write_file(folder() / "main.cpp", "mine");
  for (const char* taken : {".", "main.cpp"}) EXPECT_EQ(workbook({"new", taken}).code, 2);
  EXPECT_EQ(read_file(folder() / "main.cpp"), "mine");
}

}  // namespace
}  // namespace workbook
