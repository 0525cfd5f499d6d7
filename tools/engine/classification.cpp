#include "engine/classification.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/check_run.hpp"
#include "engine/machine.hpp"
#include "engine/source_lines.hpp"
#include "fashion/sample.hpp"

namespace workbook {
namespace {

// Each batch has a process of its own, and so the whole of a check's time and memory.
constexpr std::size_t kBatchPictures = 1000;

Finding obstacle_in(const CheckRun& check_run) {
  const std::vector<Finding>& findings = check_run.checks.at(fashion::kUngradedCheck).findings;
  const auto cause = std::min_element(
      findings.begin(), findings.end(),
      [](const Finding& a, const Finding& b) { return comes_before(a.kind, b.kind); });
  if (cause == findings.end()) throw std::runtime_error("a check failed without saying why");
  if (cause->kind == Kind::machine) throw std::runtime_error(cause->message);
  return *cause;
}

}  // namespace

Classification classify(Engine& engine, const Request& request, const Options& options,
                        const fashion::Pictures& pictures) {
  if (auto bad_file = engine.admit(request)) return {.obstacle = bad_file};
  const Installation& installation = engine.installation();
  const ScratchFolder scratch;
  for (const auto& [name, bytes] : request.answer.files) write_file(scratch.path() / name, bytes);
  const Program program = build_program(installation, *request.exercise, scratch.path(), options);
  if (program.error) return {.obstacle = program.error};

  Classification done{.device = test_machine(installation, options, MachineTest::finds_device)};
  for (std::size_t first = 0; first < pictures.count(); first += kBatchPictures) {
    const fashion::Pictures batch = pictures.part(first, kBatchPictures);
    engine.report_progress(fmt::format("Classifying pictures {} to {} of {}", first + 1,
                                       first + batch.count(), pictures.count()));
    fashion::write_sample(scratch.path(), batch);
    const CheckRun check_run =
        execute_checks({.program = program.path,
                        .report = scratch.path() / "report",
                        .suite = fashion::kUngradedSuite,
                        .checks = {fashion::kUngradedCheck},
                        .environment = device_environment(installation, options, scratch.path())});
    if (!check_run.passed(fashion::kUngradedCheck)) {
      done.obstacle = obstacle_in(check_run);
      locate({&*done.obstacle}, installation, *request.exercise, program, options.runner);
      break;
    }
    done.predictions += read_file(scratch.path() / fashion::kPredictionsFile);
  }
  return done;
}

}  // namespace workbook
