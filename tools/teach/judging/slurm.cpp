#include "teach/judging/slurm.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <thread>

#include "teach/judging/progress_meter.hpp"
#include "teach/text/numbers.hpp"
#include "teach/text/unicode.hpp"
#include "text/text.hpp"

namespace workbook {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DistinctAnswer, exercise, hashes, key)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(JudgeSettings, device, seed, sandboxed, memory_mib, hidden)

namespace {

constexpr int kRounds = 3;
constexpr std::size_t kMostTasks = 1000;  // What Slurm allows an array by default.
constexpr int kMostSilentPolls = 20;
constexpr unsigned kGraderMib = 512;  // Beside its checks, of which two run side by side.

std::string slurm(const std::vector<std::string>& command, const Installation& installation) {
  const Outcome outcome = run(
      {.command = command, .environment = {{kOwnExercises, to_text(installation.own_exercises)}}});
  if (!outcome.succeeded()) throw std::runtime_error(std::string(trim(outcome.output)));
  return outcome.standard_output;
}

// Only with its id does Slurm show a job in a hidden partition, or on another cluster.
struct SlurmJob {
  std::string id{};
  std::string cluster{};

  // From sbatch's "ID" or "ID;CLUSTER", which a site's own messages may come before.
  explicit SlurmJob(const std::string& printed) {
    for (const std::string_view line : lines_of(printed)) {
      std::vector<std::string> parts = split(trim(line), ';');
      if (!is_number(parts.front())) continue;
      id = parts.front();
      cluster = parts.size() > 1 ? parts[1] : "";
    }
  }

  [[nodiscard]] std::vector<std::string> command(std::vector<std::string> words) const {
    if (!cluster.empty()) words.insert(words.begin() + 1, "--clusters=" + cluster);
    return words;
  }
};

class Cluster {
 public:
  Cluster(const Installation& installation, const Store& store, std::vector<DistinctAnswer> answers)
      : installation_(installation),
        store_(store),
        folder_(store.folder() / "slurm"),
        job_name_("workbook-" + sha256(to_text(store.folder())).substr(0, 12)),
        total_(answers.size()),
        left_(std::move(answers)),
        meter_(total_) {}

  // Also that of a grader that was killed. The name keeps a reused id from being hit.
  void cancel_job() const {
    const SlurmJob job = latest_job();
    if (!job.id.empty()) run({job.command({"scancel", "--quiet", "--name=" + job_name_, job.id})});
  }

  void submit(const JudgeSettings& settings, const SlurmCall& call) const {
    const std::size_t share =
        std::max(call.answers_per_task, (left_.size() + kMostTasks - 1) / kMostTasks);
    const std::string plan = nlohmann::json{
        {"format", 1},
        {"settings", settings},
        {"answers", left_},
        {"share", share}}.dump();
    const fs::path file = folder_ / ("plan-" + sha256(plan).substr(0, 12));
    write_whole(file, plan);
    std::vector<std::string> command{"sbatch",
                                     "--parsable",
                                     "--job-name=" + job_name_,
                                     fmt::format("--array=0-{}", (left_.size() - 1) / share),
                                     "--chdir=" + to_text(folder_),
                                     "--output=%A-%a.log",
                                     "--export=ALL"};
    if (std::none_of(call.options.begin(), call.options.end(),
                     [](const std::string& option) { return option.starts_with("--mem"); }))
      command.push_back(fmt::format("--mem-per-cpu={}M", 2 * settings.memory_mib + kGraderMib));
    command.insert(command.end(), call.options.begin(), call.options.end());
    command.insert(command.end(), {to_text(installation_.course / "tools/teach/scripts/slurm-task"),
                                   to_text(teaching_program(installation_)), to_text(file)});
    const std::string printed = slurm(command, installation_);
    write_whole(folder_ / "job", printed);
    if (latest_job().id.empty()) throw std::runtime_error("sbatch gave no job id: " + printed);
    fmt::print(stderr, "Slurm has job {}, for {}\n", latest_job().id,
               count_of(left_.size(), "answer"));
  }

  // Asks less and less often, to spare the controller.
  void wait() {
    int silent = 0;
    for (int pause = 1;; pause = std::min(pause + 1, 15)) {
      for (int tenth = 0; tenth < 10 * pause; ++tenth) {
        stop_if_interrupted();
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
      }
      bool over = false;
      try {
        over = !is_queued();
        silent = 0;
      } catch (const std::runtime_error&) {
        if (++silent >= kMostSilentPolls) throw;
      }
      if (std::erase_if(left_, [&](const DistinctAnswer& answer) {
            return store_.verdict(answer.key).has_value();
          }) > 0)
        meter_.show(total_ - left_.size());
      if (over || left_.empty()) return;
    }
  }

  [[nodiscard]] std::string newest_log() const {
    fs::path newest;
    for (const fs::directory_entry& file : fs::directory_iterator(folder_)) {
      if (file.path().extension() == ".log" &&
          (newest.empty() || file.last_write_time() > fs::last_write_time(newest)))
        newest = file;
    }
    return newest.empty() ? "" : shorten(trim(read_file(newest)), 1000);
  }

  [[nodiscard]] const std::vector<DistinctAnswer>& left() const { return left_; }
  [[nodiscard]] const fs::path& folder() const { return folder_; }

 private:
  [[nodiscard]] SlurmJob latest_job() const {
    return SlurmJob(fs::exists(folder_ / "job") ? read_file(folder_ / "job") : "");
  }

  [[nodiscard]] bool is_queued() const {
    const SlurmJob job = latest_job();
    const Outcome outcome =
        run({job.command({"squeue", "--noheader", "--format=%F", "--jobs=" + job.id})});
    // Slurm forgets a job some minutes after its end.
    if (!outcome.succeeded() && !contains(outcome.output, "Invalid job id"))
      throw std::runtime_error(std::string(trim(outcome.output)));
    const std::vector<std::string_view> lines = lines_of(outcome.standard_output);
    return std::any_of(lines.begin(), lines.end(),
                       [&](std::string_view line) { return trim(line) == job.id; });
  }

  const Installation& installation_;
  const Store& store_;
  fs::path folder_;
  std::string job_name_;
  std::size_t total_;
  std::vector<DistinctAnswer> left_;
  ProgressMeter meter_;
};

}  // namespace

void judge_on_slurm(const Engine& engine, const JudgeSettings& settings, const Store& store,
                    std::vector<DistinctAnswer> answers, const SlurmCall& call) {
  // A task then prepares for few exercises.
  std::stable_sort(
      answers.begin(), answers.end(),
      [](const DistinctAnswer& a, const DistinctAnswer& b) { return a.exercise < b.exercise; });
  const std::size_t count = answers.size();
  Cluster cluster(engine.installation(), store, std::move(answers));
  cluster.cancel_job();
  try {
    for (int round = 0; round < kRounds && !cluster.left().empty(); ++round) {
      cluster.submit(settings, call);
      cluster.wait();
    }
  } catch (const Interrupted&) {
    cluster.cancel_job();
    throw;
  }
  if (cluster.left().size() == count)
    throw std::runtime_error(
        fmt::format("Slurm graded nothing in {} tries. The tasks' logs are in {}\n{}", kRounds,
                    to_text(cluster.folder()), cluster.newest_log()));
  for (const DistinctAnswer& answer : cluster.left()) {
    store.keep_verdict(
        answer.key,
        error_verdict(*engine.course().find(answer.exercise),
                      fmt::format("Slurm did not grade it in {} tries. The tasks' logs are in {}",
                                  kRounds, to_text(cluster.folder()))));
  }
}

void run_slurm_task(const Installation& installation, const fs::path& plan_file, std::size_t task,
                    unsigned workers) {
  const nlohmann::json plan = nlohmann::json::parse(read_file(plan_file));
  const Store store(plan_file.parent_path().parent_path().parent_path());
  const std::size_t share = plan.at("share");
  std::vector<DistinctAnswer> answers;
  for (std::size_t i = task * share; i < std::min((task + 1) * share, plan.at("answers").size());
       ++i) {
    DistinctAnswer answer = plan.at("answers").at(i);
    if (!store.verdict(answer.key)) answers.push_back(std::move(answer));
  }
  ClassJudge(installation, plan.at("settings"), store)
      .judge_all(answers, workers, [](const DistinctAnswer&) {});
}

}  // namespace workbook
