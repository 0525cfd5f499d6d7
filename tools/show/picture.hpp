/// \file
/// The page of `workbook show`: page/ with the records of an answer's own run filled in.
#pragma once

#include "engine/engine.hpp"
#include "show/photograph.hpp"

namespace workbook {

/// Writes the page into the cache, and returns its path.
/// Throws std::runtime_error if the machine is at fault.
fs::path write_picture(Engine& engine, const Request& request, const Verdict& verdict,
                       const Options& options, const Photograph& photograph);

}  // namespace workbook
