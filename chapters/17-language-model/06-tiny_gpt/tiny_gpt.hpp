#pragma once

#include <vector>

#include "ocl/bindings.hpp"

// The values of the argument `ending` of multiply. tiny_gpt.cl has the same numbers.
inline constexpr cl_int kStore = 0;
inline constexpr cl_int kRelu = 1;
inline constexpr cl_int kAdd = 2;

// As quantised_matvec takes it: `columns` floats go in, and `rows` come out.
struct Matrix {
  cl::Buffer weights;
  cl::Buffer scales;
  int rows = 0;
  int columns = 0;
};

struct TransformerLayer {
  cl::Buffer attention_gain;
  Matrix query;  // These four have `width` rows and columns.
  Matrix key;
  Matrix value;
  Matrix mix;

  cl::Buffer dense_gain;
  Matrix up;    // From `width` floats to up.rows.
  Matrix down;  // From up.rows floats to `width`.

  // The KV cache: a row of `width` floats for each position. It is kept from call to call.
  cl::Buffer keys;
  cl::Buffer values;
};

// All of it is on the device already. Only the caches may change.
struct Transformer {
  int width = 0;  // A multiple of `heads`.
  int heads = 0;
  int block = 0;  // In each matrix, so many weights share a scale.

  cl::Buffer letters;  // The two tables of embed.
  cl::Buffer positions;
  std::vector<TransformerLayer> layers;  // At least one.
  cl::Buffer last_gain;
  Matrix last;  // It has a row for each letter of the alphabet.

  // The kernels of tiny_gpt.cl, with no arguments set.
  cl::Kernel embed;
  cl::Kernel normalise;
  cl::Kernel multiply;
  cl::Kernel attend;
};

// Takes the letter at `position` of a text, and returns model.last.rows logits for the next one.
// Earlier calls have had the positions before it. The queue is in-order.
std::vector<float> tiny_gpt(const cl::Context& context, cl::CommandQueue& queue, Transformer& model,
                            int letter, int position);
