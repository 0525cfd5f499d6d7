/// \file
/// Getting the executable that holds an exercise's checks.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "course/course.hpp"
#include "engine/installation.hpp"
#include "engine/options.hpp"

namespace workbook {

inline constexpr Limits kCompilerLimits{
    .cpu_seconds = 60, .idle_seconds = 30, .memory_bytes = 2ULL << 30, .output_bytes = 16 << 20};

#ifdef __linux__
inline constexpr bool kRunsPrograms = true;
#else
inline constexpr bool kRunsPrograms = false;  ///< Only Linux has the layer that checks them.
#endif

/// The CMake target that an exercise needs.
std::string target_of(const Exercise& exercise);
/// What that target makes: an object file for host code, else an executable.
fs::path checks_of(const Installation& installation, const Exercise& exercise);

using Progress = std::function<void(const std::string& line)>;
/// To standard error.
void print_progress(const std::string& line);

/// Brings the targets up to date. Does nothing when installed.
/// Throws std::runtime_error, with the log, if they do not build.
void build_targets(const Installation& installation, const std::vector<std::string>& targets,
                   const Progress& progress = print_progress);

/// A text that changes whenever a file in one of these folders does.
std::string stamp_of(const std::vector<fs::path>& folders);

/// Does for an exercise that is built_by_engine() what its target would, unless its library is
/// missing. Throws as build_targets() does.
void build_own_checks(const Installation& installation, const Exercise& exercise,
                      const Progress& progress);

/// Builds a program that is no part of the first build. `purpose` is what CMake calls it when it
/// leaves it out. Throws std::runtime_error if it has been left out, or does not build.
void build_extra_program(const Installation& installation, const fs::path& program,
                         const std::string& purpose);

/// The program for an instructor's commands. It is apart so that a student neither needs its
/// libraries nor waits for it.
fs::path teaching_program(const Installation& installation);
/// Throws std::runtime_error if it has been left out, or does not build.
void build_teaching_program(const Installation& installation);

/// One of the installation's command lines, with these values and the exercise's filled in.
std::vector<std::string> command_for(const std::vector<std::string>& pattern,
                                     const Installation& installation, const Exercise& exercise,
                                     std::map<std::string, fs::path> values);

/// Compiles ID.hpp into `options.precompiled`. GCC uses that in place of the header where this can
/// change nothing, and other compilers ignore it.
void precompile_header(const Installation& installation, const Exercise& exercise,
                       const Options& options);

struct Program {
  fs::path path{};
  std::optional<Finding> error{};  ///< Why there is none.
  std::string warning{};
};

/// Compiles `folder`/ID.cpp and links it to the checks, if the exercise has host code.
Program build_program(const Installation& installation, const Exercise& exercise,
                      const fs::path& folder, const Options& options, bool for_debugger = false);

/// Compiles `folder`/ID.cpp, optimised and behind `entry`, into a module that the benchmark loads.
/// Throws std::runtime_error if it does not build.
void build_module(const Installation& installation, const Exercise& exercise, const fs::path& entry,
                  const fs::path& folder, const Options& options);

/// Compiles `text` as answers are compiled. Returns the compiler's complaint, or "".
std::string try_compiler(const Installation& installation, const std::string& text);

/// Builds a lesson's example in `folder`, and returns the program. Throws std::runtime_error.
fs::path build_example(const Installation& installation, const fs::path& source,
                       const std::optional<Library>& library, const fs::path& folder);

}  // namespace workbook
