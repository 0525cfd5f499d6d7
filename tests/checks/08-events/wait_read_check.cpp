#include "wait_read.hpp"

#include "check/check.hpp"
#include "commands.hpp"

namespace workbook::check {
namespace {

class WaitRead : public Check {
 protected:
  testing::AssertionResult finds_the_largest(const std::vector<int>& readings) {
    cl::CommandQueue queue = make_queue();
    const cl::Context own_context = context();
    events::Amplifier amplifier;
    interlude_ = {};
    const std::function<void()> meanwhile = [&] { interlude_.note(); };

    trace::advise_against_blocking();
    read_only("readings", readings);
    const float largest =
        call([&] { return wait_read(own_context, queue, amplifier.kernel, readings, meanwhile); });
    if (auto on_device = launched("amplify"); !on_device) return on_device;
    const int peak = *std::max_element(readings.begin(), readings.end());
    const float expected = amplifier.gain * static_cast<float>(peak);
    return that(largest == expected, Kind::wrong_value,
                "the result is {:g}, expected {:g}\n"
                "The largest reading is {}, and this check's kernel multiplies by {:g}.",
                largest, expected, peak, amplifier.gain);
  }

  [[nodiscard]] testing::AssertionResult device_was_at_work() const {
    if (auto placed = interlude_.follows_orders("meanwhile"); !placed) return placed;
    const auto [launch, download] = events::orders_in(interlude_.commands);
    if (interlude_.waited_for.contains(launch->id)) {
      return that(
          false, Kind::needless_wait,
          "the host waits for the kernel before it calls meanwhile\n"
          "So the two run one after the other. Use no blocking read, and wait only afterwards.");
    }
    return that(download->flushed, Kind::missing_flush,
                "{} has not been flushed when meanwhile is called\n"
                "A driver may not send commands to the device until the queue is flushed, so the "
                "device may be idle while the host works.",
                launch->flushed ? download->name : launch->name);
  }

  events::Interlude interlude_;
};

TEST_F(WaitRead, ReturnsTheLargestResult) {
  for (const int n : {4, 64}) {
    describe("n = {}", n);
    EXPECT_TRUE(finds_the_largest(random_vector<int>(n, -1000, 1000)));
  }
}

TEST_F(WaitRead, TakesAnyLength) {
  for (const int n : cases({1, 7, 131}, {100'003})) {
    describe("n = {}, all readings negative, the largest last", n);
    std::vector<int> readings = random_vector<int>(n, -1000, -100);
    readings.back() = random_int(-99, -1);
    EXPECT_TRUE(finds_the_largest(readings));
  }
  describe("n = 3, the largest reading comes first, and is 0");
  EXPECT_TRUE(finds_the_largest({0, -7, -2}));
  describe("n = 2, both readings far below 0");
  EXPECT_TRUE(finds_the_largest({-2'000'000'000, -1'500'000'000}));
}

TEST_F(WaitRead, KeepsTheDeviceBusyMeanwhile) {
  keep_device();  // A callback that ran at once would look like a wait.
  for (const int n : cases({5}, {4096})) {
    describe("n = {}", n);
    ASSERT_TRUE(finds_the_largest(random_vector<int>(n, -1000, 1000)));
    EXPECT_TRUE(device_was_at_work());
  }
}

}  // namespace
}  // namespace workbook::check
