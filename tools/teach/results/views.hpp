/// \file
/// A grade as JSON: for results.json, and for the templates.
#pragma once

#include <nlohmann/json.hpp>

#include "teach/results/grade.hpp"

namespace workbook {

using Json = nlohmann::ordered_json;

/// A student's entry in results.json.
Json record_of(const Grade& grade, const Assignment& assignment);

/// What the student may see, with numbers as text. The store has the lines that findings quote.
Json feedback_of(const Grade& grade, const Assignment& assignment, const Store& store);

/// Gradescope's results.json, on one line.
std::string gradescope_results(const Grade& grade, const Assignment& assignment,
                               const Store& store);

/// Bytes that are not UTF-8 are replaced.
std::string json_text(const Json& json, int indent = -1);

}  // namespace workbook
