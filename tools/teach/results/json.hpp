/// \file
/// The JSON of results and of the templates' values.
#pragma once

#include <nlohmann/json.hpp>

namespace workbook {

using Json = nlohmann::ordered_json;

/// Bytes that are not UTF-8 are replaced.
inline std::string json_text(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace workbook
