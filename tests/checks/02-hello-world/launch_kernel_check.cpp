#include "launch_kernel.hpp"

#include "check/check.hpp"
#include "objects.hpp"

namespace workbook::check {
namespace {

class LaunchKernel : public Check {
 protected:
  static constexpr cl_int kUntouched = 9999;

  // The kernels trust their launch, so the buffers have room for one that is too large.
  static int room_for(int count) { return 8 * count + 256; }

  static testing::AssertionResult has_items(const Command& run, int count) {
    const trace::Ids expected{static_cast<std::size_t>(count), 1, 1};
    if (run.global == expected) return testing::AssertionSuccess();
    const bool in_bytes = run.global[0] == count * sizeof(cl_int);
    return failure(
        {.kind = Kind::task_not_done,
         .message = fmt::format("the global size is {}, expected {}\n{}",
                                trace::describe(run.global, run.dimensions), count,
                                in_bytes ? "It counts work-items, not bytes."
                                         : "Launch exactly `count` work-items, in one dimension."),
         .frames = run.frames});
  }

  static testing::AssertionResult leaves_the_groups_open(const Command& run) {
    if (run.dimensions == 1 && run.local == trace::Ids{}) return testing::AssertionSuccess();
    return failure({.kind = Kind::task_not_done,
                    .message = run.dimensions == 1
                                   ? "the launch has a local size\n"
                                     "Pass nullptr for it, so that the driver chooses the groups."
                                   : "the launch has several dimensions, expected 1",
                    .frames = run.frames});
  }

  static testing::AssertionResult waited_for(const Command& run) {
    if (was_waited_for(run)) return testing::AssertionSuccess();
    return failure({.kind = Kind::missing_wait,
                    .message =
                        "launch_kernel returns while the kernel may still be running\n"
                        "This call only puts the launch in the queue. Wait for it afterwards.",
                    .frames = run.frames});
  }

  [[nodiscard]] testing::AssertionResult runs(const std::string& name, cl_int k, int count) const {
    describe("kernel {}, k = {}, count = {}", name, k, count);
    const std::vector<cl_int> values = random_vector<cl_int>(room_for(count), -99, 99);
    std::vector<cl_int> expected(values.size(), kUntouched);
    const cl::Buffer in = buffer_of(values, CL_MEM_READ_ONLY);
    const cl::Buffer out = buffer_of(expected, CL_MEM_WRITE_ONLY);
    for (int i = 0; i < count; ++i) expected[i] = name == "add" ? values[i] + k : values[i] * k;

    read_only("in", in);
    call([&] { launch_kernel(queue_(), program_(), name, in(), out(), k, count); });
    const std::vector<Command> launches = last_call().launches();
    if (!launches.empty() && launches.front().kernel_name != name) {
      return that(false, Kind::task_not_done, "the kernel {} was launched, but `name` is \"{}\"",
                  launches.front().kernel_name, name);
    }
    if (auto once = launched(name, 1); !once) return once;
    if (auto exact = has_items(launches.front(), count); !exact) return exact;
    if (auto done = waited_for(launches.front()); !done) return done;
    const auto operands = [&](Index at) {
      return fmt::format("in[{}] is {}, and k is {}", at.x, values[at.x], k);
    };
    return same_values("out", contents_of<cl_int>(queue_, out), expected, {operands});
  }

  [[nodiscard]] testing::AssertionResult refuses(const std::string& name) const {
    describe("kernel {}, which the program does not have", name);
    const cl::Buffer in = buffer_of(std::vector<cl_int>(room_for(1)));
    const cl::Buffer out = buffer_of(std::vector<cl_int>(room_for(1)));
    return reports("clCreateKernel", CL_INVALID_KERNEL_NAME,
                   [&] { launch_kernel(queue_(), program_(), name, in(), out(), 1, 1); });
  }

 private:
  const cl::CommandQueue queue_ = make_queue();
  const cl::Program program_ = given_program("02-hello-world/launch_kernel_given.cl");
};

TEST_F(LaunchKernel, RunsAKernelToItsEnd) {
  EXPECT_TRUE(runs("add", 100, 4));
  EXPECT_TRUE(runs("add", -70'000, 4));
}

TEST_F(LaunchKernel, PicksTheKernelByName) {
  EXPECT_TRUE(runs("multiply", 3, 5));
  EXPECT_TRUE(runs("add", 3, 5));
  for (const char* name : {"multiply", "add"}) EXPECT_TRUE(runs(name, 0, 3));
}

TEST_F(LaunchKernel, LaunchesExactlyCountItems) {
  for (const int count : cases({1, 7, 257}, {3072, 70'001})) EXPECT_TRUE(runs("add", -5, count));
  // This comes last, so that a local size that cannot work is named for that.
  ASSERT_TRUE(runs("add", -5, 256));
  EXPECT_TRUE(leaves_the_groups_open(last_call().launches().front()));
}

TEST_F(LaunchKernel, ThrowsForAnUnknownName) {
  EXPECT_TRUE(refuses("subtract"));
}

}  // namespace
}  // namespace workbook::check
