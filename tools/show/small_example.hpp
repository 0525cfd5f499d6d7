/// \file
/// An answer's run on one small example, as text, with no word on whether it is right.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "cli/display.hpp"
#include "engine/engine.hpp"

namespace workbook {

struct Example {
  std::string text{};
  bool ran = false;  ///< If not, the text says why.
};

Example example_of(Engine& engine, const Request& request, const Options& options,
                   const Display& display);

/// A few lines that show what an answer which has passed makes of a small example; or nothing.
std::string made_by(Engine& engine, const Request& request, const Options& options,
                    const Display& display);

/// One of a case record's `launches`: its NDRange, and its arrays before and after.
std::string launch_text(const nlohmann::json& launch, const Display& display);

}  // namespace workbook
