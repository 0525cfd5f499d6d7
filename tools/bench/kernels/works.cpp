#include "bench/kernels/works.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <future>
#include <numeric>
#include <random>
#include <thread>

namespace workbook::bench {
namespace {

// All terms are positive, so this is also relative to the sum of their magnitudes.
constexpr float kTolerance = 1e-4F;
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

int usual_side(Work work, const cl::Device& device) {
  const cl_ulong memory = device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>();
  const bool gpu = (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0;
  // Memory stands in for speed: Windows resets a GPU whose kernel runs for two seconds.
  const int side = !gpu || memory < 6 * kGiB ? 4096 : memory < 32 * kGiB ? 8192 : 16384;
  return work == Work::matmul ? side / 4 : side;
}

void require_room(const Problem& problem, const std::vector<std::size_t>& counts) {
  const cl_ulong largest = counts.front() * sizeof(float);
  const cl_ulong all =
      std::accumulate(counts.begin(), counts.end(), counts.front()) * sizeof(float);
  const auto refuse_if = [&](const char* what, cl_ulong needed, cl_ulong limit) {
    if (needed <= limit) return;
    throw std::invalid_argument(fmt::format(
        "a size of {} takes {} MiB {}, and {} allows {} MiB. Choose a smaller --size.",
        problem.side, needed >> 20, what, problem.device.getInfo<CL_DEVICE_NAME>(), limit >> 20));
  };
  refuse_if("in one buffer", largest, problem.device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>());
  // A CPU's memory holds the host's copies too.
  refuse_if("in all", problem.on_cpu() ? 2 * all : all,
            problem.device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>());
  if (counts.front() > std::size_t{1} << 30)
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

void add_scaled(std::vector<double>& sums, double factor, const float* row, int shift) {
  const int side = static_cast<int>(sums.size());
  for (int x = std::max(0, -shift); x < std::min(side, side - shift); ++x)
    sums[x] += factor * row[x + shift];
}

std::vector<double> expected_row(const Problem& problem, int y) {
  const int side = problem.side;
  const auto row = [&](int input, int at) {
    return problem.inputs[input].host.get() + static_cast<std::size_t>(at) * side;
  };
  std::vector<double> out(problem.work == Work::pool ? side / 2 : side);
  switch (problem.work) {
    case Work::add:
      for (const int input : {0, 1}) add_scaled(out, 1, row(input, y), 0);
      break;
    case Work::sum:
      return {std::accumulate(row(0, 0), row(0, side), 0.0)};
    case Work::pool:
      for (int x = 0; x < side / 2 * 2; ++x)
        out[x / 2] = std::max<double>({out[x / 2], row(0, 2 * y)[x], row(0, 2 * y + 1)[x]});
      break;
    case Work::transpose:
      for (int x = 0; x < side; ++x) out[x] = row(0, x)[y];
      break;
    case Work::conv:
      for (int tap = 0; tap < kFilterSide * kFilterSide; ++tap) {
        const int from = y + tap / kFilterSide - kFilterSide / 2;
        if (from >= 0 && from < side)
          add_scaled(out, row(1, 0)[tap], row(0, from), tap % kFilterSide - kFilterSide / 2);
      }
      break;
    case Work::matmul:
      for (int i = 0; i < side; ++i) add_scaled(out, row(0, y)[i], row(1, i), 0);
      break;
  }
  return out;
}

struct Outline {
  const char* title;
  std::vector<std::size_t> counts;  // Of the inputs, then of the output.
  int output_rows;
  double operations;
};

Outline outline_of(Work work, int side) {
  const std::size_t n = static_cast<std::size_t>(side) * side;
  const std::size_t pooled = static_cast<std::size_t>(side / 2) * (side / 2);
  constexpr std::size_t kTaps = std::size_t{kFilterSide} * kFilterSide;
  const auto floats = static_cast<double>(n);
  switch (work) {
    case Work::add:
      return {"addition", {n, n, n}, side, floats};
    case Work::sum:
      return {"sum", {n, 1}, 1, floats};
    case Work::pool:
      return {"2×2 max pooling", {n, pooled}, side / 2, 3 * static_cast<double>(pooled)};
    case Work::transpose:  // It computes nothing, so a move counts as an operation.
      return {"transpose", {n, n}, side, floats};
    case Work::conv:
      return {"5×5 convolution", {n, kTaps, n}, side, 2 * kTaps * floats};
    case Work::matmul:
      break;
  }
  return {"matrix product", {n, n, n}, side, 2 * floats * side};
}

}  // namespace

std::string describe(const Problem& problem) {
  return fmt::format("{0} of {1} × {1} floats", outline_of(problem.work, problem.side).title,
                     problem.side);
}

Problem make_problem(Work work, const cl::Device& device, int side) {
  Problem problem{work, side != 0 ? side : usual_side(work, device), device};
  const Outline outline = outline_of(work, problem.side);
  require_room(problem, outline.counts);
  problem.context = cl::Context(device);
  problem.queue = cl::CommandQueue(problem.context, device);
  for (unsigned i = 0; i + 1 < outline.counts.size(); ++i) {
    problem.inputs.push_back(make_array(problem.context, outline.counts[i], CL_MEM_READ_ONLY));
    fill_at_random(problem.inputs.back(), i);
  }
  problem.output = make_array(problem.context, outline.counts.back(), CL_MEM_READ_WRITE);
  problem.scratch = cl::Buffer(problem.context, CL_MEM_READ_WRITE, problem.inputs[0].bytes());
  problem.operations = outline.operations;
  problem.bytes =
      sizeof(float) * std::accumulate(outline.counts.begin(), outline.counts.end(), 0.0);

  problem.expected.resize(problem.output.count);
  for_rows(outline.output_rows, [&](int y) {
    const std::vector<double> row = expected_row(problem, y);
    std::transform(row.begin(), row.end(), &problem.expected[y * row.size()],
                   [](double value) { return static_cast<float>(value); });
  });
  return problem;
}

std::optional<std::string> find_wrong_output(const Problem& problem) {
  const float* actual = problem.output.host.get();
  const bool adds = problem.work != Work::pool && problem.work != Work::transpose;
  for (std::size_t i = 0; i < problem.expected.size(); ++i) {
    const float expected = problem.expected[i];
    if (std::abs(actual[i] - expected) <= (adds ? kTolerance * expected : 0)) continue;
    if (std::isnan(actual[i])) return fmt::format("output {} was never written, or is NaN", i);
    return fmt::format("output {} is {}, expected {}", i, actual[i], expected);
  }
  return std::nullopt;
}

}  // namespace workbook::bench
