/// \file
/// Frames for `workbook show` to play, from the ungraded check AsAnAnimation.
///
/// The first frame is the start, and `steps` steps lie between two frames. The others come from the
/// answer, so they may be too few, too many or of any length. Keep them under 400 kB in all: a cell
/// takes a byte, and a body about ten.
#pragma once

#include <vector>

#include "check/data.hpp"
#include "ocl/api.hpp"

namespace workbook::check {

/// Cells that are 0 or 1. `expected` has the right board for each frame. A cell is kept as a letter:
/// `.` or `#` if it is right, `-` or `+` if it is wrong, and `?` if it is neither 0 nor 1.
void animate_cells(const std::vector<std::vector<int>>& frames,
                   const std::vector<Grid<int>>& expected, int steps);

/// Bodies of x, y, z and mass, with `due` frames to follow the start. The picture reaches from
/// -`reach` to `reach` in x, and places are kept in thousandths of that.
void animate_bodies(const std::vector<std::vector<cl_float4>>& frames, std::size_t due, float reach,
                    int steps);

}  // namespace workbook::check
