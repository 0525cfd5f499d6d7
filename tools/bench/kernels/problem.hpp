/// \file
/// What is timed, and who competes at it. Peers are loaded as modules, and see only this header.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <new>
#include <string>
#include <vector>

#include "ocl/bindings.hpp"

namespace workbook::bench {

/// Floats in the host's memory, aligned as a driver's are, and a buffer of the same size.
struct Array {
  static constexpr std::align_val_t kAlignment{128};
  struct Release {
    void operator()(float* floats) const { operator delete[](floats, kAlignment); }
  };

  std::size_t count = 0;
  std::unique_ptr<float, Release> host{};
  cl::Buffer buffer{};

  [[nodiscard]] std::size_t bytes() const { return count * sizeof(float); }
};

/// A work at one size, on one device.
struct Problem {
  std::string work{};  ///< The name of its file in tests/checks/works.
  int side = 0;
  cl::Device device{};
  cl::Context context{};
  cl::CommandQueue queue{};
  std::vector<Array> inputs{};
  Array output{};
  cl::Buffer scratch{};  ///< As large as the first input.
  std::vector<float> expected{};
  float tolerance = 0;
  std::string description{};
  std::vector<std::string> peers{};
  double operations = 0;
  double bytes = 0;  ///< Each input and the output, once.

  [[nodiscard]] int count() const { return side * side; }
  [[nodiscard]] const cl::Buffer& in(int i) const { return inputs[i].buffer; }
  [[nodiscard]] bool on_cpu() const {
    return (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_CPU) != 0;
  }
  /// The threads that a CPU device works with, and a peer on the host must.
  [[nodiscard]] int threads() const {
    return static_cast<int>(device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>());
  }
};

struct Contender {
  std::string name{};
  /// "answer", "naive", "rung", "solution", "peer", or for a ceiling "bandwidth" or "arithmetic".
  std::string role{};
  /// Does the work once. What it leaves on the problem's queue is waited for.
  std::function<void()> run{};
  bool on_host = false;  ///< Its result is in the output's host memory, not in its buffer.
  std::string note{};
  double amount = 0;  ///< For a ceiling, the bytes or operations of one run.
  double build_seconds = 0;
  double first_seconds = 0;  ///< The first run, in which a driver may still compile.
  std::vector<double> seconds{};
};

/// What a peer's module exports: it adds its contender, if it has one for this problem.
using PeerEntry = void(Problem& problem, std::vector<Contender>& contenders);

}  // namespace workbook::bench
