// `workbook bench`: a verdict first, and then the times.
#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "bench/advice.hpp"
#include "bench/commands.hpp"
#include "bench/history.hpp"
#include "bench/kernels/written_for.hpp"
#include "bench/timing.hpp"
#include "cli/browser.hpp"
#include "cli/display.hpp"
#include "cli/launcher.hpp"

namespace workbook {
namespace {

constexpr int kBenchFormat = 1;

std::string timed_ids(const Course& course) {
  std::string ids;
  for (const Exercise& exercise : course.exercises) {
    if (can_be_timed(exercise)) ids += " " + exercise.id;
  }
  return ids.empty() ? " none in this copy of the workbook" : ids;
}

// With none named, the current exercise if it can be timed, and else those that are timed by default.
std::vector<Request> requests_to_time(Engine& engine, const Call& call) {
  if (call.what.empty() && call.answers.empty()) {
    const Request current = one_request(engine, call);
    if (can_be_timed(*current.exercise)) return {current};
  }
  std::vector<Request> requests = requests_for(engine.course(), call);
  std::erase_if(requests, [&](const Request& request) {
    return !can_be_timed(*request.exercise) ||
           (call.what.empty() && !request.exercise->bench->by_default);
  });
  if (requests.empty())
    throw UsageError("name an exercise that can be timed:" + timed_ids(engine.course()));
  return requests;
}

class Bench {
 public:
  Bench(Engine& engine, const Call& call, const TimingCall& timing)
      : engine_(engine), call_(call), timing_(timing) {}

  void add(const Request& request) {
    const Verdict verdict = verdict_on(request);
    if (verdict.status == Status::error) throw std::runtime_error(verdict.findings.front().message);
    Record& record = records_.emplace_back(Record{{"id", verdict.id}});
    record["status"] = name_of(verdict.status);
    if (verdict.status == Status::failed && !fit_for_timing(verdict)) {
      all_right_ = false;
      record.update({{"contenders", Record::array()}, {"wrong", verdict.findings.front().message}});
      say(display_.verdict(request, verdict, true) +
          "Not timed: the speed of a wrong answer says nothing.\n\n");
      return;
    }
    engine_.report_progress(fmt::format("Timing {}. Keep the machine quiet.", verdict.id));
    const Timing timing = time_exercise(engine_.installation(), *request.exercise,
                                        fit_for_timing(verdict) ? request.answer.files : Files{},
                                        call_.options, timing_);
    all_right_ = all_right_ && timing.right;
    record.update(Record::parse(timing.json));
    say(printable(timing.table) + pasteable(remark_on(verdict)) + "\n");
    record_timed_device(engine_.installation(), record.at("device_type"));
    if (timing.right && fit_for_timing(verdict)) advise(request, record);
    if (timing.roofline.empty()) return;
    rooflines_.push_back(engine_.installation().cache / "pictures" / (verdict.id + ".svg"));
    write_file(rooflines_.back(), timing.roofline);
    record["roofline"] = to_text(rooflines_.back());
  }

  [[nodiscard]] int finish() const {
    if (call_.json) {
      fmt::print("{}\n", Record{{"format", kBenchFormat}, {"exercises", records_}}.dump(
                             -1, ' ', false, Record::error_handler_t::replace));
    } else if (rooflines_.size() == 1) {
      fmt::print("The roofline. {}\n", open_page(rooflines_.front()));
    } else {
      for (const fs::path& picture : rooflines_) fmt::print("Roofline  {}\n", short_path(picture));
    }
    return all_right_ ? 0 : kExitFailed;
  }

 private:
  using Record = nlohmann::ordered_json;

  Verdict verdict_on(const Request& request) {
    if (request.started() || request.answer.problem) return verdict_for(engine_, request, call_);
    return {.id = request.exercise->id};
  }

  static Standing standing_in(const Record& record) {
    const Record& ceilings = record.at("ceilings");
    const double moving =
        record.at("bytes").get<double>() / ceilings.at("gigabytes_per_second").get<double>();
    const double computing =
        record.at("operations").get<double>() / ceilings.at("gigaflops").get<double>();
    Standing standing{.on_cpu = record.at("device_type") == bench::kForCpu,
                      .memory_bound = moving >= computing,
                      .roof_seconds = std::max(moving, computing) / 1e9};
    for (const Record& contender : record.at("contenders")) {
      const double seconds = contender.at("median_seconds");
      if (contender.at("role") == "answer") {
        standing.seconds = seconds;
        standing.spread = contender.at("spread");
      } else if (contender.at("role") != "peer" &&
                 (standing.our_name.empty() || seconds < standing.our_seconds)) {
        standing.our_seconds = seconds;
        standing.our_name = contender.at("name");
      }
    }
    return standing;
  }

  void advise(const Request& request, Record& record) {
    const Standing standing = standing_in(record);
    const fs::path& answer = request.answer.paths.begin()->second;
    const std::optional<double> best =
        record_time(engine_.installation(),
                    {request.exercise->id, record.at("device"), record.at("size"),
                     to_text(fs::weakly_canonical(fs::absolute(answer)).parent_path())},
                    standing.seconds);
    record["previous_best_seconds"] = best ? Record(*best) : Record();
    if (call_.json) return;
    say(display_.prose(comparison_with_best(standing, best)));
    const std::optional<AccessProfile> profile =
        has_room_to_improve(standing) ? profile_of(engine_, request) : std::nullopt;
    say(display_.prose(printable(next_step_for(standing, profile))) + "\n");
  }

  static std::string remark_on(const Verdict& verdict) {
    if (verdict.status == Status::not_started) return "You have not started this one.\n";
    if (verdict.status == Status::skipped)
      return "Yours is left out: " + verdict.notes.back() + "\n";
    if (verdict.status == Status::passed) return "";
    return fmt::format("Yours is over its budget; `workbook check {}` says where.\n", verdict.id);
  }

  void say(const std::string& text) const {
    if (!call_.json) fmt::print("{}", text);
    std::fflush(stdout);
  }

  Engine& engine_;
  const Call& call_;
  const TimingCall& timing_;
  Display display_;
  Record records_ = Record::array();
  std::vector<fs::path> rooflines_;
  bool all_right_ = true;
};

}  // namespace

int bench_answers(Engine& engine, const Call& call, const TimingCall& timing) {
  const std::vector<Request> requests = requests_to_time(engine, call);
  build_benchmark(engine.installation());
  Bench bench(engine, call, timing);
  for (const Request& request : requests) bench.add(request);
  return bench.finish();
}

}  // namespace workbook
