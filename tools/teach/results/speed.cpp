#include "teach/results/speed.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "bench/timing.hpp"
#include "teach/judging/progress_meter.hpp"
#include "teach/results/json.hpp"
#include "teach/sheets/sheet.hpp"
#include "teach/text/unicode.hpp"

namespace workbook {
namespace {

constexpr double kUntimed = std::numeric_limits<double>::infinity();

struct TimedAnswer {
  std::string who{};
  double seconds = kUntimed;
  double spread = 0;
  std::string remark{};
};

TimedAnswer timing_of(const Json& contender) {
  return {contender.at("name"), contender.at("median_seconds"), contender.at("spread")};
}

// One exercise's part of the table.
class ExerciseTimings {
 public:
  ExerciseTimings(const GradingInputs& inputs, const Exercise& exercise,
                  const JudgeSettings& settings, const Sandbox& sandbox, int size)
      : installation_(inputs.engine.installation()),
        store_(inputs.store),
        exercise_(exercise),
        options_{.device = settings.device},
        ours_(Json::parse(time_exercise(installation_, exercise, {}, options_, {size}).json)) {
    for (const Json& contender : ours_.at("contenders")) {
      TimedAnswer& timed = timings_.emplace_back(timing_of(contender));
      timed.who = "(" + timed.who + ")";
    }
    std::vector<fs::path> visible = files_needed_for(installation_, exercise);
    for (const fs::path& file : benchmark_files(installation_)) visible.push_back(file);
    options_.runner = [&sandbox, visible](const Job& job) { return sandbox.run(job, visible, {}); };
  }

  void add(const Student& student, const Work& work) {
    const std::optional<Verdict> verdict = store_.verdict(work.key);
    if (work.key.empty() || !verdict || verdict->status == Status::not_started) return;
    if (!by_key_.contains(work.key)) by_key_[work.key] = time(work, *verdict);
    timings_.emplace_back(by_key_.at(work.key)).who = student.label;
  }

  void write_to(Sheet& table) {
    std::stable_sort(
        timings_.begin(), timings_.end(),
        [](const TimedAnswer& a, const TimedAnswer& b) { return a.seconds < b.seconds; });
    for (const TimedAnswer& timed : timings_) {
      const auto figure = [&](double value) {
        return timed.seconds == kUntimed ? "" : fmt::format("{:.4g}", value);
      };
      table.rows.push_back({exercise_.id, as_text_cell(timed.who), figure(1e3 * timed.seconds),
                            figure(100 * timed.spread), figure(billions("bytes") / timed.seconds),
                            figure(billions("operations") / timed.seconds),
                            figure(100 * roof_seconds() / timed.seconds),
                            as_text_cell(timed.remark), ours_.at("work"),
                            as_text_cell(ours_.at("device"))});
    }
  }

 private:
  [[nodiscard]] double billions(const char* key) const { return ours_.at(key).get<double>() / 1e9; }

  [[nodiscard]] double roof_seconds() const {
    const Json& ceilings = ours_.at("ceilings");
    return std::max(billions("bytes") / ceilings.at("gigabytes_per_second").get<double>(),
                    billions("operations") / ceilings.at("gigaflops").get<double>());
  }

  [[nodiscard]] TimedAnswer time(const Work& work, const Verdict& verdict) const {
    if (!fit_for_timing(verdict)) return {.remark = "not timed: it has not passed"};
    Files answer;
    for (const auto& [name, file] : work.files)
      answer[name] = read_file(store_.file_with(file.hash));
    try {
      const Timing timing = time_exercise(installation_, exercise_, answer, options_,
                                          {.size = ours_.at("size"), .answer_only = true});
      const Json results = Json::parse(timing.json);
      if (!timing.right)
        return {.remark = clean_text("not timed: " + results.at("wrong").get<std::string>())};
      TimedAnswer timed = timing_of(results.at("contenders").at(0));
      if (verdict.status != Status::passed) timed.remark = "right, but over its budget";
      return timed;
    } catch (const std::exception& error) {
      return {.remark = clean_text(error.what())};
    }
  }

  const Installation& installation_;
  const Store& store_;
  const Exercise& exercise_;
  Options options_;
  Json ours_;  // Our kernels, the peers and the ceilings.
  std::vector<TimedAnswer> timings_;
  std::map<std::string, TimedAnswer> by_key_;
};

}  // namespace

std::string speed_table(const Class& all, const GradingInputs& inputs,
                        const JudgeSettings& settings, int size) {
  const std::vector<const Exercise*>& exercises = inputs.assignment.exercises;
  const Sandbox sandbox(inputs.engine.installation(),
                        {settings.hidden.begin(), settings.hidden.end()}, settings.sandboxed);
  Sheet table{.rows = {{"exercise", "student", "ms", "spread %", "GB/s", "GFLOP/s", "% of roof",
                        "remark", "work", "device"}}};
  for (std::size_t i = 0; i < exercises.size(); ++i) {
    if (!can_be_timed(*exercises[i])) continue;
    print_progress(fmt::format("Timing {}. Keep the machine quiet.", exercises[i]->id));
    ExerciseTimings timings(inputs, *exercises[i], settings, sandbox, size);
    ProgressMeter meter(all.students.size(), "Timed");
    std::size_t done = 0;
    for (const Student& student : all.students) {
      timings.add(student, student.work[i]);
      meter.show(++done);
    }
    timings.write_to(table);
  }
  return sheet_text(table);
}

}  // namespace workbook
