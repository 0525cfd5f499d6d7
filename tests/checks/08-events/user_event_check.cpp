#include "user_event.hpp"

#include "check/check.hpp"
#include "commands.hpp"

namespace workbook::check {
namespace {

class UserEvent : public Check {
 protected:
  testing::AssertionResult runs(int n) {
    describe("n = {}", n);
    const cl::Context own_context = context();
    cl::CommandQueue queue = make_queue();
    const cl::CommandQueue loader = make_queue();
    events::Job job(n);
    const std::vector<float> input = random_vector(n);
    expected_ = job.results_for(input);
    interlude_ = {};
    const std::function<void()> load_input = [&] {
      interlude_.note();
      // A write under a running kernel would be reported as the write's mistake.
      if (interlude_.calls > 1 || kernel_was_free()) return;
      loader.enqueueWriteBuffer(job.in, CL_TRUE, 0, sizeof(float) * n, input.data());
    };

    trace::advise_against_blocking();
    results_ =
        call([&] { return user_event(own_context, queue, job.kernel, job.out, n, load_input); });
    if (auto alone = used_no_thread(); !alone) return alone;
    if (auto once = launched("amplify", 1); !once) return once;
    return interlude_.follows_orders("load_input");
  }

  [[nodiscard]] bool kernel_was_free() const {
    const Command* launch = events::orders_in(interlude_.commands).launch;
    return launch != nullptr && launch->ran;
  }

  [[nodiscard]] testing::AssertionResult holds_the_kernel() const {
    if (!kernel_was_free()) return testing::AssertionSuccess();
    return failure({.kind = Kind::missing_dependency,
                    .message = "the kernel is free to start before load_input has returned\n"
                               "It may read the old input. Make it wait for a user event, and "
                               "set that event only after the input is loaded.",
                    .frames = last_call().launches().front().frames});
  }

  events::Interlude interlude_;
  std::vector<float> results_;
  std::vector<float> expected_;
};

TEST_F(UserEvent, EnqueuesBeforeItLoads) {
  for (const int n : cases({4}, {4096})) EXPECT_TRUE(runs(n));
}

TEST_F(UserEvent, HoldsTheKernelUntilTheInputIsLoaded) {
  for (const int n : cases({5}, {4096})) {
    ASSERT_TRUE(runs(n));
    EXPECT_TRUE(holds_the_kernel());
  }
}

TEST_F(UserEvent, ReturnsTheResultsForTheLoadedInput) {
  for (const int n : cases({1, 7, 131}, {100'003})) {
    ASSERT_TRUE(runs(n));
    ASSERT_TRUE(holds_the_kernel());
    ASSERT_TRUE(that(last_call().launches().front().ran, Kind::deadlock,
                     "the kernel still waits for a user event when the function returns\n"
                     "Only the host can complete a user event."));
    const auto cause = [&](const std::vector<Index>& /*wrong*/) {
      return last_call().bytes_to_host < sizeof(float) * n
                 ? "Not all of out is read. The size of a read counts bytes, not elements."
                 : "";
    };
    EXPECT_TRUE(same_values("result", results_, expected_, {.cause = cause}));
  }
}

}  // namespace
}  // namespace workbook::check
