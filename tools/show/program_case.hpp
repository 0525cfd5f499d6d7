/// \file
/// `show` and `run` for an exercise that is a whole program.
#pragma once

#include "show/small_example.hpp"

namespace workbook {

/// The page of the case that fails, or else of the first. Returns its path.
fs::path write_program_picture(Engine& engine, const Request& request, const Verdict& verdict,
                               const Options& options);

/// What its first case prints and writes.
Example program_example(Engine& engine, const Request& request, const Options& options,
                        const Display& display);

}  // namespace workbook
