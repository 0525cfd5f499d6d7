// A made-up class, as Canvas would deliver it. Its answers are the known ones of tests/mistakes/.
#include <fmt/format.h>

#include <array>
#include <random>

#include "author/mistakes.hpp"
#include "author/mutants.hpp"
#include "cli/display.hpp"
#include "cli/launcher.hpp"
#include "cli/output_files.hpp"
#include "teach/assignment/assignment.hpp"
#include "teach/commands/commands.hpp"
#include "teach/sheets/sheet.hpp"
#include "teach/text/unicode.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

constexpr unsigned kFirstId = 48'200;
constexpr unsigned kLeastSeed = 1U << 30;
constexpr unsigned kMostStudents = 10'000;
constexpr std::array kNames = {"Okafor, Ada",  "Müller, Jonas", "王, 芳",         "Silva, Rui",
                               "Haddad, Lina", "Silva, Rui",    "Иванова, Мария", "O'Neill, Sam"};

// What a few students of every class do.
enum Habit {
  renames = 1,
  is_late = 2,
  sends_a_zip = 3,
  sends_a_damaged_zip = 6,
  sends_nothing = 7
};

class SampleClass {
 public:
  SampleClass(const Engine& engine, const MakeCall& call) : engine_(engine), call_(call) {
    exercises_ = engine.course().named(call.what);
    if (call.what.empty())
      std::erase_if(exercises_, [](const Exercise* exercise) { return !exercise->in_sample; });
    if (exercises_.empty()) throw UsageError("name the exercises that the sample is to have");
    for (const Exercise* exercise : exercises_) {
      KnownAnswers& known = known_.emplace_back(load_known_answers(*exercise));
      if (known.wrong.empty())
        throw UsageError(exercise->id + " has no known answers to make a class from");
      known.right.push_back({.files = exercise->solution()});
    }
  }

  void write(const fs::path& folder) {
    Sheet gradebook{{{"Student", "ID", "SIS Login ID", "Section", "Lab 1 (30918)"},
                     {"    Points Possible", "", "", "", "100.00"}}};
    for (unsigned number = 0; number < call_.students; ++number) {
      const std::string name = kNames.at(number % kNames.size());
      gradebook.rows.push_back(
          {name, std::to_string(kFirstId + number), fmt::format("s{}", number), "Group A", ""});
      hand_in(number, name);
    }
    write_zip(engine_.installation(), download_.path(), folder / "submissions.zip");
    write_file(folder / "gradebook.csv", sheet_text(gradebook));
    write_file(folder / "course.toml", course_text());
  }

 private:
  // Instructors start from this file, and every hand-out has its template. So the seed is new.
  [[nodiscard]] std::string course_text() const {
    const std::string text = read_file(engine_.course().root / "tools/teach/files/course.toml");
    std::string course;
    for (const std::string_view line : lines_of(text)) {
      course += line.starts_with("exercises")
                    ? fmt::format("{}\nseed = {}\n", exercises_line(exercises_),
                                  std::random_device{}() | kLeastSeed)
                    : fmt::format("{}\n", line);
    }
    return course + late_times_;
  }

  // Six in ten answers are right. The likelier a mistake, the earlier it is listed.
  Files answers_of(unsigned number) {
    Files all;
    for (const KnownAnswers& known : known_) {
      const std::vector<KnownAnswer>& pool = random_() % 10 < 6 ? known.right : known.wrong;
      const std::size_t one = random_() % pool.size();
      const std::size_t other = random_() % pool.size();
      for (const auto& [name, text] :
           pool[&pool == &known.wrong ? std::min(one, other) : one].files) {
        all[name] = call_.distinct ? with_unique_edit(text, number) : text;
      }
    }
    return all;
  }

  void hand_in(unsigned number, const std::string& name) {
    const unsigned habit = call_.distinct ? 0 : number % 40;
    const auto place = [&](const std::string& file) {
      return download_.path() /
             to_path(fmt::format("{}{}_{}_{}_{}", letters_of(name), habit == is_late ? "_LATE" : "",
                                 kFirstId + number, 9'917'700 + attachments_++, file));
    };
    if (habit == is_late)
      late_times_ += fmt::format("\"{}\" = 2027-02-04T09:30:00-05:00\n", kFirstId + number);
    if (habit == sends_nothing) return;
    if (habit == sends_a_damaged_zip) return write_file(place("lab1.zip"), "PK\3\4");
    const ScratchFolder own;
    for (const auto& [file, text] : answers_of(number)) {
      const std::string sent =
          habit == renames ? std::string(file).insert(file.find('.'), "-2") : file;
      write_file(habit == sends_a_zip ? own.path() / "lab1" / sent : place(sent), text);
    }
    if (habit == sends_a_zip) write_zip(engine_.installation(), own.path(), place("lab1.zip"));
  }

  const Engine& engine_;
  const MakeCall& call_;
  std::vector<const Exercise*> exercises_;
  std::vector<KnownAnswers> known_;
  ScratchFolder download_;
  std::mt19937 random_{kDefaultSeed};  // NOLINT(cert-msc32-c,cert-msc51-cpp): always the same class
  unsigned attachments_ = 0;
  std::string late_times_;  // The entries of [handed_in].
};

}  // namespace

int make_sample(const Engine& engine, const MakeCall& call) {
  if (call.students == 0 || call.students > kMostStudents)
    throw UsageError(fmt::format("--students takes 1 to {}", kMostStudents));
  require_new_folder(call.out);
  SampleClass(engine, call).write(to_path(call.out));
  fmt::print(
      "{0} has a made-up class of {1}. Grade it with:\n\n    {2} grade {0}/submissions.zip "
      "--out {0}/results \\\n        --course {0}/course.toml --gradebook {0}/gradebook.csv\n",
      short_path(to_path(call.out)), call.students, launcher());
  return 0;
}

}  // namespace workbook
