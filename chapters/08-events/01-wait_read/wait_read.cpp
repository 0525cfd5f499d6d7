#include "wait_read.hpp"

namespace {

std::vector<float> to_floats(const std::vector<int>& readings) {
  std::vector<float> floats;
  floats.reserve(readings.size());
  for (const int reading : readings) floats.push_back(static_cast<float>(reading));
  return floats;
}

}  // namespace

float wait_read(const cl::Context& context, cl::CommandQueue& queue, cl::Kernel& amplify,
                const std::vector<int>& readings, const std::function<void()>& meanwhile) {
  const std::size_t n = readings.size();
  const std::size_t bytes = n * sizeof(float);
  const cl::Buffer in(context, CL_MEM_READ_ONLY, bytes);
  const cl::Buffer out(context, CL_MEM_WRITE_ONLY, bytes);
  amplify.setArg(0, in);
  amplify.setArg(1, out);
  amplify.setArg(2, static_cast<cl_int>(n));

  // TODO: there are three bugs between here and the return.
  queue.enqueueWriteBuffer(in, CL_FALSE, 0, bytes, to_floats(readings).data());
  queue.enqueueNDRangeKernel(amplify, cl::NullRange, cl::NDRange(n));
  std::vector<float> results(n);
  queue.enqueueReadBuffer(out, CL_FALSE, 0, bytes, results.data());
  meanwhile();
  return *std::max_element(results.begin(), results.end());
}
