/// \file
/// Where in the program a call is made.
#pragma once

#include "os/os.hpp"
#include "verdict/program_log.hpp"

namespace workbook::layer {

/// If this thread runs a Python script, one made-up frame for the script's line. Otherwise none.
/// It takes Python's lock, so the caller must hold no lock of ours.
os::Frames script_frames();

/// Without the layer's own frames.
CodeStack places_of(const os::Frames& frames);

}  // namespace workbook::layer
