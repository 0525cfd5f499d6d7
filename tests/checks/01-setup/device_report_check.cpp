#include "device_report.hpp"

#include <bit>
#include <utility>

#include "check/check.hpp"
#include "machines.hpp"

namespace workbook::check::setup {
namespace {

class DeviceReport : public Check {
 protected:
  using Report = ::DeviceReport;
  using Device = trace::PlayedDevice;
  using Compare = testing::AssertionResult (*)(const Report&, const Device&, const std::string&);

  // Asks for a report on each device of the machine.
  static testing::AssertionResult reports(const trace::PlayedMachine& machine, Compare compare) {
    int number = 0;
    for (const trace::PlayedPlatform& platform : trace::play(machine)) {
      for (const Device& device : platform.devices) {
        describe("device {} of {}", ++number, devices_of(machine).size());
        const Report report = ask("device_report", [&] { return device_report(device.id); });
        if (auto same = compare(report, device, platform.name); !same) return same;
      }
    }
    return testing::AssertionSuccess();
  }

  static testing::AssertionResult same_text(const char* field, const std::string& actual,
                                            const std::string& expected) {
    const auto shown = [](const std::string& text) {
      return testing::PrintToString(text.substr(0, 40)) + (text.size() > 40 ? "…" : "");
    };
    show_output(field, shown(actual));
    std::string cause;
    if (actual.starts_with(expected + '\0')) {
      cause =
          "\nThe text is right, but the terminating zero is in your string. The size that "
          "OpenCL reports counts it, and a std::string should not.";
    } else if (!actual.empty() && expected.starts_with(actual)) {
      cause = fmt::format("\nIt stops after {} of {} characters.", actual.size(), expected.size());
    }
    return that(actual == expected, Kind::wrong_value, "{} is {}, expected {}{}", field,
                shown(actual), shown(expected), cause);
  }

  static testing::AssertionResult numbers(const Report& report, const Device& device,
                                          const std::string& /*platform*/) {
    auto same = same_value("compute_units", report.compute_units, device.compute_units);
    if (!same) return same;
    same = same_value("max_group_size", report.max_group_size, device.group_items);
    if (!same) return same;
    const bool cut = report.global_bytes != 0 && static_cast<cl_uint>(report.global_bytes) ==
                                                     static_cast<cl_uint>(device.global_bytes);
    return that(report.global_bytes == device.global_bytes, Kind::wrong_value,
                "global_bytes is {}, expected {}{}", report.global_bytes, device.global_bytes,
                cut ? "\n"
                      "Only its lowest 32 bits are right. Keep it in a cl_ulong in every step."
                    : "");
  }

  static testing::AssertionResult type(const Report& report, const Device& device,
                                       const std::string& /*platform*/) {
    const bool is_gpu = (device.type & kGpu) != 0;
    std::string bits;
    for (const auto& [bit, name] : {std::pair{kGpu, "GPU"},
                                    {kCpu, "CPU"},
                                    {kAccelerator, "ACCELERATOR"},
                                    {CL_DEVICE_TYPE_DEFAULT, "DEFAULT"}}) {
      if ((device.type & bit) == 0) continue;
      bits += fmt::format("{}CL_DEVICE_TYPE_{}", bits.empty() ? "" : " and ", name);
    }
    return that(report.is_gpu == is_gpu, Kind::wrong_value, "is_gpu is {}, expected {}\n{}",
                report.is_gpu, is_gpu,
                std::popcount(device.type) == 2
                    ? "This device's type has two bits set: " + bits + "."
                    : "The device is " + device.name + ".");
  }

  static testing::AssertionResult texts(const Report& report, const Device& device,
                                        const std::string& platform) {
    if (auto same = same_text("name", report.name, device.name); !same) return same;
    if (auto same = same_text("vendor", report.vendor, device.vendor); !same) return same;
    return same_text("platform_name", report.platform_name, platform);
  }

  static std::string long_text(const std::string& start, std::size_t length) {
    std::string text = start;
    while (text.size() < length) text += " and more";
    return text;
  }
};

TEST_F(DeviceReport, ReportsTheNumbers) {
  trace::PlayedMachine machine = machine_of({{kCpu, kGpu}, {kGpu}});
  machine[0].devices[0].global_bytes = 1'500'000'000;
  machine[0].devices[0].group_items = 4096;
  machine[0].devices[1].global_bytes = cl_ulong{23} << 30;
  machine[0].devices[1].group_items = 1024;
  machine[1].devices[0].global_bytes = (cl_ulong{141} << 30) + 4097;
  machine[1].devices[0].compute_units = 304;
  EXPECT_TRUE(reports(machine, numbers));
}

TEST_F(DeviceReport, TellsAGpuFromTheRest) {
  EXPECT_TRUE(reports(machine_of({{kCpu, kGpu, kAccelerator}, {kDefaultGpu}}), type));
  const Types mixed = {kGpu | kCpu, kGpu | kAccelerator, kCpu | kAccelerator,
                       kCpu | CL_DEVICE_TYPE_DEFAULT};
  EXPECT_TRUE(reports(machine_of({mixed}), type));
}

TEST_F(DeviceReport, ReportsTheNames) {
  const trace::PlayedMachine machine = {
      {"Kestrel Compute", {{"Kestrel K2", kGpu, "Kestrel Ltd"}, {"X", kCpu, "Y"}}},
      {"Open Driver", {{"Heron 8-Core Processor", kCpu, "Heron, Inc."}}}};
  EXPECT_TRUE(reports(machine, texts));
}

TEST_F(DeviceReport, ReportsNamesOfAnyLength) {
  for (const std::size_t length : {300, 70'000}) {
    const Device device{long_text("A device", length), kGpu, long_text("A vendor", length + 20)};
    EXPECT_TRUE(reports({{long_text("A platform", length + 40), {device}}}, texts));
  }
  // Real drivers pad some names with spaces.
  const Device padded{"   Heron  H4 ", kCpu, " Heron, Inc.  "};
  EXPECT_TRUE(reports({{" Open Driver ", {padded}}, {"", {{"", kGpu, ""}}}}, texts));
}

}  // namespace
}  // namespace workbook::check::setup
