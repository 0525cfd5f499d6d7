/// \file
/// An answer file as numbered lines, for a page.
#pragma once

#include <set>

#include "teach/results/json.hpp"

namespace workbook {

/// Each line has its `number` and `text`, and is `marked` or not. Of a very long file there are only
/// the start and the lines around the marks; the line after a cut has `gap`.
Json listing_of(std::string_view source, const std::set<int>& marked);

/// That line, without its indentation; "" if there is none.
std::string line_of(std::string_view source, int number);

}  // namespace workbook
