// Smooths two signals and subtracts one from the other. The same six commands are ordered in three
// ways, and each run is drawn from its profiling times.
#include <algorithm>
#include <array>
#include <exception>
#include <iomanip>
#include <iostream>
#include <string>
#include <vector>

#include "ocl/bindings.hpp"
#include "ocl/device.hpp"
#include "ocl/errors.hpp"
#include "ocl/program.hpp"

namespace {

constexpr cl_int kCount = 1 << 16;
constexpr std::size_t kBytes = kCount * sizeof(cl_int);
constexpr int kWindow = 64;  // As in signals.cl.

using Events = std::vector<cl::Event>;

// One input: its samples, its buffers before and after smoothing, and the kernel between them.
struct Signal {
  std::vector<cl_int> samples;
  cl::Buffer raw;
  cl::Buffer smoothed;
  cl::Kernel smooth;
};

struct Work {
  Signal a;
  Signal b;
  cl::Buffer difference;
  cl::Kernel subtract;
  std::vector<cl_int> result;
};

Signal make_signal(const cl::Context& context, const cl::Program& program, int period) {
  Signal signal{std::vector<cl_int>(kCount), cl::Buffer(context, CL_MEM_READ_ONLY, kBytes),
                cl::Buffer(context, CL_MEM_READ_WRITE, kBytes), cl::Kernel(program, "smooth")};
  for (int i = 0; i < kCount; ++i) signal.samples[i] = i % period;
  signal.smooth.setArg(0, signal.raw);
  signal.smooth.setArg(1, signal.smoothed);
  signal.smooth.setArg(2, kCount);
  return signal;
}

Work make_work(const cl::Context& context, const cl::Program& program) {
  Work work{make_signal(context, program, 100), make_signal(context, program, 37),
            cl::Buffer(context, CL_MEM_WRITE_ONLY, kBytes), cl::Kernel(program, "subtract"),
            std::vector<cl_int>(kCount)};
  work.subtract.setArg(0, work.a.smoothed);
  work.subtract.setArg(1, work.b.smoothed);
  work.subtract.setArg(2, work.difference);
  work.subtract.setArg(3, kCount);
  return work;
}

cl::Event upload(const cl::CommandQueue& queue, const Signal& signal) {
  cl::Event done;
  queue.enqueueWriteBuffer(signal.raw, CL_FALSE, 0, kBytes, signal.samples.data(), nullptr, &done);
  return done;
}

cl::Event launch(const cl::CommandQueue& queue, const cl::Kernel& kernel, const Events& after) {
  const cl::NDRange global(kCount);
  cl::Event done;
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, global, cl::NullRange, &after, &done);
  return done;
}

cl::Event download(const cl::CommandQueue& queue, Work& work, const Events& after) {
  cl::Event done;
  queue.enqueueReadBuffer(work.difference, CL_FALSE, 0, kBytes, work.result.data(), &after, &done);
  return done;
}

Events with_wait_lists(const cl::CommandQueue& queue, Work& work) {
  const cl::Event a_up = upload(queue, work.a);
  const cl::Event b_up = upload(queue, work.b);
  const cl::Event a_smooth = launch(queue, work.a.smooth, {a_up});
  const cl::Event b_smooth = launch(queue, work.b.smooth, {b_up});
  const cl::Event subtracted = launch(queue, work.subtract, {a_smooth, b_smooth});
  const cl::Event arrived = download(queue, work, {subtracted});
  arrived.wait();
  return {a_up, b_up, a_smooth, b_smooth, subtracted, arrived};
}

Events with_barriers(const cl::CommandQueue& queue, Work& work) {
  const cl::Event a_up = upload(queue, work.a);
  const cl::Event b_up = upload(queue, work.b);
  queue.enqueueBarrierWithWaitList();
  const cl::Event a_smooth = launch(queue, work.a.smooth, {});
  const cl::Event b_smooth = launch(queue, work.b.smooth, {});
  queue.enqueueBarrierWithWaitList();
  const cl::Event subtracted = launch(queue, work.subtract, {});
  queue.enqueueBarrierWithWaitList();
  const cl::Event arrived = download(queue, work, {});
  queue.finish();
  return {a_up, b_up, a_smooth, b_smooth, subtracted, arrived};
}

Events with_two_queues(const cl::CommandQueue& first, const cl::CommandQueue& second, Work& work) {
  const cl::Event b_up = upload(second, work.b);
  const cl::Event b_smooth = launch(second, work.b.smooth, {});
  second.flush();  // `first` is about to wait for one of its events.
  const cl::Event a_up = upload(first, work.a);
  const cl::Event a_smooth = launch(first, work.a.smooth, {});
  const cl::Event subtracted = launch(first, work.subtract, {b_smooth});
  const cl::Event arrived = download(first, work, {});
  arrived.wait();
  return {a_up, b_up, a_smooth, b_smooth, subtracted, arrived};
}

// A bar for each command, from its start to its end, on a scale that just fits them all.
void draw(const Events& events) {
  constexpr std::array kNames = {"upload a", "upload b", "smooth a",
                                 "smooth b", "subtract", "download"};
  constexpr cl_ulong kColumns = 60;
  std::vector<cl_ulong> starts;
  std::vector<cl_ulong> ends;
  for (const cl::Event& event : events) {
    starts.push_back(event.getProfilingInfo<CL_PROFILING_COMMAND_START>());
    ends.push_back(std::max(starts.back(), event.getProfilingInfo<CL_PROFILING_COMMAND_END>()));
  }
  const cl_ulong first = *std::min_element(starts.begin(), starts.end());
  const cl_ulong span = *std::max_element(ends.begin(), ends.end()) - first + 1;
  for (std::size_t i = 0; i < events.size(); ++i) {
    const auto left = static_cast<std::size_t>((starts[i] - first) * kColumns / span);
    const auto right = static_cast<std::size_t>((ends[i] - first) * kColumns / span);
    std::string bar(kColumns, '.');
    bar.replace(left, right - left + 1, right - left + 1, '#');
    std::cout << "  " << kNames.at(i) << "  " << bar << std::setw(9) << (ends[i] - starts[i]) / 1000
              << " us\n";
  }
}

bool is_right(const Work& work) {
  for (int i = 0; i < kCount; ++i) {
    int expected = 0;
    for (int j = i; j < i + kWindow; ++j) {
      expected += work.a.samples[j % kCount] - work.b.samples[j % kCount];
    }
    if (work.result[i] != expected) return false;
  }
  return true;
}

bool run() {
  const cl::Device device(ocl::choose_device());
  const cl::Context context(device);
  const std::string source = ocl::read_source(EXAMPLES_FOLDER "/signals.cl");
  const cl::Program program(ocl::build_program(context(), device(), source));

  const cl_command_queue_properties offered = device.getInfo<CL_DEVICE_QUEUE_PROPERTIES>();
  const cl_command_queue_properties any_order = offered & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
  const cl::CommandQueue queue(context, device, any_order | CL_QUEUE_PROFILING_ENABLE);
  if (any_order == 0) std::cout << "This device has in-order queues only.\n";
  const cl::CommandQueue first(context, device, CL_QUEUE_PROFILING_ENABLE);
  const cl::CommandQueue second(context, device, CL_QUEUE_PROFILING_ENABLE);

  // A driver may finish compiling a kernel at its first launch, which would distort the times.
  Work warm_up = make_work(context, program);
  with_wait_lists(queue, warm_up);

  std::array works = {make_work(context, program), make_work(context, program),
                      make_work(context, program)};
  std::cout << "Wait lists\n";
  draw(with_wait_lists(queue, works[0]));
  std::cout << "Barriers\n";
  draw(with_barriers(queue, works[1]));
  std::cout << "Two in-order queues\n";
  draw(with_two_queues(first, second, works[2]));
  return std::all_of(works.begin(), works.end(), is_right);
}

}  // namespace

int main() {
  try {
    if (run()) return 0;
    std::cerr << "A result is wrong.\n";
  } catch (const cl::Error& error) {
    std::cerr << error.what() << " failed with " << ocl::error_name(error.err()) << '\n';
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
  }
  return 1;
}
