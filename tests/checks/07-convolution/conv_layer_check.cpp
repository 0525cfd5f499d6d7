#include "check/check.hpp"
#include "convolution.hpp"

namespace workbook::check::convolution {
namespace {

class ConvLayer : public Check {
 protected:
  struct Layer {
    Grid<float> in{};
    Grid<float> filters{};  // A plane for each pair of an output and an input channel.
    std::vector<float> bias{};
  };

  enum class Slip {
    none,
    no_relu,
    no_bias,
    bias_each_channel,
    relu_before_bias,
    relu_each_channel,
    channels_swapped
  };

  static Grid<float> plane(const Grid<float>& grid, int z) {
    return tabulate({grid.width(), grid.height()}, [&](int x, int y) { return grid(x, y, z); });
  }

  static Sum relu(Sum sum) { return {std::max(sum.value, 0.0), sum.magnitude}; }

  // One output channel before ReLU.
  static Grid<Sum> sums_for(const Layer& layer, int out_channel, Slip slip) {
    const int channels = layer.in.depth();
    const auto outputs = static_cast<int>(layer.bias.size());
    const int biases = slip == Slip::no_bias ? 0 : slip == Slip::bias_each_channel ? channels : 1;
    Grid<Sum> sums({layer.in.width(), layer.in.height()});
    for (int channel = 0; channel < channels; ++channel) {
      const int filter = slip == Slip::channels_swapped ? channel * outputs + out_channel
                                                        : out_channel * channels + channel;
      const Grid<Sum> part =
          correlate(plane(layer.in, channel), plane(layer.filters, filter), Border::zeros);
      for (int i = 0; i < sums.shape.count(); ++i) {
        const Sum term = slip == Slip::relu_each_channel ? relu(part.values[i]) : part.values[i];
        sums.values[i].value += term.value;
        sums.values[i].magnitude += term.magnitude;
      }
    }
    for (Sum& sum : sums.values) {
      if (slip == Slip::relu_before_bias) sum = relu(sum);
      sum += biases * double{layer.bias[out_channel]};
    }
    return sums;
  }

  static Grid<Sum> on_host(const Layer& layer, Slip slip) {
    const auto outputs = static_cast<int>(layer.bias.size());
    const bool ends_in_relu = slip != Slip::no_relu && slip != Slip::relu_before_bias;
    std::vector<Sum> all;
    for (int out_channel = 0; out_channel < outputs; ++out_channel) {
      const Grid<Sum> sums = sums_for(layer, out_channel, slip);
      for (const Sum& sum : sums.values) all.push_back(ends_in_relu ? relu(sum) : sum);
    }
    return {{layer.in.width(), layer.in.height(), outputs}, all};
  }

  static std::vector<Theory> theories(const Layer& layer) {
    std::vector<Theory> all{
        {on_host(layer, Slip::no_relu),
         "Every output is right except for ReLU, which turns a negative sum into 0."},
        {on_host(layer, Slip::no_bias),
         "Every output is what you would get with a layer without a bias."},
        {on_host(layer, Slip::bias_each_channel),
         "Every output is what you would get with a bias that is added for each input channel. Add "
         "it once."},
        {on_host(layer, Slip::relu_before_bias),
         "Every output is what you would get with a bias that is added after ReLU. ReLU comes "
         "last."},
        {on_host(layer, Slip::channels_swapped),
         "Every output is what you would get with filters that are ordered by input channel first. "
         "All the filters of one output channel lie together."}};
    // With one input channel, this is the same mistake as ReLU before the bias.
    if (layer.in.depth() > 1) {
      all.push_back({on_host(layer, Slip::relu_each_channel),
                     "Every output is what you would get with a ReLU on each input channel's sum. "
                     "Apply it once, to the total."});
    }
    return all;
  }

  // The depth of `in` is its number of channels. `scale` enlarges the inputs and the biases.
  static testing::AssertionResult computes(Shape in, int out_channels, int radius, Shape group,
                                           float scale = 1) {
    const int side = 2 * radius + 1;
    // A small bias, so that ReLU hides only about half of a channel.
    const Layer layer{random_grid(in, -10 * scale, 10 * scale),
                      random_grid({side, side, out_channels * in.depth}, -2.F, 2.F),
                      random_vector(out_channels, -5 * scale, 5 * scale)};
    return computes(layer, group);
  }

  static testing::AssertionResult computes(const Layer& layer, Shape group) {
    const Shape in = layer.in.shape;
    const auto out_channels = static_cast<int>(layer.bias.size());
    const int radius = layer.filters.width() / 2;
    describe("input {}×{}, channels {} in and {} out, radius {}", in.width, in.height, in.depth,
             out_channels, radius);
    const cl::Kernel kernel = answer_kernel(
        "conv_layer", "conv_layer",
        "global const float* in, global const float* filters, global const float* bias, "
        "global float* out, int width, int height, int in_channels, int out_channels, int radius");
    const Grid<Sum> expected = on_host(layer, Slip::none);
    const Grid<float> actual =
        launch(kernel, {expected.shape, group},
               {input("in", layer.in), input("filters", layer.filters), input("bias", layer.bias),
                output_each("out", expected.shape), value(in.width), value(in.height),
                value(in.depth), value(out_channels), value(radius)})
            .result("out");
    const auto terms = [&](Index at) {
      return fmt::format("its windows add up to {:g}, and bias[{}] is {:g}",
                         sums_for(layer, at.z, Slip::no_bias)(at.x, at.y).value, at.z,
                         layer.bias[at.z]);
    };
    const auto cause = [&](const std::vector<Index>& /*wrong*/) {
      return diagnose(actual, theories(layer));
    };
    const auto uses = [&](Index at) {
      const int side = layer.filters.width();
      const int first = at.z * in.depth;
      return std::vector<Part>{{"in", {at.x - radius, at.y - radius}, {side, side, in.depth}},
                               {"filters", {radius - at.x, radius - at.y, first}, in},
                               {"filters", {0, 0, first}, {side, side, in.depth}, true},
                               {"bias", {at.z}}};
    };
    return same_grid(actual, expected, {terms, cause, uses});
  }
};

TEST_F(ConvLayer, AddsTheBiasAndAppliesRelu) {
  EXPECT_TRUE(computes({6, 6, 1}, 1, 1, {2, 2, 1}));
  EXPECT_TRUE(computes({4, 4, 1}, 3, 1, {2, 2, 1}));
  EXPECT_TRUE(computes({4, 4, 1}, 2, 1, {2, 2, 1}, kLarge));
  for (const Grid<float>& in : grids_with_zeros({4, 4, 1}))
    EXPECT_TRUE(computes(Layer{in, grids_with_zeros({3, 3, 3}).front(), {0, 2, -1}}, {2, 2, 1}));
  EXPECT_TRUE(
      computes(Layer{nearly_zero_grid({4, 4, 1}), nearly_zero_grid({3, 3, 1}), {0}}, {2, 2, 1}));
}

TEST_F(ConvLayer, SumsOverTheInputChannels) {
  EXPECT_TRUE(computes({4, 4, 2}, 1, 1, {2, 2, 1}));
  EXPECT_TRUE(computes({4, 4, 5}, 1, 1, {2, 2, 1}));
}

TEST_F(ConvLayer, GivesEachOutputChannelItsOwnFilters) {
  EXPECT_TRUE(computes({4, 4, 2}, 3, 1, {2, 2, 1}));
  EXPECT_TRUE(computes({4, 4, 3}, 2, 1, {2, 2, 1}));
  // These filters do not fit the 64 KiB of constant memory that a device must have.
  if (runs_large_cases()) {
    EXPECT_TRUE(computes({4, 4, 40}, 48, 1, {2, 2, 1}));
    // More channels than 8 bits can count, and more weights than 16 can.
    EXPECT_TRUE(computes({4, 4, 280}, 7, 3, {2, 2, 1}));
    EXPECT_TRUE(computes({2, 2, 2}, 280, 1, {2, 2, 1}));
    // More filters than 16 bits can count.
    EXPECT_TRUE(computes({1, 1, 280}, 280, 0, {1, 1, 1}));
  }
}

TEST_F(ConvLayer, TakesAnyShapeAndRadius) {
  EXPECT_TRUE(computes({1, 1, 2}, 7, 1, {1, 1, 1}));
  EXPECT_TRUE(computes({7, 3, 3}, 2, 0, {1, 1, 1}));
  EXPECT_TRUE(computes({3, 5, 2}, 2, 2, {1, 1, 1}));
  EXPECT_TRUE(computes({5, 2, 2}, 2, 3, {1, 1, 1}));
  if (runs_large_cases()) {
    EXPECT_TRUE(computes({37, 23, 3}, 5, 3, {1, 1, 1}));
    // A plane of more values than 16 bits can count.
    EXPECT_TRUE(computes({280, 250, 2}, 2, 1, {9, 7, 1}));
    EXPECT_TRUE(computes({2, 280, 1}, 1, 1, {1, 256, 1}));
  }
}

TEST_F(ConvLayer, WorksWithAnyGroupSize) {
  for (const Shape group : cases<Shape>({{4, 4, 2}, {3, 2, 4}}, {{16, 16, 1}, {4, 8, 8}})) {
    EXPECT_TRUE(computes({5, 3, 2}, 3, 1, group));
  }
}

TEST_F(ConvLayer, OnAPhotograph) {
  Layer layer{photograph(), embossing(), {-80}};
  layer.in.shape.depth = layer.filters.shape.depth = 1;
  EXPECT_TRUE(computes(layer, {8, 8, 1}));
}

}  // namespace
}  // namespace workbook::check::convolution
