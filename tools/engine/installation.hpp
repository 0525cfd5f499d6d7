/// \file
/// Where the workbook's parts are, in a build tree or installed, and how it compiles an answer.
#pragma once

#include <string>
#include <vector>

#include "os/files.hpp"

namespace workbook {

inline constexpr const char* kOwnExercises = "WORKBOOK_EXERCISES";

struct Installation {
  fs::path parts{};          ///< The libraries, the probe, and checks/.
  fs::path course{};         ///< The folder with chapters/.
  fs::path own_exercises{};  ///< An instructor's folder, from kOwnExercises; or none.
  fs::path build{};          ///< CMake's build tree; empty when installed.
  fs::path cache{};          ///< For what only saves time: built kernels and earlier verdicts.
  fs::path conda{};          ///< The conda-forge environment that it was built with, if any.
  std::string cmake{};
  std::string ctest{};
  std::string addr2line{};  ///< Empty if the toolchain has none.
  fs::path clang{};         ///< It reads kernels for the tracer.
  std::string object_suffix{};
  std::string program_suffix{};
  std::string module_suffix{};
  /// Command lines, with {source}, {object}, {checks}, {program}, {task}, {include} and {parts}.
  std::vector<std::string> compile{};
  std::vector<std::string> compile_checks{};  ///< For the checks that CMake does not build.
  std::vector<std::string> link{};
  std::vector<std::string> module{};   ///< Makes {source} into an optimised, loadable {program}.
  std::vector<std::string> example{};  ///< Makes it into a {program} of its own.
};

/// The installation that the running program belongs to.
Installation find_installation();

}  // namespace workbook
