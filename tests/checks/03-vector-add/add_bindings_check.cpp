#include "add_bindings.hpp"

#include <map>
#include <optional>

#include "additions.hpp"

namespace workbook::check {
namespace {

class AddBindings : public Check {
 protected:
  static std::string source(int factor) {
    return fmt::format("#define FACTOR {}\n{}", factor,
                       given_source("03-vector-add/add_bindings_given.cl"));
  }

  // The kernel computes factor * (a + b).
  static testing::AssertionResult adds(int n, int factor = 1) {
    describe("n = {}", n);
    const cl::Device chosen = device();
    const std::string text = source(factor);
    const auto answer = [&](const std::vector<float>& a, const std::vector<float>& b) {
      return add_bindings(chosen, text, a, b);
    };
    return Addition(n).returned_by(answer, "vector_add", static_cast<float>(factor));
  }

  static testing::AssertionResult uses_the_given_device() {
    describe("n = 5, on the second of two devices");
    const trace::PlayedMachine machine =
        trace::play({{"Graphics", {{"A GPU", CL_DEVICE_TYPE_GPU}, {"A CPU", CL_DEVICE_TYPE_CPU}}}});
    const cl::Device chosen(machine.front().devices.back().id);
    const std::string text = source(2);
    const auto answer = [&](const std::vector<float>& a, const std::vector<float>& b) {
      return add_bindings(chosen, text, a, b);
    };
    if (auto right = Addition(5).returned_by(answer, "vector_add", 2); !right) return right;
    const Command launch = last_call().launches().front();
    if (launch.device == chosen()) return testing::AssertionSuccess();
    return failure({.kind = Kind::task_not_done,
                    .message =
                        "the kernel runs on another device than the one that you were given\n"
                        "Make the context and the queue from `device`.",
                    .frames = launch.frames});
  }

  static testing::AssertionResult passes_on(const Addition& addition, const std::string& function,
                                            int nth, cl_int code) {
    describe("call {} of {} fails with {}", nth, function, ocl::error_name(code));
    const cl::Device chosen = device();
    const std::string text = source(1);
    std::optional<cl_int> thrown;
    std::string outcome = "add_bindings returns as if nothing had failed";
    trace::fail_call(function, nth, code);
    const auto answer = [&] {
      try {
        add_bindings(chosen, text, addition.a, addition.b);
      } catch (const cl::Error& error) {
        thrown = error.err();
        outcome = fmt::format("the cl::Error holds the code {}, not {}", error.err(), code);
      } catch (...) {
        outcome = "add_bindings throws something other than a cl::Error";
      }
    };
    call(answer, Returns::early);
    return that(thrown == code, Kind::task_not_done,
                "{} fails, and {}\n"
                "The bindings throw a cl::Error for a call that fails. Let it reach the caller.",
                function, outcome);
  }
};

TEST_F(AddBindings, AddsAnyLength) {
  for (const int n : cases({4, 1, 257}, {300'007})) EXPECT_TRUE(adds(n));
}

TEST_F(AddBindings, ReturnsWhatTheDeviceComputed) {
  for (const int n : cases({5}, {102'400})) EXPECT_TRUE(adds(n, 2));
  EXPECT_TRUE(uses_the_given_device());
}

TEST_F(AddBindings, ThrowsAndReleasesWhenACallFails) {
  ASSERT_TRUE(adds(4));
  const Addition addition(4);
  // After a failed map, unmap or wait, no answer could clean up.
  const std::multimap<std::string, cl_int> failures = {
      {"clCreateContext", CL_OUT_OF_HOST_MEMORY},
      {"clCreateCommandQueue", CL_OUT_OF_RESOURCES},
      {"clCreateProgramWithSource", CL_OUT_OF_HOST_MEMORY},
      {"clBuildProgram", CL_BUILD_PROGRAM_FAILURE},
      {"clBuildProgram", CL_OUT_OF_HOST_MEMORY},
      {"clCreateKernel", CL_OUT_OF_RESOURCES},
      {"clCreateBuffer", CL_MEM_OBJECT_ALLOCATION_FAILURE},
      {"clCreateBuffer", CL_OUT_OF_RESOURCES},
      {"clEnqueueWriteBuffer", CL_MEM_OBJECT_ALLOCATION_FAILURE},
      {"clSetKernelArg", CL_OUT_OF_HOST_MEMORY},
      {"clEnqueueNDRangeKernel", CL_OUT_OF_RESOURCES},
      {"clEnqueueReadBuffer", CL_OUT_OF_HOST_MEMORY}};
  for (const NumberedCall& made : numbered_calls()) {
    for (const auto& [function, code] : failures) {
      if (function != made.function) continue;
      EXPECT_TRUE(passes_on(addition, function, made.nth, code));
    }
  }
}

}  // namespace
}  // namespace workbook::check
