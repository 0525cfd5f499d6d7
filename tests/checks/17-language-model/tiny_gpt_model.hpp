/// \file
/// A transformer's weights, and what it computes, on the host.
#pragma once

#include <string>
#include <vector>

#include "attending.hpp"
#include "normalising.hpp"
#include "quantised.hpp"

namespace workbook::check::language {

struct ModelSizes {
  int alphabet = 0;
  int context = 0;
  int width = 0;
  int heads = 0;
  int hidden = 0;
  int layers = 0;
  int block = 0;
  int hidden_step = 0;  ///< Each layer has so many more hidden floats than the one before.
};

struct LayerWeights {
  std::vector<float> attention_gain{};
  Quantised query{};
  Quantised key{};
  Quantised value{};
  Quantised mix{};
  std::vector<float> dense_gain{};
  Quantised up{};
  Quantised down{};
};

struct ModelWeights {
  ModelSizes sizes{};
  Grid<cl_half> letters{};
  Grid<cl_half> positions{};
  std::vector<LayerWeights> layers{};
  std::vector<float> last_gain{};
  Quantised last{};
};

/// Takes the arrays from `source`, in the order of the members above.
template <typename Source>
ModelWeights weights_from(Source& source, const ModelSizes& sizes) {
  const int width = sizes.width;
  const auto matrix = [&](int columns, int rows) {
    return source.matrix({columns, rows}, sizes.block);
  };
  ModelWeights model{sizes, source.table({width, sizes.alphabet}),
                     source.table({width, sizes.context})};
  model.layers.reserve(sizes.layers);
  for (int i = 0; i < sizes.layers; ++i) {
    const int hidden = sizes.hidden + i * sizes.hidden_step;
    model.layers.push_back({source.floats(width), matrix(width, width), matrix(width, width),
                            matrix(width, width), matrix(width, width), source.floats(width),
                            matrix(width, hidden), matrix(hidden, width)});
  }
  model.last_gain = source.floats(width);
  model.last = matrix(width, sizes.alphabet);
  return model;
}

/// A source for weights_from(), whose values stay near 1 from layer to layer.
struct RandomArrays {
  static Grid<cl_half> table(Shape shape) { return as_halves(random_grid(shape, -2.F, 2.F)); }
  static std::vector<float> floats(int count) { return random_vector(count, 0.5F, 1.5F); }
  static Quantised matrix(Shape shape, int block) {
    return random_matrix(shape, block, 3 / std::sqrt(static_cast<float>(shape.width)));
  }
};

inline std::vector<double> embedded(const Grid<cl_half>& letters, const Grid<cl_half>& positions,
                                    int letter, int position, Slip slip) {
  std::vector<double> x(letters.width());
  for (int i = 0; i < letters.width(); ++i) {
    x[i] = from_half(letters(i, letter)) +
           (slip == Slip::no_position ? 0 : from_half(positions(i, position)));
  }
  return x;
}

/// The rows of a KV cache that have been written.
struct Cache {
  std::vector<float> keys{};
  std::vector<float> values{};

  [[nodiscard]] std::vector<double> attended(const std::vector<float>& query, int heads,
                                             Slip slip) const {
    std::vector<double> out;
    for (int head = 0; head < heads; ++head) {
      const Visible seen = visible_to(head, heads, static_cast<int>(query.size()), slip);
      attend(&query[static_cast<std::size_t>(head) * seen.size], seen, slip, out);
    }
    return out;
  }

  [[nodiscard]] Visible visible_to(int head, int heads, int width, Slip slip = Slip::none) const {
    const int size = width / heads;
    const int first = slip == Slip::first_head ? 0 : head * size;
    const int count = static_cast<int>(keys.size()) / width;
    return {&keys[first], &values[first], slip == Slip::hides_own_key ? count - 1 : count, size,
            width};
  }
};

struct TextState {
  std::vector<Cache> caches{};  ///< One for each layer.
  /// Of the last letter: each layer's new key and new value, and then the logits.
  std::vector<std::vector<float>> results{};
};

inline TextState state_after(const ModelWeights& model, const std::vector<int>& text, Slip slip) {
  const auto times = [](const Quantised& matrix, const std::vector<double>& in) {
    std::vector<float> out(matrix.rows());
    const std::vector<Sum> sums = product(matrix, in, Slip::none);
    for (std::size_t i = 0; i < out.size(); ++i) out[i] = static_cast<float>(sums[i].value);
    return out;
  };
  const auto add = [&](std::vector<double>& x, const std::vector<float>& update) {
    for (std::size_t i = 0; i < x.size(); ++i)
      x[i] = (slip == Slip::no_residual ? 0 : x[i]) + update[i];
  };
  std::vector<Cache> caches(model.layers.size());
  std::vector<std::vector<float>> results;
  for (int position = 0; position < std::ssize(text); ++position) {
    results.clear();
    std::vector<double> x =
        embedded(model.letters, model.positions, text[position], position, slip);
    auto cache = caches.begin();
    for (const LayerWeights& layer : model.layers) {
      std::vector<double> normal = normalised(x, layer.attention_gain, slip);
      results.push_back(times(layer.key, normal));
      cache->keys.insert(cache->keys.end(), results.back().begin(), results.back().end());
      results.push_back(times(layer.value, normal));
      cache->values.insert(cache->values.end(), results.back().begin(), results.back().end());
      add(x,
          times(layer.mix, cache->attended(times(layer.query, normal), model.sizes.heads, slip)));
      ++cache;

      normal =
          normalised(x, slip == Slip::same_gain ? layer.attention_gain : layer.dense_gain, slip);
      std::vector<float> hidden = times(layer.up, normal);
      for (float& value : hidden) value = slip == Slip::no_relu ? value : std::max(value, 0.F);
      add(x, times(layer.down, {hidden.begin(), hidden.end()}));
    }
    results.push_back(times(model.last, normalised(x, model.last_gain, slip)));
  }
  return {caches, results};
}

}  // namespace workbook::check::language
