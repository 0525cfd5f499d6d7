#include "tiny_gpt.hpp"

std::vector<float> tiny_gpt(const cl::Context& context, cl::CommandQueue& queue, Transformer& model,
                            int letter, int position) {
  // TODO: embed the letter, take it through every layer, and read the logits.
  return {};
}
