/// \file
/// The played machines on which this chapter's answers are judged.
#pragma once

#include <array>
#include <functional>
#include <string>
#include <vector>

#include "check/check.hpp"

namespace workbook::check::setup {

inline constexpr cl_device_type kCpu = CL_DEVICE_TYPE_CPU;
inline constexpr cl_device_type kGpu = CL_DEVICE_TYPE_GPU;
inline constexpr cl_device_type kAccelerator = CL_DEVICE_TYPE_ACCELERATOR;
/// OpenCL 1.2 lets a device report several type bits.
inline constexpr cl_device_type kDefaultGpu = CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_DEFAULT;
/// More than fit in an array that someone took to be large enough.
inline constexpr int kHundreds = 300;

/// The types of one platform's devices.
using Types = std::vector<cl_device_type>;
/// Those of each platform.
using Layout = std::vector<Types>;

/// The devices are numbered through the whole machine: "CPU 1", "GPU 2", "accelerator 3".
inline trace::PlayedMachine machine_of(const Layout& layout) {
  trace::PlayedMachine machine;
  int number = 0;
  for (const Types& types : layout) {
    trace::PlayedPlatform platform{fmt::format("platform {}", machine.size() + 1)};
    for (const cl_device_type type : types) {
      const char* other = type == kCpu ? "CPU" : "accelerator";
      trace::PlayedDevice& device = platform.devices.emplace_back();
      device.name = fmt::format("{} {}", (type & kGpu) != 0 ? "GPU" : other, ++number);
      device.type = type;
      device.compute_units = 2 + number * 7 % 61;
    }
    machine.push_back(platform);
  }
  return machine;
}

inline std::vector<trace::PlayedDevice> devices_of(const trace::PlayedMachine& machine) {
  std::vector<trace::PlayedDevice> all;
  for (const trace::PlayedPlatform& platform : machine) {
    all.insert(all.end(), platform.devices.begin(), platform.devices.end());
  }
  return all;
}

/// What a finding calls a handle that the answer returned.
inline std::string name_in(const trace::PlayedMachine& machine, cl_device_id handle) {
  for (const trace::PlayedDevice& device : devices_of(machine)) {
    if (device.id == handle) return device.name;
  }
  return handle == nullptr ? "a null handle" : "a handle that is none of this machine's devices";
}

/// An indented line for each platform, each after a line break. Nothing for a large machine.
inline std::string sketch(const trace::PlayedMachine& machine) {
  if (machine.size() > 8 || devices_of(machine).size() > 8) return "";
  std::string text;
  for (const trace::PlayedPlatform& platform : machine) {
    std::string names;
    for (const trace::PlayedDevice& device : platform.devices) {
      names += (names.empty() ? "" : ", ") + device.name;
    }
    text += fmt::format("\n    {}: {}", platform.name, names.empty() ? "no devices" : names);
  }
  return text;
}

/// Keeps an uninitialised count from being 0 by luck. A vector of this length still fits in memory.
inline void litter_stack() {
  std::array<volatile cl_uint, 1024> words;
  for (volatile cl_uint& word : words) word = 7777;
}

/// call(), for an answer that cannot know its result without asking OpenCL.
template <typename Function>
auto ask(const char* name, const Function& answer) {
  void (*const volatile not_inlined)() = litter_stack;
  // The extra frames put the answer's variables well inside the litter.
  const std::function<decltype(answer())()> deeper = [&] { return answer(); };
  auto result = call([&] {
    not_inlined();
    return deeper();
  });
  if (last_call().calls.empty()) {
    stop({Kind::task_not_done,
          fmt::format("{} makes no OpenCL call\nIt has to ask, each time that it runs: the check "
                      "shows it one machine after another.",
                      name)});
  }
  return result;
}

/// Calls the answer and judges it. `advice` is for the end of a finding, and may be empty.
using Judge = std::function<testing::AssertionResult(const trace::PlayedMachine& shown,
                                                     const std::string& advice)>;

/// Judges the answer on this machine. A search that finds nothing need not write a count, so the
/// first few of them then get a run each in which they write none.
inline testing::AssertionResult on_machine(const std::string& label, const Layout& layout,
                                           const Judge& judge) {
  describe("a machine with {}", label);
  const trace::PlayedMachine shown = trace::play(machine_of(layout));
  show_input("the machine", sketch(shown));
  trace::expect_error(CL_DEVICE_NOT_FOUND);
  trace::expect_error(CL_PLATFORM_NOT_FOUND_KHR);
  if (auto right = judge(shown, ""); !right) return right;

  int runs = 0;
  for (const NumberedCall& turn : numbered_calls()) {
    if (turn.code != CL_DEVICE_NOT_FOUND && turn.code != CL_PLATFORM_NOT_FOUND_KHR) continue;
    if (++runs > 8) break;
    describe("a machine with {}; a failed call writes no count", label);
    // What an unwritten count leads to is not the cause.
    trace::expect_error(CL_INVALID_PLATFORM);
    trace::expect_error(CL_INVALID_DEVICE);
    trace::fail_call(turn.function, turn.nth, turn.code);
    const std::string advice = fmt::format(
        "\n{} returned {} and left your count as it was. Look at the status before you use the "
        "count.",
        turn.function, ocl::error_name(turn.code));
    if (auto right = judge(shown, advice); !right) return right;
  }
  return testing::AssertionSuccess();
}

}  // namespace workbook::check::setup
