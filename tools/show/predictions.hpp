/// \file
/// The real pictures of `cnn` with an answer's scores for them, for the page of `workbook show`.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "show/capture.hpp"

namespace workbook {

/// Null for any other exercise, and for an answer that does not build.
/// Its `scores` are null if the answer has not returned ten for each picture.
nlohmann::json predictions_of(Capture& capture, const Exercise& exercise);

}  // namespace workbook
