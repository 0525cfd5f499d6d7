// Blurs a photograph and finds its edges. Writes blurred.png and edges.png into the current folder.
// Name a PNG file on the command line to use a picture of your own.
//
// camera.png is by Lav Varshney, who released it as CC0. It is scikit-image's copy at half size.
#include <algorithm>
#include <cmath>
#include <iostream>
#include <stdexcept>
#include <string>

#include "ocl/bindings.hpp"
#include "ocl/device.hpp"
#include "ocl/picture.hpp"
#include "ocl/program.hpp"

namespace {

constexpr int kBlurRadius = 3;

ocl::Picture filtered(const cl::Context& context, const cl::CommandQueue& queue, cl::Kernel kernel,
                      const ocl::Picture& picture, int radius) {
  const size_t bytes = picture.pixels.size() * sizeof(float);
  const cl::Buffer in(context, CL_MEM_READ_ONLY, bytes);
  const cl::Buffer out(context, CL_MEM_WRITE_ONLY, bytes);
  queue.enqueueWriteBuffer(in, CL_TRUE, 0, bytes, picture.pixels.data());
  kernel.setArg(0, in);
  kernel.setArg(1, out);
  kernel.setArg(2, picture.width);
  kernel.setArg(3, picture.height);
  kernel.setArg(4, radius);
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(picture.width, picture.height));

  ocl::Picture result = picture;
  queue.enqueueReadBuffer(out, CL_TRUE, 0, bytes, result.pixels.data());
  return result;
}

float pixel(const ocl::Picture& picture, int x, int y) {
  const size_t column = std::clamp(x, 0, picture.width - 1);
  const size_t row = std::clamp(y, 0, picture.height - 1);
  return picture.pixels[row * picture.width + column];
}

// Repeats both filters on the host, and throws if the device's results differ.
void verify(const ocl::Picture& photo, const ocl::Picture& blurred, const ocl::Picture& edges) {
  constexpr int kSide = 2 * kBlurRadius + 1;
  for (int y = 0; y < photo.height; ++y) {
    for (int x = 0; x < photo.width; ++x) {
      float sum = 0;
      for (int k = 0; k < kSide * kSide; ++k) {
        sum += pixel(photo, x - kBlurRadius + k % kSide, y - kBlurRadius + k / kSide);
      }
      const float gradient = std::hypot(pixel(photo, x + 1, y) - pixel(photo, x - 1, y),
                                        pixel(photo, x, y + 1) - pixel(photo, x, y - 1));
      const bool right = std::abs(pixel(blurred, x, y) - sum / (kSide * kSide)) < 1e-4F &&
                         std::abs(pixel(edges, x, y) - gradient) < 1e-4F;
      if (!right) throw std::runtime_error("the device's pictures are wrong");
    }
  }
}

}  // namespace

int main(int argc, char** argv) {
  try {
    const ocl::Picture photo = ocl::read_png(argc > 1 ? argv[1] : EXAMPLES_FOLDER "/camera.png");
    const cl::Device device(ocl::choose_device());
    const cl::Context context(device);
    const cl::CommandQueue queue(context, device);
    const cl::Program program(ocl::build_program(
        context(), device(), ocl::read_source(EXAMPLES_FOLDER "/photograph.cl")));

    const ocl::Picture blurred =
        filtered(context, queue, cl::Kernel(program, "box_blur"), photo, kBlurRadius);
    const ocl::Picture edges = filtered(context, queue, cl::Kernel(program, "edges"), photo, 1);
    verify(photo, blurred, edges);
    ocl::write_png("blurred.png", blurred);
    ocl::write_png("edges.png", edges);
    std::cout << "Wrote blurred.png and edges.png, " << photo.width << " by " << photo.height
              << " pixels each.\n";
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
