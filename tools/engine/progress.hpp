/// \file
/// Progress follows from the answer files. Earlier verdicts are kept only to save time: one is used
/// while the answer, its checks and the choice of drivers are unchanged, and ignored if damaged.
#pragma once

#include <vector>

#include "engine/engine.hpp"

namespace workbook {

/// Every exercise, with its answer from chapters/.
std::vector<Request> own_answers(const Engine& engine);

/// Whether the workbook is installed, and has no answers to work on.
bool needs_a_folder(const Engine& engine);
/// The requests' verdicts under the default options.
std::vector<Verdict> progress_of(Engine& engine, const std::vector<Request>& requests);

/// One verdict under the default options, for which a skeleton is run too.
Verdict own_verdict(Engine& engine, const Request& request);

/// Whether there is work left in an exercise that this machine can check.
inline bool is_open(const Verdict& verdict) {
  return verdict.status != Status::passed && verdict.status != Status::skipped;
}

/// Whether the answer runs and goes wrong, so that a debugger has something to show.
inline bool worth_debugging(const Exercise& exercise, const Verdict& verdict) {
  if (verdict.status != Status::failed || exercise.program) return false;
  const Stage stage = stage_of(verdict.findings.front().kind);
  return stage != Stage::build && stage != Stage::cost;
}

/// The first open exercise from number `start` on, going round. Nothing if none is open.
/// A warm-up that is untouched does not count once any other exercise has been started.
std::optional<std::size_t> next_open(const std::vector<Request>& requests,
                                     const std::vector<Verdict>& verdicts, std::size_t start);

/// Where the student has got to: the answer that was saved last or, if that is done, the next open.
std::size_t current_exercise(const std::vector<Request>& requests,
                             const std::vector<Verdict>& verdicts);

void forget(const Engine& engine, const Exercise& exercise);

/// Keeps a verdict that was reached under the default options.
void remember(const Engine& engine, const Request& request, const Verdict& verdict);

}  // namespace workbook
