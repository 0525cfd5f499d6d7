/// \file
/// A model on the device, and the calls of an answer to `tiny_gpt` with it.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "check/read_back.hpp"
#include "row_groups.hpp"
#include "tiny_gpt.hpp"
#include "tiny_gpt_model.hpp"

namespace workbook::check::language {

inline cl::Kernel gpt_kernel(const std::string& name) {
  static const std::map<std::string, const char*> signatures{
      {"embed",
       "global const half* letters, global const half* positions, global float* x, int letter, "
       "int position, int width"},
      {"normalise",
       "global const float* x, global const float* gain, global float* out, int width, "
       "local float* scratch"},
      {"multiply",
       "global const char* weights, global const half* scales, global const float* in, "
       "global float* out, int columns, int block, int first, int ending, local float* scratch"},
      {"attend",
       "global const float* query, global const float* keys, global const float* values, "
       "global float* out, int count, int width, int head_size, local float* scores"}};
  return answer_kernel("tiny_gpt", name, signatures.at(name));
}

class GptSession {
 public:
  explicit GptSession(const ModelWeights& weights) : sizes_(weights.sizes) {
    const std::size_t cache_bytes = sizeof(float) * sizes_.context * sizes_.width;
    std::vector<TransformerLayer> layers;
    layers.reserve(weights.layers.size());
    for (const LayerWeights& layer : weights.layers) {
      const std::string name = fmt::format("layers[{}].", layers.size());
      layers.push_back({fixed(layer.attention_gain), fixed(layer.query, name + "query"),
                        fixed(layer.key, name + "key"), fixed(layer.value, name + "value"),
                        fixed(layer.mix, name + "mix"), fixed(layer.dense_gain),
                        fixed(layer.up, name + "up"), fixed(layer.down, name + "down"),
                        cl::Buffer(context_, CL_MEM_READ_WRITE, cache_bytes),
                        cl::Buffer(context_, CL_MEM_READ_WRITE, cache_bytes)});
    }
    model_ = {sizes_.width,
              sizes_.heads,
              sizes_.block,
              fixed(weights.letters.values),
              fixed(weights.positions.values),
              std::move(layers),
              fixed(weights.last_gain),
              fixed(weights.last, "last"),
              gpt_kernel("embed"),
              gpt_kernel("normalise"),
              gpt_kernel("multiply"),
              gpt_kernel("attend")};
  }

  /// The check ends unless the answer has left the work to its kernels.
  std::vector<float> logits_after(int letter, int position) {
    trace::name_commands([this](const Command& command) { return watched(command); });
    std::vector<float> logits =
        call([&] { return tiny_gpt(context_, queue_, model_, letter, position); });
    if (!has_launched_all()) stop_if_failed();
    return logits;
  }

  /// As if earlier calls had filled these rows.
  void fill_caches(const std::vector<Cache>& caches) {
    for (std::size_t i = 0; i < caches.size(); ++i) {
      const std::size_t bytes = sizeof(float) * caches[i].keys.size();
      queue_.enqueueWriteBuffer(model_.layers[i].keys, CL_TRUE, 0, bytes, caches[i].keys.data());
      queue_.enqueueWriteBuffer(model_.layers[i].values, CL_TRUE, 0, bytes,
                                caches[i].values.data());
    }
  }

  /// A row of a layer's keys or values.
  std::vector<float> cached(std::size_t layer, bool keys, int position) {
    std::vector<float> row(sizes_.width);
    const std::size_t bytes = sizeof(float) * row.size();
    queue_.enqueueReadBuffer(keys ? model_.layers[layer].keys : model_.layers[layer].values,
                             CL_TRUE, position * bytes, bytes, row.data());
    return row;
  }

 private:
  struct NamedMatrix {
    std::string name{};
    int rows = 0;
  };

  template <typename T>
  static cl::Buffer fixed(const std::vector<T>& values) {
    return buffer_of(values, CL_MEM_READ_ONLY | CL_MEM_HOST_NO_ACCESS);
  }

  Matrix fixed(const Quantised& matrix, const std::string& name) {
    Matrix made{fixed(matrix.weights.values), fixed(matrix.scales.values), matrix.rows(),
                matrix.columns()};
    matrices_[made.weights()] = {name, made.rows};
    return made;
  }

  // Findings tell the launches of multiply apart by their matrix.
  [[nodiscard]] std::string watched(Command command) const {
    const std::string& kernel = command.kernel_name;
    if (kernel == "embed") demand_items(command, {sizes_.width});
    if (kernel == "normalise") demand_groups(command, 1, "the whole vector");
    if (kernel == "attend") demand_groups(command, sizes_.heads, "each head");
    if (kernel == "multiply" && matrices_.contains(command.buffers.front())) {
      const NamedMatrix& matrix = matrices_.at(command.buffers.front());
      command.name += " with " + matrix.name;
      demand_groups(command, matrix.rows, "each row of the matrix");
    }
    return command.name;
  }

  [[nodiscard]] testing::AssertionResult has_launched_all() const {
    const int layers = sizes_.layers;
    for (const auto& [name, times] :
         {std::pair{"embed", 1}, std::pair{"normalise", 2 * layers + 1},
          std::pair{"multiply", 6 * layers + 1}, std::pair{"attend", layers}}) {
      if (auto each = launched(name, times); !each) return each;
    }
    return reads_back_at_most(sizes_.alphabet,
                              "Only the logits come back. Leave all else on the device.");
  }

  ModelSizes sizes_;
  cl::Context context_ = context();
  cl::CommandQueue queue_ = make_queue();
  std::map<cl_mem, NamedMatrix> matrices_;
  Transformer model_;
};

}  // namespace workbook::check::language
