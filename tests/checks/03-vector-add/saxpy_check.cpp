#include "saxpy.hpp"

#include "additions.hpp"

namespace workbook::check {
namespace {

class Saxpy : public Check {
 protected:
  struct Operands {
    float alpha;
    std::vector<float> x;
    std::vector<float> y;
  };

  static Operands random_operands(float alpha, int n) {
    Operands operands{alpha, random_vector(n), random_vector(n)};
    if (n > 20) {  // An x, a y and a result of exactly 0, and then very near to it.
      operands.x[17] = operands.y[18] = 0;
      operands.x[19] = 2;
      operands.y[19] = -2 * alpha;
      operands.x[20] = operands.y[20] = kNearlyZero;
    }
    return operands;
  }

  static cl::Kernel own_kernel() {
    return answer_kernel("saxpy", "saxpy",
                         "float alpha, global const float* x, global float* y, int n");
  }

  // `extra` is what the kernel adds to each result.
  static testing::AssertionResult updated(const Operands& old, const std::vector<float>& y,
                                          float extra, const char* if_untouched) {
    std::vector<Sum> expected(old.y.size());
    for (std::size_t i = 0; i < expected.size(); ++i) {
      ((expected[i] += double{old.alpha} * old.x[i]) += old.y[i]) += extra;
    }
    const auto operands = [&](Index at) {
      return fmt::format("alpha is {0:g}, x[{1}] is {2:g}, and y[{1}] was {3:g}", old.alpha, at.x,
                         old.x[at.x], old.y[at.x]);
    };
    const auto cause = [&](const std::vector<Index>& wrong) -> std::string {
      const auto all_are = [&](const auto& guess) {
        return std::all_of(wrong.begin(), wrong.end(),
                           [&](Index at) { return std::abs(y[at.x] - guess(at.x)) < 1e-4F; });
      };
      if (y == old.y) return if_untouched;
      if (all_are([&](int i) { return old.y[i]; })) return "Each wrong value is still the old one.";
      if (all_are([&](int i) { return old.alpha * old.x[i]; })) {
        return "That is alpha * x alone. The old y is missing from the sum.";
      }
      if (extra != 0 && all_are([&](int i) { return old.alpha * old.x[i] + old.y[i]; })) {
        return "This check's kernel adds 1 more, so this did not come from the device.";
      }
      return "";
    };
    return same_values("y", y, expected, {operands, cause});
  }

  static testing::AssertionResult kernel_alone(float alpha, int n, int group) {
    describe("saxpy.cl alone, n = {}", n);
    const Operands old = random_operands(alpha, n);
    const Launched run = launch(own_kernel(), {{n}, {group}},
                                {value(alpha), input("x", old.x), in_out("y", old.y), value(n)});
    return updated(old, run.result("y").values, 0, "The kernel in saxpy.cl leaves y as it was.");
  }

  static testing::AssertionResult host_runs(const cl::Kernel& kernel, float alpha, int n,
                                            float extra = 0) {
    const cl::Context own_context = context();
    const cl::CommandQueue queue = make_queue();
    const Operands old = random_operands(alpha, n);
    Operands lent = old;
    read_only("x", lent.x);
    call([&] { saxpy(own_context(), queue(), kernel(), alpha, lent.x, lent.y); });
    if (auto ran = launched(kernel.getInfo<CL_KERNEL_FUNCTION_NAME>()); !ran) return ran;
    return updated(old, lent.y, extra,
                   "y is as it was. Does the kernel get the right arguments, and is its result "
                   "read back into y?");
  }

  static testing::AssertionResult host_alone(const char* kernel_name, float alpha, int n,
                                             float extra = 0) {
    describe("saxpy.cpp with the check's kernel, alpha = {:g}, n = {}", alpha, n);
    return host_runs(chapter_kernel(kernel_name), alpha, n, extra);
  }
};

TEST_F(Saxpy, KernelScalesAndAdds) {
  EXPECT_TRUE(kernel_alone(2, 4, 4));
  EXPECT_TRUE(kernel_alone(-0.5F, 21, 7));
  EXPECT_TRUE(kernel_alone(0, 3, 1));
  EXPECT_TRUE(kernel_alone(kNearlyZero, 21, 7));
}

TEST_F(Saxpy, KernelStopsAtTheEnd) {
  for (const int n : {6, 1}) EXPECT_TRUE(kernel_alone(1.5F, n, 4));
  for (const int n : cases({257}, {300'007})) EXPECT_TRUE(kernel_alone(-3.25F, n, 256));
}

TEST_F(Saxpy, HostUpdatesY) {
  EXPECT_TRUE(host_alone("saxpy", 2, 4));
  for (const int n : cases({1, 64, 257}, {300'007})) EXPECT_TRUE(host_alone("saxpy", -3.25F, n));
}

TEST_F(Saxpy, HostReturnsWhatTheDeviceComputed) {
  for (const int n : cases({1, 131}, {102'400})) {
    EXPECT_TRUE(host_alone("saxpy_plus_one", 2.5F, n, 1));
  }
  // These invite a shortcut on the host.
  for (const float alpha : {0.F, 1.F, -1.F}) EXPECT_TRUE(host_alone("saxpy_plus_one", alpha, 3, 1));
}

TEST_F(Saxpy, BothWorkTogether) {
  for (const int n : cases({4, 131}, {100'003})) {
    describe("saxpy.cpp with saxpy.cl, n = {}", n);
    EXPECT_TRUE(host_runs(own_kernel(), 0.75F, n));
  }
}

}  // namespace
}  // namespace workbook::check
