// `workbook grade`: from the download to the results, step by step.
#include <fmt/format.h>
#include <uv.h>

#include <algorithm>
#include <thread>

#include "bench/timing.hpp"
#include "cli/display.hpp"
#include "cli/exit_code.hpp"
#include "os/os.hpp"
#include "teach/commands.hpp"
#include "teach/intake/download.hpp"
#include "teach/marking/meter.hpp"
#include "teach/marking/slurm.hpp"
#include "teach/results/results.hpp"
#include "teach/results/speed.hpp"
#include "teach/results/views.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

std::optional<Roster> roster_in(const std::string& file) {
  return file.empty() ? std::nullopt : std::optional(load_roster(to_path(file)));
}

std::optional<Gradebook> gradebook_for(const GradeCall& call, const Assignment& assignment) {
  if (call.gradebook.empty()) return std::nullopt;
  return Gradebook(load_roster(to_path(call.gradebook)), call.column, assignment.title);
}

Conditions conditions_for(const GradeCall& call, const Assignment& assignment) {
  Conditions conditions{call.device, call.seed.value_or(assignment.seed.value_or(kDefaultSeed)),
                        !call.no_sandbox};
  if (call.memory_mib != 0) conditions.memory_mib = call.memory_mib;
  for (const std::string& path :
       {call.submissions, call.out, call.course_file, call.roster, call.gradebook}) {
    if (!path.empty()) conditions.hidden.push_back(to_text(fs::absolute(to_path(path))));
  }
  return conditions;
}

// One per core, as far as there is memory for them.
unsigned default_workers() {
  std::uint64_t memory = uv_get_total_memory();
  if (const std::uint64_t allowed = uv_get_constrained_memory(); allowed != 0)
    memory = std::min(memory, allowed);
  return std::max<std::uint64_t>(1, std::min<std::uint64_t>(std::thread::hardware_concurrency(),
                                                            memory / kCheckLimits.memory_bytes));
}

// Gradescope says who handed in, and when, in a file of its own.
void apply_gradescope_metadata(const fs::path& file, Submission& submission) {
  const Json metadata = Json::parse(read_file(file));
  submission.time = parse_time(metadata.value("created_at", ""));
  for (const Json& user : metadata.value("users", Json::array())) {
    Person& person = submission.people.emplace_back();
    for (const std::string key : {"name", "sid", "email"}) {
      if (!user.contains(key) || !user.at(key).is_string()) continue;
      (key == "name" ? person.name : person.ids.emplace_back()) =
          clean_text(user.at(key).get<std::string>());
    }
  }
}

class Grading {
 public:
  // Every file of the instructor's is read here, so that a mistake in one stops nothing half-done.
  Grading(Engine& engine, const GradeCall& call)
      : engine_(engine),
        call_(call),
        assignment_(load_assignment(engine.course(), to_path(call.course_file), call.only)),
        roster_(roster_in(call.roster.empty() ? call.gradebook : call.roster)),
        gradebook_(gradebook_for(call, assignment_)),
        provenance_{.version = WORKBOOK_VERSION, .conditions = conditions_for(call, assignment_)},
        store_(to_path(call.out)),
        lock_(store_.folder() / "lock"),
        enrolment_{engine, assignment_, roster_, store_, [this](const Paper& paper) {
                     return key_for(paper, provenance_.fingerprints.at(paper.exercise),
                                    provenance_.conditions);
                   }} {
    if (call.seed) assignment_.seed = call.seed;
    if (call.speed &&
        std::none_of(assignment_.exercises.begin(), assignment_.exercises.end(),
                     [](const Exercise* exercise) { return can_be_timed(*exercise); }))
      throw UsageError("--speed needs an exercise that can be timed; docs/speed.md lists them");
  }

  int run() {
    Download download = read();
    engine_.prepare(assignment_.exercises);
    for (const Exercise* exercise : assignment_.exercises) engine_.build_checks(*exercise);
    provenance_.fingerprints = fingerprints_of(engine_.installation(), assignment_.exercises);
    const std::size_t submissions = download.submissions.size();
    class_ = form_class(std::move(download), enrolment_);
    for (const std::string& doubt : class_.doubts) say(doubt);
    const std::vector<Paper> papers = papers_to_mark();
    say(fmt::format("{} ({}) with {}, of which {} to grade", count_of(submissions, "submission"),
                    name_of(class_.site), count_of(class_.papers.size(), "distinct answer"),
                    papers.size()));
    mark(papers);

    const Summary summary = write_results(class_, enrolment_, provenance_, gradebook_);
    if (call_.gradescope.empty()) {
      print(summary);
    } else {
      print_for_gradescope();
    }
    if (call_.speed) write_speed_table();
    return summary.grader_failed ? kExitError : 0;
  }

 private:
  static void say(const std::string& line) { print_progress(printable(line)); }

  [[nodiscard]] Download read() const {
    Source source = source_for(engine_.course(), roster_);
    source.path = to_path(call_.submissions);
    source.charset = call_.charset;
    source.results = to_path(call_.out);
    source.one_student = !call_.gradescope.empty();
    std::set<std::string> wanted;
    for (const Exercise* exercise : assignment_.exercises)
      wanted.insert(exercise->files.begin(), exercise->files.end());

    Download download = read_download(source, wanted, assignment_.zone, store_);
    if (download.submissions.empty())
      throw UsageError(
          fmt::format("{} holds no submission: no student's folder or archive, and no name as a "
                      "course site gives them",
                      call_.submissions));
    if (!call_.gradescope.empty())
      apply_gradescope_metadata(to_path(call_.gradescope), download.submissions.front());
    return download;
  }

  // What the grader itself failed on is tried again.
  [[nodiscard]] std::vector<Paper> papers_to_mark() const {
    std::vector<Paper> papers;
    for (const Paper& paper : class_.papers) {
      const std::optional<Verdict> known = store_.verdict(paper.key);
      if (known && known->status != Status::error && known->status != Status::skipped) continue;
      store_.drop_verdict(paper.key);
      papers.push_back(paper);
    }
    return papers;
  }

  void mark(const std::vector<Paper>& papers) {
    if (call_.slurm) {
      if (!papers.empty())
        mark_on_slurm(engine_, provenance_.conditions, store_, papers,
                      {call_.sbatch, std::max<std::size_t>(call_.per_task, 1)});
      std::set<std::string> devices;
      for (const Paper& paper : class_.papers)
        devices.insert(store_.verdict(paper.key).value_or(Verdict{}).device);
      devices.erase("");
      provenance_.device = join({devices.begin(), devices.end()}, ", ");
      return;
    }
    Marker marker(engine_.installation(), provenance_.conditions, store_);
    provenance_.device = marker.device();
    Meter meter(papers.size());
    std::size_t done = 0;
    marker.mark(papers, call_.jobs != 0 ? call_.jobs : default_workers(), [&](const Paper&) {
      meter.show(++done);
      // If Gradescope's time runs out, what was graded until then still counts.
      if (!call_.gradescope.empty()) print_for_gradescope();
    });
  }

  void write_speed_table() const {
    std::fflush(stdout);
    build_benchmark(engine_.installation());
    const std::string table = speed_table(class_, enrolment_, provenance_.conditions, call_.size);
    const fs::path file = to_path(call_.out) / "speed.csv";
    if (const auto remark = keep_if_edited(file, store_)) say(*remark);
    std::ignore = store_.keep_file(table);
    write_whole(file, table);
    fmt::print("  Speed       {}\n", short_path(file));
  }

  void print_for_gradescope() const {
    fmt::print("{}\n", gradescope_results(grade_of(class_.students.front(), assignment_, store_),
                                          assignment_, store_));
    std::fflush(stdout);
  }

  // Trying again cures no skip, so those get their reason instead.
  void explain_blanks() const {
    std::set<std::string> skips;
    bool failed = false;
    for (const Paper& paper : class_.papers) {
      const std::optional<Verdict> verdict = store_.verdict(paper.key);
      failed = failed || !verdict || verdict->status == Status::error;
      if (verdict && verdict->status == Status::skipped && !verdict->notes.empty())
        skips.insert(fmt::format("{} is left blank: {}", verdict->id, verdict->notes.back()));
    }
    for (const std::string& skip : skips) fmt::print("{}", Display().prose(printable(skip)));
    if (!skips.empty())
      fmt::print("To get totals without an exercise, name the others with --only.\n");
    if (!failed && !skips.empty()) return;
    fmt::print(
        "The grader itself failed on some answers. They are blank, and the same command tries "
        "them again.\n");
  }

  void print(const Summary& summary) const {
    for (std::size_t i = class_.doubts.size(); i < summary.remarks.size(); ++i)
      say(summary.remarks[i]);
    const auto place = [&](const char* name) { return short_path(to_path(call_.out) / name); };
    fmt::print("{}: {} to look at, {} without a total.\n",
               count_of(class_.students.size(), "student"), summary.doubted, summary.blank);
    if (summary.grader_failed) explain_blanks();
    fmt::print("  Start here  {}\n  Grades      {}\n", place("index.html"), place("grades.csv"));
    if (gradebook_)
      fmt::print("  To upload   {}, with \"{}\" filled in\n", place("gradebook.csv"),
                 printable(gradebook_->heading()));
  }

  Engine& engine_;
  const GradeCall& call_;
  Assignment assignment_;
  std::optional<Roster> roster_;
  std::optional<Gradebook> gradebook_;
  Provenance provenance_;
  Store store_;
  os::FileLock lock_;  // A second grader on the same folder waits, and then has nothing to do.
  Enrolment enrolment_;
  Class class_;
};

}  // namespace

int grade_class(Engine& engine, const GradeCall& call) {
  if (!fs::exists(to_path(call.submissions)))
    throw UsageError("there is no file or folder " + call.submissions);
  return Grading(engine, call).run();
}

}  // namespace workbook
