#include "teach/students/class_builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "teach/students/directory.hpp"
#include "teach/students/roster_comparison.hpp"
#include "teach/students/teams.hpp"
#include "teach/students/work.hpp"
#include "teach/text/unicode.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

constexpr std::size_t kLongestSlug = 80;

// Slugs must differ on a disk that ignores case, too.
void make_names_distinct(std::vector<Student>& students) {
  std::map<std::string, int> labels;
  std::map<std::string, int> stems;
  std::set<std::string> slugs;
  for (Student& student : students) {
    if (const int count = ++labels[student.label]; count > 1)
      student.label += fmt::format(" #{}", count);
    std::string stem = join(words_of(shorten(student.label, kLongestSlug)), "-");
    if (stem.empty()) stem = "student";
    do {
      const int number = ++stems[folded(stem)];
      student.slug = number == 1 ? stem : fmt::format("{}-{}", stem, number);
    } while (!slugs.insert(folded(student.slug)).second);
  }
  for (Student& student : students) {
    if (labels[student.label] > 1)
      student.reviews.push_back({"Another submission has the same name, and ends in #2."});
  }
}

class ClassBuilder {
 public:
  ClassBuilder(Download download, const GradingInputs& inputs)
      : inputs_(inputs),
        assignment_(inputs.assignment),
        sheets_(inputs.sheets),
        submissions_(std::move(download.submissions)),
        from_results_(download.from_results),
        file_choices_(submissions_.size()) {
    class_.site = download.site;
    if (!download.unowned.empty())
      class_.reviews.push_back(
          {fmt::format("These belong to no submission, and were passed over: {}.",
                       shorten(join(download.unowned, ", "), 2000))});
  }

  Class build() {
    name_students();
    for (const auto* sheet : {&sheets_.gradebook, &sheets_.roster}) {
      if (*sheet) read_times(**sheet, false);
    }
    if (sheets_.times) read_times(*sheets_.times, true);
    apply_course_file();
    std::set<std::string> keys;
    for (std::size_t i = 0; i < submissions_.size(); ++i) {
      Student& student = class_.students[i];
      take_attempt(std::exchange(submissions_[i], {}), file_choices_[i], student);
      for (std::size_t e = 0; e < student.work.size(); ++e) {
        if (!student.work[e].key.empty() && keys.insert(student.work[e].key).second)
          class_.answers.push_back(distinct_answer_of(*assignment_.exercises[e], student.work[e]));
      }
    }
    review_missing_times();
    review_unnamed_exercises();
    std::stable_sort(class_.students.begin(), class_.students.end(),
                     [](const Student& a, const Student& b) {
                       return lower_case(a.label) < lower_case(b.label);
                     });
    return std::move(class_);
  }

 private:
  void name_students() {
    std::vector<const Roster*> sheets;
    for (const auto* sheet : {&sheets_.gradebook, &sheets_.roster}) {
      if (*sheet) sheets.push_back(&**sheet);
    }
    const Roster* roster = sheets_.roster ? &*sheets_.roster : nullptr;
    const std::vector<bool> settled = find_owners(submissions_, assignment_, roster, sheets);
    for (const Submission& submission : submissions_)
      class_.students.push_back({.label = label_of(submission.people),
                                 .people = submission.people,
                                 .aliases = submission.aliases,
                                 .entries = submission.entries});
    if (roster != nullptr) apply_roster(*roster, settled, assignment_.exercises.size(), class_);
    for (std::size_t i = 0; i < submissions_.size(); ++i) {
      if (!submissions_[i].label.empty()) class_.students[i].label = submissions_[i].label;
    }
    make_names_distinct(class_.students);
    for (const Student& student : class_.students) {
      std::vector<Person> names = student.people;
      for (const auto* more : {&student.enrolled, &student.aliases})
        names.insert(names.end(), more->begin(), more->end());
      // Moodle's number for a team may be a participant's too.
      for (std::size_t i = names.size() - student.aliases.size(); i < names.size(); ++i) {
        if (names[i].site == Site::moodle) names[i].ids.clear();
      }
      directory_.add(student.label, names);
    }
    for (std::size_t i = 0; i < class_.students.size(); ++i)
      class_.students[i].key = directory_.key_of(i);
  }

  // A roster's time counts only where the download has none.
  void read_times(const Roster& sheet, bool overrides) {
    const SheetTimes times(sheet, assignment_.deadline, assignment_.zone);
    if (!times.has_any()) return;
    has_sheet_of_times_ = true;
    std::vector<bool> used(sheet.students.size());
    for (const auto& [student, entry] : match_students(class_.students, sheet)) {
      if (!entry) continue;
      used[*entry] = true;
      const HandInTime found = times.in_row(sheet.students[*entry].row);
      HandInTime& when = submissions_[student].when;
      when.marked_late |= found.marked_late;
      when.extension = std::max(when.extension, found.extension);
      if ((when.time && !overrides) || (!found.time && found.problem.empty())) continue;
      when.time = found.time;
      when.other_time = found.other_time;
      when.problem = found.problem;
    }
    std::vector<std::string> unused;
    for (std::size_t i = 0; overrides && !from_results_ && i < used.size(); ++i) {
      if (!used[i] && times.in_row(sheet.students[i].row).time)
        unused.push_back(label_of(sheet.students[i].person));
    }
    if (!unused.empty())
      class_.reviews.push_back({fmt::format("These times in {} fit no submission: {}.", sheet.file,
                                            shorten(join(unused, "; "), 2000))});
  }

  void apply_course_file() {
    for (const auto& entry : assignment_.handed_in) {
      if (const auto index = submission_of(entry)) {
        HandInTime& when = submissions_[*index].when;
        when = {.time = entry.value, .marked_late = when.marked_late, .extension = when.extension};
      }
    }
    // A site's due date is an extension only if it is later than ours.
    for (Submission& submission : submissions_) {
      if (!assignment_.deadline || submission.when.extension <= assignment_.deadline)
        submission.when.extension.reset();
    }
    for (const auto& entry : assignment_.extensions) {
      if (const auto index = submission_of(entry)) {
        std::optional<Time>& extension = submissions_[*index].when.extension;
        extension = from_results_ ? entry.value : std::max(entry.value, extension.value_or(Time{}));
      }
    }
    // Earlier results have only the files that were chosen, under the answers' names.
    for (const auto& entry : assignment_.files) {
      const auto index = submission_of(entry);
      if (index && !from_results_) file_choices_[*index].push_back(entry);
    }
    for (const auto& entry : assignment_.adjustments) {
      if (const auto index = student_of(entry))
        class_.students[*index].adjustments.push_back(entry.value);
    }
  }

  template <typename Value>
  std::optional<std::size_t> student_of(const StudentEntry<Value>& entry) {
    const std::optional<std::size_t> index = directory_.find(entry.student, entry.source);
    if (!index && sheets_.roster && !from_results_)
      throw std::runtime_error(fmt::format("{}: \"{}\" is neither in the download nor in {}",
                                           entry.source, entry.student, sheets_.roster->file));
    if (!index && submissions_.size() > 1)
      class_.reviews.push_back({fmt::format("{}: \"{}\" is the id or the name of no submission.",
                                            entry.source, clean_text(entry.student))});
    return index;
  }

  template <typename Value>
  std::optional<std::size_t> submission_of(const StudentEntry<Value>& entry) {
    const std::optional<std::size_t> index = student_of(entry);
    return index && *index < submissions_.size() ? index : std::nullopt;
  }

  // The latest attempt counts, unless it came too late to earn anything and an earlier one did not.
  void take_attempt(Submission latest, const FileChoices& choices, Student& student) const {
    std::vector<Submission> attempts = std::exchange(latest.earlier, {});
    for (Submission& attempt : attempts) attempt.when.extension = latest.when.extension;
    attempts.push_back(std::move(latest));
    auto chosen = std::find_if(attempts.rbegin(), attempts.rend(), [&](const Submission& attempt) {
      return lateness_of(attempt.when, assignment_).percent < 100;
    });
    if (chosen == attempts.rend()) chosen = attempts.rbegin();
    if (chosen != attempts.rbegin())
      student.reviews.push_back({"The last attempt came too late, so an earlier one was graded."});
    student.lateness = lateness_of(chosen->when, assignment_);
    if (student.lateness.late && !assignment_.late)
      student.reviews.push_back(
          {"It is late. The course file has no [late] policy, so nothing was taken off."});
    find_work(*chosen, choices, inputs_, student);

    std::set<std::string> seen;
    for (auto attempt = chosen; attempt != attempts.rend(); ++attempt) {
      for (const HandedFile& file : attempt->files) {
        if (seen.insert(file.answer).second && attempt != chosen)
          student.reviews.push_back({fmt::format(
              "Only an earlier attempt has {}, and that does not count.", file.answer)});
      }
    }
  }

  void review_missing_times() {
    const auto is_timed = [](const Student& one) { return one.lateness.handed_in.has_value(); };
    if (!assignment_.deadline || class_.site == Site::canvas || has_sheet_of_times_ ||
        assignment_.has_handed_in ||
        std::any_of(class_.students.begin(), class_.students.end(), is_timed))
      return;
    if (class_.site == Site::moodle && assignment_.has_late_penalty() && !from_results_) {
      class_.totals_undecided = true;
      class_.reviews.push_back(
          {"Moodle's download has no times, so every total is blank. Give its grading worksheet to "
           "--gradebook or --times, or list those who were late.",
           "[handed_in]  # leave it empty if nobody was late"});
    } else {
      class_.reviews.push_back(
          {"The download has no times, so nobody counts as late. Give any to --times, or under "
           "[handed_in] in the course file."});
    }
  }

  // With neither a course file nor a gradebook, the instructor has only asked to see everything.
  void review_unnamed_exercises() {
    if (assignment_.names_exercises || (!assignment_.from_file && !sheets_.gradebook)) return;
    std::vector<const Exercise*> started;
    for (std::size_t e = 0; e < assignment_.exercises.size(); ++e) {
      const auto has_started = [&](const Student& student) {
        return !student.work[e].key.empty() || student.work[e].problem;
      };
      if (std::any_of(class_.students.begin(), class_.students.end(), has_started))
        started.push_back(assignment_.exercises[e]);
    }
    if (started.size() == assignment_.exercises.size()) return;
    class_.totals_undecided = true;
    class_.reviews.push_back(
        {fmt::format("Nothing says which exercises were set, and the class has started only {} of "
                     "all {}. So every total is blank.",
                     started.size(), assignment_.exercises.size()),
         exercises_line(started.empty() ? assignment_.exercises : started)});
  }

  const GradingInputs& inputs_;
  const Assignment& assignment_;
  const Sheets& sheets_;
  std::vector<Submission> submissions_;  // Those of the first students, in their order.
  bool from_results_;
  std::vector<FileChoices> file_choices_;  // For each submission.
  bool has_sheet_of_times_ = false;
  Directory directory_;
  Class class_;
};

}  // namespace

Class build_class(Download download, const GradingInputs& inputs) {
  return ClassBuilder(std::move(download), inputs).build();
}

}  // namespace workbook
