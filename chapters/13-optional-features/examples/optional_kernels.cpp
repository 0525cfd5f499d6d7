// Uses sub-groups, a pipe and device-side enqueue, each if the device has it.
#include "ocl/api3.hpp"
// That header comes first: it chooses the version for the other headers.
#include <exception>
#include <iostream>
#include <vector>

#include "ocl/bindings.hpp"
#include "ocl/device.hpp"
#include "ocl/errors.hpp"
#include "ocl/program.hpp"

namespace {

constexpr cl_int kCount = 8;

cl::Buffer buffer_of(const cl::Context& context, std::vector<cl_int> values) {
  return {context, CL_MEM_COPY_HOST_PTR, values.size() * sizeof(cl_int), values.data()};
}

cl::Buffer sample(const cl::Context& context) {
  return buffer_of(context, {3, -1, 4, 0, 5, -9, 2, 6});
}

cl_int element_of(const cl::CommandQueue& queue, const cl::Buffer& buffer, std::size_t index = 0) {
  cl_int value = 0;
  queue.enqueueReadBuffer(buffer, CL_TRUE, index * sizeof(value), sizeof(value), &value);
  return value;
}

bool use_sub_groups(const cl::Context& context, const cl::Program& program) {
  const cl::CommandQueue queue(context);
  const cl::Buffer in = sample(context);
  const cl::Buffer total = buffer_of(context, {0});
  cl::Kernel count(program, "count_positive");
  count.setArg(0, in);
  count.setArg(1, total);
  count.setArg(2, kCount);
  queue.enqueueNDRangeKernel(count, cl::NullRange, cl::NDRange(kCount));
  const cl_int positive = element_of(queue, total);
  std::cout << "The sub-groups have counted " << positive << " positive values.\n";
  return positive == 5;
}

bool use_a_pipe(const cl::Context& context, const cl::Program& program) {
  const cl::CommandQueue queue(context);
  const cl::Buffer in = sample(context);
  const cl::Buffer overflowed = buffer_of(context, {0});
  const cl::Buffer total = buffer_of(context, {0});
  cl::Kernel writer(program, "send_odd");
  cl::Kernel reader(program, "add_one_packet");
  writer.setArg(1, in);
  writer.setArg(2, overflowed);
  reader.setArg(1, total);

  cl_int status = CL_SUCCESS;
  cl_mem handle = clCreatePipe(context(), 0, sizeof(cl_int), kCount, nullptr, &status);
  ocl::check(status, "clCreatePipe");
  const cl::Memory odd(handle, false);
  writer.setArg(0, odd);
  reader.setArg(0, odd);

  queue.enqueueNDRangeKernel(writer, cl::NullRange, cl::NDRange(kCount));
  queue.enqueueNDRangeKernel(reader, cl::NullRange, cl::NDRange(kCount));
  const cl_int sum = element_of(queue, total);
  std::cout << "The odd values from the pipe add up to " << sum << ".\n";
  return sum == -2 && element_of(queue, overflowed) == 0;
}

bool use_device_enqueue(const cl::Context& context, const cl::Program& program) {
  const cl::Device device = context.getInfo<CL_CONTEXT_DEVICES>().front();
  const cl_queue_properties bits =
      CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
  const cl_queue_properties list[] = {CL_QUEUE_PROPERTIES, bits, 0};
  cl_int status = CL_SUCCESS;
  const cl::CommandQueue on_device(
      clCreateCommandQueueWithProperties(context(), device(), list, &status));
  ocl::check(status, "clCreateCommandQueueWithProperties");

  const cl::CommandQueue queue(context);
  const cl::Buffer values = sample(context);
  const cl::Buffer failed = buffer_of(context, {0});
  cl::Kernel parent(program, "raise_until_zero");
  parent.setArg(0, values);
  parent.setArg(1, failed);
  queue.enqueueNDRangeKernel(parent, cl::NullRange, cl::NDRange(1));
  const cl_int before_zero = element_of(queue, values, 2);
  const cl_int after_zero = element_of(queue, values, 4);
  std::cout << "The child has made " << before_zero << " of the 4, and left the " << after_zero
            << " alone.\n";
  return before_zero == 104 && after_zero == 5 && element_of(queue, failed) == 0;
}

template <typename Answer>
bool offers(const cl::Device& device, cl_device_info query, const char* feature) {
  Answer answer = 0;
  device.getInfo(query, &answer);
  if (answer == 0) std::cout << "The device lacks " << feature << ".\n";
  return answer != 0;
}

}  // namespace

int main() {
  try {
    const cl::Device device(ocl::choose_device());
    if (device.getInfo<CL_DEVICE_VERSION>().at(7) < '3') {
      std::cout << "The device lacks OpenCL 3.0, for which this example is written.\n";
      return 0;
    }
    const cl::Context context(device);
    const cl::Program program(context, ocl::read_source(EXAMPLES_FOLDER "/optional_kernels.cl"));
    program.build("-cl-std=CL3.0");

    bool right = true;
    if (offers<cl_uint>(device, CL_DEVICE_MAX_NUM_SUB_GROUPS, "sub-groups"))
      right &= use_sub_groups(context, program);
    if (offers<cl_bool>(device, CL_DEVICE_PIPE_SUPPORT, "pipes"))
      right &= use_a_pipe(context, program);
    if (offers<cl_bitfield>(device, CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES, "device-side enqueue"))
      right &= use_device_enqueue(context, program);
    return right ? 0 : 1;
  } catch (const cl::Error& error) {
    std::cerr << error.what() << " failed with " << ocl::error_name(error.err()) << '\n';
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
  }
  return 1;
}
