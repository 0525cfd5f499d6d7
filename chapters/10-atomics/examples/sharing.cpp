// Lets a million work-items update one number, in a wrong way and in several right ones.
#include <iomanip>
#include <iostream>
#include <vector>

#include "ocl/bindings.hpp"
#include "ocl/device.hpp"
#include "ocl/program.hpp"

namespace {

constexpr cl_int kPixels = 1 << 20;
constexpr cl_uint kBrightPixels = kPixels / 2;
constexpr size_t kGroupSize = 256;

// Every other pixel is bright.
std::vector<cl_uchar> stripes() {
  std::vector<cl_uchar> pixels(kPixels);
  for (size_t i = 1; i < pixels.size(); i += 2) pixels[i] = 255;
  return pixels;
}

// Launches the kernel on a shared number that starts at `number`, and returns what becomes of it.
cl_uint run(const cl::CommandQueue& queue, cl::Kernel kernel, const cl::Buffer& pixels,
            cl_uint number) {
  const cl::Buffer shared(queue.getInfo<CL_QUEUE_CONTEXT>(), CL_MEM_READ_WRITE, sizeof number);
  queue.enqueueWriteBuffer(shared, CL_TRUE, 0, sizeof number, &number);
  kernel.setArg(0, pixels);
  kernel.setArg(1, shared);
  kernel.setArg(2, kPixels);
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(kPixels), cl::NDRange(kGroupSize));
  queue.enqueueReadBuffer(shared, CL_TRUE, 0, sizeof number, &number);
  return number;
}

bool report(const char* name, cl_uint result, cl_uint expected) {
  std::cout << std::left << std::setw(18) << name << std::right << std::setw(12) << result
            << (result == expected ? "  right\n" : "  wrong\n");
  return result == expected;
}

}  // namespace

int main() {
  try {
    const cl::Device device(ocl::choose_device());
    const cl::Context context(device);
    const cl::CommandQueue queue(context, device);
    const cl::Program program(
        ocl::build_program(context(), device(), ocl::read_source(EXAMPLES_FOLDER "/sharing.cl")));
    const std::vector<cl_uchar> picture = stripes();
    const cl::Buffer pixels(queue, picture.begin(), picture.end(), true);

    // This one may come out right by luck, so nothing depends on it.
    report("count_racing", run(queue, {program, "count_racing"}, pixels, 0), kBrightPixels);

    bool right = true;
    for (const char* name : {"count_atomically", "count_by_group"}) {
      right = report(name, run(queue, {program, name}, pixels, 0), kBrightPixels) && right;
    }
    cl_uint product = 1;
    for (cl_uint i = 0; i < kBrightPixels; ++i) product *= 3;
    right = report("triple", run(queue, {program, "triple"}, pixels, 1), product) && right;
    return right ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
