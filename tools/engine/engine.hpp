/// \file
/// From an answer to its verdict. Students and instructors get theirs from here alike.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "course/answers.hpp"
#include "course/course.hpp"
#include "engine/building.hpp"
#include "engine/compile_server.hpp"
#include "engine/installation.hpp"
#include "engine/options.hpp"
#include "verdict/verdict.hpp"

namespace workbook {

struct Request {
  const Exercise* exercise = nullptr;
  Answer answer{};
  /// If not, only the checks that pass earn their weight, which may save a run.
  bool needs_score = true;

  /// Whether there is anything but the skeleton to judge.
  [[nodiscard]] bool started() const;
};

/// The verdict on an answer that could not be judged.
Verdict error_verdict(const Exercise& exercise, std::string cause, Kind kind = Kind::machine);

class Engine {
 public:
  explicit Engine(Installation installation, const fs::path& student_folder = {});

  [[nodiscard]] const Installation& installation() const { return installation_; }
  [[nodiscard]] const Course& course() const { return course_; }

  /// Where lines about slow steps go; by default, to standard error.
  void report_progress_to(Progress listener) { progress_ = std::move(listener); }
  void report_progress(const std::string& line) const { progress_(line); }

  /// Makes later verdicts on kernels faster. Call it while no verdict is being reached. Without one
  /// of its own, an engine uses the server that the environment names.
  void start_compile_server(const Runner& runner = run);
  /// Its socket, or "".
  [[nodiscard]] std::string compile_server() const;

  /// Builds the checks of these exercises, if this engine has not yet. One that does not build
  /// stops no other: judge() reports it.
  void prepare(const std::vector<const Exercise*>& exercises);

  /// The same for one. Throws std::runtime_error, with the compiler's words, if they do not build.
  void build_checks(const Exercise& exercise);

  /// Why the answer cannot even be compiled, if so. Otherwise its checks are now built.
  /// Throws std::runtime_error if the fault is the workbook's.
  std::optional<Finding> admit(const Request& request);

  /// Any thread may call it. It throws only Interrupted; every other fault is an `error` verdict.
  Verdict judge(const Request& request, const Options& options);

  /// Judges side by side, and hands each verdict to `on_verdict` in the requests' order.
  std::vector<Verdict> judge_all(
      const std::vector<Request>& requests, const Options& options,
      const std::function<void(const Request&, const Verdict&)>& on_verdict = {});

 private:
  void build_once(const std::vector<std::string>& targets);

  Installation installation_;
  Course course_;
  Progress progress_ = print_progress;
  std::unique_ptr<CompileServer> server_;
  std::once_flag pruned_;
  std::mutex building_;
  std::set<std::string> built_;
  std::map<std::string, std::string> broken_;  // Targets that do not build, with their logs.
};

}  // namespace workbook
