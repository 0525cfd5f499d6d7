/// \file
/// Gathering the contenders: answers, our solutions and rungs, peers, and the device's ceilings.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "bench/kernels/data.hpp"
#include "os/files.hpp"

namespace workbook::bench {

/// Each list is searched in its order, so an instructor's own folder comes before the workbook's.
struct Folders {
  std::vector<std::string> courses{};  ///< Those with solutions/ and tests/. The last has tools/.
  std::vector<std::string> modules{};

  [[nodiscard]] fs::path own_files() const {
    return to_path(courses.back()) / "tools/bench/kernels";
  }
  /// The first course's file at this path from its root; empty if none has one.
  [[nodiscard]] fs::path in_course(const std::string& path) const;
  /// The function `symbol` of the module `name`; null if there is no such module.
  [[nodiscard]] void* find_in_module(const std::string& name, const char* symbol) const;
};

/// The ids of the exercise that is timed, and of those that it is compared with.
struct Exercises {
  std::string timed{};
  std::string ladder{};  ///< The one with the work's rungs.
  std::string naive{};   ///< Its solution is the naive kernel if the ladder has none. May be empty.
};

struct Contenders {
  std::vector<Contender> timed{};
  std::vector<std::string> left_out{};               ///< Who is missing, and why.
  std::map<std::string, std::string> written_for{};  ///< The device of each of ours, by its name.
};

/// Throws std::invalid_argument if there is no such work, or if it does not fit the device.
Problem load_problem(const Folders& folders, const std::string& work, const cl::Device& device,
                     int side);

/// For a folder with ID.cl, and with the module of ID.cpp if the exercise has host code.
Contender answer_in(Problem& problem, const std::string& id, const Folders& folders,
                    const fs::path& folder);

/// The naive kernel, the exercise's solution and the last rungs; or with `all_rungs`, every rung.
void add_ours(Contenders& contenders, Problem& problem, const Exercises& ids,
              const Folders& folders, bool all_rungs);
void add_peers(Contenders& contenders, Problem& problem, const Folders& folders);
void add_ceilings(Contenders& contenders, Problem& problem, const Folders& folders);

/// PyTorch times itself in a process of its own, so this contender comes verified and timed.
void add_pytorch(Contenders& contenders, Problem& problem, const Folders& folders,
                 const fs::path& scratch);

}  // namespace workbook::bench
