/// \file
/// Labelled pictures of clothes, in the IDX files of the Fashion-MNIST data set.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "words.hpp"

namespace workbook::fashion {

inline constexpr int kSide = 28;
inline constexpr std::size_t kPixels = std::size_t{kSide} * kSide;
/// In the order of their labels.
inline constexpr std::array kClasses{"T-shirt", "trousers", "pullover", "dress", "coat",
                                     "sandal",  "shirt",    "sneaker",  "bag",   "ankle boot"};

inline constexpr std::uint32_t kPicturesMark = 0x803;  ///< Bytes, in three dimensions.
inline constexpr std::uint32_t kLabelsMark = 0x801;    ///< Bytes, in one.

struct Pictures {
  std::string pixels{};  ///< A byte each, row by row and picture by picture.
  std::string labels{};  ///< A byte each: an index into kClasses.

  [[nodiscard]] std::size_t count() const { return labels.size(); }
  [[nodiscard]] int label(std::size_t picture) const { return labels[picture]; }

  /// At most `most` pictures, from `first` on.
  [[nodiscard]] Pictures part(std::size_t first, std::size_t most) const {
    return {pixels.substr(first * kPixels, most * kPixels), labels.substr(first, most)};
  }

  /// The pixels as the network takes them: from 0 to 1.
  [[nodiscard]] std::vector<float> values() const {
    std::vector<float> all(pixels.size());
    std::transform(pixels.begin(), pixels.end(), all.begin(),
                   [](unsigned char pixel) { return static_cast<float>(pixel) / 255; });
    return all;
  }

  [[nodiscard]] std::string pictures_file() const {
    std::string bytes;
    append_word(bytes, kPicturesMark);
    append_word(bytes, count());
    append_word(bytes, kSide);
    append_word(bytes, kSide);
    return bytes + pixels;
  }

  [[nodiscard]] std::string labels_file() const {
    std::string bytes;
    append_word(bytes, kLabelsMark);
    append_word(bytes, count());
    return bytes + labels;
  }
};

/// Throws std::runtime_error, naming the file and its fault, unless the two make a set.
inline Pictures parse_pictures(WordReader pictures, WordReader labels) {
  pictures.require(pictures.word() == kPicturesMark, "is not an IDX file of pictures");
  const std::uint64_t count = pictures.word();
  pictures.require(count > 0, "has no pictures");
  const std::uint32_t rows = pictures.word();
  const std::uint32_t columns = pictures.word();
  pictures.require(rows == kSide && columns == kSide, "has pictures that are not 28×28");
  labels.require(labels.word() == kLabelsMark, "is not an IDX file of labels");
  labels.require(labels.word() == count, "does not have one label for each picture");
  Pictures set{std::string(pictures.bytes(count * kPixels)), std::string(labels.bytes(count))};
  pictures.require_end();
  labels.require_end();
  labels.require(std::all_of(set.labels.begin(), set.labels.end(),
                             [](unsigned char label) { return label < kClasses.size(); }),
                 "has a label above 9");
  return set;
}

}  // namespace workbook::fashion
