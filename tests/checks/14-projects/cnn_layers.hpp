/// \file
/// The layers of `cnn` on the host, and the usual ways to get them wrong.
///
/// Values are Sums throughout, so that a score's tolerance covers the roundings of every layer.
#pragma once

#include <cmath>
#include <vector>

#include "check/check.hpp"

namespace workbook::check::layers {

struct Weights {
  Grid<float> weights{};  ///< A 3×3 plane for each pair of channels, or a row for each score.
  std::vector<float> bias{};

  [[nodiscard]] int outputs() const { return static_cast<int>(bias.size()); }
};

struct Model {
  std::vector<Weights> convolutions{};
  Weights last{};
};

enum class Slip {
  none,
  stand_in,  ///< The formula of cnn_given.cl.
  first_picture,
  no_bias,
  wrong_relu,  ///< Left out where it belongs, or applied where it does not.
  weights_transposed,
  flipped,
};

inline Grid<Sum> exactly(const Grid<float>& grid) {
  Grid<Sum> sums(grid.shape);
  for (std::size_t i = 0; i < grid.values.size(); ++i) sums.values[i] += grid.values[i];
  return sums;
}

/// Adds `weight` times the plane `in` to `out`, each pixel from its neighbour at (dx, dy).
inline void add_shifted(Sum* out, const Sum* in, Shape shape, int dx, int dy, double weight) {
  // Checks are not optimised, so the inner loop makes no call.
  const double size = std::abs(weight);
  const int left = std::max(-dx, 0);
  const int right = shape.width - std::max(dx, 0);
  for (int y = std::max(-dy, 0); y < shape.height - std::max(dy, 0); ++y) {
    Sum* to = out + y * shape.width + left;
    const Sum* from = in + (y + dy) * shape.width + left + dx;
    for (const Sum* end = to + (right - left); to < end; ++to, ++from) {
      to->value += weight * from->value;
      to->magnitude += size * from->magnitude;
    }
  }
}

inline void add_filtered(Sum* out, const Sum* in, Shape shape, const float* filter, Slip slip) {
  if (slip == Slip::stand_in) return add_shifted(out, in, shape, 0, 0, filter[8]);
  for (int i = 0; i < 9; ++i)
    add_shifted(out, in, shape, i % 3 - 1, i / 3 - 1, filter[slip == Slip::flipped ? 8 - i : i]);
}

inline Grid<Sum> convolved(const Grid<Sum>& in, const Weights& layer, Slip slip = Slip::none) {
  const int outputs = layer.outputs();
  const int channels = layer.weights.depth() / outputs;
  Grid<Sum> out({in.width(), in.height(), in.depth() / channels * outputs});
  for (int plane = 0; plane < out.depth(); ++plane) {
    const int picture = slip == Slip::first_picture ? 0 : plane / outputs;
    const int output = plane % outputs;
    Sum bias;
    if (slip != Slip::no_bias) bias += layer.bias[output];
    std::fill_n(&out(0, 0, plane), in.width() * in.height(), bias);
    for (int channel = 0; channel < channels; ++channel) {
      const int filter = slip == Slip::weights_transposed ? channel * outputs + output
                                                          : output * channels + channel;
      add_filtered(&out(0, 0, plane), &in(0, 0, picture * channels + channel), in.shape,
                   &layer.weights(0, 0, filter), slip);
    }
  }
  if (slip == Slip::wrong_relu || slip == Slip::stand_in) return out;
  for (Sum& sum : out.values) sum.value = std::max(sum.value, 0.0);
  return out;
}

inline Sum pooled_at(const Sum* window, int width, Slip slip) {
  Sum kept = window[0];
  if (slip == Slip::stand_in)
    return {kept.value + window[width + 1].value, kept.magnitude + window[width + 1].magnitude};
  for (const int offset : {1, width, width + 1}) {
    kept = {std::max(kept.value, window[offset].value),
            std::max(kept.magnitude, window[offset].magnitude)};
  }
  if (slip == Slip::wrong_relu) kept.value = std::max(kept.value, 0.0);
  return kept;
}

inline Grid<Sum> pooled(const Grid<Sum>& in, Slip slip = Slip::none) {
  Grid<Sum> out({in.width() / 2, in.height() / 2, in.depth()});
  for (int plane = 0; plane < out.depth(); ++plane) {
    for (int y = 0; y < out.height(); ++y) {
      const Sum* row = &in(0, 2 * y, slip == Slip::first_picture ? 0 : plane);
      Sum* kept = &out(0, y, plane);
      for (int x = 0; x < out.width(); ++x) kept[x] = pooled_at(row + 2 * x, in.width(), slip);
    }
  }
  return out;
}

/// A row of scores for each picture.
inline Grid<Sum> scored(const Grid<Sum>& in, const Weights& layer, Slip slip = Slip::none) {
  const int inputs = layer.weights.width();
  const int outputs = layer.outputs();
  const float* weights = layer.weights.values.data();
  Grid<Sum> out({outputs, in.shape.count() / inputs});
  for (int at = 0; at < out.shape.count(); ++at) {
    const int output = at % outputs;
    const Sum* row = &in.values[slip == Slip::first_picture ? 0 : at / outputs * inputs];
    Sum& score = out.values[at];
    if (slip != Slip::no_bias) score += (slip == Slip::stand_in ? -1.0 : 1.0) * layer.bias[output];
    for (int i = 0; i < inputs; ++i) {
      const double weight =
          weights[slip == Slip::weights_transposed ? i * outputs + output : output * inputs + i];
      score.value += weight * row[i].value;
      score.magnitude += std::abs(weight) * row[i].magnitude;
    }
    if (slip == Slip::wrong_relu) score.value = std::max(score.value, 0.0);
  }
  return out;
}

/// `pictures` has a plane for each.
inline Grid<Sum> scores_of(const Model& model, const Grid<float>& pictures,
                           Slip slip = Slip::none) {
  Grid<Sum> values = exactly(pictures);
  for (const Weights& layer : model.convolutions)
    values = pooled(convolved(values, layer, slip), slip);
  return scored(values, model.last, slip);
}

}  // namespace workbook::check::layers
