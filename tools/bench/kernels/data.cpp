#include "bench/kernels/data.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <future>
#include <numeric>
#include <random>
#include <thread>

namespace workbook::bench {
namespace {

constexpr cl_ulong kGiB = cl_ulong{1} << 30;

// The calling thread waits while others share the rows.
void for_rows(int rows, const std::function<void(int)>& row) {
  const int threads = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
  std::vector<std::future<void>> shares;
  shares.reserve(threads);
  for (int first = 0; first < threads; ++first) {
    shares.push_back(std::async(std::launch::async, [&, first] {
      for (int y = first; y < rows; y += threads) row(y);
    }));
  }
  for (auto& share : shares) share.get();
}

int usual_side(const cl::Device& device) {
  const cl_ulong memory = device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>();
  const bool gpu = (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0;
  // Memory stands in for speed: Windows resets a GPU whose kernel runs for two seconds.
  return !gpu || memory < 6 * kGiB ? 4096 : memory < 32 * kGiB ? 8192 : 16384;
}

void require_room(const Problem& problem, const std::vector<std::size_t>& counts) {
  const std::size_t most = *std::max_element(counts.begin(), counts.end());
  const cl_ulong largest = most * sizeof(float);
  const cl_ulong all =
      std::accumulate(counts.begin(), counts.end(), counts.front()) * sizeof(float);
  const auto require_within = [&](const char* what, cl_ulong needed, cl_ulong limit) {
    if (needed <= limit) return;
    throw std::invalid_argument(fmt::format(
        "a size of {} takes {} MiB {}, and {} allows {} MiB. Choose a smaller --size.",
        problem.side, needed >> 20, what, problem.device.getInfo<CL_DEVICE_NAME>(), limit >> 20));
  };
  require_within("in one buffer", largest, problem.device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>());
  // A CPU's memory holds the host's copies too.
  require_within("in all", problem.on_cpu() ? 2 * all : all,
                 problem.device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>());
  if (problem.side > 32768 || most > std::size_t{1} << 30)
    throw std::invalid_argument("the largest --size is 32768, since kernels count in ints");
}

Array make_array(const cl::Context& context, std::size_t count, cl_mem_flags flags) {
  Array array{.count = count, .buffer = cl::Buffer(context, flags, count * sizeof(float))};
  array.host.reset(static_cast<float*>(operator new[](array.bytes(), Array::kAlignment)));
  return array;
}

// From 0 up to 1, with all 24 bits in use: a GPU multiplies plainer numbers faster.
void fill_at_random(Array& array, unsigned seed) {
  constexpr std::size_t kRow = 1 << 16;
  for_rows(static_cast<int>((array.count + kRow - 1) / kRow), [&](int row) {
    std::mt19937 bits(seed << 16 | static_cast<unsigned>(row));
    for (std::size_t i = row * kRow; i < std::min(array.count, (row + 1) * kRow); ++i)
      array.host.get()[i] = static_cast<float>(bits() >> 8) / (1 << 24);
  });
}

}  // namespace

Problem make_problem(const std::string& name, decltype(workbook_work)* describe,
                     const cl::Device& device, int side) {
  const auto work_at = [&](int size) {
    Work described;
    describe(size, described);
    return described;
  };
  if (side == 0) side = usual_side(device) / work_at(usual_side(device)).side_divisor;
  const Work work = work_at(side);
  Problem problem{.work = name,
                  .side = side,
                  .device = device,
                  .tolerance = work.tolerance,
                  .description = work.description,
                  .peers = work.peers,
                  .operations = work.operations};
  std::vector<std::size_t> counts;
  counts.reserve(work.inputs.size());
  for (const Input& input : work.inputs) counts.push_back(input.count);
  if (counts.empty()) throw std::invalid_argument("the work " + name + " has no input");
  counts.push_back(work.output_rows * work.row_length);
  require_room(problem, counts);
  problem.bytes = sizeof(float) * std::accumulate(counts.begin(), counts.end(), 0.0);

  problem.context = cl::Context(device);
  problem.queue = cl::CommandQueue(problem.context, device);
  HostInputs on_host;
  for (const Input& input : work.inputs) {
    Array& array =
        problem.inputs.emplace_back(make_array(problem.context, input.count, CL_MEM_READ_ONLY));
    input.fill ? input.fill(array.host.get())
               : fill_at_random(array, static_cast<unsigned>(on_host.size()));
    on_host.push_back(array.host.get());
  }
  problem.output = make_array(problem.context, counts.back(), CL_MEM_READ_WRITE);
  problem.scratch = cl::Buffer(problem.context, CL_MEM_READ_WRITE, problem.inputs[0].bytes());

  problem.expected.resize(problem.output.count);
  for_rows(static_cast<int>(work.output_rows), [&](int y) {
    std::vector<double> row(work.row_length);
    work.compute_row(on_host, y, row);
    std::transform(row.begin(), row.end(), &problem.expected[y * row.size()],
                   [](double value) { return static_cast<float>(value); });
  });
  return problem;
}

std::optional<std::string> find_wrong_output(const Problem& problem) {
  const float* actual = problem.output.host.get();
  for (std::size_t i = 0; i < problem.expected.size(); ++i) {
    const float expected = problem.expected[i];
    if (std::abs(actual[i] - expected) <= problem.tolerance * std::abs(expected)) continue;
    if (std::isnan(actual[i])) return fmt::format("output {} was never written, or is NaN", i);
    return fmt::format("output {} is {}, expected {}", i, actual[i], expected);
  }
  return std::nullopt;
}

}  // namespace workbook::bench
