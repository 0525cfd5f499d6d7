#include "chain_kernels.hpp"

#include "additions.hpp"

namespace workbook::check {
namespace {

class ChainKernels : public Check {
 protected:
  // Two kernels that together compute factor * (a + b) * a + extra.
  struct Pair {
    const char* add;
    const char* multiply;
    double factor;
    double extra;
  };
  static constexpr Pair kPlain{"add", "multiply", 1, 0};
  static constexpr Pair kSwapped{"doubled_add", "multiply_plus_one", 2, 1};

  static testing::AssertionResult chains(int n, const Pair& pair = kPlain) {
    describe("n = {}", n);
    const cl::Context own_context = context();
    cl::CommandQueue queue = make_queue();
    cl::Kernel add = given_kernel("03-vector-add/chain_kernels_given.cl", pair.add);
    cl::Kernel multiply = given_kernel("03-vector-add/chain_kernels_given.cl", pair.multiply);
    Addition inputs(n);
    if (n > 10) inputs.b.back() = -inputs.a.back();  // A result of exactly 0.
    read_only("a", inputs.a);
    read_only("b", inputs.b);
    const auto result =
        call([&] { return chain_kernels(own_context, queue, add, multiply, inputs.a, inputs.b); });
    for (const char* name : {pair.add, pair.multiply}) {
      if (auto ran = launched_from_zero(name); !ran) return ran;
    }

    std::vector<Sum> expected(n);
    for (int i = 0; i < n; ++i) {
      (expected[i] += pair.factor * (inputs.a[i] + inputs.b[i]) * inputs.a[i]) += pair.extra;
    }
    const auto cause = [&](const std::vector<Index>& wrong) -> std::string {
      const bool only_sums = std::all_of(wrong.begin(), wrong.end(), [&](Index at) {
        return result[at.x] == inputs.a[at.x] + inputs.b[at.x];
      });
      if (only_sums) {
        return "These are the sums. Which buffer does multiply write, and which one do you read?";
      }
      if (pair.extra == 0) return "";
      return "In this check, add doubles each sum, and multiply adds 1 to each product. Does each "
             "step of your result come from its kernel?";
    };
    return same_values("result", result, expected,
                       {[&](Index at) { return inputs.operands(at); }, cause});
  }

  static testing::AssertionResult fetches_one_vector(int n) {
    const std::size_t budget = n * sizeof(float);
    std::vector<Command> fetches;
    std::size_t bytes = 0;
    bool computing = false;  // Before the first launch, a map is only a way to fill a buffer.
    for (const Command& command : last_call().commands) {
      computing = computing || command.type == CL_COMMAND_NDRANGE_KERNEL;
      const bool reads = command.type == CL_COMMAND_READ_BUFFER ||
                         command.type == CL_COMMAND_READ_BUFFER_RECT ||
                         (command.type == CL_COMMAND_MAP_BUFFER && computing);
      if (!reads) continue;
      fetches.push_back(command);
      bytes += command.bytes;
    }
    if (bytes <= budget) return testing::AssertionSuccess();
    return failure(
        {.kind = Kind::over_budget,
         .message = fmt::format("{} bytes come back to the host, and the result has only "
                                "{}\nRead nothing but the result. multiply can take the "
                                "sums from the buffer in which add left them.",
                                bytes, budget),
         .frames = fetches.front().frames});
  }

  static testing::AssertionResult sends_two_vectors(int n) {
    const std::size_t budget = 2 * sizeof(float) * n;
    const std::size_t bytes = last_call().bytes_to_device;
    return that(bytes <= budget, Kind::over_budget,
                "{} bytes go to the device, and a and b together have only {}\n"
                "Send each of them once, and nothing else. A buffer keeps its contents from one "
                "launch to the next, and an output needs no data.",
                bytes, budget);
  }
};

TEST_F(ChainKernels, AddsThenMultiplies) {
  for (const int n : cases({4, 1, 64, 257}, {300'007})) EXPECT_TRUE(chains(n));
}

TEST_F(ChainKernels, ReturnsWhatTheDeviceComputed) {
  for (const int n : cases({1, 67}, {102'400})) EXPECT_TRUE(chains(n, kSwapped));
}

TEST_F(ChainKernels, FetchesOnlyTheResult) {
  for (const int n : cases({10}, {100'003})) {
    ASSERT_TRUE(chains(n));
    EXPECT_TRUE(fetches_one_vector(n));
  }
}

TEST_F(ChainKernels, SendsEachInputOnce) {
  for (const int n : cases({10}, {100'003})) {
    ASSERT_TRUE(chains(n));
    EXPECT_TRUE(sends_two_vectors(n));
  }
}

}  // namespace
}  // namespace workbook::check
