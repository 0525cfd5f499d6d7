#include "diamond.hpp"

#include <array>

#include "check/check.hpp"
#include "commands.hpp"

namespace workbook::check {
namespace {

class Diamond : public Check {
 protected:
  template <typename... Arguments>
  static cl::Kernel kernel_with(const char* name, const Arguments&... arguments) {
    cl::Kernel kernel = given_kernel("08-events/diamond_given.cl", name);
    cl_uint index = 0;
    (kernel.setArg(index++, arguments), ...);
    return kernel;
  }

  static Command launch_of(const char* name) { return last_call().launches(name).front(); }

  // Calls the answer, and demands one launch of each kernel over n items.
  testing::AssertionResult enqueues(int n) {
    describe("n = {}", n);
    queue_ = make_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    input_ = random_vector<int>(n, -100, 100);
    const auto fresh = [&] { return cl::Buffer(context(), CL_MEM_READ_WRITE, sizeof(int) * n); };
    buffers_ = {buffer_of(input_), fresh(), fresh(), fresh(), fresh()};
    const auto& [in, a, b, c, out] = buffers_;
    cl::Kernel source = kernel_with("source", in, a, n);
    cl::Kernel left = kernel_with("left", a, b, n);
    cl::Kernel right = kernel_with("right", a, c, n);
    cl::Kernel join = kernel_with("join", b, c, out, n);

    returned_ = call([&] { return diamond(queue_, source, left, right, join, n); });
    if (auto alone = used_no_thread(); !alone) return alone;
    queue_.flush();
    for (const char* name : {"source", "left", "right", "join"}) {
      if (auto whole = events::launched_over(name, n); !whole) return whole;
      if (const Command launch = launch_of(name); launch.queue != queue_()) {
        return failure({.kind = Kind::task_not_done,
                        .message = launch.name + " is not in the queue that you were given",
                        .frames = launch.frames});
      }
    }
    return testing::AssertionSuccess();
  }

  testing::AssertionResult computes_the_results() {
    queue_.finish();
    std::vector<int> expected = input_;
    for (int& value : expected) value = 3 * (value + 1) - (value + 1) * (value + 1);
    return same_values("join's output", contents_of<int>(queue_, buffers_.back()), expected);
  }

  [[nodiscard]] testing::AssertionResult returned_event_follows_join() const {
    const Command* returned = trace::command_of(returned_());
    if (returned == nullptr) {
      return that(false, Kind::task_not_done,
                  "the event that you return is empty\n"
                  "A cl::Event refers to a command only after an enqueue call has been given its "
                  "address, as the last argument.");
    }
    const Command join = launch_of("join");
    return that(returned->id == join.id || returned->past.contains(join.id),
                Kind::missing_dependency,
                "the event that you return belongs to {}, which does not wait for join\n"
                "The caller would wait for it, and then read results that may not be there yet.",
                returned->name);
  }

  cl::CommandQueue queue_;
  std::vector<int> input_;
  std::array<cl::Buffer, 5> buffers_;
  cl::Event returned_;
};

TEST_F(Diamond, RunsEachKernelAfterItsInputs) {
  for (const int n : cases({1, 7, 64}, {100'003})) {
    ASSERT_TRUE(enqueues(n));
    for (const char* side : {"left", "right"}) {
      ASSERT_TRUE(runs_before(launch_of("source"), launch_of(side)));
      ASSERT_TRUE(runs_before(launch_of(side), launch_of("join")));
    }
    EXPECT_TRUE(computes_the_results());
  }
}

TEST_F(Diamond, NeverBlocksTheHost) {
  for (const int n : cases({5}, {4096})) {
    ASSERT_TRUE(enqueues(n));
    EXPECT_TRUE(never_blocked());
  }
}

TEST_F(Diamond, LeavesLeftAndRightFreeToOverlap) {
  for (const int n : cases({13}, {4096})) {
    ASSERT_TRUE(enqueues(n));
    EXPECT_TRUE(may_overlap(launch_of("left"), launch_of("right")));
  }
}

TEST_F(Diamond, ReturnsAnEventThatFollowsJoin) {
  for (const int n : cases({3}, {4096})) {
    ASSERT_TRUE(enqueues(n));
    ASSERT_TRUE(returned_event_follows_join());
    EXPECT_TRUE(that(trace::command_of(returned_())->ran, Kind::deadlock,
                     "the event that you return never completes\n"
                     "It depends on a user event that nothing sets."));
  }
}

}  // namespace
}  // namespace workbook::check
