/// \file
/// What a launch has left in its arguments, for `workbook try` to print and to draw.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "check/playground/arguments.hpp"
#include "trace/kernel/trace.hpp"

namespace workbook::playground {

/// Adds the `arguments` of the response's launch, its `pictures`, and some `notes`.
/// `after` has the bytes of each memory object. `trace` is null unless the launch was logged whole.
void add_arguments(const std::vector<GivenArgument>& arguments,
                   const std::vector<std::string>& after, const trace::Trace* trace,
                   nlohmann::json& response);

}  // namespace workbook::playground
