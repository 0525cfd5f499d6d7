#include "list_devices.hpp"

#include "check/check.hpp"
#include "machines.hpp"
#include "text/text.hpp"

namespace workbook::check::setup {
namespace {

class ListDevices : public Check {
 protected:
  static testing::AssertionResult judge(const trace::PlayedMachine& shown,
                                        const std::string& advice) {
    const std::vector<cl_device_id> actual = ask("list_devices", list_devices);
    for (std::size_t i = 0; i < std::min<std::size_t>(actual.size(), 8); ++i) {
      show_output(fmt::format("list[{}]", i), name_in(shown, actual[i]));
    }
    std::vector<cl_device_id> expected;
    for (const trace::PlayedDevice& device : devices_of(shown)) expected.push_back(device.id);
    if (actual == expected) return testing::AssertionSuccess();

    const auto [found, wanted] =
        std::mismatch(actual.begin(), actual.end(), expected.begin(), expected.end());
    const std::string difference =
        fmt::format("at index {} the list {}, expected {}", found - actual.begin(),
                    found == actual.end() ? "ends" : "holds " + name_in(shown, *found),
                    wanted == expected.end() ? "it to end" : name_in(shown, *wanted));
    const bool shuffled =
        std::is_permutation(actual.begin(), actual.end(), expected.begin(), expected.end());
    const std::string summary =
        shuffled ? "All the devices are there, but not in the order in which OpenCL lists them."
                 : fmt::format("The list's length is {}, and the machine has {}.", actual.size(),
                               count_of(expected.size(), "device"));
    return failure({Kind::wrong_value, difference + sketch(shown) + "\n" + summary + advice});
  }
};

TEST_F(ListDevices, ListsDevicesOfEveryType) {
  EXPECT_TRUE(on_machine("one CPU", {{kCpu}}, judge));
  EXPECT_TRUE(on_machine("one GPU", {{kGpu}}, judge));
  EXPECT_TRUE(on_machine("4 devices on one platform", {{kGpu, kCpu, kAccelerator, kGpu}}, judge));
}

TEST_F(ListDevices, ListsEveryPlatformsDevices) {
  EXPECT_TRUE(on_machine("2 platforms", {{kCpu}, {kGpu}}, judge));
  EXPECT_TRUE(on_machine("3 platforms", {{kGpu, kGpu}, {kCpu}, {kAccelerator, kCpu, kGpu}}, judge));
  EXPECT_TRUE(on_machine("hundreds of devices", {Types(kHundreds, kGpu), {kCpu}}, judge));
  EXPECT_TRUE(on_machine("hundreds of platforms", Layout(kHundreds, Types{kCpu}), judge));
}

TEST_F(ListDevices, PassesOverAnEmptyPlatform) {
  EXPECT_TRUE(on_machine("an empty first platform", {{}, {kCpu}}, judge));
  EXPECT_TRUE(on_machine("two empty platforms", {{kGpu, kGpu}, {}, {kCpu}, {}}, judge));
}

TEST_F(ListDevices, ListsNothingWhereThereIsNothing) {
  EXPECT_TRUE(on_machine("only an empty platform", {{}}, judge));
  EXPECT_TRUE(on_machine("no driver", {}, judge));
}

}  // namespace
}  // namespace workbook::check::setup
