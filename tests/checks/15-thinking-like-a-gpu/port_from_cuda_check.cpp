#include "port_from_cuda.hpp"

#include <bit>
#include <map>
#include <numeric>

#include "check/check.hpp"
#include "check/session.hpp"
#include "text/text.hpp"

namespace workbook::check {
namespace {

class PortFromCuda : public Check {
 protected:
  using Words = std::vector<cl_uint>;
  static constexpr int kThreads = 64;
  static constexpr int kMostBlocks = 8;

  enum class Tally { given, answers };

  struct Signal {
    Words words{};
    Words codes{};

    [[nodiscard]] int n() const { return static_cast<int>(words.size()); }
    [[nodiscard]] int k() const { return static_cast<int>(codes.size()); }
  };

  struct Case {
    int n = 0;
    int k = 0;
    int groups = 0;
    int group = 0;
  };

  static cl::Kernel answers_tally() {
    return answer_kernel("port_from_cuda", "tally",
                         "global const uint* words, constant uint* codes, global int* counts, "
                         "int n, int k, local int* own");
  }

  // Each word is a code with up to 12 flipped bits, so that some are nearer to another code.
  static Signal noisy_signal(int n, int k) {
    Signal signal{Words(n), Words(k)};
    for (cl_uint& code : signal.codes) code = random_bits();
    for (cl_uint& word : signal.words) {
      word = signal.codes[random_int(0, k - 1)];
      for (int flips = random_int(0, 12); flips > 0; --flips) word ^= 1U << random_int(0, 31);
    }
    return signal;
  }

  static std::vector<int> counts_for(const Signal& signal, Tally kernel,
                                     bool last_wins_a_tie = false) {
    const Words& codes = signal.codes;
    std::vector<int> counts(codes.size());
    for (int i = 0; i < signal.n(); ++i) {
      const cl_uint word = signal.words[i];
      if (kernel == Tally::given) {
        ++counts[(word % 1000 + codes[i % signal.k()] % 1000) % codes.size()];
        continue;
      }
      int best = 0;
      int fewest = 33;
      for (int c = 0; c < signal.k(); ++c) {
        const int bits = std::popcount(word ^ codes[c]);
        if (bits > fewest || (bits == fewest && !last_wins_a_tie)) continue;
        best = c;
        fewest = bits;
      }
      ++counts[best];
    }
    return counts;
  }

  static Launched tally_on_device(const Signal& signal, int groups, int group) {
    describe("tally alone, n = {}, k = {}, global size {}", signal.n(), signal.k(), groups * group);
    return launch(answers_tally(), {{groups * group}, {group}},
                  {input("words", signal.words), input("codes", signal.codes),
                   in_out("counts", std::vector<int>(signal.k())), value(signal.n()),
                   value(signal.k()), local<int>(signal.k())});
  }

  static testing::AssertionResult has_counted(const Launched& launched, const Signal& signal) {
    const std::vector<int> counts = launched.result<int>("counts").values;
    const auto cause = [&](const std::vector<Index>& /*wrong*/) -> std::string {
      if (counts == counts_for(signal, Tally::answers, true))
        return "In your counts, the last code wins a tie. In the original, the first does.";
      const auto total = std::accumulate(counts.begin(), counts.end(), 0LL);
      if (total == 0) return "The kernel adds nothing to counts.";
      if (total == signal.n())
        return "Every word is counted, but some for the wrong code. Compare your function nearest "
               "with the original.";
      return fmt::format(
          "Your counts add up to {}, but there are {}. Compare the start and the step of each loop "
          "with the original. gridDim.x * blockDim.x is the number of all work-items.",
          total, count_of(signal.n(), "word"));
    };
    return same_values("counts", counts, counts_for(signal, Tally::answers), {.cause = cause});
  }

  static testing::AssertionResult tallies(const Signal& signal, int groups, int group) {
    return has_counted(tally_on_device(signal, groups, group), signal);
  }

  static testing::AssertionResult updates_seldom(const Launched& launched, int k) {
    const trace::Trace* seen = trace_for(launched, "number of updates");
    if (seen == nullptr) return testing::AssertionSuccess();
    std::map<int, int> updates;
    for (const trace::Access& access : seen->accesses) {
      if (access.op == trace::Op::read || access.space == trace::Space::local ||
          ++updates[access.group] <= k)
        continue;
      return failure({Kind::over_budget,
                      fmt::format("a group updates counts more than k = {} times\n"
                                  "The original counts in __shared__ memory, which is local memory "
                                  "in OpenCL, and adds each total to counts once.",
                                  k),
                      launched.file, access.line});
    }
    return testing::AssertionSuccess();
  }

  static testing::AssertionResult has_the_same_grid(int n) {
    if (auto once = launched("tally", 1); !once) return once;
    const Command command = last_call().launches().front();
    const std::size_t blocks = std::min((n + kThreads - 1) / kThreads, kMostBlocks);
    if (command.local == trace::Ids{kThreads, 1, 1} &&
        command.global == trace::Ids{blocks * kThreads, 1, 1})
      return testing::AssertionSuccess();
    const std::string local =
        command.local[0] == 0
            ? "no local size"
            : "a local size of " + trace::describe(command.local, command.dimensions);
    return failure({.kind = Kind::task_not_done,
                    .message = fmt::format(
                        "the launch has a global size of {} and {}\nThe original starts {} of {} "
                        "threads. That is a global size of {}, which counts work-items.",
                        trace::describe(command.global, command.dimensions), local,
                        count_of(blocks, "block"), kThreads, blocks * kThreads),
                    .frames = command.frames});
  }

  static testing::AssertionResult runs(const Signal& signal, Tally which) {
    describe("your host code with {} kernel, n = {}, k = {}",
             which == Tally::given ? "another" : "your", signal.n(), signal.k());
    const cl::Context own_context = context();
    cl::CommandQueue queue = make_queue();
    cl::Kernel tally = which == Tally::given
                           ? given_kernel("15-thinking-like-a-gpu/given.cl", "tally")
                           : answers_tally();
    read_only("words", signal.words);
    read_only("codes", signal.codes);
    const std::vector<cl_int> counts =
        call([&] { return port_from_cuda(own_context, queue, tally, signal.words, signal.codes); });
    if (auto same = has_the_same_grid(signal.n()); !same) return same;
    return same_values("result", counts, counts_for(signal, which));
  }

  PortFromCuda() { leave_out_small_devices(); }
};

TEST_F(PortFromCuda, CountsAsTheCudaKernelDoes) {
  EXPECT_TRUE(tallies({{1, 6, 0, 60, 3, 8}, {0, 7, 56}}, 2, 4));
  EXPECT_TRUE(tallies({{1, 2, 0xFFFFFFFF}, {0, 3, 0, 0x80000003}}, 1, 4));
  EXPECT_TRUE(tallies({{0, 1, 3, 7}, {7, 3, 1, 0}}, 1, 4));  // Each code is one bit nearer to 0.
  EXPECT_TRUE(tallies({{~5U, 5}, {5}}, 1, 4));  // A word may differ from every code in every bit.
  for (const auto& [n, k, groups, group] : cases<Case>(
           {{23, 3, 2, 4}, {1, 1, 3, 4}, {41, 11, 3, 4}, {7, 5, 1, 1}}, {{1009, 100, 2, 256}})) {
    EXPECT_TRUE(tallies(noisy_signal(n, k), groups, group));
  }
}

TEST_F(PortFromCuda, KeepsItsCountsInLocalMemory) {
  const Signal signal = noisy_signal(53, 5);
  const Launched launched = tally_on_device(signal, 2, 4);
  ASSERT_TRUE(has_counted(launched, signal));
  EXPECT_TRUE(updates_seldom(launched, signal.k()));
}

TEST_F(PortFromCuda, LaunchesAsTheCudaProgramDoes) {
  for (const Case& size :
       cases<Case>({{70, 3}, {1, 1}, {128, 7}, {65, 100}, {577, 5}}, {{20'011, 13}})) {
    EXPECT_TRUE(runs(noisy_signal(size.n, size.k), Tally::given));
  }
}

// The kernel goes first, so that the host code is not blamed for a mistake in it.
TEST_F(PortFromCuda, RunsAsAWhole) {
  EXPECT_TRUE(tallies(noisy_signal(19, 6), 2, 4));
  EXPECT_TRUE(runs(noisy_signal(131, 67), Tally::answers));
  for (const int n : cases({9}, {20'011})) EXPECT_TRUE(runs(noisy_signal(n, 4), Tally::answers));
}

}  // namespace
}  // namespace workbook::check
