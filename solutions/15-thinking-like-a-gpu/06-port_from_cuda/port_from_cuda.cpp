#include "port_from_cuda.hpp"

std::vector<cl_int> port_from_cuda(const cl::Context& context, cl::CommandQueue& queue,
                                   cl::Kernel& tally, const std::vector<cl_uint>& words,
                                   const std::vector<cl_uint>& codes) {
  // SOLUTION
  const size_t n = words.size();
  const size_t k = codes.size();
  const cl::Buffer device_words(context, CL_MEM_READ_ONLY, n * sizeof(cl_uint));
  const cl::Buffer device_codes(context, CL_MEM_READ_ONLY, k * sizeof(cl_uint));
  const cl::Buffer counts(context, CL_MEM_READ_WRITE, k * sizeof(cl_int));
  queue.enqueueWriteBuffer(device_words, CL_TRUE, 0, n * sizeof(cl_uint), words.data());
  queue.enqueueWriteBuffer(device_codes, CL_TRUE, 0, k * sizeof(cl_uint), codes.data());
  queue.enqueueFillBuffer(counts, cl_int{0}, 0, k * sizeof(cl_int));

  tally.setArg(0, device_words);
  tally.setArg(1, device_codes);
  tally.setArg(2, counts);
  tally.setArg(3, static_cast<cl_int>(n));
  tally.setArg(4, static_cast<cl_int>(k));
  tally.setArg(5, cl::Local(k * sizeof(cl_int)));
  // CUDA's grid counts blocks, but the global size counts work-items.
  const size_t blocks = std::min<size_t>((n + 63) / 64, 8);
  queue.enqueueNDRangeKernel(tally, cl::NullRange, cl::NDRange(blocks * 64), cl::NDRange(64));

  std::vector<cl_int> result(k);
  queue.enqueueReadBuffer(counts, CL_TRUE, 0, k * sizeof(cl_int), result.data());
  return result;
  // SKELETON
  //: // TODO: translate the function count_codes.
  //: return {};
  // END
}
