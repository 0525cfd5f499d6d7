#include "program_binary.hpp"

#include "asking.hpp"
#include "check/check.hpp"

namespace workbook::check {
namespace {

class ProgramBinary : public Check {
 protected:
  // The kernel multiplies by `in_source` + `in_options`.
  struct Recipe {
    int in_source = 1;
    int in_options = 2;

    [[nodiscard]] std::string source() const {
      return fmt::format("#define FACTOR {} + EXTRA\n{}", in_source,
                         given_source("13-optional-features/scale.cl"));
    }
    [[nodiscard]] std::string options() const { return fmt::format("-D EXTRA={}", in_options); }
  };

  enum class By { compiling, loading };

  // The driver's refusals are what the task is about, and never the cause of a failure.
  ProgramBinary() {
    trace::expect_error(CL_INVALID_BINARY);
    trace::expect_error(CL_BUILD_PROGRAM_FAILURE);
  }

  void move_to(const std::string& name, const std::string& driver) {
    context_ = cl::Context();
    device_ = cl::Device();  // Its release would fail once another machine is played.
    device_ = asking::play_alone({.name = name, .driver_version = driver});
    context_ = cl::Context(device_);
  }

  // Empty if the answer throws a cl::Error, which is then in `error_`.
  cl::Program ask_for(const std::string& source, const std::string& options) {
    error_.clear();
    show_input("saved.binary, before", fmt::format("{} bytes", saved_.binary.size()));
    cl::Program program = call([&] {
      try {
        return load_or_build(context_, device_, source, options, saved_);
      } catch (const cl::Error& error) {
        error_ = fmt::format("{} failed with {}", error.what(), ocl::error_name(error.err()));
        return cl::Program();
      }
    });
    show_output("saved.binary, after", fmt::format("{} bytes", saved_.binary.size()));
    return program;
  }

  void require_built(const cl::Program& program) const {
    if (!error_.empty()) {
      stop({Kind::exception,
            fmt::format("{}, and load_or_build does not catch that error\n"
                        "The source is fine. A binary may be refused when the program is created "
                        "or when it is built, and then you must build from the source.",
                        error_)});
    }
    if (program() == nullptr) stop({Kind::task_not_done, "load_or_build returns an empty program"});
    if (program.getBuildInfo<CL_PROGRAM_BUILD_STATUS>(device_) == CL_BUILD_SUCCESS) return;
    stop({Kind::task_not_done,
          "load_or_build returns a program that is not built\n"
          "No kernel can be made from it. A program from a binary needs its build too, and that "
          "build may fail."});
  }

  testing::AssertionResult computes(const cl::Program& program, const Recipe& recipe) const {
    const std::vector<float> in{1, -2, 3, 10};
    const cl::Buffer input(context_, in.begin(), in.end(), true);
    const cl::Buffer output(context_, CL_MEM_WRITE_ONLY, sizeof(float) * in.size());
    cl::Kernel kernel(program, "scale");
    kernel.setArg(0, input);
    kernel.setArg(1, output);
    const cl::CommandQueue queue(context_, device_);
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(in.size()));
    const auto cause = [&](const std::vector<Index>& /*wrong*/) -> std::string {
      if (last_call().compilations > 0) return "";
      return "This is the program that was saved earlier. A driver cannot see that the source or "
             "the options have changed since: compare both yourself.";
    };
    return same_values("the kernel's output", contents_of(queue, output),
                       asking::times(recipe.in_source + recipe.in_options, in), {.cause = cause});
  }

  testing::AssertionResult gives(const Recipe& recipe, By by) {
    const std::vector<unsigned char> before = saved_.binary;
    const cl::Program program = ask_for(recipe.source(), recipe.options());
    require_built(program);
    if (auto right = computes(program, recipe); !right) return right;
    if (by == By::loading && last_call().compilations > 0) {
      const bool refused =
          std::any_of(last_call().calls.begin(), last_call().calls.end(),
                      [](const auto& made) { return made.code == CL_INVALID_BINARY; });
      return that(false, Kind::task_not_done, "the source is compiled again\n{}",
                  refused ? "The driver has refused saved.binary. Save the whole of what "
                            "CL_PROGRAM_BINARIES gives: it is not text, and has zero bytes in it."
                          : "It has not changed, so make the program from saved.binary.");
    }
    if (saved_.binary.empty() || (by == By::compiling && saved_.binary == before)) {
      return that(false, Kind::task_not_done,
                  "saved.binary is {}\nAfter each build from the source, save the new binary. A "
                  "program has none before it is built.",
                  saved_.binary.empty() ? "empty" : "still the old one");
    }
    const bool same_source = saved_.source == recipe.source();
    return that(same_source && saved_.options == recipe.options(), Kind::task_not_done,
                "saved.{} is not what the program was built with",
                same_source ? "options" : "source");
  }

  testing::AssertionResult starts() {
    describe("nothing is saved yet");
    return gives({}, By::compiling);
  }

  // The answer has to compile, and must be able to load at the call after.
  testing::AssertionResult renews(const std::string& why, const Recipe& recipe) {
    describe("{}", why);
    if (auto compiled = gives(recipe, By::compiling); !compiled) return compiled;
    describe("the next call, after: {}", why);
    return gives(recipe, By::loading);
  }

  testing::AssertionResult passes_on_the_error(const std::string& source,
                                               const std::string& options) {
    const SavedProgram before = saved_;
    ask_for(source, options);
    if (error_.empty()) {
      return failure(
          {Kind::task_not_done,
           "load_or_build throws no cl::Error, though the source does not build\n"
           "Catch only the refusal of a binary. An error in the source must reach the caller."});
    }
    return that(
        saved_.source == before.source && saved_.options == before.options &&
            saved_.binary == before.binary,
        Kind::task_not_done,
        "saved has changed, though the build failed\n"
        "Its three fields belong together. Write to them only once the build has succeeded.");
  }

  cl::Device device_ = device();
  cl::Context context_ = context();
  SavedProgram saved_;
  std::string error_;
};

TEST_F(ProgramBinary, BuildsAndSavesTheFirstTime) {
  EXPECT_TRUE(starts());
}

TEST_F(ProgramBinary, LoadsTheSecondTime) {
  ASSERT_TRUE(starts());
  for (const char* nth : {"second", "third"}) {
    describe("the same source and options a {} time", nth);
    context_ = cl::Context(device_);
    ASSERT_TRUE(gives({}, By::loading));
  }
}

TEST_F(ProgramBinary, NoticesAnotherSourceOrOptions) {
  ASSERT_TRUE(starts());
  const SavedProgram first = saved_;
  ASSERT_TRUE(renews("one digit of the source has changed", {.in_source = 4}));
  saved_ = first;
  ASSERT_TRUE(renews("one digit of the options has changed", {.in_options = 7}));
}

TEST_F(ProgramBinary, SurvivesABinaryThatIsRefused) {
  move_to("A GPU", "1.0");
  ASSERT_TRUE(starts());
  saved_.binary.resize(saved_.binary.size() / 2);
  ASSERT_TRUE(renews("half of the binary is lost", {}));
  move_to("Another GPU", "1.0");
  ASSERT_TRUE(renews("saved on another device", {}));
  move_to("Another GPU", "2.0");
  ASSERT_TRUE(renews("saved by an older driver", {}));

  for (const auto& [function, code] : {std::pair{"clBuildProgram", CL_BUILD_PROGRAM_FAILURE},
                                       {"clBuildProgram", CL_INVALID_OPERATION},
                                       {"clCreateProgramWithBinary", CL_INVALID_VALUE}}) {
    describe("{} refuses the binary with {}", function, ocl::error_name(code));
    trace::fail_call(function, 1, code);
    require_built(ask_for(Recipe{}.source(), Recipe{}.options()));
  }
  saved_.binary.clear();
  ASSERT_TRUE(renews("all of the binary is lost", {}));
}

TEST_F(ProgramBinary, SavesNothingOfAFailedBuild) {
  ASSERT_TRUE(starts());
  describe("the new source has a syntax error");
  ASSERT_TRUE(passes_on_the_error("kernel void scale(", Recipe{}.options() + " -D MORE"));
  describe("the binary is refused, and then the source does not build");
  saved_.source = "kernel void scale(";
  saved_.binary.pop_back();
  const SavedProgram damaged = saved_;
  EXPECT_TRUE(passes_on_the_error(damaged.source, damaged.options));
}

}  // namespace
}  // namespace workbook::check
