#include "cnn.hpp"

#include <nlohmann/json.hpp>

#include "check/check.hpp"
#include "check/command.hpp"
#include "check/session.hpp"
#include "check/suspects.hpp"
#include "check/view.hpp"
#include "cnn_chain.hpp"
#include "cnn_fashion/report.hpp"
#include "cnn_fashion/sample.hpp"
#include "cnn_fashion/weights.hpp"
#include "cnn_layers.hpp"
#include "text/text.hpp"

namespace workbook::check::layers {
namespace {

class Cnn : public Check {
 protected:
  enum class Kernels { answers, stand_ins };

  // Of a first case, whole numbers; of the others, fractions.
  Grid<float> data(Shape shape, int limit) const {
    const auto most = static_cast<float>(limit);
    if (nearly_zero_) return nearly_zero_grid(shape);
    return by_hand_ ? whole_numbers(shape, limit) : random_grid(shape, -most, most);
  }

  // No bias is 0, which would hide that it is left out.
  Weights random_layer(Shape weights, int outputs) const {
    Weights layer{data(weights, 2), data({outputs}, 3).values};
    std::replace(layer.bias.begin(), layer.bias.end(), 0.F, 4.F);
    for (float& bias : layer.bias) bias *= nearly_zero_ ? kNearlyZero : 1;  // Like the products.
    return layer;
  }

  // `outputs` has the channels of each convolution, and then the number of scores.
  Model random_model(Shape picture, const std::vector<int>& outputs) const {
    Model model;
    int channels = 1;
    for (std::size_t i = 0; i + 1 < outputs.size(); ++i) {
      model.convolutions.push_back(random_layer({3, 3, outputs[i] * channels}, outputs[i]));
      channels = outputs[i];
      picture = {picture.width / 2, picture.height / 2};
    }
    model.last = random_layer({channels * picture.count(), outputs.back()}, outputs.back());
    return model;
  }

  static cl::Kernel kernel_of(Kernels kernels, const std::string& name) {
    if (kernels == Kernels::stand_ins) return given_kernel("14-projects/cnn_given.cl", name);
    if (name == "convolve") {
      return answer_kernel("cnn", name,
                           "global const float* in, global const float* filters, "
                           "global const float* bias, global float* out, int width, int height, "
                           "int in_channels, int out_channels, int count");
    }
    if (name == "pool") {
      return answer_kernel(
          "cnn", name,
          "global const float* in, global float* out, int width, int height, int planes");
    }
    return answer_kernel("cnn", name,
                         "global const float* in, global const float* weights, "
                         "global const float* bias, global float* out, int inputs, int outputs, "
                         "int count");
  }

  // The depth of `picture` is its number of channels.
  testing::AssertionResult convolves(Shape picture, int outputs, int count, Shape group) const {
    describe("convolve alone, {} of {}×{}, channels {} in and {} out", count_of(count, "picture"),
             picture.width, picture.height, picture.depth, outputs);
    const Grid<float> in = data({picture.width, picture.height, count * picture.depth}, 9);
    const Weights layer = random_layer({3, 3, outputs * picture.depth}, outputs);
    const Shape out{in.width(), in.height(), count * outputs};
    const Launched done =
        launch(kernel_of(Kernels::answers, "convolve"), {out, group},
               {input("in", in), input("filters", layer.weights), input("bias", layer.bias),
                output_each("out", out), value(in.width()), value(in.height()),
                value(picture.depth), value(outputs), value(count)});
    return same_grid_or_slip<Slip>(
        done.result("out"), [&](Slip slip) { return convolved(exactly(in), layer, slip); },
        {{Slip::first_picture,
          "Every picture of convolve has the first one's result. In `in`, a picture's channels "
          "follow those of the picture before it."},
         {Slip::no_bias,
          "Every output of convolve is what you would get with a layer without a bias."},
         {Slip::wrong_relu,
          "Every output of convolve is right except for ReLU, which turns a negative sum into 0."},
         {Slip::weights_transposed,
          "Every output of convolve is what you would get with filters that are ordered by input "
          "channel first. All the filters of one output channel lie together."},
         {Slip::flipped,
          "Every output of convolve is what you would get with flipped filters. A filter's first "
          "weight is multiplied by its window's top left value."}},
        {[&](Index at) {
          return fmt::format("plane {} is output channel {} of picture {}", at.z, at.z % outputs,
                             at.z / outputs);
        }});
  }

  testing::AssertionResult pools(Shape shape, Shape group) const {
    describe("pool alone, {} of {}×{}", count_of(shape.depth, "plane"), shape.width, shape.height);
    Grid<float> in = data(shape, 9);
    for (float* row : {&in(0, 0), &in(0, 1)})  // So that one window is all negative.
      std::transform(row, row + 2, row, [](float cell) { return -1 - std::abs(cell); });
    if (shape.depth > 2) std::fill_n(&in(0, 0, 2), shape.width * shape.height, 0.F);
    const Shape out{shape.width / 2, shape.height / 2, shape.depth};
    const Launched done = launch(kernel_of(Kernels::answers, "pool"), {out, group},
                                 {input("in", in), output_each("out", out), value(shape.width),
                                  value(shape.height), value(shape.depth)});
    return same_grid_or_slip<Slip>(
        done.result("out"), [&](Slip slip) { return pooled(exactly(in), slip); },
        {{Slip::first_picture, "Every plane of pool has the first one's result."},
         {Slip::wrong_relu,
          "Every wrong output of pool has an all-negative window. What does your maximum start "
          "from?"}},
        {[&](Index at) {
          return show_window("its window", in, {2 * at.x, 2 * at.y, at.z}, {2, 2});
        }});
  }

  testing::AssertionResult scores(int inputs, int outputs, int count, Shape group) const {
    describe("dense alone, {}, {} and {} each", count_of(count, "picture"),
             count_of(inputs, "input"), count_of(outputs, "output"));
    Grid<float> in = data({inputs, count}, 9);
    Weights layer = random_layer({inputs, outputs}, outputs);
    if (count > 2) {  // A blank picture, one of whose scores is exactly 0.
      std::fill_n(&in(0, 2), inputs, 0.F);
      layer.bias.back() = 0;
    }
    const Shape out{outputs, count};
    const Launched done =
        launch(kernel_of(Kernels::answers, "dense"), {out, group},
               {input("in", in), input("weights", layer.weights), input("bias", layer.bias),
                output_each("out", out), value(inputs), value(outputs), value(count)});
    return same_grid_or_slip<Slip>(
        done.result("out"), [&](Slip slip) { return scored(exactly(in), layer, slip); },
        {{Slip::first_picture, "Every picture of dense has the first one's scores."},
         {Slip::no_bias,
          "Every output of dense is what you would get with a layer without a bias."},
         {Slip::wrong_relu,
          "Every wrong output of dense is 0 and should be negative. The last layer has no ReLU: if "
          "all scores were negative, ReLU would make them all 0, and none would be the highest."},
         {Slip::weights_transposed,
          "Every output of dense is what you would get with weights with a row for each input. "
          "They have a row for each output."}},
        {[&](Index at) {
          if (inputs > 9) return std::string();
          return fmt::format(
              "{}\n{}\n   its bias:  {:g}", show_window(" its inputs", in, {0, at.y}, {inputs, 1}),
              show_window("its weights", layer.weights, {0, at.x}, {inputs, 1}), layer.bias[at.x]);
        }});
  }

  static Layer on_device(const Weights& layer) {
    return {buffer_of(layer.weights.values, CL_MEM_READ_ONLY),
            buffer_of(layer.bias, CL_MEM_READ_ONLY), layer.outputs()};
  }

  static void watch(const std::string& name, const Layer& layer) {
    read_only("the buffer `weights` of " + name, layer.weights);
    read_only("the buffer `bias` of " + name, layer.bias);
  }

  // What the answer's host code returns. The check ends unless it has launched every layer.
  static Grid<float> answer_for(const Model& model, const Grid<float>& pictures, Kernels kernels) {
    Network network{{},
                    on_device(model.last),
                    kernel_of(kernels, "convolve"),
                    kernel_of(kernels, "pool"),
                    kernel_of(kernels, "dense")};
    for (const Weights& layer : model.convolutions)
      network.convolutions.push_back(on_device(layer));
    const std::vector<chain::Link> links = chain::links_of(network, pictures.shape);
    const cl::Context own_context = context();
    // Wait lists can be judged in any queue, so a device with none but in-order ones will do.
    cl::CommandQueue queue = make_queue(device().getInfo<CL_DEVICE_QUEUE_PROPERTIES>() &
                                        CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    chain::watch_launches(links);
    read_only("pictures", pictures.values);
    for (const Layer& layer : network.convolutions) watch("a convolution", layer);
    watch("the dense layer", network.last);
    Grid<float> result(links.back().outputs, call([&] {
                         return cnn(own_context, queue, network, pictures.values, pictures.width(),
                                    pictures.height(), pictures.depth());
                       }));
    result.name = "scores";
    if (!chain::made(links)) stop_if_failed();
    return result;
  }

  // The depth of `batch` is its number of pictures.
  testing::AssertionResult runs(Kernels kernels, Shape batch, const std::vector<int>& outputs) {
    const bool own = kernels == Kernels::answers;
    describe("your host code with {} kernels, {} of {}×{}, {}", own ? "your" : "the check's",
             count_of(batch.depth, "picture"), batch.width, batch.height,
             count_of(outputs.size() - 1, "convolution"));
    const Grid<float> pictures = data(batch, 9);
    const Model model = random_model({batch.width, batch.height}, outputs);
    show_input("pictures", pictures);
    const Grid<float> actual = answer_for(model, pictures, kernels);
    const auto cause = [&](const std::vector<Index>& /*wrong*/) {
      return own ? ""
                 : "The kernels here are the check's, so look at the arguments that your host code "
                   "sets. Each layer halves the width and the height, and its outputs are the next "
                   "one's input channels.";
    };
    if (auto right =
            same_grid(actual, scores_of(model, pictures, own ? Slip::none : Slip::stand_in),
                      {.cause = cause});
        !right)
      return right;
    return chain::ordered_by_events();
  }

  // A damaged file is no fault of the answer's.
  template <typename Read>
  static auto loaded(const Read& read) {
    try {
      return read();
    } catch (const std::runtime_error& error) {
      stop({.kind = Kind::machine, .message = error.what()});
    }
  }

  static Model trained_model() {
    const fashion::Arrays arrays = loaded([] {
      const fs::path file = given_file("14-projects") / fashion::kWeightsFile;
      return fashion::parse_weights({read_file(file), to_text(file)});
    });
    const auto layer = [&](int first, Shape shape) {
      return Weights{{shape, arrays[first]}, arrays[first + 1]};
    };
    return {{layer(0, {3, 3, fashion::kFirstChannels}),
             layer(2, {3, 3, fashion::kSecondChannels * fashion::kFirstChannels})},
            layer(4, {fashion::kFeatures, fashion::kClasses.size()})};
  }

  static fashion::Pictures sample() {
    return loaded([] { return fashion::read_sample(given_file("14-projects")); });
  }

  static Grid<float> as_grid(const fashion::Pictures& set) {
    return {{fashion::kSide, fashion::kSide, static_cast<int>(set.count())}, set.values()};
  }

  bool by_hand_ = true;
  bool nearly_zero_ = false;
};

TEST_F(Cnn, ConvolvesABatch) {
  EXPECT_TRUE(convolves({4, 3, 2}, 3, 2, {2, 1, 1}));
  by_hand_ = false;
  EXPECT_TRUE(convolves({1, 1, 1}, 1, 1, {2, 2, 2}));
  EXPECT_TRUE(convolves({2, 3, 3}, 1, 3, {3, 2, 2}));
  EXPECT_TRUE(convolves({3, 2, 2}, 2, 1, {1, 1, 1}));
  if (runs_large_cases()) {
    EXPECT_TRUE(convolves({37, 23, 3}, 5, 7, {8, 8, 4}));
    EXPECT_TRUE(convolves({2, 1, 67}, 1, 1, {1, 1, 1}));
    // More planes than 8 bits can count, and more values than 16 can.
    EXPECT_TRUE(convolves({11, 13, 2}, 2, 263, {16, 16, 1}));
  }
  EXPECT_TRUE(convolves({1, 1, 1}, kInexactDivisor, 2, {1, 1, 2}));
  nearly_zero_ = true;
  EXPECT_TRUE(convolves({3, 3, 1}, 2, 1, {1, 1, 1}));
}

TEST_F(Cnn, PoolsEveryPlane) {
  EXPECT_TRUE(pools({4, 4, 2}, {2, 2, 1}));
  by_hand_ = false;
  EXPECT_TRUE(pools({2, 2, 1}, {2, 2, 2}));
  EXPECT_TRUE(pools({7, 5, 3}, {2, 3, 2}));
  EXPECT_TRUE(pools({3, 8, 2}, {1, 1, 1}));
  if (runs_large_cases()) {
    EXPECT_TRUE(pools({37, 23, 331}, {8, 8, 4}));
  }
}

TEST_F(Cnn, ScoresEveryPicture) {
  EXPECT_TRUE(scores(4, 3, 2, {1, 1}));
  by_hand_ = false;
  EXPECT_TRUE(scores(1, 1, 1, {2, 2}));
  EXPECT_TRUE(scores(7, 5, 11, {4, 3}));
  if (runs_large_cases()) {
    EXPECT_TRUE(scores(787, 13, 101, {16, 16}));
    EXPECT_TRUE(scores(6, 263, 2, {1, 1}));
  }
  nearly_zero_ = true;
  EXPECT_TRUE(scores(4, 3, 2, {1, 1}));
}

TEST_F(Cnn, ChainsTheLayersByEvents) {
  EXPECT_TRUE(runs(Kernels::stand_ins, {4, 2, 2}, {2, 3}));
  EXPECT_TRUE(runs(Kernels::stand_ins, {9, 7, 2}, {2, 3, 2}));
  // A buffer that is too small shows only in a picture that is taller than wide.
  EXPECT_TRUE(runs(Kernels::stand_ins, {2, 5, 1}, {2, 2}));
  if (runs_large_cases()) {
    by_hand_ = false;
    EXPECT_TRUE(runs(Kernels::stand_ins, {2, 2, 1}, {1, 1}));
    EXPECT_TRUE(runs(Kernels::stand_ins, {19, 37, 13}, {3, 23, 2, 11}));
  }
  // The scores are the largest array of this network.
  EXPECT_TRUE(runs(Kernels::stand_ins, {2, 2, 3}, {1, 11}));
  // No row of any layer fits into one group.
  if (runs_large_cases()) {
    EXPECT_TRUE(runs(Kernels::stand_ins, {514, 2, 1}, {1, 263}));
  }
}

TEST_F(Cnn, ClassifiesRealPictures) {
  // The layers of the next case, each alone: in a chain, an output that one kernel leaves unwritten
  // would be blamed on the kernel that reads it.
  EXPECT_TRUE(convolves({4, 4, 1}, 2, 1, {4, 4, 2}));
  EXPECT_TRUE(pools({4, 4, 2}, {2, 2, 2}));
  EXPECT_TRUE(scores(8, 3, 1, {3, 1}));
  EXPECT_TRUE(runs(Kernels::answers, {4, 4, 1}, {2, 3}));
  if (!runs_large_cases()) return;
  const Model model = trained_model();
  const Grid<float> pictures = as_grid(sample());
  describe("your host code with your kernels, the trained network, {} real pictures",
           pictures.depth());
  EXPECT_TRUE(same_grid(answer_for(model, pictures, Kernels::answers), scores_of(model, pictures)));
  EXPECT_TRUE(chain::ordered_by_events());
}

// Never graded. cnn_view.js draws the pictures, and the scores if the answer returns any.
TEST_F(Cnn, ForItsView) {
  const fashion::Pictures set = sample();
  describe("the trained network, {} real pictures", set.count());
  show_in_view({{"classes", fashion::kClasses},
                {"side", fashion::kSide},
                {"pixels", std::vector<unsigned char>(set.pixels.begin(), set.pixels.end())},
                {"labels", std::vector<int>(set.labels.begin(), set.labels.end())}});
  const Model model = trained_model();
  const Grid<float> pictures = as_grid(set);
  EXPECT_TRUE(same_grid(answer_for(model, pictures, Kernels::answers), scores_of(model, pictures)));
}

// Never graded. It is `workbook classify`, which takes one batch in each run.
TEST_F(Cnn, AsACommand) {
  constexpr std::size_t kBatch = 1000;
  const fashion::Pictures set = loaded([] {
    const command::DataFile pictures = command::data_file("t10k-images-idx3-ubyte");
    const command::DataFile labels = command::data_file("t10k-labels-idx1-ubyte");
    return fashion::parse_pictures({pictures.bytes, pictures.path}, {labels.bytes, labels.path});
  });
  std::string predicted = command::saved();
  const Grid<float> pictures = as_grid(set.part(predicted.size(), kBatch));
  describe("the trained network, {} real pictures", pictures.depth());
  const Grid<float> result = answer_for(trained_model(), pictures, Kernels::answers);
  ASSERT_TRUE(same_value("the number of scores", result.values.size(), result.shape.count()));
  predicted += fashion::predictions(result.values);
  if (predicted.size() < set.count()) {
    command::run_again(predicted,
                       fmt::format("Classified {} of {} pictures", predicted.size(), set.count()));
  } else {
    const fashion::Report report = fashion::report_on(set, predicted);
    command::finish(report.text, report.reaches_goal);
  }
}

}  // namespace
}  // namespace workbook::check::layers
