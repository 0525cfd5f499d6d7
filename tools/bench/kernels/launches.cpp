// How each exercise that can be timed is set to work.
#include <algorithm>
#include <array>
#include <stdexcept>

#include "bench/kernels/works.hpp"
#include "course/timed.hpp"

namespace workbook::bench {
namespace {

constexpr std::size_t kGroupSide = 16;
constexpr std::size_t kGroup = kGroupSide * kGroupSide;

struct Items {
  cl::NDRange global;
  cl::NDRange local;
};

Items line_of(int items) {
  return {{(items + kGroup - 1) / kGroup * kGroup}, {kGroup}};
}

Items square_of(int side) {
  const std::size_t rounded = (side + kGroupSide - 1) / kGroupSide * kGroupSide;
  return {{rounded, rounded}, {kGroupSide, kGroupSide}};
}

// The kernel takes the inputs, the output, and then `rest`.
template <typename... Rest>
void enqueue(Problem& problem, const cl::Program& program, const char* name, const Items& items,
             const Rest&... rest) {
  cl::Kernel kernel(program, name);
  cl_uint position = 0;
  for (const Array& input : problem.inputs) kernel.setArg(position++, input.buffer);
  kernel.setArg(position++, problem.output.buffer);
  (kernel.setArg(position++, rest), ...);
  problem.queue.enqueueNDRangeKernel(kernel, cl::NullRange, items.global, items.local);
}

// Host code takes buffers by reference, and sizes as ints.
template <typename... Rest>
void call(HostCode host, Problem& problem, const cl::Program& program, Rest&&... rest) {
  using Function = void (*)(
      cl::CommandQueue&, const cl::Program&,
      std::conditional_t<std::is_integral_v<std::decay_t<Rest>>, int, const cl::Buffer&>...);
  reinterpret_cast<Function>(host)(problem.queue, program, rest...);
}

using Code = const cl::Program&;

void call_on_picture(Problem& p, Code code, HostCode host) {
  call(host, p, code, p.in(0), p.output.buffer, p.side, p.side);
}

// Of those that share a work, the last has the fastest solution.
constexpr auto kTimed = std::to_array<TimedExercise>({
    {"vector_add", Work::add,
     [](Problem& p, Code code, HostCode) {
       enqueue(p, code, "vector_add", line_of(p.count()), p.count());
     }},
    {"grid_stride", Work::add,
     [](Problem& p, Code code, HostCode) {
       enqueue(p, code, "grid_stride", line_of((p.count() + 15) / 16), p.count());
     }},
    {"add_float4", Work::add,
     [](Problem& p, Code code, HostCode) {
       enqueue(p, code, "add_float4", line_of((p.count() + 3) / 4), p.count());
     }},
    {"fast_reduce", Work::sum,
     [](Problem& p, Code code, HostCode host) {
       call(host, p, code, p.in(0), p.scratch, p.output.buffer, p.count());
     }},
    {"max_pool", Work::pool,
     [](Problem& p, Code code, HostCode) {
       enqueue(p, code, "max_pool", square_of(p.side / 2), p.side, p.side);
     }},
    {"fast_pool", Work::pool, call_on_picture},
    {"transpose", Work::transpose,
     [](Problem& p, Code code, HostCode) {
       enqueue(p, code, "transpose", square_of(p.side), p.side, p.side);
     }},
    {"transpose_tiled", Work::transpose,
     [](Problem& p, Code code, HostCode) {
       enqueue(p, code, "transpose_tiled", square_of(p.side), p.side, p.side);
     }},
    {"fast_transpose", Work::transpose, call_on_picture},
    {"conv2d", Work::conv,
     [](Problem& p, Code code, HostCode) {
       enqueue(p, code, "conv2d", square_of(p.side), p.side, p.side, kFilterSide / 2);
     }},
    {"conv2d_tiled", Work::conv,
     [](Problem& p, Code code, HostCode) {
       constexpr std::size_t kTileSide = kGroupSide + kFilterSide - 1;
       enqueue(p, code, "conv2d_tiled", square_of(p.side), p.side, p.side, kFilterSide / 2,
               cl::Local(kTileSide * kTileSide * sizeof(float)));
     }},
    {"fast_conv", Work::conv,
     [](Problem& p, Code code, HostCode host) {
       call(host, p, code, p.in(0), p.in(1), p.output.buffer, p.side, p.side);
     }},
    {"matmul", Work::matmul,
     [](Problem& p, Code code, HostCode) {
       enqueue(p, code, "matmul", square_of(p.side), p.side, p.side, p.side);
     }},
    {"matmul_tiled", Work::matmul,
     [](Problem& p, Code code, HostCode) {
       enqueue(p, code, "matmul_tiled", square_of(p.side), p.side, p.side, p.side);
     }},
    {"fast_matmul", Work::matmul,
     [](Problem& p, Code code, HostCode host) {
       call(host, p, code, p.in(0), p.in(1), p.output.buffer, p.side, p.side, p.side);
     }},
});
static_assert(std::equal(kTimed.begin(), kTimed.end(), kTimedIds.begin(), kTimedIds.end(),
                         [](const TimedExercise& timed, std::string_view id) {
                           return timed.id == id;
                         }));

}  // namespace

const TimedExercise& timed_exercise(std::string_view id) {
  std::string known;
  for (const TimedExercise& exercise : kTimed) {
    if (exercise.id == id) return exercise;
    known += std::string(" ") + exercise.id;
  }
  throw std::invalid_argument("\"" + std::string(id) + "\" cannot be timed. These can:" + known);
}

const TimedExercise& fastest_at(Work work) {
  return *std::find_if(kTimed.rbegin(), kTimed.rend(),
                       [&](const TimedExercise& exercise) { return exercise.work == work; });
}

}  // namespace workbook::bench
