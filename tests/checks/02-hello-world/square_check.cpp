#include "square.hpp"

#include "check/check.hpp"

namespace workbook::check {
namespace {

class Square : public Check {
 protected:
  static std::string source(int offset) {
    return fmt::format("#define OFFSET {}\n{}", offset,
                       given_source("02-hello-world/square_given.cl"));
  }

  static testing::AssertionResult squares(const char* label, const trace::PlayedMachine& machine,
                                          int n, int offset = 0) {
    describe("a machine with {}, n = {}", label, n);
    trace::play(machine);
    const std::string text = source(offset);
    const std::vector<float> values = random_vector(n);
    std::vector<Sum> expected(n);
    for (int i = 0; i < n; ++i) (expected[i] += double{values[i]} * values[i]) += offset;

    read_only("values", values);
    const auto result = call([&] { return square(text, values); });
    if (auto on_device = launched("square"); !on_device) return on_device;
    const auto cause = [&](const std::vector<Index>& wrong) {
      const int i = wrong.front().x;
      return offset != 0 && result[i] == values[i] * values[i]
                 ? "This check's kernel adds 1 to each square. Do your results come from it?"
                 : "";
    };
    return same_values("result", result, expected, {.cause = cause});
  }

  static testing::AssertionResult refuses(const char* label, const trace::PlayedMachine& machine) {
    describe("a machine with {}", label);
    trace::play(machine);
    trace::expect_error(CL_DEVICE_NOT_FOUND);
    trace::expect_error(CL_PLATFORM_NOT_FOUND_KHR);
    const std::string text = source(0);
    const bool threw = call([&] {
      try {
        square(text, {1});
        return false;
      } catch (const std::runtime_error&) {
        return true;
      }
    });
    return that(threw, Kind::task_not_done, "square returned, though there is no device to run on");
  }

  const trace::PlayedPlatform gpu_{"Graphics", {{"A GPU", CL_DEVICE_TYPE_GPU}}};
  const trace::PlayedPlatform gpus_{"Graphics",
                                    std::vector<trace::PlayedDevice>(3, gpu_.devices.front())};
  const trace::PlayedPlatform cpu_{"Processors", {{"A CPU", CL_DEVICE_TYPE_CPU}}};
  const trace::PlayedPlatform card_{"Cards", {{"An FPGA", CL_DEVICE_TYPE_ACCELERATOR}}};
  const trace::PlayedPlatform empty_{"A driver without its card"};
};

TEST_F(Square, RunsWithAGpu) {
  EXPECT_TRUE(squares("one GPU", {gpu_}, 5));
  EXPECT_TRUE(squares("one GPU", {gpu_}, 3, 1));
  EXPECT_TRUE(squares("three GPUs on one platform", {gpus_}, 5));
  trace::PlayedPlatform large = gpu_;
  large.devices.front().group_items = 1024;
  for (const int n : cases({}, {3072}))
    EXPECT_TRUE(squares("a GPU for groups of 1,024", {large}, n));
}

TEST_F(Square, RunsWithOnlyACpu) {
  for (const int n : cases({1, 13}, {100'003})) EXPECT_TRUE(squares("only a CPU", {cpu_}, n));
  EXPECT_TRUE(squares("only a CPU", {cpu_}, 3, 1));
}

TEST_F(Square, LooksAtEveryPlatform) {
  EXPECT_TRUE(squares("an empty platform, then a CPU", {empty_, cpu_}, 7));
  EXPECT_TRUE(
      squares("an accelerator between empty platforms", {empty_, empty_, card_, empty_}, 7));
  trace::PlayedMachine crowded(300, empty_);
  crowded.push_back(gpu_);
  EXPECT_TRUE(squares("300 empty platforms, then a GPU", crowded, 7));
  EXPECT_TRUE(refuses("only an empty platform", {empty_}));
  EXPECT_TRUE(refuses("no platform", {}));
}

}  // namespace
}  // namespace workbook::check
