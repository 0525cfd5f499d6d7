#include "teach/results/speed.hpp"

#include <fmt/format.h>
#include <uv.h>

#include <algorithm>
#include <chrono>
#include <limits>

#include "bench/timing.hpp"
#include "teach/judging/progress_meter.hpp"
#include "teach/results/json.hpp"
#include "teach/sheets/sheet.hpp"
#include "teach/text/times.hpp"
#include "teach/text/unicode.hpp"

namespace workbook {
namespace {

constexpr double kUntimed = std::numeric_limits<double>::infinity();

struct TimedAnswer {
  std::string who{};
  double seconds = kUntimed;
  double spread = 0;
  std::string remark{};
  std::string date{};
};

std::string time_now() {
  return time_text(std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()));
}

Json kept_form(const TimedAnswer& timed) {
  return {{"seconds", timed.seconds},
          {"spread", timed.spread},
          {"remark", timed.remark},
          {"date", timed.date}};
}

TimedAnswer from_kept_form(const Json& kept) {
  return {"", kept.at("seconds"), kept.at("spread"), kept.at("remark"), kept.at("date")};
}

TimedAnswer timing_of(const Json& contender, const std::string& date) {
  return {contender.at("name"), contender.at("median_seconds"), contender.at("spread"), "", date};
}

// The same on all like nodes of a cluster, and in a container that is started again.
std::string processors() {
  uv_cpu_info_t* all = nullptr;
  int count = 0;
  if (uv_cpu_info(&all, &count) != 0 || count == 0) return "";
  std::string text = fmt::format("{} {}", count, all->model);
  uv_free_cpu_info(all, count);
  return text;
}

// Times can stand in one table only if this is the same for them.
std::string conditions_of(const Installation& installation, const Exercise& exercise,
                          const Provenance& provenance, int size) {
  const auto checks = provenance.fingerprints.find(exercise.id);
  std::string all = fmt::format("{} {} {} ", processors(), size, exercise.bench->work);
  all += key_for({exercise.id}, checks != provenance.fingerprints.end() ? checks->second : "",
                 provenance.settings);
  const fs::path work = fs::path(kWorksFolder) / (exercise.bench->work + ".cpp");
  for (const fs::path& file : {exercise.checks_folder() / (exercise.id + "_bench.cpp"),
                               exercise.root / work, installation.course / work})
    all += fs::exists(file) ? sha256(read_file(file)) : "-";
  return sha256(all);
}

// One exercise's part of the table. The store has its times, so that they last between runs.
class ExerciseTimings {
 public:
  ExerciseTimings(const GradingInputs& inputs, const Exercise& exercise,
                  const Provenance& provenance, const Sandbox& sandbox, int size)
      : installation_(inputs.engine.installation()),
        store_(inputs.store),
        exercise_(exercise),
        options_{.device = provenance.settings.device},
        folder_(store_.folder() / "speed" /
                conditions_of(installation_, exercise, provenance, size)),
        ours_(kept("ours")),
        entries_(kept("entries")) {
    if (ours_.empty()) {
      if (started_before())
        print_progress(
            "The checks, the size, the device or the machine have changed, so its table starts "
            "anew.");
      ours_ = Json::parse(time_exercise(installation_, exercise, {}, options_, {size}).json);
      ours_["date"] = time_now();
      keep("ours", ours_);
      write_whole(folder_.parent_path() / exercise.id, "");
    }
    for (const Json& contender : ours_.at("contenders")) {
      TimedAnswer& timed = timings_.emplace_back(timing_of(contender, ours_.at("date")));
      timed.who = "(" + timed.who + ")";
    }
    std::vector<fs::path> visible = files_needed_for(installation_, exercise);
    for (const fs::path& file : benchmark_files(installation_)) visible.push_back(file);
    options_.runner = [&sandbox, visible](const Job& job) { return sandbox.run(job, visible, {}); };
  }

  void add(const Student& student, const Work& work) {
    const std::optional<Verdict> verdict = store_.verdict(work.key);
    if (work.key.empty() || !verdict || verdict->status == Status::not_started) return;
    if (!by_key_.contains(work.key)) by_key_[work.key] = kept_or_timed(work, *verdict);
    const TimedAnswer& latest = latest_[student.label] = by_key_.at(work.key);
    if (latest.seconds == kUntimed || (entries_.contains(student.label) &&
                                       entries_.at(student.label).at("seconds") <= latest.seconds))
      return;
    entries_[student.label] = kept_form(latest);
  }

  // Whoever has a time keeps their best, even if this download has no answer of theirs.
  void add_fastest_answers() {
    keep("entries", entries_);
    for (const auto& entry : entries_.items()) {
      TimedAnswer fastest = from_kept_form(entry.value());
      TimedAnswer& latest = latest_[entry.key()];
      if (latest.seconds != fastest.seconds) {
        const std::string since =
            latest.seconds != kUntimed
                ? fmt::format("; the latest takes {:.4g} ms", 1e3 * latest.seconds)
            : latest.remark.empty() ? ""
                                    : "; of the latest: " + latest.remark;
        fastest.remark +=
            (fastest.remark.empty() ? "an earlier answer" : "; an earlier answer") + since;
      }
      latest = std::move(fastest);
    }
    for (const auto& [who, timed] : latest_) timings_.emplace_back(timed).who = who;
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
                            as_text_cell(ours_.at("device")), timed.date});
    }
  }

 private:
  // Empty if there is none, or it is damaged.
  [[nodiscard]] Json kept(const std::string& name) const {
    const fs::path file = folder_ / (name + ".json");
    Json json = Json::parse(fs::exists(file) ? read_file(file) : "", nullptr, false);
    return json.is_object() ? json : Json::object();
  }

  void keep(const std::string& name, const Json& json) const {
    write_whole(folder_ / (name + ".json"), json_text(json));
  }

  [[nodiscard]] bool started_before() const {
    return fs::exists(folder_.parent_path() / exercise_.id);
  }

  // An answer that could not be timed is tried again in the next run.
  [[nodiscard]] TimedAnswer kept_or_timed(const Work& work, const Verdict& verdict) const {
    if (const Json known = kept(work.key); !known.empty()) return from_kept_form(known);
    TimedAnswer timed = time(work, verdict);
    if (timed.seconds != kUntimed) keep(work.key, kept_form(timed));
    return timed;
  }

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
      TimedAnswer timed = timing_of(results.at("contenders").at(0), time_now());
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
  fs::path folder_;
  Json ours_;                                  // Our kernels, the peers and the ceilings.
  Json entries_;                               // Each student's fastest answer, by their label.
  std::map<std::string, TimedAnswer> latest_;  // By label.
  std::vector<TimedAnswer> timings_;
  std::map<std::string, TimedAnswer> by_key_;
};

}  // namespace

std::string speed_table(const Class& all, const GradingInputs& inputs, const Provenance& provenance,
                        int size) {
  const JudgeSettings& settings = provenance.settings;
  const std::vector<const Exercise*>& exercises = inputs.assignment.exercises;
  const Sandbox sandbox(inputs.engine.installation(),
                        {settings.hidden.begin(), settings.hidden.end()}, settings.sandboxed,
                        !settings.device.empty());
  Sheet table{.rows = {{"exercise", "student", "ms", "spread %", "GB/s", "GFLOP/s", "% of roof",
                        "remark", "work", "device", "timed at"}}};
  for (std::size_t i = 0; i < exercises.size(); ++i) {
    if (!can_be_timed(*exercises[i])) continue;
    print_progress(fmt::format("Timing {}. Keep the machine quiet.", exercises[i]->id));
    ExerciseTimings timings(inputs, *exercises[i], provenance, sandbox, size);
    ProgressMeter meter(all.students.size(), "Timed");
    std::size_t done = 0;
    for (const Student& student : all.students) {
      timings.add(student, student.work[i]);
      meter.show(++done);
    }
    timings.add_fastest_answers();
    timings.write_to(table);
  }
  return sheet_text(table);
}

}  // namespace workbook
