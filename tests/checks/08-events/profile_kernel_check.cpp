#include "profile_kernel.hpp"

#include <array>
#include <cmath>

#include "check/check.hpp"
#include "commands.hpp"

namespace workbook::check {
namespace {

class ProfileKernel : public Check {
 protected:
  // The four moments of a command's life, in the order of their constants.
  enum Moment { queued, submit, start, end };

  testing::AssertionResult profiles(events::Job& job) {
    const cl::Context own_context = context();
    const cl::Device own_device = device();
    const std::size_t n = job.input.size();
    times_ = call([&] { return profile_kernel(own_context, own_device, job.kernel, n); });
    if (auto whole = events::launched_over("amplify", n); !whole) return whole;
    return that(trace::host_past().contains(last_call().launches().front().id), Kind::missing_wait,
                "the function returns before the kernel is known to have finished\n"
                "The call only enqueues the kernel. Wait for its event.");
  }

  // Only commands with an odd id run for more nanoseconds than 32 bits hold. A call at each parity
  // meets both kinds, however many commands the answer enqueues.
  static void set_parity_of_next_id(std::size_t parity) {
    if (trace::command_count() % 2 == parity) return;
    const cl::CommandQueue queue = make_queue();
    queue.enqueueMarkerWithWaitList();
    queue.finish();
  }

  static cl_ulong reading(int moment) {
    return trace::played_time(last_call().launches().front(), CL_PROFILING_COMMAND_QUEUED + moment);
  }

  static double milliseconds(int from, int to) {
    return static_cast<double>(reading(to) - reading(from)) / 1e6;
  }

  static bool close(double a_ms, double b_ms) { return std::abs(a_ms - b_ms) < 1e-6; }

  static std::string cause_of(double actual, Moment from, Moment to) {
    const double expected = milliseconds(from, to);
    constexpr std::array kNames = {"QUEUED", "SUBMIT", "START", "END"};
    for (int a = queued; a < end; ++a) {
      for (int b = a + 1; b <= end; ++b) {
        if (!close(actual, milliseconds(a, b))) continue;
        return fmt::format("That is the time from {} to {}.", kNames.at(a), kNames.at(b));
      }
    }
    for (const double factor : {1e-3, 1e3, 1e6}) {
      if (close(actual / factor, expected)) {
        return "The digits are right, but not the unit. A millisecond is 1,000,000 nanoseconds.";
      }
    }
    if (close(actual, -expected) || std::abs(actual * 1e6 / 0x1p64 - 1) < 1e-6) {
      return "The later timestamp was subtracted from the earlier one.";
    }
    if (close(actual, static_cast<cl_uint>(reading(to) - reading(from)) / 1e6)) {
      return "That is what is left in 32 bits, which hold only 4.3 s. Keep the difference in a "
             "cl_ulong.";
    }
    const float rounded = static_cast<float>(reading(to)) - static_cast<float>(reading(from));
    const bool whole = actual == std::floor(expected);
    if (whole || close(actual, rounded / 1e6)) {
      return actual == 0 ? "Is the field filled in? If so, its digits were lost: a float cannot "
                           "distinguish such large timestamps, and a division of integers drops "
                           "the fraction."
             : whole
                 ? "The fraction is lost, as it is after a division of integers."
                 : "A float cannot distinguish such large timestamps. Subtract them as cl_ulong.";
    }
    if (std::abs(actual - expected) >= 1e-3) return "";
    return "Only the last digits are wrong. A double cannot hold such a large timestamp exactly, "
           "and a float has too few digits for the result. Subtract as cl_ulong, and convert the "
           "difference to double.";
  }

  static testing::AssertionResult measures(const char* field, double actual, Moment from,
                                           Moment to) {
    const int asked = last_call().count("clGetEventProfilingInfo");
    if (asked < 2) {
      return that(false, Kind::task_not_done,
                  "{} does not come from two of the event's profiling times\n"
                  "The host's clock cannot see when the device starts and ends a command.",
                  field);
    }
    const std::string cause = cause_of(actual, from, to);
    return that(close(actual, milliseconds(from, to)), Kind::wrong_value,
                "{} is {:.12g}, expected {:.12g}\n"
                "QUEUED is {} ns, SUBMIT {}, START {} and END {}.{}{}",
                field, actual, milliseconds(from, to), reading(queued), reading(submit),
                reading(start), reading(end), cause.empty() ? "" : "\n", cause);
  }

  KernelTimes times_;
};

TEST_F(ProfileKernel, RunsTheKernelOnce) {
  for (const int n : cases({1, 7}, {3072, 100'003})) {
    describe("n = {}", n);
    events::Job job(n);
    ASSERT_TRUE(profiles(job));
    EXPECT_TRUE(same_values("out", contents_of(make_queue(), job.out), job.results_for(job.input)));
  }
}

TEST_F(ProfileKernel, MeasuresTheRunningTime) {
  for (const int n : {64, 5}) {
    describe("n = {}", n);
    events::Job job(n);
    set_parity_of_next_id(n % 2);
    ASSERT_TRUE(profiles(job));
    EXPECT_TRUE(measures("running_ms", times_.running_ms, start, end));
  }
}

// The two launches wait for different times, so no constant passes.
TEST_F(ProfileKernel, MeasuresTheWaitingTime) {
  for (const int n : {8, 13}) {
    describe("n = {}", n);
    events::Job job(n);
    set_parity_of_next_id(n % 2);
    ASSERT_TRUE(profiles(job));
    EXPECT_TRUE(measures("waiting_ms", times_.waiting_ms, queued, start));
  }
}

}  // namespace
}  // namespace workbook::check
