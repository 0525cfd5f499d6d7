#include "build_program.hpp"

#include <optional>
#include <set>

#include "check/check.hpp"
#include "objects.hpp"
#include "text/text.hpp"

namespace workbook::check {
namespace {

const std::set<cl_int> kFailedBuilds{CL_BUILD_PROGRAM_FAILURE, CL_INVALID_BUILD_OPTIONS,
                                     CL_INVALID_COMPILER_OPTIONS};

class BuildProgram : public Check {
 protected:
  // A failed build is what some of the checks are after, so it never explains a wrong answer.
  BuildProgram() { trace::expect_error(CL_BUILD_PROGRAM_FAILURE); }

  static std::string source(const std::string& first_lines = "") {
    return first_lines + given_source("02-hello-world/build_program_given.cl");
  }

  // Drivers differ in their words, so the only right log is the one that this program has.
  testing::AssertionResult has_its_log(const std::string& log) const {
    const std::string reported = program_.getBuildInfo<CL_PROGRAM_BUILD_LOG>(id_);
    const std::string whole = reported.substr(0, reported.find('\0'));
    const std::string text = log.substr(0, log.find('\0'));
    if (text != whole) {
      return that(
          false, Kind::wrong_value, "the log that you return {}\nThe program's log has {}{}",
          text.empty()              ? "is empty"
          : whole.starts_with(text) ? "stops after " + count_of(text.size(), "character")
                                    : "is not the compiler's: " + shorten(text, 80),
          count_of(whole.size(), "character"),
          trim(whole).empty() ? "."
                              : ", and begins: " + shorten(lines_of(trim(whole)).front(), 160));
    }
    return that(text.size() == log.size(), Kind::wrong_value,
                "the log that you return has a zero character after its text\n"
                "The size that OpenCL reports counts the zero that ends a C string. It does not "
                "belong in a std::string.");
  }

  static cl_int code_of_last_build() {
    cl_int code = CL_SUCCESS;
    for (const trace::ApiCall& made : last_call().calls) {
      if (made.name == "clBuildProgram") code = made.code;
    }
    return code;
  }

  // Without a `known` status, the right one is whatever the driver said.
  testing::AssertionResult builds(const std::string& text, const std::string& options,
                                  std::optional<cl_int> known) {
    const cl::Context own_context = context();
    const std::optional<Build> result = call([&]() -> std::optional<Build> {
      try {
        return build_program(own_context(), id_(), text, options);
      } catch (const ocl::Error& error) {
        if (!kFailedBuilds.contains(error.code())) throw;
        return std::nullopt;
      }
    });
    if (!result) {
      return that(false, Kind::exception,
                  "build_program throws because the build failed\n"
                  "The caller needs the program, its status and its log, especially after a failed "
                  "build. Return them.");
    }
    const Build& build = *result;
    if (build.program == nullptr && build.status != CL_SUCCESS) {
      return that(false, Kind::task_not_done,
                  "the program that you return is null\n"
                  "The program exists even after a failed build. Return it.");
    }
    if (auto exists = handed_over("the program", build.program); !exists) return exists;
    program_ = cl::Program(build.program);

    if (program_.getInfo<CL_PROGRAM_CONTEXT>()() != own_context()) {
      return that(false, Kind::task_not_done,
                  "the program is not in the context that you were given");
    }
    const std::string source = program_.getInfo<CL_PROGRAM_SOURCE>();
    if (trim(source.substr(0, source.find('\0'))) != trim(text)) {
      return that(false, Kind::task_not_done,
                  "the program does not hold the source that you were given\nIt needs all of that "
                  "text, and nothing else.");
    }
    if (last_call().count("clBuildProgram") == 0 && code_of_last_build() == CL_SUCCESS &&
        program_.getBuildInfo<CL_PROGRAM_BUILD_STATUS>(id_) == CL_BUILD_NONE) {
      return that(false, Kind::task_not_done,
                  "the program has not been built\nCreating a program only stores its text. "
                  "clBuildProgram compiles it.");
    }
    const cl_int expected = known.value_or(code_of_last_build());
    if (build.status != expected) {
      return that(false, Kind::wrong_value,
                  "the status is {}, expected {}\nReturn the code that clBuildProgram gave you.",
                  ocl::error_name(build.status), ocl::error_name(expected));
    }
    return has_its_log(build.log);
  }

  [[nodiscard]] testing::AssertionResult has_kernel(const std::string& name) const {
    const std::string names = program_.getInfo<CL_PROGRAM_KERNEL_NAMES>();
    return that(names == name, Kind::task_not_done,
                "the program's kernel is called {}, expected {}\nThe options give it its name "
                "here. Do they reach clBuildProgram?",
                names, name);
  }

 private:
  const cl::Device id_ = device();
  cl::Program program_;
};

TEST_F(BuildProgram, BuildsWithTheGivenOptions) {
  const std::string options = "-cl-std=CL1.2 -DNAME=named_by_option";
  describe("a correct source, options {}", options);
  ASSERT_TRUE(builds(source(), options, CL_SUCCESS));
  EXPECT_TRUE(has_kernel("named_by_option"));
}

TEST_F(BuildProgram, KeepsTheWarningsOfAGoodBuild) {
  describe("a source that builds with a warning, no options");
  EXPECT_TRUE(builds(source("#warning this source is only a draft\n"), "", CL_SUCCESS));
}

TEST_F(BuildProgram, ReturnsTheLogOfAFailedBuild) {
  describe("a source with a misspelt name");
  EXPECT_TRUE(builds(source("#define MISSPELT\n"), "-cl-std=CL1.2", CL_BUILD_PROGRAM_FAILURE));

  describe("a source whose log is very long");
  std::string errors;
  for (int i = 0; i < 10; ++i) {
    errors += "#error";
    for (int word = 0; word < 700; ++word) errors += " and_again";
    errors += "\n";
  }
  EXPECT_TRUE(builds(source(errors), "-cl-std=CL1.2", CL_BUILD_PROGRAM_FAILURE));

  // Drivers differ in the code that they give for this.
  describe("a correct source, options -no-such-option");
  trace::expect_error(CL_INVALID_BUILD_OPTIONS);
  EXPECT_TRUE(builds(source(), "-no-such-option", std::nullopt));

  describe("the same, on a driver that gives CL_INVALID_COMPILER_OPTIONS for it");
  trace::expect_error(CL_INVALID_COMPILER_OPTIONS);
  trace::fail_call("clBuildProgram", 1, CL_INVALID_COMPILER_OPTIONS);
  EXPECT_TRUE(builds(source(), "-no-such-option", CL_INVALID_COMPILER_OPTIONS));
}

TEST_F(BuildProgram, ThrowsIfThereIsNoProgram) {
  const cl::Context own_context = context();
  const std::string text = source();
  EXPECT_TRUE(reports_failure_of("clCreateProgramWithSource", [&] {
    build_program(own_context(), trace::recorded_device(), text, "");
  }));
}

}  // namespace
}  // namespace workbook::check
