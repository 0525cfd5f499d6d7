#include "cnn.hpp"

std::vector<float> cnn(const cl::Context& context, cl::CommandQueue& queue, Network& network,
                       const std::vector<float>& pictures, int width, int height, int count) {
  // TODO: send the pictures, launch the layers in a chain of events, and read the scores.
  return {};
}
