/// \file
/// The photograph on which `workbook show` runs an answer: ours, or the student's own.
#pragma once

#include <string>
#include <vector>

#include "engine/engine.hpp"
#include "ocl/picture.hpp"

namespace workbook {

struct Photograph {
  std::string name{};  ///< What the page calls it.
  ocl::ColourPicture picture{};

  /// The largest square in its middle, in grey, with kPhotographSide pixels to a side.
  [[nodiscard]] std::vector<unsigned char> grey_square() const;
};

/// The PNG or JPEG `file`, or ours if that is empty; nothing for an exercise that takes none.
/// Throws std::runtime_error, naming the file and the cause, if it cannot be read or is too large.
Photograph photograph_for(const Engine& engine, const Exercise& exercise, const std::string& file);

}  // namespace workbook
