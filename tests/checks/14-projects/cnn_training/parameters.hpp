/// \file
/// Numbers that are learnt, and Adam, the rule by which they follow their gradient.
#pragma once

#include <cmath>
#include <cstddef>
#include <random>
#include <vector>

namespace workbook::train {

class Parameters {
 public:
  std::vector<float> values;
  std::vector<float> gradient;  ///< Of the loss, added up over a batch.

  /// All zero.
  explicit Parameters(std::size_t count)
      : values(count), gradient(count), mean_(count), mean_square_(count) {}

  /// Random, and of a size that keeps a sum of `terms` products about as large as its inputs. They
  /// come from the generator's raw bits, since the standard distributions differ between libraries.
  Parameters(std::size_t count, int terms, std::mt19937& random) : Parameters(count) {
    const double limit = std::sqrt(6.0 / terms);
    for (float& value : values)
      value = static_cast<float>(limit * (static_cast<double>(random()) / 0x1p31 - 1));
  }

  /// Takes a step against the gradient, and clears that.
  void learn(float rate) {
    ++steps_;
    const auto unbiased = static_cast<float>(rate * std::sqrt(1 - std::pow(kSquareDecay, steps_)) /
                                             (1 - std::pow(kMeanDecay, steps_)));
    for (std::size_t i = 0; i < values.size(); ++i) {
      // The means of a weight whose input is always 0 would fade into slow denormal numbers.
      const float slope = gradient[i] + kWeightDecay * values[i] + 1e-12F;
      mean_[i] += (1 - kMeanDecay) * (slope - mean_[i]);
      mean_square_[i] += (1 - kSquareDecay) * (slope * slope - mean_square_[i]);
      values[i] -= unbiased * mean_[i] / (std::sqrt(mean_square_[i]) + 1e-6F);
      gradient[i] = 0;
    }
  }

 private:
  static constexpr float kMeanDecay = 0.9F;
  static constexpr float kSquareDecay = 0.999F;
  static constexpr float kWeightDecay = 0.003F;

  std::vector<float> mean_;
  std::vector<float> mean_square_;
  int steps_ = 0;
};

}  // namespace workbook::train
