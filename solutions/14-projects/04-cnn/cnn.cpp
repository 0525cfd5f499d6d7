#include "cnn.hpp"

std::vector<float> cnn(const cl::Context& context, cl::CommandQueue& queue, Network& network,
                       const std::vector<float>& pictures, int width, int height, int count) {
  // SOLUTION
  const auto floats = [&](size_t n) {
    return cl::Buffer(context, CL_MEM_READ_WRITE, n * sizeof(float));
  };
  // The event of the latest command, which the next one waits for and then replaces.
  std::vector<cl::Event> latest(1);
  const auto launch = [&](cl::Kernel& kernel, const cl::NDRange& range, const auto&... arguments) {
    cl_uint index = 0;
    (kernel.setArg(index++, arguments), ...);
    cl::Event done;
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, range, cl::NullRange, &latest, &done);
    latest = {done};
  };

  cl::Buffer in = floats(pictures.size());
  queue.enqueueWriteBuffer(in, CL_FALSE, 0, pictures.size() * sizeof(float), pictures.data(),
                           nullptr, latest.data());
  int channels = 1;
  for (const Layer& layer : network.convolutions) {
    const int planes = count * layer.outputs;
    const cl::Buffer convolved = floats(planes * height * width);
    launch(network.convolve, cl::NDRange(width, height, planes), in, layer.weights, layer.bias,
           convolved, width, height, channels, layer.outputs, count);
    const cl::Buffer pooled = floats(planes * (height / 2) * (width / 2));
    launch(network.pool, cl::NDRange(width / 2, height / 2, planes), convolved, pooled, width,
           height, planes);
    // OpenCL keeps a released buffer until the commands that use it have finished.
    in = pooled;
    width /= 2;
    height /= 2;
    channels = layer.outputs;
  }

  const Layer& last = network.last;
  std::vector<float> scores(count * last.outputs);
  const cl::Buffer out = floats(scores.size());
  launch(network.dense, cl::NDRange(last.outputs, count), in, last.weights, last.bias, out,
         channels * height * width, last.outputs, count);
  queue.enqueueReadBuffer(out, CL_TRUE, 0, scores.size() * sizeof(float), scores.data(), &latest);
  return scores;
  // SKELETON
  //: // TODO: send the pictures, launch the layers in a chain of events, and read the scores.
  //: return {};
  // END
}
