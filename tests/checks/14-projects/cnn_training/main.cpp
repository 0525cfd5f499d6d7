// Trains the network of the exercise `cnn`, and writes the data files of its checks:
//
//   cmake --build build --target train_cnn && build/bin/train_cnn tests/checks/14-projects
//
// It learns from 55,000 of Fashion-MNIST's training pictures, and reports on the other 5,000. Of
// the test set it only copies the first 100 pictures, once the weights are written.
#include <fmt/format.h>

#include <cstdio>
#include <numeric>

#include "../cnn_fashion/package.hpp"
#include "../cnn_fashion/sample.hpp"
#include "../cnn_fashion/weights.hpp"
#include "layers.hpp"

namespace workbook::train {
namespace {

constexpr unsigned kSeed = 7;
constexpr int kEpochs = 15;
constexpr std::size_t kBatch = 50;
constexpr float kFirstRate = 0.005F;  // It falls to 0 in a straight line.
constexpr std::size_t kHeldOut = 5000;
constexpr std::size_t kSample = 100;

class Model {
 public:
  explicit Model(std::mt19937& random) : first_(random), second_(random), last_(random) {}

  std::vector<float> scores(const float* picture) {
    return last_.forward(second_.forward(first_.forward(picture).data()));
  }

  // The loss is the cross-entropy of the scores' softmax, whose gradient is the softmax less the
  // truth.
  void study(const float* picture, int label) {
    std::vector<float> slopes = scores(picture);
    const float best = *std::max_element(slopes.begin(), slopes.end());
    for (float& slope : slopes) slope = std::exp(std::max(slope - best, -20.0F));
    const float total = std::accumulate(slopes.begin(), slopes.end(), 0.0F);
    for (float& slope : slopes) slope /= total;
    slopes[label] -= 1;
    first_.backward(second_.backward(last_.backward(slopes)));
  }

  void learn(float rate) {
    first_.learn(rate);
    second_.learn(rate);
    last_.learn(rate);
  }

  [[nodiscard]] fashion::Arrays arrays() const {
    return {first_.planar_weights(),       first_.bias(), second_.planar_weights(), second_.bias(),
            last_.planar_weights(kSecond), last_.bias()};
  }

 private:
  static constexpr int kFirst = fashion::kFirstChannels;
  static constexpr int kSecond = fashion::kSecondChannels;

  Stage<fashion::kSide, 1, kFirst> first_;
  Stage<fashion::kSide / 2, kFirst, kSecond> second_;
  Dense<fashion::kFeatures, fashion::kClasses.size()> last_;
};

double percent_right(Model& model, const fashion::Pictures& set) {
  const std::vector<float> values = set.values();
  int right = 0;
  for (std::size_t i = 0; i < set.count(); ++i) {
    const std::vector<float> scores = model.scores(&values[i * fashion::kPixels]);
    right += fashion::predictions(scores).front() == set.label(i) ? 1 : 0;
  }
  return 100.0 * right / static_cast<double>(set.count());
}

fashion::Arrays trained_on(const fashion::Pictures& set) {
  if (set.count() <= kHeldOut) throw std::runtime_error("there are too few training pictures");
  const std::vector<float> values = set.values();
  std::vector<std::size_t> order(set.count() - kHeldOut);
  std::iota(order.begin(), order.end(), 0);
  const fashion::Pictures held_out = set.part(order.size(), kHeldOut);

  std::mt19937 random(kSeed);  // NOLINT(cert-msc32-c,cert-msc51-cpp): every run is to be the same
  Model model(random);
  const std::size_t all = kEpochs * order.size();
  std::size_t seen = 0;
  for (int epoch = 1; epoch <= kEpochs; ++epoch) {
    // std::shuffle differs between libraries.
    for (std::size_t i = order.size(); i > 1; --i) std::swap(order[i - 1], order[random() % i]);
    for (const std::size_t i : order) {
      model.study(&values[i * fashion::kPixels], set.label(i));
      if (++seen % kBatch == 0)
        model.learn(kFirstRate * static_cast<float>(all - seen) / static_cast<float>(all));
    }
    fmt::print("epoch {:2}: {:.2f}% of the held-out pictures are right\n", epoch,
               percent_right(model, held_out));
    std::fflush(stdout);
  }
  return model.arrays();
}

void write_data(const fs::path& out, const fs::path& data) {
  if (!fs::is_directory(out)) throw std::runtime_error("there is no folder " + to_text(out));
  write_file(out / fashion::kWeightsFile,
             fashion::weights_file(trained_on(fashion::read_set(data, "train"))));
  fashion::write_sample(out, fashion::read_set(data, "t10k").part(0, kSample));
}

}  // namespace
}  // namespace workbook::train

int main(int argc, char** argv) {
  using namespace workbook;
  try {
    if (argc < 2 || argc > 3) throw std::runtime_error("call it as train_cnn OUT_DIR [DATA_DIR]");
    train::write_data(to_path(argv[1]), to_path(argc > 2 ? argv[2] : fashion::kPackageFolder));
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "train_cnn: {}\n", error.what());
    return 2;
  }
}
