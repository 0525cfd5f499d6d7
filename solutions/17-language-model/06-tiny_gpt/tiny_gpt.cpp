#include "tiny_gpt.hpp"

std::vector<float> tiny_gpt(const cl::Context& context, cl::CommandQueue& queue, Transformer& model,
                            int letter, int position) {
  // SOLUTION
  constexpr size_t kGroup = 32;  // One warp is enough for such short rows.
  const cl::LocalSpaceArg scratch = cl::Local(kGroup * sizeof(float));
  const auto floats = [&](size_t n) {
    return cl::Buffer(context, CL_MEM_READ_WRITE, n * sizeof(float));
  };
  const auto launch = [&](cl::Kernel& kernel, size_t groups, const auto&... arguments) {
    cl_uint index = 0;
    (kernel.setArg(index++, arguments), ...);
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, groups * kGroup, kGroup);
  };
  const auto multiply = [&](const Matrix& matrix, const cl::Buffer& in, const cl::Buffer& out,
                            cl_int ending, cl_int first = 0) {
    launch(model.multiply, matrix.rows, matrix.weights, matrix.scales, in, out, matrix.columns,
           model.block, first, ending, scratch);
  };

  const int width = model.width;
  const int count = position + 1;
  const cl::Buffer x = floats(width);
  const cl::Buffer normal = floats(width);
  const cl::Buffer query = floats(width);
  const cl::Buffer attended = floats(width);
  launch(model.embed, (width + kGroup - 1) / kGroup, model.letters, model.positions, x, letter,
         position, width);
  for (const TransformerLayer& layer : model.layers) {
    launch(model.normalise, 1, x, layer.attention_gain, normal, width, scratch);
    multiply(layer.query, normal, query, kStore);
    multiply(layer.key, normal, layer.keys, kStore, position * width);
    multiply(layer.value, normal, layer.values, kStore, position * width);
    launch(model.attend, model.heads, query, layer.keys, layer.values, attended, count, width,
           width / model.heads, cl::Local(count * sizeof(float)));
    multiply(layer.mix, attended, x, kAdd);

    const cl::Buffer hidden = floats(layer.up.rows);
    launch(model.normalise, 1, x, layer.dense_gain, normal, width, scratch);
    multiply(layer.up, normal, hidden, kRelu);
    multiply(layer.down, hidden, x, kAdd);
  }

  std::vector<float> logits(model.last.rows);
  const cl::Buffer out = floats(logits.size());
  launch(model.normalise, 1, x, model.last_gain, normal, width, scratch);
  multiply(model.last, normal, out, kStore);
  queue.enqueueReadBuffer(out, CL_TRUE, 0, logits.size() * sizeof(float), logits.data());
  return logits;
  // SKELETON
  //: // TODO: embed the letter, take it through every layer, and read the logits.
  //: return {};
  // END
}
