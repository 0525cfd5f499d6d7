/// \file
/// Judging as a Slurm job array. Its tasks keep their verdicts in the same store.
#pragma once

#include "teach/judging/class_judge.hpp"

namespace workbook {

struct SlurmCall {
  std::vector<std::string> options{};  ///< For sbatch.
  std::size_t answers_per_task = 100;
};

/// Returns when each answer has a verdict. What a task leaves undone is submitted again, twice at
/// most, and then gets an error. Throws std::runtime_error if Slurm refuses the job.
void judge_on_slurm(const Engine& engine, const JudgeSettings& settings, const Store& store,
                    std::vector<DistinctAnswer> answers, const SlurmCall& call);

/// One task's share of the plan that judge_on_slurm() wrote.
void run_slurm_task(const Installation& installation, const fs::path& plan, std::size_t task,
                    unsigned workers);

}  // namespace workbook
