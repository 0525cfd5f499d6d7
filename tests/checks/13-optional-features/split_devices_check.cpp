#include "split_devices.hpp"

#include <map>
#include <set>

#include "asking.hpp"
#include "check/features.hpp"

namespace workbook::check {
namespace {

class SplitDevices : public Check {
 protected:
  using Schemes = std::vector<cl_device_partition_property>;

  SplitDevices() {
    const Schemes schemes = device().getInfo<CL_DEVICE_PARTITION_PROPERTIES>();
    require_feature(std::count(schemes.begin(), schemes.end(), CL_DEVICE_PARTITION_EQUALLY) > 0,
                    "sub-devices");
  }

  static cl::Device cpu_with(cl_uint units,
                             const Schemes& schemes = {CL_DEVICE_PARTITION_BY_COUNTS,
                                                       CL_DEVICE_PARTITION_EQUALLY}) {
    return asking::play_alone({.name = "A CPU", .compute_units = units, .partitions = schemes});
  }

  static testing::AssertionResult splits(const cl::Device& whole, cl_uint units) {
    const cl_uint in_all = whole.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
    describe("a device with {} compute units, units = {}", in_all, units);
    const std::vector<cl::Device> parts = call([&] { return split(whole, units); });
    if (auto clean = asking::no_call_failed(); !clean) return clean;
    std::set<cl_device_id> seen;
    for (const cl::Device& part : parts) {
      cl_device_id parent = nullptr;
      clGetDeviceInfo(part(), CL_DEVICE_PARENT_DEVICE, sizeof(void*), &parent, nullptr);
      if (parent != whole() || !seen.insert(part()).second) {
        return that(false, Kind::task_not_done,
                    "split returns a device that is not a new part of this one\n"
                    "This device offers CL_DEVICE_PARTITION_EQUALLY, and {} parts fit.",
                    in_all / units);
      }
      const cl_uint has = part.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
      if (has == units) continue;
      return that(false, Kind::wrong_value,
                  "the number of compute units in a part is {}, expected {}\n"
                  "The number after CL_DEVICE_PARTITION_EQUALLY is the size of each part.",
                  has, units);
    }
    return same_value("the number of parts", parts.size(), in_all / units);
  }

  static testing::AssertionResult keeps(const cl::Device& whole, cl_uint units, const char* which) {
    describe("a device {}, units = {}", which, units);
    const std::vector<cl::Device> parts = call([&] { return split(whole, units); });
    if (auto clean = asking::no_call_failed(); !clean) return clean;
    return that(parts.size() == 1 && parts.front()() == whole(), Kind::wrong_value,
                "split returns {}, expected just the device itself",
                parts.empty() ? "nothing" : "other devices");
  }

  static std::vector<cl::Device> parts_of(cl::Device whole) {
    const Schemes singly{CL_DEVICE_PARTITION_EQUALLY, 1, 0};
    std::vector<cl::Device> parts;
    whole.createSubDevices(singly.data(), &parts);
    return parts;
  }

  static std::size_t number_of(cl_device_id one, const std::vector<cl::Device>& devices) {
    return std::find_if(devices.begin(), devices.end(),
                        [&](const cl::Device& other) { return other() == one; }) -
           devices.begin();
  }

  static testing::AssertionResult is_fair(const std::vector<cl::Device>& devices, std::size_t n) {
    std::map<std::size_t, std::size_t> shares;
    std::size_t in_all = 0;
    for (const Command& launch : last_call().launches()) {
      const std::size_t items = launch.global[0] * launch.global[1] * launch.global[2];
      shares[number_of(launch.device, devices)] += items;
      in_all += items;
    }
    if (in_all != n) {
      return that(
          false, Kind::task_not_done,
          "the number of work-items in all launches is {}, expected {}{}", in_all, n,
          in_all == n - n % devices.size()
              ? "\nWhat is left over from dividing by the number of devices needs a device too."
              : "");
    }
    const std::size_t most = (n + devices.size() - 1) / devices.size();
    for (const auto& [number, share] : shares) {
      if (number == devices.size())
        return that(false, Kind::task_not_done, "a launch goes to none of the given devices");
      if (share <= most) continue;
      return that(false, Kind::task_not_done,
                  "devices[{}] computes {} of the {} elements, but a fair share is at most {}\n"
                  "The job is done only when the busiest device is.",
                  number, share, n, most);
    }
    return testing::AssertionSuccess();
  }

  static testing::AssertionResult shares(const std::vector<cl::Device>& devices, int n) {
    describe("n = {}, {} device{}", n, devices.size(), devices.size() == 1 ? "" : "s");
    const int factor = devices.size() % 2 == 0 ? 3 : -2;
    const std::string source = asking::scaling_source(factor);
    const std::vector<float> in = random_vector(n);
    show_input("in", in);
    trace::advise_against_blocking();
    trace::name_commands([&](const Command& command) {
      return fmt::format("{} on device {}", command.name, number_of(command.device, devices));
    });
    read_only("in", in);
    const std::vector<float> out = call([&] { return share_job(devices, source, in); });
    if (auto alone = used_no_thread(); !alone) return alone;
    if (auto ran = launched("scale"); !ran) return ran;
    if (auto fair = is_fair(devices, n); !fair) return fair;
    return same_values("out", out, asking::times(factor, in));
  }

  // A launch that is not flushed may stay on the host, and then overlaps with nothing.
  static testing::AssertionResult all_start_before_a_wait() {
    const std::vector<Command> launches = last_call().launches();
    std::set<std::size_t> sent;
    for (const trace::ApiCall& made : last_call().calls) {
      sent.insert(made.flushed.begin(), made.flushed.end());
      const bool waits = std::any_of(launches.begin(), launches.end(), [&](const Command& launch) {
        return std::count(made.saw.begin(), made.saw.end(), launch.id) > 0;
      });
      for (const Command& launch : launches) {
        if (!waits || sent.contains(launch.id)) continue;
        return failure(
            {.kind = Kind::needless_wait,
             .message = fmt::format("{} waits for one device, and {} has not been flushed yet\n"
                                    "A wait flushes only its own queue, so the other devices may "
                                    "be idle meanwhile. Flush every queue before you wait for any.",
                                    made.name, launch.name),
             .frames = made.frames});
      }
    }
    return testing::AssertionSuccess();
  }
};

TEST_F(SplitDevices, SplitsIntoEqualParts) {
  ASSERT_TRUE(splits(cpu_with(4), 2));
  ASSERT_TRUE(splits(cpu_with(12), 3));
  ASSERT_TRUE(splits(cpu_with(7, {CL_DEVICE_PARTITION_EQUALLY}), 3));
  ASSERT_TRUE(splits(cpu_with(300), 1));
}

TEST_F(SplitDevices, KeepsWholeWhatCannotBeSplit) {
  ASSERT_TRUE(keeps(cpu_with(20, {}), 2, "that cannot be split"));
  ASSERT_TRUE(keeps(cpu_with(20, {CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN}), 2,
                    "that can be split only by affinity domain"));
  for (const cl_uint units : {8, 5, 3})
    ASSERT_TRUE(keeps(cpu_with(5), units, "with 5 compute units"));
}

TEST_F(SplitDevices, SharesTheJobFairly) {
  ASSERT_TRUE(shares({device()}, 5));
  for (const int n : {8, 7}) ASSERT_TRUE(shares(parts_of(cpu_with(2)), n));
  for (const int n : cases({23}, {100'003})) ASSERT_TRUE(shares(parts_of(cpu_with(5)), n));
}

TEST_F(SplitDevices, CopesWithFewElements) {
  for (const int n : {1, 3, 5}) ASSERT_TRUE(shares(parts_of(cpu_with(4)), n));
}

TEST_F(SplitDevices, KeepsAllDevicesBusy) {
  ASSERT_TRUE(shares(parts_of(cpu_with(3)), 12));
  const std::vector<Command> launches = last_call().launches();
  for (const Command& a : launches) {
    for (const Command& b : launches) {
      if (a.id >= b.id || a.device == b.device) continue;
      ASSERT_TRUE(may_overlap(a, b));
    }
  }
  EXPECT_TRUE(all_start_before_a_wait());
}

}  // namespace
}  // namespace workbook::check
