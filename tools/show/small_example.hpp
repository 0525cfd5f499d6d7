/// \file
/// An answer's run on one small example, as text, with no word on whether it is right.
#pragma once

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

}  // namespace workbook
