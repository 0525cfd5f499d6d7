/// \file
/// The sample of pictures that lies beside the checks of `cnn`.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "os/files.hpp"
#include "pictures.hpp"

namespace workbook::fashion {

inline constexpr const char* kSamplePictures = "cnn_pictures.bin";
inline constexpr const char* kSampleLabels = "cnn_labels.bin";

/// Throws std::runtime_error, naming the file and its fault.
inline Pictures read_sample(const fs::path& folder) {
  const fs::path pictures = folder / kSamplePictures;
  const fs::path labels = folder / kSampleLabels;
  return parse_pictures({read_file(pictures), to_text(pictures)},
                        {read_file(labels), to_text(labels)});
}

inline void write_sample(const fs::path& folder, const Pictures& set) {
  write_file(folder / kSamplePictures, set.pictures_file());
  write_file(folder / kSampleLabels, set.labels_file());
}

/// A byte for each picture: the label that has its highest score.
inline std::string predictions(const std::vector<float>& scores) {
  std::string labels;
  for (std::size_t first = 0; first + kClasses.size() <= scores.size(); first += kClasses.size()) {
    const float* own = &scores[first];
    labels += static_cast<char>(std::max_element(own, own + kClasses.size()) - own);
  }
  return labels;
}

}  // namespace workbook::fashion
