/// \file
/// The two files that tiny_gpt_training/train.py writes. Numbers have their high byte first.
///
/// - tiny_gpt_weights.bin: "WBLM", the format and the members of ModelSizes as 32-bit words, the
///   alphabet, and the arrays of ModelWeights in their order. A matrix is its weights, then its scales.
/// - tiny_gpt_logits.bin: "WBLG", the format, a text's length, the text, and for each of its letters
///   the logits that PyTorch computes from those weights. The text is "A barrier ", and after that
///   always the letter with the largest logit.
#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "check/session.hpp"
#include "tiny_gpt_model.hpp"

namespace workbook::check::language {

/// A source for weights_from(). A damaged file ends the check, as no fault of the answer's.
class ModelFile {
 public:
  ModelFile(const std::string& name, std::string_view mark)
      : path_(given_file("17-language-model/" + name)),
        bytes_(fs::exists(path_) ? read_file(path_) : "") {
    require(text(mark.size()) == mark && number(4) == 1);
  }

  std::string text(std::size_t count) { return {take(count), count}; }

  int size() {
    const std::uint32_t value = number(4);
    require(value >= 1 && value <= 1024);
    return static_cast<int>(value);
  }

  std::vector<float> floats(int count) {
    std::vector<float> values(count);
    for (float& value : values) value = std::bit_cast<float>(number(4));
    return values;
  }

  Grid<cl_half> table(Shape shape) {
    Grid<cl_half> halves(shape);
    for (cl_half& bits : halves.values) bits = static_cast<cl_half>(number(2));
    return halves;
  }

  Quantised matrix(Shape shape, int block) {
    Grid<cl_char> weights(shape);
    std::memcpy(weights.values.data(), take(weights.values.size()), weights.values.size());
    return {std::move(weights), table({shape.width / block, shape.height})};
  }

  void require_end() const { require(next_ == bytes_.size()); }

 private:
  void require(bool condition) const {
    if (!condition) stop({Kind::machine, to_text(path_) + " is missing or damaged"});
  }

  const char* take(std::size_t count) {
    require(count <= bytes_.size() - next_);
    next_ += count;
    return &bytes_[next_ - count];
  }

  std::uint32_t number(std::size_t bytes) {
    std::uint32_t value = 0;
    for (const char byte : std::string_view(take(bytes), bytes))
      value = value << 8 | static_cast<unsigned char>(byte);
    return value;
  }

  fs::path path_;
  std::string bytes_;
  std::size_t next_ = 0;
};

struct TrainedModel {
  std::string alphabet{};
  ModelWeights weights{};
  std::string known_text{};
  std::vector<std::vector<float>> known_logits{};
};

inline TrainedModel read_trained_model() {
  ModelFile file("tiny_gpt_weights.bin", "WBLM");
  const ModelSizes sizes{file.size(), file.size(), file.size(), file.size(),
                         file.size(), file.size(), file.size()};
  TrainedModel model{file.text(sizes.alphabet), weights_from(file, sizes)};
  file.require_end();

  ModelFile known("tiny_gpt_logits.bin", "WBLG");
  model.known_text = known.text(known.size());
  model.known_logits.resize(model.known_text.size());
  for (std::vector<float>& logits : model.known_logits) logits = known.floats(sizes.alphabet);
  known.require_end();
  return model;
}

}  // namespace workbook::check::language
