/// \file
/// For the ungraded check ForItsView, which gives its data to an exercise's own view in the page of
/// `workbook show`.
#pragma once

#include <nlohmann/json_fwd.hpp>

namespace workbook::check {

/// Adds `data` to the list `viewRecord.view` of the exercise's script. It stays there even if the
/// answer crashes afterwards.
void show_in_view(const nlohmann::json& data);

}  // namespace workbook::check
