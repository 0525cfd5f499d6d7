// `workbook grade`: from the download to the results, step by step.
#include <fmt/format.h>
#include <uv.h>

#include <algorithm>
#include <thread>

#include "bench/timing.hpp"
#include "cli/display.hpp"
#include "cli/exit_code.hpp"
#include "os/os.hpp"
#include "teach/commands/commands.hpp"
#include "teach/download/download.hpp"
#include "teach/download/earlier_results.hpp"
#include "teach/download/gradescope_submission.hpp"
#include "teach/judging/progress_meter.hpp"
#include "teach/judging/slurm.hpp"
#include "teach/results/gradescope.hpp"
#include "teach/results/publish.hpp"
#include "teach/results/results.hpp"
#include "teach/results/speed.hpp"
#include "teach/sheets/sheet_file.hpp"
#include "teach/students/class_builder.hpp"
#include "teach/students/graded_exercises.hpp"
#include "teach/text/unicode.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

Sheets sheets_for(const GradeCall& call, const Course& course) {
  const auto load = [&](const std::string& file) -> std::optional<Roster> {
    if (file.empty()) return std::nullopt;
    return parse_roster(read_sheet_file(to_path(file), course.root / "tools/teach/scripts"), file,
                        call.id_column);
  };
  Sheets sheets{load(call.roster), load(call.gradebook), load(call.times)};
  if (!sheets.roster) sheets.roster = sheets.gradebook;
  if (sheets.times) require_time_column(*sheets.times);
  const auto has_column = [&](const auto& sheet) { return sheet && sheet->column(call.id_column); };
  if (!call.id_column.empty() && !has_column(sheets.roster) && !has_column(sheets.gradebook) &&
      !has_column(sheets.times))
    throw UsageError(fmt::format("no sheet has a column with the heading \"{}\"", call.id_column));
  return sheets;
}

std::optional<Gradebook> gradebook_for(const Sheets& sheets, const GradeCall& call,
                                       const Assignment& assignment) {
  if (!sheets.gradebook) return std::nullopt;
  return Gradebook(*sheets.gradebook, call.column, assignment);
}

JudgeSettings settings_for(const GradeCall& call, const Assignment& assignment) {
  JudgeSettings settings{call.device, call.seed.value_or(assignment.seed.value_or(kDefaultSeed)),
                         !call.no_sandbox};
  if (call.memory_mib != 0) settings.memory_mib = call.memory_mib;
  for (const std::string& path :
       {call.submissions, call.out, call.course_file, call.roster, call.gradebook, call.times}) {
    if (!path.empty()) settings.hidden.push_back(to_text(fs::absolute(to_path(path))));
  }
  return settings;
}

// One per core, as far as there is memory for them.
unsigned default_workers() {
  std::uint64_t memory = uv_get_total_memory();
  if (const std::uint64_t allowed = uv_get_constrained_memory(); allowed != 0)
    memory = std::min(memory, allowed);
  return std::max<std::uint64_t>(1, std::min<std::uint64_t>(std::thread::hardware_concurrency(),
                                                            memory / kCheckLimits.memory_bytes));
}

class Grading {
 public:
  // Every file of the instructor's is read here, so that a mistake in one stops nothing half-done.
  Grading(Engine& engine, const GradeCall& call)
      : engine_(engine),
        call_(call),
        assignment_(load_assignment(engine.course(), to_path(call.course_file), call.only)),
        sheets_(sheets_for(call, engine.course())),
        gradebook_(gradebook_for(sheets_, call, assignment_)),
        provenance_{.version = WORKBOOK_VERSION, .settings = settings_for(call, assignment_)},
        store_(to_path(call.out)),
        lock_(store_.folder() / "lock"),
        inputs_{engine, assignment_, sheets_, store_, [this](const DistinctAnswer& answer) {
                  return key_for(answer, provenance_.fingerprints.at(answer.exercise),
                                 provenance_.settings);
                }} {
    if (call.gradescope.empty())
      require_outside_programs(assignment_.exercises, {call.submissions, call.course_file,
                                                       call.roster, call.gradebook, call.times});
    require_hidden_checks(assignment_, to_path(call.out));
    if (call.seed) assignment_.seed = call.seed;
    if (!call.gradescope.empty()) assignment_.files.clear();  // They name other submissions' files.
    if (sheets_.times && !assignment_.deadline)
      throw UsageError("--times needs a course file with a `deadline`");
    if (call.speed &&
        std::none_of(assignment_.exercises.begin(), assignment_.exercises.end(),
                     [](const Exercise* exercise) { return can_be_timed(*exercise); }))
      throw UsageError(
          "--speed needs an exercise that can be timed; docs/maintainer/speed.md lists them");
  }

  int run() {
    Download download = read();
    const std::vector<std::string> dropped = require_same_class(download, to_path(call_.out));
    const std::vector<Review> left_out =
        leave_out_advanced(assignment_, download, store_, to_path(call_.out));
    if (gradebook_) gradebook_.emplace(*sheets_.gradebook, call_.column, assignment_);
    const std::vector<const Exercise*> exercises = exercises_in(download);
    engine_.prepare(exercises);
    for (const Exercise* exercise : exercises) engine_.build_checks(*exercise);
    provenance_.fingerprints = fingerprints_of(engine_.installation(), exercises);
    const std::size_t submissions = download.submissions.size();
    class_ = build_class(std::move(download), inputs_);
    class_.reviews.insert(class_.reviews.end(), left_out.begin(), left_out.end());
    if (!dropped.empty())
      class_.reviews.push_back({"These were in the last results, but are not in this download: " +
                                shorten(join(dropped, "; "), 2000) + "."});
    const std::vector<DistinctAnswer> answers = answers_to_judge();
    say(fmt::format("{} ({}) with {}, of which {} to grade", count_of(submissions, "submission"),
                    name_of(class_.site), count_of(class_.answers.size(), "distinct answer"),
                    answers.size()));
    judge_all(answers);

    const Summary summary =
        write_results(class_, inputs_, provenance_, gradebook_, call_.gradescope.empty());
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

  static void say(const Review& review) {
    say(review.lines.empty() ? review.text : review.text + " This settles it, in the course file:");
    for (const std::string_view line : lines_of(review.lines)) say(fmt::format("    {}", line));
  }

  [[nodiscard]] Download read() const {
    Source source = source_for(engine_.course(), assignment_, sheets_.roster);
    source.path = to_path(call_.submissions);
    source.charset = call_.charset;
    source.results = to_path(call_.out);
    source.one_student = !call_.gradescope.empty();
    std::set<std::string> wanted;
    for (const Exercise* exercise : assignment_.exercises) {
      for (const std::string& name : exercise->files) wanted.insert(original_name(name));
    }

    Download download = read_download(source, wanted, assignment_.zone, store_);
    if (download.submissions.empty())
      throw UsageError(
          fmt::format("{} holds no submission: no student's folder or archive, and no name as a "
                      "course site gives them",
                      call_.submissions));
    if (!call_.gradescope.empty())
      read_gradescope_submission(to_path(call_.gradescope), download.submissions.front());
    restore_from_results(source.path, download);
    return download;
  }

  // Those to which anyone has handed in a file. The checks of the others need not be built.
  [[nodiscard]] std::vector<const Exercise*> exercises_in(const Download& download) const {
    std::set<std::string> names;
    const auto add = [&](const Submission& attempt) {
      for (const auto* files : {&attempt.files, &attempt.renamed}) {
        for (const HandedFile& file : *files) names.insert(file.answer);
      }
    };
    for (const Submission& submission : download.submissions) {
      add(submission);
      std::for_each(submission.earlier.begin(), submission.earlier.end(), add);
    }
    for (const StudentEntry<FileChoice>& choice : assignment_.files)
      names.insert(original_name(choice.value.name));
    std::vector<const Exercise*> exercises = assignment_.exercises;
    std::erase_if(exercises, [&](const Exercise* exercise) {
      return std::none_of(
          exercise->files.begin(), exercise->files.end(),
          [&](const std::string& name) { return names.contains(original_name(name)); });
    });
    return exercises;
  }

  // What the grader itself failed on is tried again.
  [[nodiscard]] std::vector<DistinctAnswer> answers_to_judge() const {
    std::vector<DistinctAnswer> answers;
    for (const DistinctAnswer& answer : class_.answers) {
      const std::optional<Verdict> known = store_.verdict(answer.key);
      if (known && known->status != Status::error && known->status != Status::skipped) continue;
      store_.drop_verdict(answer.key);
      answers.push_back(answer);
    }
    return answers;
  }

  void judge_all(const std::vector<DistinctAnswer>& answers) {
    if (call_.slurm && !answers.empty())
      judge_on_slurm(engine_, provenance_.settings, store_, answers,
                     {call_.sbatch, std::max<std::size_t>(call_.per_task, 1)});
    if (call_.slurm || answers.empty()) {
      std::set<std::string> devices;
      for (const DistinctAnswer& answer : class_.answers)
        devices.insert(store_.verdict(answer.key).value_or(Verdict{}).device);
      devices.erase("");
      provenance_.device = join({devices.begin(), devices.end()}, ", ");
      return;
    }
    ClassJudge judge(engine_.installation(), provenance_.settings, store_);
    provenance_.device = judge.device();
    if (!call_.gradescope.empty()) print_for_gradescope();
    ProgressMeter meter(answers.size());
    std::size_t done = 0;
    judge.judge_all(answers, call_.jobs != 0 ? call_.jobs : default_workers(),
                    [&](const DistinctAnswer&) {
                      meter.show(++done);
                      // If Gradescope's time runs out, what was graded until then still counts.
                      if (!call_.gradescope.empty()) print_for_gradescope();
                    });
  }

  void write_speed_table() const {
    std::fflush(stdout);
    build_benchmark(engine_.installation());
    const std::string table = speed_table(class_, inputs_, provenance_, call_.size);
    const fs::path draft = new_draft(store_);
    write_whole(draft / "speed.csv", table);
    for (const std::string& remark : publish(draft, store_, Stale::keep)) say(remark);
    fmt::print("  Speed       {}\n", short_path(to_path(call_.out) / "speed.csv"));
  }

  void print_for_gradescope() const {
    fmt::print("{}\n",
               gradescope_results(grade_of(class_.students.front(), class_, inputs_), inputs_));
    std::fflush(stdout);
  }

  // Trying again cures no skip, so those get their reason instead.
  void explain_blanks() const {
    std::set<std::string> skips;
    bool failed = false;
    for (const DistinctAnswer& answer : class_.answers) {
      const std::optional<Verdict> verdict = store_.verdict(answer.key);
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
    for (const Review& review : summary.reviews) say(review);
    for (const Review& review : summary.blanks) say(review);
    const auto place = [&](const char* name) { return short_path(to_path(call_.out) / name); };
    fmt::print("{}: {} to look at, {} without a total.\n",
               count_of(class_.students.size(), "student"), summary.to_review, summary.blank);
    if (summary.grader_failed) explain_blanks();
    fmt::print("  Start here  {}\n  Grades      {}\n", place("index.html"), place("grades.csv"));
    if (summary.similar > 0)
      fmt::print("  Similar     {} of answers, listed in index.html; no grade is changed\n",
                 count_of(summary.similar, "pair"));
    if (summary.has_feedback_zip)
      fmt::print("  Feedback    {}, for {}\n", place("feedback.zip"),
                 class_.site == Site::canvas
                     ? "Canvas's \"Re-Upload Submissions\""
                     : "Moodle's \"Upload multiple feedback files in a zip\"");
    if (gradebook_)
      fmt::print("  To upload   {}, with \"{}\" filled in\n  Scale       {}\n",
                 place("gradebook.csv"), printable(gradebook_->heading()),
                 printable(gradebook_->scale().description()));
  }

  Engine& engine_;
  const GradeCall& call_;
  Assignment assignment_;
  Sheets sheets_;
  std::optional<Gradebook> gradebook_;
  Provenance provenance_;
  Store store_;
  os::FileLock lock_;  // A second grader on the same folder waits, and then has nothing to do.
  GradingInputs inputs_;
  Class class_;
};

}  // namespace

int grade_class(Engine& engine, const GradeCall& call) {
  if (!fs::exists(to_path(call.submissions)))
    throw UsageError("there is no file or folder " + call.submissions);
  const fs::path within =
      fs::canonical(to_path(call.submissions))
          .lexically_relative(fs::weakly_canonical(fs::absolute(to_path(call.out))));
  if (*within.begin() == "answers")
    throw UsageError(fmt::format("{} is part of the results in {}. Give --out another folder.",
                                 call.submissions, call.out));
  for (const fs::path& folder : {to_path(call.out), fs::temp_directory_path()})
    require_disk_space(folder);
  return Grading(engine, call).run();
}

}  // namespace workbook
