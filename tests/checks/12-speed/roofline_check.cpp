#include "roofline.hpp"

#include <cmath>

#include "check/check.hpp"
#include "played_times.hpp"
#include "text/text.hpp"

namespace workbook::check::speed {
namespace {

class Roofline : public Check {
 protected:
  struct Job {
    int n = 0;
    int steps = 0;
    Pace pace{};
    double upload_ms = 3;
    Ceilings ceilings{100, 1000};

    [[nodiscard]] double bytes() const { return 8.0 * n; }
    [[nodiscard]] double operations() const { return 2.0 * steps * n; }
    [[nodiscard]] double per_ns(double amount) const { return amount / (pace.median() * 1e6); }
  };

  /// What a certain mistake would return, and what to say to someone who made it.
  struct Slip {
    double value = 0;
    std::string advice{};
  };

  // No two of median, mean, least, first, last and middle are alike.
  static Job job_of(int n, int steps, int runs) {
    const std::vector<double> rounds = {2.1, 1.9, 9.4, 2.0, 1.8, 31.7, 2.3, 1.7, 1.6};
    Job job{n, steps, {90, {rounds.begin(), rounds.begin() + runs}}};
    if (n == 8) return job;  // The task's example.
    const double scale = random_int(101, 899) / 1000.0;
    for (double& ms : job.pace.others) ms *= scale;
    job.upload_ms = random_int(3001, 8999) / 1000.0;
    return job;
  }

  testing::AssertionResult measures(const Job& job) {
    const int runs = static_cast<int>(job.pace.others.size());
    describe("n = {}, steps = {}, runs = {}", job.n, job.steps, runs);
    const std::vector<float> values = random_vector(job.n);
    const cl::Buffer in = buffer_of(std::vector<float>(job.n), CL_MEM_READ_ONLY);
    const cl::Buffer out = buffer_of(std::vector<float>(job.n), CL_MEM_WRITE_ONLY);
    cl::Kernel kernel = given_kernel("12-speed/given.cl", "iterate");
    kernel.setArg(0, in);
    kernel.setArg(1, out);
    kernel.setArg(2, job.n);
    kernel.setArg(3, job.steps);
    trace::play_durations([job](const Command& command) {
      return nanoseconds(command.kernel != nullptr ? job.pace.of(command) : job.upload_ms);
    });
    show_input("the upload takes", fmt::format("{:g} ms", job.upload_ms));
    show_input("the launches take", job.pace.text());
    show_input("the ceilings", fmt::format("{:g} GB/s and {:g} GFLOP/s", job.ceilings.gb_per_s,
                                           job.ceilings.gflop_per_s));
    cl::CommandQueue queue = make_queue(CL_QUEUE_PROFILING_ENABLE);
    read_only("values", values);
    found_ =
        call([&] { return roofline(queue, kernel, in, values, job.steps, runs, job.ceilings); });
    show_figures();
    if (auto done = follows_the_plan(job.n, runs); !done) return done;
    return same_values("the kernel's output", contents_of(queue, out), iterated(values, job.steps));
  }

  static std::vector<Sum> iterated(const std::vector<float>& values, int steps) {
    const double share = std::pow(0.5, std::min(steps, 4));
    std::vector<Sum> results(values.size());
    for (std::size_t i = 0; i < values.size(); ++i)
      (results[i] += share * values[i]) += 2 * (1 - share);
    return results;
  }

  void show_figures() const {
    const auto show = [](const char* name, double figure) {
      show_output(name, fmt::format("{:g}", figure));
    };
    show("upload_ms", found_.upload_ms);
    show("kernel_ms", found_.kernel_ms);
    show("gb_per_s", found_.gb_per_s);
    show("gflop_per_s", found_.gflop_per_s);
    show("roof_gflop_per_s", found_.roof_gflop_per_s);
  }

  static testing::AssertionResult follows_the_plan(std::size_t n, int runs) {
    if (auto any = launched("iterate"); !any) return any;
    const int writes = last_call().count("clEnqueueWriteBuffer");
    if (writes != 1) {
      return that(false, Kind::task_not_done,
                  "enqueueWriteBuffer was called {} times, expected once\n"
                  "Send the values before the first launch. They stay on the device.",
                  writes);
    }
    for (const Command& launch : last_call().launches()) {
      if (launch.global == trace::Ids{n, 1, 1} && launch.local[0] == 0) continue;
      return failure(
          {.kind = Kind::task_not_done,
           .message = fmt::format("{} {}\nLaunch a work-item for each value, with "
                                  "cl::NullRange as the local size.",
                                  launch.name,
                                  launch.local[0] != 0 ? "is given a local size"
                                                       : fmt::format("does not run over exactly {}",
                                                                     count_of(n, "work-item"))),
           .frames = launch.frames});
    }
    const auto launches = static_cast<int>(last_call().launches().size());
    if (launches <= runs) {
      return that(false, Kind::task_not_done,
                  "the kernel was launched {}, expected {} and at least one more to warm up\n"
                  "The first launch includes work that is done only once, so it does not count.",
                  count_of(launches, "time"), runs);
    }
    return used_the_devices_clock();
  }

  static bool close(double a, double b) { return std::abs(a - b) <= 1e-5 * std::abs(b); }

  static testing::AssertionResult is(const char* field, double actual, double expected,
                                     const std::string& facts, const std::vector<Slip>& slips) {
    const auto slip = std::find_if(slips.begin(), slips.end(),
                                   [&](const Slip& one) { return close(actual, one.value); });
    return that(close(actual, expected), Kind::wrong_value, "{} is {:g}, expected {:g}\n{}{}",
                field, actual, expected, facts, slip != slips.end() ? "\n" + slip->advice : "");
  }

  static std::vector<Slip> with_wrong_units(double expected, std::vector<Slip> slips) {
    for (const double factor : {1e-9, 1e-6, 1e-3, 1e3, 1e6, 1e9}) {
      slips.push_back({expected * factor,
                       "The digits are right, but not the unit. A millisecond is 1,000,000 "
                       "nanoseconds, and 1 per nanosecond is 10⁹ (giga) per second."});
    }
    return slips;
  }

  static Slip in_32_bits(double ms) {
    return {static_cast<cl_uint>(nanoseconds(ms)) / 1e6,
            "That is what 32 bits keep of it. Keep nanoseconds in a cl_ulong."};
  }

  testing::AssertionResult has_the_median(const Job& job) const {
    const Pace& pace = job.pace;
    const std::size_t runs = pace.others.size();
    std::vector<double> all = pace.others;
    all.push_back(pace.first);
    std::sort(all.begin(), all.end());
    return is(
        "kernel_ms", found_.kernel_ms, pace.median(), "The launches took " + pace.text() + ".",
        with_wrong_units(
            pace.median(),
            {{pace.first, "That is the warm-up's time."},
             {pace.mean(), "That is the mean, which one slow run can make much larger."},
             {pace.least(), "That is the fastest run, not the typical one."},
             {pace.others[runs / 2], "That is the run in the middle. Sort the times first."},
             in_32_bits(pace.median()),
             {pace.median() + job.upload_ms, "That includes the upload."},
             {all[all.size() / 2],
              "That is one position too high in the sorted times. Is the warm-up among them?"}}));
  }

  testing::AssertionResult has_the_rates(const Job& job) const {
    if (auto timed = has_the_median(job); !timed) return timed;
    const std::string facts =
        fmt::format("In {:g} ms, each of {} work-items reads a float, does {} and writes a float.",
                    job.pace.median(), job.n, count_of(job.steps, "multiply-add"));
    const auto rate_is = [&](const char* field, double actual, double rate,
                             std::vector<Slip> slips) {
      const double ms = job.pace.median();
      slips.push_back({rate * 1e9 / (1 << 30), "That uses 2³⁰ for giga. Here it is 10⁹."});
      slips.push_back({rate * ms / (ms + job.upload_ms), "That counts the upload's time too."});
      return is(field, actual, rate, facts, with_wrong_units(rate, std::move(slips)));
    };
    const double bytes = job.per_ns(job.bytes());
    if (auto moved = rate_is("gb_per_s", found_.gb_per_s, bytes,
                             {{bytes / 2, "That is half: the floats that are written count too."},
                              {bytes / 4, "That counts floats. Each has 4 bytes."},
                              {bytes / 8, "That counts work-items. Each moves 8 bytes."}});
        !moved)
      return moved;
    const double operations = job.per_ns(job.operations());
    const auto wrapped = static_cast<std::int32_t>(static_cast<std::int64_t>(job.operations()));
    return rate_is("gflop_per_s", found_.gflop_per_s, operations,
                   {{operations / 2, "That is half: a multiply-add is two operations."},
                    {job.per_ns(wrapped), "The count has overflowed an int. Count in double."}});
  }

  testing::AssertionResult has_the_roof(const Job& job) const {
    const double intensity = job.operations() / job.bytes();
    const double slope = intensity * job.ceilings.gb_per_s;
    const double top = job.ceilings.gflop_per_s;
    return is(
        "roof_gflop_per_s", found_.roof_gflop_per_s, std::min(slope, top),
        fmt::format("The kernel does {:g} operations per byte, and the ceilings are {:g} GB/s and "
                    "{:g} GFLOP/s.",
                    intensity, job.ceilings.gb_per_s, top),
        {{std::max(slope, top), "That is the higher of the two limits. The lower one applies."},
         {std::min(job.ceilings.gb_per_s / intensity, top),
          "That is what you would get with an intensity of bytes per operation. It is operations "
          "per byte."},
         {std::min(std::floor(intensity) * job.ceilings.gb_per_s, top),
          "The intensity has lost its fraction, as it does in a division of integers."}});
  }

  Measurement found_;
};

TEST_F(Roofline, TimesTheUploadApart) {
  for (const int n : cases({8, 1}, {100'003})) {
    Job job = job_of(n, 3, 5);
    if (n > 8) job.upload_ms += 5000;  // More nanoseconds than 32 bits hold.
    ASSERT_TRUE(measures(job));
    EXPECT_TRUE(is("upload_ms", found_.upload_ms, job.upload_ms,
                   "That is how long the write ran, from its START to its END.",
                   with_wrong_units(job.upload_ms, {in_32_bits(job.upload_ms)})));
  }
}

TEST_F(Roofline, TakesTheMedianAfterAWarmUp) {
  for (const int runs : {5, 1, 3, 9}) {
    const Job job = job_of(runs == 5 ? 8 : 7, 2, runs);
    ASSERT_TRUE(measures(job));
    EXPECT_TRUE(has_the_median(job));
  }
  Job job = job_of(8, 2, 5);
  job.pace.others = {2.1, 1.9, 1.9, 9.4, 1.9};
  ASSERT_TRUE(measures(job));
  EXPECT_TRUE(has_the_median(job));
  job.pace.others = {5100, 4900, 5300};  // More nanoseconds than 32 bits hold.
  ASSERT_TRUE(measures(job));
  EXPECT_TRUE(has_the_median(job));
}

TEST_F(Roofline, CountsBytesAndOperations) {
  for (const auto& [n, steps] :
       cases<std::pair<int, int>>({{10, 3}, {1, 1}, {37, 50}}, {{100'003, 12'000}})) {
    const Job job = job_of(n, steps, 3);
    ASSERT_TRUE(measures(job));
    EXPECT_TRUE(has_the_rates(job));
  }
}

// The kernel lies on the slope, under the flat part, on the slope of another device, and at the ridge.
TEST_F(Roofline, FindsTheRoof) {
  for (const auto& [steps, ceilings] : std::vector<std::pair<int, Ceilings>>{{2, {100, 1000}},
                                                                             {64, {100, 1000}},
                                                                             {65, {412.5, 19'000}},
                                                                             {9, {23.5, 41.25}},
                                                                             {40, {100, 1000}}}) {
    Job job = job_of(5, steps, 1);
    job.ceilings = ceilings;
    ASSERT_TRUE(measures(job));
    EXPECT_TRUE(has_the_roof(job));
  }
}

}  // namespace
}  // namespace workbook::check::speed
