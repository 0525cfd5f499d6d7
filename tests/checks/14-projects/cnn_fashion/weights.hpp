/// \file
/// The file of a trained network's weights.
///
/// It is all words: the mark "WBNN", the format's number, the number of arrays, and then each
/// array as its length and its IEEE floats.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <string>
#include <vector>

#include "pictures.hpp"
#include "words.hpp"

namespace workbook::fashion {

inline constexpr const char* kWeightsFile = "cnn_weights.bin";
inline constexpr std::string_view kWeightsMark = "WBNN";
inline constexpr std::uint32_t kWeightsFormat = 1;

/// The output channels of the two convolutions, and what the dense layer has left to weigh.
inline constexpr int kFirstChannels = 8;
inline constexpr int kSecondChannels = 16;
inline constexpr int kFeatures = kSecondChannels * (kSide / 4) * (kSide / 4);
inline constexpr std::array<std::size_t, 6> kLengths{9 * kFirstChannels,
                                                     kFirstChannels,
                                                     9 * kFirstChannels* kSecondChannels,
                                                     kSecondChannels,
                                                     kFeatures* kClasses.size(),
                                                     kClasses.size()};

/// Each layer's weights and then its bias, laid out as the kernels of `cnn` take them.
using Arrays = std::vector<std::vector<float>>;

inline std::string weights_file(const Arrays& arrays) {
  std::string bytes(kWeightsMark);
  append_word(bytes, kWeightsFormat);
  append_word(bytes, arrays.size());
  for (const std::vector<float>& array : arrays) {
    append_word(bytes, array.size());
    for (const float value : array) append_word(bytes, std::bit_cast<std::uint32_t>(value));
  }
  return bytes;
}

/// Throws std::runtime_error, naming the file and its fault, unless its arrays have kLengths.
inline Arrays parse_weights(WordReader file) {
  file.require(file.bytes(kWeightsMark.size()) == kWeightsMark, "is not a file of weights");
  const std::uint32_t format = file.word();
  file.require(format == kWeightsFormat, "has format " + std::to_string(format) +
                                             ", and this workbook reads format " +
                                             std::to_string(kWeightsFormat));
  file.require(file.word() == kLengths.size(), "is for another network");
  Arrays arrays;
  for (const std::size_t length : kLengths) {
    file.require(file.word() == length, "is for another network");
    for (float& weight : arrays.emplace_back(length)) {
      weight = std::bit_cast<float>(file.word());
      file.require(std::isfinite(weight), "has a weight that is not a number");
    }
  }
  file.require_end();
  return arrays;
}

}  // namespace workbook::fashion
