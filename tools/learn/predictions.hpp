/// \file
/// The real pictures of `cnn` with an answer's scores for them, for the page of `workbook show`.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "engine/rehearsal.hpp"

namespace workbook {

/// Null for any other exercise, and for an answer that does not build.
/// Its `scores` are null if the answer has not returned ten for each picture.
nlohmann::json predictions_of(Rehearsal& rehearsal, const Exercise& exercise);

}  // namespace workbook
