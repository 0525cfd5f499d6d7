/// \file
/// Samples of pictures for an answer to `cnn` to classify.
///
/// One lies beside the checks. `workbook classify` puts others beside the answer, and runs an
/// ungraded check, which leaves its predictions there.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "fashion/pictures.hpp"
#include "os/files.hpp"

namespace workbook::fashion {

inline constexpr const char* kExercise = "cnn";
inline constexpr const char* kSampleCheck = "ClassifiesRealPictures";
inline constexpr const char* kUngradedSuite = "CnnUngraded";
inline constexpr const char* kUngradedCheck = "Classifies";
inline constexpr const char* kSamplePictures = "cnn_pictures.bin";
inline constexpr const char* kSampleLabels = "cnn_labels.bin";
inline constexpr const char* kPredictionsFile = "predictions";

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
