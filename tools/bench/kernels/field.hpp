/// \file
/// Gathering the contenders: answers, our solutions and rungs, peers, and the device's ceilings.
#pragma once

#include <string>
#include <vector>

#include "bench/kernels/works.hpp"
#include "os/files.hpp"

namespace workbook::bench {

struct Places {
  fs::path course{};   ///< The folder with solutions/ and tools/.
  fs::path modules{};  ///< The folder with the peers' and the rungs' modules.

  [[nodiscard]] fs::path own_files() const { return course / "tools/bench/kernels"; }
};

struct Field {
  std::vector<Contender> contenders{};
  std::vector<std::string> left_out{};  ///< Who is missing, and why.
};

/// `stem`.cl, launched as the exercise is, or by `module` if it has host code.
Contender contender_from(Problem& problem, const TimedExercise& exercise, const fs::path& stem,
                         const fs::path& module);
/// The same for a folder with ID.cl and the module of ID.cpp.
Contender answer_in(Problem& problem, const TimedExercise& exercise, const fs::path& folder);

/// The naive kernel, the exercise's solution and the last rungs; or with `all_rungs`, every rung.
void add_ours(Field& field, Problem& problem, const TimedExercise& exercise, const Places& places,
              bool all_rungs);
void add_peers(Field& field, Problem& problem, const Places& places);
void add_ceilings(Field& field, Problem& problem, const Places& places);

/// PyTorch times itself in a process of its own, so this contender comes verified and timed.
void add_pytorch(Field& field, Problem& problem, const Places& places, const fs::path& scratch);

}  // namespace workbook::bench
