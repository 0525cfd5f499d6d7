#include "check/check.hpp"
#include "sharing.hpp"

namespace workbook::check {
namespace {

// Every check has a group of 64 or more, where the skeleton's race shows in the values even on a
// device that runs several work-items in lock-step.
class FixBarrier : public Check {
 protected:
  struct Job {
    int n = 0;
    int group = 0;
    int rounds = 0;
  };

  static std::vector<Sum> smooth_on_host(const std::vector<float>& in, Job job) {
    std::vector<Sum> values(job.n);
    for (int i = 0; i < job.n; ++i) values[i] += in[i];
    for (int done = 0; done < job.rounds; ++done) {
      const std::vector<Sum> old = values;
      for (int i = 0; i < job.n; ++i) {
        const Sum& left = old[i % job.group == 0 ? i : i - 1];
        const Sum& right = old[(i + 1) % job.group == 0 || i + 1 == job.n ? i : i + 1];
        values[i] = {(left.value + 2 * old[i].value + right.value) / 4,
                     (left.magnitude + 2 * old[i].magnitude + right.magnitude) / 4};
      }
    }
    return values;
  }

  static Launched run(const std::vector<float>& in, Job job) {
    describe("n = {}, rounds = {}", job.n, job.rounds);
    const cl::Kernel kernel = answer_kernel(
        "fix_barrier", "smooth",
        "global const float* in, global float* out, local float* tile, int n, int rounds");
    return launch(kernel, {{job.n}, {job.group}},
                  {input("in", in), output("out", {job.n}), local(job.group), value(job.n),
                   value(job.rounds)});
  }

  static testing::AssertionResult is_smoothed(const Launched& launched,
                                              const std::vector<float>& in, Job job) {
    const auto uses = [&](Index at) {
      const int start = at.x - at.x % job.group;
      const int first = std::max(at.x - job.rounds, start);
      const int end = std::min(at.x + job.rounds + 1, start + job.group);
      return std::vector<Part>{{"in", {first}, {end - first}}};
    };
    return same_grid(launched.result("out"), Grid<Sum>({job.n}, smooth_on_host(in, job)),
                     {.uses = uses});
  }

  static testing::AssertionResult smooths(Job job) {
    const std::vector<float> in = random_vector(job.n);
    return is_smoothed(run(in, job), in, job);
  }

  static testing::AssertionResult smooths_within_budget(Job job) {
    const std::vector<float> in = random_vector(job.n);
    const Launched launched = run(in, job);
    if (auto right = is_smoothed(launched, in, job); !right) return right;
    return shares_locally(launched, job.group);
  }
};

TEST_F(FixBarrier, SmoothsOnce) {
  EXPECT_TRUE(smooths({.n = 4, .group = 4, .rounds = 1}));
  EXPECT_TRUE(smooths({.n = 12, .group = 3, .rounds = 1}));
  EXPECT_TRUE(smooths({.n = 128, .group = 64, .rounds = 1}));
}

TEST_F(FixBarrier, SmoothsAnyNumberOfTimes) {
  for (const int rounds : {2, 0, 7}) EXPECT_TRUE(smooths({.n = 16, .group = 8, .rounds = rounds}));
  EXPECT_TRUE(smooths({.n = 3, .group = 1, .rounds = 2}));
  for (const int n : cases({256}, {65'536})) {
    EXPECT_TRUE(smooths({.n = n, .group = 256, .rounds = n == 256 ? 2 : 20}));
  }
}

TEST_F(FixBarrier, CopesWithAShortLastGroup) {
  for (const int n : {6, 1, 11}) EXPECT_TRUE(smooths({.n = n, .group = 4, .rounds = 2}));
  for (const int n : cases({101}, {100'003})) {
    EXPECT_TRUE(smooths({.n = n, .group = 64, .rounds = 3}));
  }
  const Job job{.n = 11, .group = 4, .rounds = 2};
  for (const Grid<float>& in : grids_with_zeros({job.n}))
    EXPECT_TRUE(is_smoothed(run(in.values, job), in.values, job));
}

TEST_F(FixBarrier, SharesThroughLocalMemory) {
  EXPECT_TRUE(smooths_within_budget({.n = 8, .group = 4, .rounds = 1}));
  EXPECT_TRUE(smooths_within_budget({.n = 19, .group = 7, .rounds = 4}));
  EXPECT_TRUE(smooths_within_budget({.n = 64, .group = 64, .rounds = 2}));
  for (const Job job : cases<Job>({}, {{3, 1, 20}, {7, 2, 0}, {300, 256, 1}}))
    EXPECT_TRUE(smooths_within_budget(job));
}

}  // namespace
}  // namespace workbook::check
