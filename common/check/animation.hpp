/// \file
/// Frames for `workbook show` to play, from the ungraded check AsAnAnimation.
///
/// The first frame is the start, and `steps` steps lie between two frames. The others come from the
/// answer, so they may be too few, too many or of any length. Keep them under 400 kB in all: a cell
/// takes a byte, and a body about ten.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "check/data.hpp"
#include "check/scene_json.hpp"
#include "ocl/api.hpp"

namespace workbook::check {
namespace scenes {

void note_animation(const std::string& json);

}  // namespace scenes

/// Cells that are 0 or 1. `expected` has the right board for each frame. A cell is kept as a letter:
/// `.` or `#` if it is right, `-` or `+` if it is wrong, and `?` if it is neither 0 nor 1.
inline void animate_cells(const std::vector<std::vector<int>>& frames,
                          const std::vector<Grid<int>>& expected, int steps) {
  const auto frame_json = [&](std::size_t i) {
    std::string cells;
    for (std::size_t at = 0; at < expected[i].values.size(); ++at) {
      const int cell = at < frames[i].size() ? frames[i][at] : -1;
      const char* letters = cell == expected[i].values[at] ? ".#" : "-+";
      cells += cell == 0 || cell == 1 ? letters[cell] : '?';
    }
    return '"' + cells + '"';
  };
  scenes::note_animation(
      fmt::format(R"({{"kind":"cells","steps":{},"due":{},"shape":{},"frames":{}}})", steps,
                  expected.size() - 1, scenes::shape_json(expected.front().shape),
                  scenes::list_json(std::min(frames.size(), expected.size()), frame_json)));
}

/// Bodies of x, y, z and mass, with `due` frames to follow the start. The picture reaches from
/// -`reach` to `reach` in x, and places are kept in thousandths of that.
inline void animate_bodies(const std::vector<std::vector<cl_float4>>& frames, std::size_t due,
                           float reach, int steps) {
  const std::vector<cl_float4>& start = frames.front();
  const auto frame_json = [&](std::size_t i) {
    return scenes::list_json(2 * start.size(), [&](std::size_t at) -> std::string {
      if (at / 2 >= frames[i].size() || !std::isfinite(frames[i][at / 2].s[at % 2])) return "null";
      const float place = 1000 * frames[i][at / 2].s[at % 2] / reach;
      return std::to_string(std::lround(std::clamp(place, -9999.F, 9999.F)));
    });
  };
  scenes::note_animation(fmt::format(
      R"({{"kind":"bodies","steps":{},"due":{},"masses":{},"frames":{}}})", steps, due,
      scenes::list_json(start.size(),
                        [&](std::size_t i) { return scenes::number_json(start[i].s[3]); }),
      scenes::list_json(std::min(frames.size(), due + 1), frame_json)));
}

}  // namespace workbook::check
