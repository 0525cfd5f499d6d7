// A whole program: heat spreads around a ring. It checks the device against a plain loop, and times
// the steps with and without a transfer to the host between them.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <iomanip>
#include <iostream>
#include <numeric>
#include <utility>
#include <vector>

#include "ocl/bindings.hpp"
#include "ocl/device.hpp"
#include "ocl/program.hpp"

namespace {

using Ring = std::vector<float>;

Ring spread_on_host(Ring ring, int steps) {
  const size_t n = ring.size();
  Ring next(n);
  for (int step = 0; step < steps; ++step) {
    for (size_t i = 0; i < n; ++i)
      next[i] = 0.25F * ring[(i + n - 1) % n] + 0.5F * ring[i] + 0.25F * ring[(i + 1) % n];
    std::swap(ring, next);
  }
  return ring;
}

// All that is made once, however many steps follow.
struct Simulation {
  Simulation(const cl::Device& device, size_t cells)
      : context(device),
        queue(context, device),
        spread(cl::Program(ocl::build_program(context(), device(),
                                              ocl::read_source(EXAMPLES_FOLDER "/heat.cl"))),
               "spread"),
        now(context, CL_MEM_READ_WRITE, cells * sizeof(float)),
        next(context, CL_MEM_READ_WRITE, cells * sizeof(float)) {}

  Ring run(Ring ring, int steps) {
    const size_t bytes = ring.size() * sizeof(float);
    queue.enqueueWriteBuffer(now, CL_TRUE, 0, bytes, ring.data());
    spread.setArg(2, static_cast<cl_int>(ring.size()));
    for (int step = 0; step < steps; ++step) {
      spread.setArg(0, now);
      spread.setArg(1, next);
      queue.enqueueNDRangeKernel(spread, cl::NullRange, cl::NDRange(ring.size()));
      std::swap(now, next);
    }
    queue.enqueueReadBuffer(now, CL_TRUE, 0, bytes, ring.data());
    return ring;
  }

  cl::Context context;
  cl::CommandQueue queue;
  cl::Kernel spread;
  cl::Buffer now;
  cl::Buffer next;
};

bool show_small_ring(Simulation& simulation) {
  const Ring start{64, 0, 0, 0, 0, 0};
  bool right = true;
  for (int steps = 0; steps <= 3; ++steps) {
    const Ring ring = simulation.run(start, steps);
    std::cout << "step " << steps;
    for (const float heat : ring) std::cout << std::setw(5) << heat;
    std::cout << "    total " << std::accumulate(ring.begin(), ring.end(), 0.F) << '\n';
    right = right && ring == spread_on_host(start, steps);  // These sums need no rounding.
  }
  return right;
}

// Prints the median time of `work`, and returns its result.
template <typename Work>
Ring timed(const char* label, const Work& work) {
  Ring result = work();  // The first run also warms up.
  std::vector<double> times;
  for (int run = 0; run < 5; ++run) {
    const auto start = std::chrono::steady_clock::now();
    result = work();
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    times.push_back(time.count());
  }
  std::sort(times.begin(), times.end());
  std::cout << label << std::fixed << std::setprecision(1) << std::setw(8) << times[2] << " ms\n";
  return result;
}

bool compare_times(Simulation& simulation, size_t cells) {
  constexpr int kSteps = 1000;
  Ring start(cells);
  for (size_t i = 0; i < cells; ++i) start[i] = static_cast<float>(100 + i % 500);
  std::cout << '\n' << kSteps << " steps of " << cells << " cells\n";
  const Ring stayed =
      timed("on the device throughout ", [&] { return simulation.run(start, kSteps); });
  const Ring travelled = timed("to the host at every step", [&] {
    Ring ring = start;
    for (int step = 0; step < kSteps; ++step) ring = simulation.run(std::move(ring), 1);
    return ring;
  });
  const Ring expected = spread_on_host(start, kSteps);
  const auto close = [](float a, float b) { return std::abs(a - b) <= 1e-4F * b; };
  return stayed == travelled && std::equal(stayed.begin(), stayed.end(), expected.begin(), close);
}

}  // namespace

int main() {
  try {
    constexpr size_t kCells = 4096;
    Simulation simulation(cl::Device(ocl::choose_device()), kCells);
    if (show_small_ring(simulation) && compare_times(simulation, kCells)) return 0;
    std::cerr << "The device and the host disagree.\n";
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
  }
  return 1;
}
