#pragma once

#include <vector>

#include "ocl/bindings.hpp"

// What a layer has learnt. It is on the device already, and must stay unchanged.
struct Layer {
  cl::Buffer weights;  // A convolution's filters, or the dense layer's weights.
  cl::Buffer bias;
  int outputs = 0;  // A convolution's output channels, or the dense layer's scores for a picture.
};

struct Network {
  std::vector<Layer> convolutions;  // At least one. Pooling follows each.
  Layer last;                       // The dense layer.

  // The kernels of cnn.cl, with no arguments set.
  cl::Kernel convolve;
  cl::Kernel pool;
  cl::Kernel dense;
};

// Returns network.last.outputs scores for each of the `count` pictures, picture by picture.
// A picture is one channel of width × height floats. The queue is out-of-order.
std::vector<float> cnn(const cl::Context& context, cl::CommandQueue& queue, Network& network,
                       const std::vector<float>& pictures, int width, int height, int count);
