#include "check/animation.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "check/case_record_json.hpp"

namespace workbook::check {

void animate_cells(const std::vector<std::vector<int>>& frames,
                   const std::vector<Grid<int>>& expected, int steps) {
  nlohmann::json all = nlohmann::json::array();
  for (std::size_t i = 0; i < std::min(frames.size(), expected.size()); ++i) {
    std::string cells;
    for (std::size_t at = 0; at < expected[i].values.size(); ++at) {
      const int cell = at < frames[i].size() ? frames[i][at] : -1;
      const char* letters = cell == expected[i].values[at] ? ".#" : "-+";
      cells += cell == 0 || cell == 1 ? letters[cell] : '?';
    }
    all.push_back(cells);
  }
  case_record::write("animation", {{"kind", "cells"},
                                   {"steps", steps},
                                   {"due", expected.size() - 1},
                                   {"shape", case_record::shape_json(expected.front().shape)},
                                   {"frames", std::move(all)}});
}

void animate_bodies(const std::vector<std::vector<cl_float4>>& frames, std::size_t due, float reach,
                    int steps) {
  nlohmann::json masses = nlohmann::json::array();
  for (const cl_float4& body : frames.front())
    masses.push_back(case_record::number_json(body.s[3]));
  nlohmann::json all = nlohmann::json::array();
  for (std::size_t i = 0; i < std::min(frames.size(), due + 1); ++i) {
    nlohmann::json places(2 * masses.size(), nullptr);
    for (std::size_t at = 0; at < 2 * std::min(masses.size(), frames[i].size()); ++at) {
      const float place = frames[i][at / 2].s[at % 2];
      if (std::isfinite(place))
        places[at] = std::lround(std::clamp(1000 * place / reach, -9999.F, 9999.F));
    }
    all.push_back(std::move(places));
  }
  case_record::write("animation", {{"kind", "bodies"},
                                   {"steps", steps},
                                   {"due", due},
                                   {"masses", std::move(masses)},
                                   {"frames", std::move(all)}});
}

}  // namespace workbook::check
