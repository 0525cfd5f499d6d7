#include "autotune.hpp"

#include <cmath>
#include <functional>
#include <map>

#include "check/check.hpp"
#include "played_times.hpp"

namespace workbook::check::speed {
namespace {

class Autotune : public Check {
 protected:
  Autotune() { keep_device(); }  // The limits are part of each case.

  static constexpr int kLeastLaunches = 6;
  static constexpr std::size_t kKiB = 1024;

  /// A candidate, and all that the answer has to find out about it.
  struct Entrant {
    Pace pace{};
    std::size_t group = 4;
    std::size_t local_bytes = 4;
    trace::PlayedKernel played{};
    int odd = 0;  ///< The element that is off by `error`, or left out.
    float error = 0;
    bool left_out = false;
    std::string fault{};  ///< Why it must not win; empty if it may.
  };
  using Field = std::vector<Entrant>;

  static Pace steady(double ms) { return {40, std::vector(5, ms)}; }

  static Entrant off_by(float error, int odd, const char* advice) {
    return {.pace = steady(1),
            .odd = odd,
            .error = error,
            .fault = fmt::format("gets out[{}] wrong by {}.\n{}", odd, error, advice)};
  }

  static Entrant leaving_out(int odd) {
    return {
        .pace = steady(1),
        .odd = odd,
        .left_out = true,
        .fault = fmt::format("never writes out[{}].\nWhat was there before happened to be right. "
                             "Before each candidate, fill out with a value that cannot be",
                             odd)};
  }

  static Entrant failing(cl_int code, int good_launches = 0) {
    trace::expect_error(code);
    return {.pace = steady(1),
            .played = {.launch_code = code, .good_launches = good_launches},
            .fault = fmt::format("fails with {} at launch {}", ocl::error_name(code),
                                 good_launches + 1)};
  }

  static Entrant too_large(Entrant entrant) {
    entrant.pace = steady(1);
    entrant.fault = "does not fit";
    return entrant;
  }

  void play_device(std::size_t group_items, cl_ulong local_bytes) {
    trace::PlayedDevice played{"A small GPU", CL_DEVICE_TYPE_GPU};
    played.group_items = group_items;
    played.local_bytes = local_bytes;
    device_ = cl::Device(trace::play({{"Graphics", {played}}}).front().devices.front().id);
    context_ = cl::Context(device_);
    program_ = cl::Program(context_, given_source("12-speed/given.cl"), true);
  }

  /// A driver may add some bytes of its own to those of the argument.
  cl_ulong local_bytes_needed(std::size_t of_argument) const {
    cl::Kernel kernel(program_, "twice");
    kernel.setArg(2, cl::Local(of_argument));
    return kernel.getWorkGroupInfo<CL_KERNEL_LOCAL_MEM_SIZE>(device_);
  }

  Candidate candidate_of(const Entrant& entrant, const cl::Buffer& in, const cl::Buffer& out,
                         int n) const {
    cl::Kernel kernel(program_, "twice");
    kernel.setArg(0, in);
    kernel.setArg(1, out);
    kernel.setArg(2, cl::Local(entrant.local_bytes));
    kernel.setArg(3, n);
    kernel.setArg(4, entrant.odd);
    kernel.setArg(5, entrant.error);
    kernel.setArg(6, entrant.left_out ? 1 : 0);
    trace::play_kernel(kernel(), entrant.played);
    return {kernel, (n + entrant.group - 1) / entrant.group * entrant.group, entrant.group};
  }

  /// `middle` is the expected value of out[n / 2].
  testing::AssertionResult picks_the_best(const Field& field, int n = 6, float middle = 0) {
    std::vector<float> values = random_vector(n);
    values[n / 2] = middle / 2;
    std::vector<float> expected = values;
    for (float& value : expected) value *= 2;
    const cl::Buffer in(context_, values.begin(), values.end(), true);
    const cl::Buffer out(context_, expected.begin(), expected.end(), false);
    std::vector<Candidate> candidates;
    std::map<cl_kernel, Pace> paces;
    for (const Entrant& entrant : field) {
      show_input(fmt::format("candidate {}", candidates.size()),
                 fmt::format("groups of {}, takes {}", entrant.group, entrant.pace.text()));
      candidates.push_back(candidate_of(entrant, in, out, n));
      paces[candidates.back().kernel()] = entrant.pace;
    }
    trace::play_durations([paces](const Command& command) {
      return nanoseconds(paces.contains(command.kernel) ? paces.at(command.kernel).of(command) : 1);
    });
    cl::CommandQueue queue(context_, device_, CL_QUEUE_PROFILING_ENABLE);
    read_only("expected", expected);
    const std::optional<std::size_t> chosen =
        call([&] { return autotune(device_, queue, candidates, out, expected); });
    show_output("the choice", name_of(chosen));
    queue.enqueueReadBuffer(out, CL_TRUE, n / 2 * sizeof(float), sizeof(float), &left_in_middle_);
    const std::optional<std::size_t> best = lowest(field, &Pace::median);
    if (best) {
      if (auto fair = tried_as_given(candidates, chosen, *best); !fair) return fair;
    }
    for (std::size_t i = 0; chosen == best && i < field.size(); ++i) {
      if (!field[i].fault.empty()) continue;
      if (auto fair = tried_as_given(candidates, i, i); !fair) return fair;
    }
    return that(chosen == best, Kind::wrong_value, "autotune returns {}, expected {}{}",
                name_of(chosen), name_of(best), why_not(field, chosen, best));
  }

  static testing::AssertionResult tried_as_given(const std::vector<Candidate>& candidates,
                                                 std::optional<std::size_t> chosen,
                                                 std::size_t best) {
    if (last_call().launches().empty()) {
      const auto is_launch = [](const trace::ApiCall& made) {
        return made.name == "clEnqueueNDRangeKernel";
      };
      return that(
          false, Kind::task_not_done, "candidate {} was never launched\n{}", best,
          std::any_of(last_call().calls.begin(), last_call().calls.end(), is_launch)
              ? "The search ends at the first launch that fails. Continue with the next candidate."
              : "Only running a candidate shows whether it is right, and how fast.");
    }
    const Candidate& candidate = candidates[best];
    int launches = 0;
    for (const Command& launch : last_call().launches()) {
      if (launch.kernel != candidate.kernel()) continue;
      ++launches;
      if (launch.global[0] == candidate.items && launch.local[0] == candidate.group) continue;
      return failure({.kind = Kind::task_not_done,
                      .message = fmt::format("candidate {} is not launched as {} work-items in "
                                             "groups of {}\nIts sizes are part of what is tried.",
                                             best, candidate.items, candidate.group),
                      .frames = launch.frames});
    }
    // One that was discarded has a better explanation in why_not().
    if (launches <= 1 && chosen != best) return testing::AssertionSuccess();
    if (auto timed = used_the_devices_clock(); !timed) return timed;
    return that(launches >= kLeastLaunches, Kind::task_not_done,
                "candidate {} was launched {} times, expected a warm-up and at least 5 more", best,
                launches);
  }

  template <typename Figure>
  static std::optional<std::size_t> lowest(const Field& field, Figure figure) {
    std::optional<std::size_t> best;
    for (std::size_t i = 0; i < field.size(); ++i) {
      if (!field[i].fault.empty()) continue;
      if (!best || std::invoke(figure, field[i].pace) < std::invoke(figure, field[*best].pace))
        best = i;
    }
    return best;
  }

  static std::string name_of(std::optional<std::size_t> choice) {
    return choice ? std::to_string(*choice) : "std::nullopt";
  }

  static std::string why_not(const Field& field, std::optional<std::size_t> chosen,
                             std::optional<std::size_t> best) {
    if (chosen == best || chosen >= field.size()) return "";
    if (chosen && !field[*chosen].fault.empty())
      return fmt::format("\nCandidate {} {}.", *chosen, field[*chosen].fault);
    if (!best) return "";
    const Entrant& winner = field[*best];
    std::string text = fmt::format(
        "\nCandidate {} fits, with groups of {} and {} bytes of local memory, and is right{}. It "
        "takes {}.",
        *best, winner.group, winner.local_bytes, winner.error != 0 ? " within 0.001" : "",
        winner.pace.text());
    if (!chosen) return text;
    text += fmt::format("\nCandidate {} takes {}.", *chosen, field[*chosen].pace.text());
    if (chosen == lowest(field, &Pace::mean)) return text + " It has the lowest mean, not median.";
    if (chosen == lowest(field, &Pace::least))
      return text + " One fast run does not show that it is usually fast.";
    return text;
  }

  float left_in_middle_ = 0;  ///< What out[n / 2] held after the latest call.
  cl::Device device_ = device();
  cl::Context context_ = context();
  cl::Program program_ = given_program("12-speed/given.cl");
};

// The winner has a slow start and a disturbed run, one rival a lucky run, and one the lowest mean.
TEST_F(Autotune, PicksTheLowestMedian) {
  const Entrant lucky{{20, {1, 9, 9, 10, 9}}, 2};
  const Entrant even{steady(7), 8};
  describe("three right candidates");
  EXPECT_TRUE(picks_the_best({lucky, {{90, {5, 6, 60, 5, 4}}}, even}));
  describe("the winner comes first, and its first run is disturbed");
  EXPECT_TRUE(picks_the_best({{{90, {60, 5, 6, 5, 4}}}, even, lucky}));
  describe("the winner comes last, and its last run is disturbed");
  EXPECT_TRUE(picks_the_best({even, lucky, {{90, {4, 5, 6, 5, 60}}}}));
  describe("times of less than a millisecond");
  EXPECT_TRUE(picks_the_best({{steady(0.0312)}, {steady(0.0311)}, {steady(0.0313)}}));
  describe("times of several seconds");
  EXPECT_TRUE(picks_the_best({{steady(4400)}, {steady(2100)}}));
  describe("a single candidate");
  EXPECT_TRUE(picks_the_best({{steady(5000)}}, 1));
  describe("times of up to an hour");
  EXPECT_TRUE(picks_the_best({{steady(3'600'000)}, {steady(3'000'000)}}));
  describe("a time that is too short for the device's clock");
  EXPECT_TRUE(picks_the_best({{steady(0)}, {steady(5)}}));
}

TEST_F(Autotune, StaysWithinTheLimits) {
  describe("a group that is too large for the device");
  const std::size_t largest = device_.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>();
  EXPECT_TRUE(picks_the_best({too_large({.group = 2 * largest}), {steady(5), 64}, {steady(7)}}));
  describe("kernels whose groups may have 16 work-items");
  const trace::PlayedKernel hungry{.group_items = 16};
  EXPECT_TRUE(picks_the_best({{steady(7), 32},
                              too_large({.group = 32, .played = hungry}),
                              {.pace = steady(5), .group = 16, .played = hungry}}));
  keep_device({.group_items = 1024, .kernel_items = {512}});
  const std::size_t most =
      cl::Kernel(program_, "twice").getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device_);
  describe("kernels whose groups may have {} work-items", most);
  EXPECT_TRUE(picks_the_best({{steady(7)}, {steady(5), most}, too_large({.group = 2 * most})}));
  keep_device();

  describe("a device with groups of 32 and 16 KiB of local memory");
  play_device(32, local_bytes_needed(16 * kKiB));
  EXPECT_TRUE(picks_the_best({{steady(7)},
                              too_large({.local_bytes = 20 * kKiB}),
                              too_large({.group = 64}),
                              {steady(5), 32, 15 * kKiB}}));
  describe("the winner needs exactly as much local memory as the device has");
  EXPECT_TRUE(picks_the_best({{steady(7)}, {steady(5), 32, 16 * kKiB}}));
  describe("only the last of 20 candidates fits");
  Field many(19, too_large({.group = 64}));
  many.push_back({steady(5)});
  EXPECT_TRUE(picks_the_best(many));
  describe("no candidate fits");
  EXPECT_TRUE(picks_the_best({too_large({.group = 64})}));
}

TEST_F(Autotune, SurvivesAFailingLaunch) {
  describe("the launch of candidate 0 fails");
  EXPECT_TRUE(picks_the_best({failing(CL_OUT_OF_RESOURCES), {steady(5)}}));
  describe("the launches of candidates 1 and 3 fail");
  EXPECT_TRUE(picks_the_best({{steady(7)},
                              failing(CL_MEM_OBJECT_ALLOCATION_FAILURE),
                              {steady(5)},
                              failing(CL_OUT_OF_RESOURCES)}));
  describe("every launch fails");
  EXPECT_TRUE(picks_the_best({failing(CL_OUT_OF_RESOURCES)}));
  describe("there are no candidates");
  EXPECT_TRUE(picks_the_best({}));
  for (const int good : {1, kLeastLaunches - 1}) {
    describe("the fastest candidate fails at launch {}, and a slow one follows it", good + 1);
    EXPECT_TRUE(picks_the_best({{steady(5)}, failing(CL_OUT_OF_RESOURCES, good), {steady(9)}}));
  }
}

TEST_F(Autotune, DiscardsWrongResults) {
  const char* every =
      "Compare every element, and let it differ by 0.001 in either direction, but no more";
  describe("the fastest candidates are wrong");
  EXPECT_TRUE(picks_the_best({off_by(1, 0, every), {steady(5)}, off_by(-0.002F, 5, every)}));
  describe("the fastest candidate leaves out the last element");
  EXPECT_TRUE(picks_the_best({{steady(5)}, leaving_out(5)}));
  describe("the fastest candidate leaves out an element that should be 0");
  EXPECT_TRUE(picks_the_best({leaving_out(3), {steady(5)}}));
  describe("the fastest candidate writes a NaN");
  EXPECT_TRUE(picks_the_best({{steady(5)},
                              off_by(std::nanf(""), 2,
                                     "Every comparison with NaN is false. Ask whether a value is "
                                     "close, not whether it is far away")}));
  describe("the fastest candidate rounds differently");
  EXPECT_TRUE(picks_the_best({{steady(7)}, {.pace = steady(5), .odd = 1, .error = 0.0005F}}));
  describe("the fastest candidate leaves out 1e30, which adding a small number does not change");
  EXPECT_TRUE(picks_the_best({leaving_out(3), {steady(5)}}, 6, 1e30F));
  describe("no candidate is right");
  EXPECT_TRUE(picks_the_best({off_by(3, 4, every)}));
  describe("the only candidate leaves out an element");
  EXPECT_TRUE(picks_the_best({leaving_out(3)}));
  // That element now has the answer's own mark for an unwritten one.
  if (const float mark = left_in_middle_; std::isnormal(mark)) {
    describe("the fastest candidate leaves out an element that should be {}", mark);
    EXPECT_TRUE(picks_the_best({leaving_out(3), {steady(5)}}, 6, mark));
  }
  for (const int n : cases({}, {10'007})) {
    describe("one of {} results is wrong", n);
    EXPECT_TRUE(picks_the_best({{steady(5), 64}, off_by(1, n - 1, every)}, n));
  }
}

}  // namespace
}  // namespace workbook::check::speed
