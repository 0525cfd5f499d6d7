/// \file
/// The network's layers on the host, forwards and backwards, a picture at a time.
///
/// A pixel's channels lie side by side here, which lets the compiler use vector instructions. The
/// kernels have a plane for each channel, so planar_weights() reorders what is saved.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "parameters.hpp"

namespace workbook::train {

/// [outer][middle][inner] as [outer][inner][middle].
inline std::vector<float> swap_inner(const std::vector<float>& values, int middle, int inner) {
  std::vector<float> swapped(values.size());
  for (int i = 0; i < std::ssize(values); ++i) {
    const int within = i % (middle * inner);
    swapped[i - within + within % inner * middle + within / inner] = values[i];
  }
  return swapped;
}

/// A 3×3 convolution with zeros outside, its bias, ReLU, and 2×2 max pooling.
template <int Side, int In, int Out>
class Stage {
 public:
  static constexpr int kOutputs = Side / 2 * (Side / 2) * Out;

  explicit Stage(std::mt19937& random) : filters_(Out * kTerms, kTerms, random) { arrange(); }

  const std::vector<float>& forward(const float* in) {
    for (int y = 0; y < Side; ++y)
      std::copy_n(in + y * Side * In, Side * In, &padded_[(y + 1) * kRow + In]);
    std::fill(out_.begin(), out_.end(), 0.0F);  // Which is ReLU too.
    for (int y = 0; y < Side; ++y) {
      for (int x = 0; x < Side; ++x) {
        const int corner = y * kRow + x * In;
        const std::array<float, Out> sums = sums_at(corner);
        const int first = (y / 2 * (Side / 2) + x / 2) * Out;
        for (int channel = 0; channel < Out; ++channel) {
          const bool wins = sums[channel] > out_[first + channel];
          winners_[first + channel] = wins ? corner : winners_[first + channel];
          out_[first + channel] = std::max(out_[first + channel], sums[channel]);
        }
      }
    }
    return out_;
  }

  /// From the gradient at the latest outputs to that at their inputs.
  std::vector<float> backward(const std::vector<float>& at_outputs) {
    std::vector<float> at_padded(padded_.size());
    for (int i = 0; i < kOutputs; ++i) {
      if (out_[i] == 0) continue;
      const float slope = at_outputs[i];
      bias_.gradient[i % Out] += slope;
      for (int row = 0; row < 3; ++row) {
        const int weight = i % Out * kTerms + row * 3 * In;
        const int pixel = winners_[i] + row * kRow;
        for (int k = 0; k < 3 * In; ++k)
          filters_.gradient[weight + k] += slope * padded_[pixel + k];
        for (int k = 0; k < 3 * In; ++k)
          at_padded[pixel + k] += slope * filters_.values[weight + k];
      }
    }
    std::vector<float> at_inputs(Side * Side * In);
    for (int y = 0; y < Side; ++y)
      std::copy_n(&at_padded[(y + 1) * kRow + In], Side * In, &at_inputs[y * Side * In]);
    return at_inputs;
  }

  void learn(float rate) {
    filters_.learn(rate);
    bias_.learn(rate);
    arrange();
  }

  [[nodiscard]] std::vector<float> planar_weights() const {
    return swap_inner(filters_.values, 9, In);
  }
  [[nodiscard]] const std::vector<float>& bias() const { return bias_.values; }

 private:
  static constexpr int kTerms = 9 * In;
  static constexpr int kRow = (Side + 2) * In;

  void arrange() { by_term_ = swap_inner(filters_.values, Out, kTerms); }

  [[nodiscard]] std::array<float, Out> sums_at(int corner) const {
    std::array<float, Out> sums{};
    std::copy_n(bias_.values.begin(), Out, sums.begin());
    for (int term = 0; term < kTerms; ++term) {
      const float pixel = padded_[corner + term / (3 * In) * kRow + term % (3 * In)];
      for (int channel = 0; channel < Out; ++channel)
        sums[channel] += pixel * by_term_[term * Out + channel];
    }
    return sums;
  }

  Parameters filters_;  // [Out][3][3][In]
  Parameters bias_{Out};
  std::vector<float> by_term_;  // [3][3][In][Out]
  std::vector<float> padded_ = std::vector<float>((Side + 2) * kRow);
  std::vector<float> out_ = std::vector<float>(kOutputs);
  std::vector<int> winners_ = std::vector<int>(kOutputs);  // Each output's window, in padded_.
};

/// A weighted sum of all the inputs, for each output.
template <int In, int Out>
class Dense {
 public:
  explicit Dense(std::mt19937& random) : weights_(Out * In, In, random) {}

  std::vector<float> forward(const std::vector<float>& in) {
    in_ = in;
    std::vector<float> out = bias_.values;
    for (int o = 0; o < Out; ++o) {
      for (int i = 0; i < In; ++i) out[o] += weights_.values[o * In + i] * in[i];
    }
    return out;
  }

  std::vector<float> backward(const std::vector<float>& at_outputs) {
    std::vector<float> at_inputs(In);
    for (int o = 0; o < Out; ++o) {
      const float slope = at_outputs[o];
      bias_.gradient[o] += slope;
      for (int i = 0; i < In; ++i) weights_.gradient[o * In + i] += slope * in_[i];
      for (int i = 0; i < In; ++i) at_inputs[i] += slope * weights_.values[o * In + i];
    }
    return at_inputs;
  }

  void learn(float rate) {
    weights_.learn(rate);
    bias_.learn(rate);
  }

  [[nodiscard]] std::vector<float> planar_weights(int channels) const {
    return swap_inner(weights_.values, In / channels, channels);
  }
  [[nodiscard]] const std::vector<float>& bias() const { return bias_.values; }

 private:
  Parameters weights_;  // [Out][In]
  Parameters bias_{Out};
  std::vector<float> in_;
};

}  // namespace workbook::train
