#include "teach/students.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "teach/intake/matching.hpp"
#include "teach/work.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

constexpr std::size_t kLongestSlug = 80;

std::string label_of(const std::vector<Person>& people, bool with_ids) {
  std::vector<std::string> labels;
  labels.reserve(people.size());
  for (const auto& [name, ids] : people) {
    labels.push_back(name.empty() && !ids.empty() ? ids.front()
                     : with_ids && !ids.empty()   ? fmt::format("{} ({})", name, ids.front())
                                                  : name);
  }
  std::string label = join(labels, " & ");
  std::replace_if(
      label.begin(), label.end(), [](char c) { return c == '\n' || c == '\t'; }, ' ');
  return label;
}

// Slugs must differ on a disk that ignores case, too.
void name_apart(std::vector<Student>& students) {
  std::stable_sort(students.begin(), students.end(), [](const Student& a, const Student& b) {
    return lower_case(a.label) < lower_case(b.label);
  });
  std::map<std::string, int> labels;
  std::set<std::string> slugs;
  for (Student& student : students) {
    if (const int count = ++labels[student.label]; count > 1)
      student.label += fmt::format(" #{}", count);
    std::string stem = join(words_of(shorten(student.label, kLongestSlug)), "-");
    if (stem.empty()) stem = "student";
    student.slug = stem;
    for (int number = 2; !slugs.insert(folded(student.slug)).second; ++number)
      student.slug = fmt::format("{}-{}", stem, number);
  }
}

class ClassFormer {
 public:
  ClassFormer(Download download, const Enrolment& enrolment)
      : enrolment_(enrolment),
        assignment_(enrolment.assignment),
        submissions_(std::move(download.submissions)) {
    class_.site = download.site;
    if (!download.strays.empty())
      class_.doubts.push_back(
          fmt::format("These belong to no submission, and were passed over: {}.",
                      shorten(join(download.strays, ", "), 2000)));
    for (const Submission& submission : submissions_)
      class_.students.push_back(
          {.label = label_of(submission.people, true), .people = submission.people});
    known_as_.resize(submissions_.size());
    for (std::size_t i = 0; i < submissions_.size(); ++i) known_as_[i] = submissions_[i].people;
  }

  Class form() {
    if (enrolment_.roster) call_the_roll(*enrolment_.roster);
    const std::map<std::size_t, Time> extensions = times_by_student(assignment_.extensions);
    for (const auto& [index, time] : times_by_student(assignment_.handed_in)) {
      if (index < submissions_.size()) submissions_[index].time = time;
    }
    std::set<std::string> keys;
    for (std::size_t i = 0; i < submissions_.size(); ++i) {
      Student& student = class_.students[i];
      take_attempt(std::exchange(submissions_[i], {}),
                   extensions.contains(i) ? std::optional(extensions.at(i)) : std::nullopt,
                   student);
      for (std::size_t e = 0; e < student.work.size(); ++e) {
        if (!student.work[e].key.empty() && keys.insert(student.work[e].key).second)
          class_.papers.push_back(paper_of(*assignment_.exercises[e], student.work[e]));
      }
    }
    const auto timed = [](const Student& student) {
      return student.lateness.handed_in.has_value();
    };
    if (assignment_.deadline && class_.site != Site::canvas &&
        std::none_of(class_.students.begin(), class_.students.end(), timed))
      class_.doubts.emplace_back(
          "The download has no times, so nobody counts as late. Give any under [handed_in] in the "
          "course file.");
    name_apart(class_.students);
    return std::move(class_);
  }

 private:
  void call_the_roll(const Roster& roster) {
    std::vector<Person> people;
    for (const Submission& submission : submissions_)
      people.insert(people.end(), submission.people.begin(), submission.people.end());
    const auto matches = match(people, class_.site, roster);
    std::vector<int> submissions_of(roster.students.size());
    for (const auto& row : matches) {
      if (row) ++submissions_of[*row];
    }
    std::set<std::string> unmatched;
    auto next = matches.begin();
    for (std::size_t i = 0; i < submissions_.size(); ++i) {
      Student& student = class_.students[i];
      std::vector<Person> shown = student.people;
      for (Person& person : shown) {
        const std::optional<std::size_t> row = *next++;
        student.enrolled.push_back(row ? roster.students[*row].person : Person{});
        if (!row) {
          unmatched.merge(spellings_of(person.name));
          student.doubts.push_back(
              fmt::format("{} is not in {}, or cannot be told from a namesake there.",
                          label_of({person}, true), roster.file));
          continue;
        }
        const Person& enrolled = student.enrolled.back();
        known_as_[i].push_back(enrolled);
        if (!person.ids.empty() && !enrolled.name.empty()) person.name = enrolled.name;
        if (submissions_of[*row] > 1)
          student.doubts.push_back(
              fmt::format("{} has more submissions than this one.", label_of({enrolled}, true)));
      }
      student.label = label_of(shown, true);
    }
    for (std::size_t row = 0; row < roster.students.size(); ++row) {
      if (submissions_of[row] == 0) add_absent(roster.students[row].person, unmatched);
    }
  }

  void add_absent(const Person& person, const std::set<std::string>& unmatched) {
    const std::set<std::string> spellings = spellings_of(person.name);
    const bool has_namesake =
        std::any_of(spellings.begin(), spellings.end(),
                    [&](const std::string& name) { return unmatched.contains(name); });
    const Work work{.undecided = has_namesake ? "a submission under this name may be theirs" : ""};
    class_.students.push_back(
        {.label = label_of({person}, true),
         .people = {person},
         .handed_in = false,
         .work = std::vector(assignment_.exercises.size(), work),
         .doubts = {has_namesake ? "A submission under this name may be theirs."
                                 : "Nothing was handed in."}});
    known_as_.push_back({person});
  }

  [[nodiscard]] std::vector<std::size_t> students_called(const std::string& given) const {
    const std::string id = folded(given);
    const std::string name = join(words_of(id), "");
    std::vector<std::size_t> by_id;
    std::vector<std::size_t> by_name;
    for (std::size_t i = 0; i < known_as_.size(); ++i) {
      bool has_id = false;
      bool has_name = false;
      for (const Person& person : known_as_[i]) {
        for (const std::string& own : person.ids) has_id = has_id || folded(own) == id;
        has_name = has_name || spellings_of(person.name).contains(name);
      }
      if (has_id || has_name) (has_id ? by_id : by_name).push_back(i);
    }
    return by_id.empty() ? by_name : by_id;
  }

  std::map<std::size_t, Time> times_by_student(const std::vector<StudentTime>& entries) {
    std::map<std::size_t, Time> times;
    for (const auto& [given, time, source] : entries) {
      const std::vector<std::size_t> found = students_called(given);
      if (found.size() > 1) {
        throw std::runtime_error(fmt::format("{}: \"{}\" could be {} or {}. Give the id.", source,
                                             given, class_.students[found[0]].label,
                                             class_.students[found[1]].label));
      }
      if (!found.empty()) {
        times[found.front()] = time;
      } else if (enrolment_.roster) {
        throw std::runtime_error(fmt::format("{}: \"{}\" is neither in the download nor in {}",
                                             source, given, enrolment_.roster->file));
      } else if (submissions_.size() > 1) {
        class_.doubts.push_back(fmt::format("{}: \"{}\" is the id or the name of no submission.",
                                            source, clean_text(given)));
      }
    }
    return times;
  }

  // The latest attempt counts, unless it came too late to earn anything and an earlier one did not.
  void take_attempt(Submission latest, std::optional<Time> extension, Student& student) const {
    std::vector<Submission> attempts = std::exchange(latest.earlier, {});
    attempts.push_back(std::move(latest));
    auto chosen = std::find_if(attempts.rbegin(), attempts.rend(), [&](const Submission& attempt) {
      return lateness_of(attempt, assignment_, extension).percent < 100;
    });
    if (chosen == attempts.rend()) chosen = attempts.rbegin();
    if (chosen != attempts.rbegin())
      student.doubts.emplace_back("The last attempt came too late, so an earlier one was graded.");
    student.lateness = lateness_of(*chosen, assignment_, extension);
    if (!student.lateness.doubt.empty()) student.doubts.push_back(student.lateness.doubt);
    find_work(*chosen, enrolment_, student);

    const auto names_in = [](const Submission& attempt) {
      std::set<std::string> names;
      for (const HandedFile& file : attempt.files)
        names.insert(original_name(to_text(to_path(file.place).filename())));
      return names;
    };
    std::set<std::string> seen = names_in(*chosen);
    for (auto earlier = chosen + 1; earlier != attempts.rend(); ++earlier) {
      for (const std::string& name : names_in(*earlier)) {
        if (seen.insert(name).second)
          student.doubts.push_back(
              fmt::format("Only an earlier attempt has {}, and that does not count.", name));
      }
    }
  }

  const Enrolment& enrolment_;
  const Assignment& assignment_;
  std::vector<Submission> submissions_;        // Those of the first students, in their order.
  std::vector<std::vector<Person>> known_as_;  // For each student, in the download and the roster.
  Class class_;
};

}  // namespace

Class form_class(Download download, const Enrolment& enrolment) {
  return ClassFormer(std::move(download), enrolment).form();
}

}  // namespace workbook
