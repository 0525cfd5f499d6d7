#include "pick_device.hpp"

#include <optional>

#include "check/check.hpp"
#include "machines.hpp"
#include "text/text.hpp"

namespace workbook::check::setup {
namespace {

class PickDevice : public Check {
 protected:
  struct Outcome {
    cl_device_id picked = nullptr;
    std::optional<std::string> thrown{};
  };

  static Outcome run() {
    return ask("pick_device", []() -> Outcome {
      try {
        return {.picked = pick_device()};
      } catch (const std::runtime_error& error) {
        return {.thrown = shorten(error.what(), 200)};
      }
    });
  }

  static testing::AssertionResult picks(const trace::PlayedMachine& shown,
                                        const std::string& advice) {
    const Outcome outcome = run();
    show_output("pick_device()", outcome.thrown ? "an exception" : name_in(shown, outcome.picked));
    const std::vector<trace::PlayedDevice> devices = devices_of(shown);
    const auto is_gpu = [](const trace::PlayedDevice& device) { return (device.type & kGpu) != 0; };
    const auto gpu = std::find_if(devices.begin(), devices.end(), is_gpu);
    const bool has_gpu = gpu != devices.end();
    const char* bits = has_gpu && gpu->type == kDefaultGpu
                           ? "\nThe GPU's type has two bits set: CL_DEVICE_TYPE_GPU and "
                             "CL_DEVICE_TYPE_DEFAULT."
                           : "";
    const char* wanted = has_gpu ? "a GPU" : "a device";
    if (outcome.thrown) {
      return failure(
          {Kind::exception,
           fmt::format("pick_device threw, though there is {}{}\nThe exception says: {}{}", wanted,
                       sketch(shown), *outcome.thrown, advice)});
    }
    const bool right = std::any_of(devices.begin(), devices.end(), [&](const auto& device) {
      return device.id == outcome.picked && (is_gpu(device) || !has_gpu);
    });
    return that(right, Kind::wrong_value, "pick_device returned {}, expected {}{}{}{}",
                name_in(shown, outcome.picked), wanted, sketch(shown), bits, advice);
  }

  static testing::AssertionResult throws(const trace::PlayedMachine& shown,
                                         const std::string& advice) {
    const Outcome outcome = run();
    return that(outcome.thrown.has_value(), Kind::task_not_done,
                "pick_device returned {}, expected it to throw std::runtime_error{}",
                name_in(shown, outcome.picked), advice);
  }
};

TEST_F(PickDevice, PrefersAGpu) {
  EXPECT_TRUE(on_machine("one GPU", {{kGpu}}, picks));
  EXPECT_TRUE(on_machine("a CPU, then a GPU", {{kCpu, kGpu}}, picks));
  EXPECT_TRUE(on_machine("a GPU among others", {{kAccelerator, kGpu, kGpu, kCpu}}, picks));
  describe("a machine with a very small GPU between two very large CPUs");
  trace::PlayedMachine machine = machine_of({{kCpu, kGpu, kCpu}});
  for (trace::PlayedDevice& device : machine.front().devices) {
    const bool is_large = device.type == kCpu;
    device.compute_units = is_large ? 16'384 : 1;
    device.global_bytes = cl_ulong{1} << (is_large ? 44 : 27);
    device.group_items = is_large ? 8192 : 256;
  }
  EXPECT_TRUE(picks(trace::play(machine),
                    "\nThe CPUs have more compute units and memory, but the task asks for a GPU."));
}

TEST_F(PickDevice, FindsAGpuOnAnyPlatform) {
  EXPECT_TRUE(on_machine("a GPU on the second platform", {{kCpu}, {kGpu}}, picks));
  EXPECT_TRUE(on_machine("a GPU on the first platform", {{kGpu}, {kCpu}}, picks));
  EXPECT_TRUE(on_machine("5 platforms", {{kCpu}, {}, {kCpu, kGpu}, {kAccelerator}, {}}, picks));
  EXPECT_TRUE(on_machine("a GPU that is a default device", {{kCpu}, {kDefaultGpu}, {kCpu}}, picks));
  EXPECT_TRUE(on_machine("a GPU that is an accelerator too",
                         {{kCpu}, {kGpu | kAccelerator}, {kCpu}}, picks));
  Layout crowded(kHundreds, Types{kCpu});
  crowded.emplace_back(kHundreds, kAccelerator).push_back(kGpu);
  EXPECT_TRUE(on_machine("a GPU after hundreds of other platforms and devices", crowded, picks));
}

TEST_F(PickDevice, TakesAnyDeviceWithoutAGpu) {
  EXPECT_TRUE(on_machine("one CPU", {{kCpu}}, picks));
  EXPECT_TRUE(on_machine("one accelerator", {{kAccelerator}}, picks));
  EXPECT_TRUE(on_machine("a CPU between empty platforms", {{}, {kCpu}, {}}, picks));
  EXPECT_TRUE(on_machine("3 devices and no GPU", {{}, {kAccelerator, kCpu}, {kCpu}}, picks));
}

TEST_F(PickDevice, ThrowsWithoutADevice) {
  EXPECT_TRUE(on_machine("only empty platforms", {{}, {}}, throws));
  EXPECT_TRUE(on_machine("no driver", {}, throws));
}

}  // namespace
}  // namespace workbook::check::setup
