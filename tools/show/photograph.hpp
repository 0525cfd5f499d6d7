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

bool is_png_or_jpeg(const fs::path& path);
/// Throws std::runtime_error, naming the file and the cause, if it cannot be read.
ocl::ColourPicture read_png_or_jpeg(const Installation& installation, const std::string& file,
                                    const ocl::AdmitSize& admit);

/// The PNG or JPEG `file`, or ours if that is empty; nothing for an exercise that takes none.
/// Throws std::runtime_error, naming the file and the cause, if it cannot be read or is too large.
Photograph photograph_for(const Engine& engine, const Exercise& exercise, const std::string& file);

}  // namespace workbook
