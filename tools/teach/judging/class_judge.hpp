/// \file
/// Judges a class's distinct answers on this machine, and keeps the verdicts.
#pragma once

#include <functional>
#include <map>

#include "engine/engine.hpp"
#include "teach/judging/sandbox.hpp"
#include "teach/store/store.hpp"

namespace workbook {

/// One distinct answer.
struct DistinctAnswer {
  std::string exercise{};
  std::map<std::string, std::string> hashes{};  ///< By file name.
  std::string key{};                            ///< Of its verdict in the store.
};

/// How answers are judged: all that a task on another machine has to be told.
struct JudgeSettings {
  std::string device{};
  unsigned seed = kDefaultSeed;
  bool sandboxed = true;
  unsigned memory_mib = kCheckLimits.memory_bytes >> 20;
  std::vector<std::string> hidden{};  ///< As Sandbox takes them.
};

class ClassJudge {
 public:
  /// The exercises' checks must have been built. Throws std::runtime_error, with the cure, unless
  /// this machine has a sandbox, and runs a kernel that is known to be right.
  ClassJudge(const Installation& installation, const JudgeSettings& settings, const Store& store);

  [[nodiscard]] const std::string& device() const { return device_; }

  /// Keeps a verdict for each answer. If our own solution fails here, its exercise's are errors.
  /// `on_judged` is called after each, by one thread at a time.
  void judge_all(const std::vector<DistinctAnswer>& answers, unsigned workers,
                 const std::function<void(const DistinctAnswer&)>& on_judged);

 private:
  struct Batch;

  [[nodiscard]] Options options_for(const Exercise& exercise, const fs::path& prepared,
                                    KernelCache cache) const;
  void prepare(Batch& batch);
  [[nodiscard]] Verdict judge(const DistinctAnswer& answer, const Batch& batch);

  JudgeSettings settings_;
  const Store& store_;
  Sandbox sandbox_;
  Engine engine_;  // Its compile server must end before the sandbox does.
  std::string device_;
};

/// A hash of the checks, the drivers, and all else of ours that each exercise's verdicts depend on, by id.
std::map<std::string, std::string> fingerprints_of(const Installation& installation,
                                                   const std::vector<const Exercise*>& exercises);

/// Changes whenever the verdict might.
std::string key_for(const DistinctAnswer& answer, const std::string& fingerprint,
                    const JudgeSettings& settings);

}  // namespace workbook
