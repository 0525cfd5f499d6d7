// Follows single commands: a read that does not block, a timed kernel, a user event and a callback.
#include <algorithm>
#include <exception>
#include <future>
#include <iostream>
#include <memory>
#include <string>
#include <vector>

#include "ocl/bindings.hpp"
#include "ocl/device.hpp"
#include "ocl/errors.hpp"
#include "ocl/program.hpp"

namespace {

constexpr std::size_t kCount = 1 << 20;
constexpr std::size_t kBytes = kCount * sizeof(cl_int);

std::string name_of(cl_int status) {
  if (status == CL_QUEUED) return "CL_QUEUED";
  if (status == CL_SUBMITTED) return "CL_SUBMITTED";
  if (status == CL_RUNNING) return "CL_RUNNING";
  return status == CL_COMPLETE ? "CL_COMPLETE" : ocl::error_name(status);
}

void show_status(const char* when, const cl::Event& event) {
  const cl_int status = event.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>();
  std::cout << "  " << when << ": " << name_of(status) << '\n';
}

bool all_are(const std::vector<cl_int>& values, cl_int expected) {
  return std::all_of(values.begin(), values.end(), [&](cl_int value) { return value == expected; });
}

bool read_without_blocking(const cl::CommandQueue& queue, const cl::Buffer& buffer) {
  std::cout << "A read that does not block\n";
  queue.enqueueFillBuffer(buffer, cl_int{7}, 0, kBytes);

  std::vector<cl_int> values(kCount);
  cl::Event arrived;
  queue.enqueueReadBuffer(buffer, CL_FALSE, 0, kBytes, values.data(), nullptr, &arrived);
  queue.flush();                            // The device starts working.
  show_status("after the flush", arrived);  // The host must not use `values` yet.
  arrived.wait();                           // From here on, `values` holds the data.
  show_status("after the wait", arrived);

  const cl_ulong start = arrived.getProfilingInfo<CL_PROFILING_COMMAND_START>();
  const cl_ulong end = arrived.getProfilingInfo<CL_PROFILING_COMMAND_END>();
  std::cout << "  the read took " << end - start << " ns\n";
  return all_are(values, 7);
}

void time_a_kernel(const cl::Context& context, const cl::CommandQueue& queue,
                   const cl::Buffer& buffer) {
  std::cout << "A kernel with an event\n";
  const cl::Program program(context, ocl::read_source(EXAMPLES_FOLDER "/signals.cl"));
  program.build("-cl-std=CL1.2");
  cl::Kernel kernel(program, "subtract");
  for (cl_uint index = 0; index < 3; ++index) kernel.setArg(index, buffer);
  kernel.setArg(3, static_cast<cl_int>(kCount));
  const cl::NDRange global(kCount);

  cl::Event done;
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, global, cl::NullRange, nullptr, &done);
  done.wait();

  const cl_ulong start = done.getProfilingInfo<CL_PROFILING_COMMAND_START>();
  const cl_ulong end = done.getProfilingInfo<CL_PROFILING_COMMAND_END>();
  std::cout << "  the kernel took " << end - start << " ns\n";
}

bool hold_back(const cl::Context& context, const cl::CommandQueue& queue,
               const cl::Buffer& buffer) {
  std::cout << "A fill behind a user event\n";
  cl::UserEvent gate(context);
  const std::vector<cl::Event> after_gate{gate};
  cl::Event filled;
  queue.enqueueFillBuffer(buffer, cl_int{42}, 0, kBytes, &after_gate, &filled);
  queue.flush();
  show_status("with the gate shut", filled);  // Never CL_RUNNING, however long we take.
  gate.setStatus(CL_COMPLETE);
  filled.wait();
  show_status("with the gate open", filled);

  std::vector<cl_int> values(kCount);
  queue.enqueueReadBuffer(buffer, CL_TRUE, 0, kBytes, values.data());
  return all_are(values, 42);
}

using Promise = std::promise<cl_int>;

void CL_CALLBACK keep_promise(cl_event /*event*/, cl_int status, void* data) {
  const std::unique_ptr<Promise> promise(static_cast<Promise*>(data));  // Deletes it at the end.
  promise->set_value(status);
}

std::future<cl_int> outcome_of(cl::Event& event) {
  auto* promise = new Promise;
  std::future<cl_int> outcome = promise->get_future();
  event.setCallback(CL_COMPLETE, keep_promise, promise);  // From here on the callback owns it.
  return outcome;
}

bool call_back(const cl::CommandQueue& queue, const cl::Buffer& buffer) {
  std::cout << "A fill with a callback\n";
  cl::Event filled;
  queue.enqueueFillBuffer(buffer, cl_int{0}, 0, kBytes, nullptr, &filled);
  std::future<cl_int> outcome = outcome_of(filled);
  queue.flush();  // The wait on the next line is not an OpenCL call, so it does not flush.
  const cl_int status = outcome.get();
  std::cout << "  the callback was told: " << name_of(status) << '\n';
  return status == CL_COMPLETE;
}

}  // namespace

int main() {
  try {
    const cl::Device device(ocl::choose_device());
    const cl::Context context(device);
    const cl::CommandQueue queue(context, device, CL_QUEUE_PROFILING_ENABLE);
    const cl::Buffer buffer(context, CL_MEM_READ_WRITE, kBytes);
    bool right = read_without_blocking(queue, buffer);
    time_a_kernel(context, queue, buffer);
    right = right && hold_back(context, queue, buffer) && call_back(queue, buffer);
    if (!right) std::cerr << "A result is wrong.\n";
    return right ? 0 : 1;
  } catch (const cl::Error& error) {
    std::cerr << error.what() << " failed with " << ocl::error_name(error.err()) << '\n';
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
  }
  return 1;
}
