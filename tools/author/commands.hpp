/// \file
/// The commands of those who write exercises, or work on the workbook. Each returns the exit code.
#pragma once

#include <string>
#include <vector>

#include "engine/engine.hpp"

namespace workbook {

struct NewExerciseCall {
  std::string id{};
  std::string chapter{};
  bool host = false;
  bool program = false;
};

/// Writes all the files of a small exercise: among the instructor's own, if there is such a folder.
int new_exercise(const Course& course, const NewExerciseCall& call);

/// Writes the skeletons that are missing. It never overwrites a file, which might be an answer.
int write_skeletons(const Course& course, const std::vector<std::string>& what);
/// Fails if a file in chapters/ is not exactly its solution's skeleton.
int check_pristine(const Course& course);

/// Writes the list of rules in docs/student/rules.md anew.
int write_rules_page(const Course& course);

struct ValidateCall {
  std::vector<std::string> what{};
  Options options{};
  bool others = false;  ///< Beside the solution, the skeleton and the first known mistake.
  std::string only{};   ///< Just the answers whose name contains this.
  bool show = false;    ///< Print every verdict, as a student would see it.
};

int validate(Engine& engine, const ValidateCall& call);

/// Lists the mutants of the solutions that pass, and fails if one is not known to be equivalent.
int mutate(Engine& engine, const std::vector<std::string>& what);

struct TestCall {
  bool slow = false;  ///< Adds the slow end-to-end tests.
  bool all = false;   ///< Adds those, and every known answer.
};

/// Builds everything, and runs the project's own tests.
int run_tests(const Installation& installation, TestCall call);

}  // namespace workbook
