#include "launch_add.hpp"

#include "additions.hpp"

namespace workbook::check {
namespace {

class LaunchAdd : public Check {
 protected:
  // The kernel computes factor * (a + b).
  static testing::AssertionResult runs(const std::string& kernel_name, float factor, int n) {
    describe("n = {}", n);
    const cl::Context own_context = context();
    const cl::CommandQueue queue = make_queue();
    const cl::Kernel kernel = chapter_kernel(kernel_name);
    const auto answer = [&](const std::vector<float>& a, const std::vector<float>& b) {
      return launch_add(own_context(), queue(), kernel(), a, b);
    };
    return Addition(n).returned_by(answer, kernel_name, factor);
  }
};

TEST_F(LaunchAdd, AddsShortVectors) {
  for (const int n : {4, 64}) EXPECT_TRUE(runs("vector_add", 1, n));
}

TEST_F(LaunchAdd, AddsAnyLength) {
  for (const int n : cases({1, 7, 257}, {4096, 300'007})) EXPECT_TRUE(runs("vector_add", 1, n));
}

TEST_F(LaunchAdd, ReturnsWhatTheDeviceComputed) {
  for (const int n : cases({1, 5, 131}, {100'003})) EXPECT_TRUE(runs("doubled_add", 2, n));
}

}  // namespace
}  // namespace workbook::check
