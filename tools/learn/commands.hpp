/// \file
/// A student's commands. Each returns the exit code.
#pragma once

#include <string>

#include "engine/timing.hpp"
#include "learn/requests.hpp"

namespace workbook {

inline constexpr int kExitFailed = 1;
inline constexpr int kExitError = 2;  ///< A wrong call, or a fault that is not the student's.

/// Runs a program's whole command, and turns what it throws into a message and an exit code.
int exit_code_of(const std::function<int()>& command);
/// Throws UsageError unless the folder is absent or empty.
void require_new_folder(const std::string& folder);
/// Copies a file beside itself, under a new name that the finder of answers passes over.
fs::path back_up(const fs::path& file);
/// What is inside the folder, with no folder around it.
void write_zip(const Installation& installation, const fs::path& folder, const fs::path& zip);

int init_folder(const Course& course, const std::string& folder);
/// Takes a newer workbook's lessons and skeletons into the student's folder, if there is one.
void refresh_folder(const Course& course);
/// Whether the workbook is installed, and has no answers to work on.
bool needs_a_folder(const Engine& engine);
inline constexpr const char* kMakeAFolder =
    "You are not in a folder of exercises. Go into yours, or make one:\n"
    "    workbook init opencl\n    cd opencl\n    workbook";
int update_checkout(const Course& course);

/// The live loop. With no terminal, it is show_current().
int run_loop(Engine& engine);
/// Progress, the current task and its verdict.
int show_current(Engine& engine);

int list_exercises(Engine& engine, bool json);
int check_answers(Engine& engine, const Call& call);

int bench_answers(Engine& engine, const Call& call, const TimingCall& timing);

int give_hint(Engine& engine, const Call& call);
int run_example(Engine& engine, const Call& call);
int show_picture(Engine& engine, const Call& call);
int debug_answer(Engine& engine, const Call& call);
int show_solution(Engine& engine, const Call& call);
int reset_answer(Engine& engine, const Call& call);

/// `words` are the example's name and its arguments. With none, it lists the examples.
int run_lesson_example(Engine& engine, std::vector<std::string> words);

int pack_answers(Engine& engine, const Call& call, const std::string& zip);

int run_doctor(const Installation& installation, const Options& options);
int new_project(const Course& course, const std::string& folder);

/// `what` is an OpenCL error's number or name.
int explain_error(const Course& course, const std::string& what);

int open_book(Engine& engine);

}  // namespace workbook
