/// \file
/// The commands with which a student works through the exercises. Each returns the exit code.
#pragma once

#include <string>

#include "cli/exit_code.hpp"
#include "cli/requests.hpp"

namespace workbook {

/// The live loop. With no terminal, it is show_current().
int run_loop(Engine& engine);
/// Progress, the current task and its verdict.
int show_current(Engine& engine);
int list_exercises(Engine& engine, bool json);
int check_answers(Engine& engine, const Call& call);
int give_hint(Engine& engine, const Call& call);
/// `rung` names one of the ladder to show in place of the solution, or is empty.
int show_solution(Engine& engine, const Call& call, const std::string& rung);
int reset_answer(Engine& engine, const Call& call);
/// `words` are the example's name and its arguments. With none, it lists the examples.
int run_lesson_example(Engine& engine, std::vector<std::string> words);
/// `words` are an OpenCL error's number or name, a rule's id, the name of a kind of finding, or a term
/// of the glossary.
int explain(const Course& course, const std::vector<std::string>& words);

inline constexpr const char* kMakeAFolder =
    "You are not in a folder of exercises. Go into yours, or make one:\n"
    "    ./workbook init opencl\n    cd opencl\n    ./workbook";

}  // namespace workbook
