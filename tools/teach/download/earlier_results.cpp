#include "teach/download/earlier_results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "course/course.hpp"
#include "teach/text/unicode.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

using Record = nlohmann::json;

struct EarlierClass {
  Site site = Site::none;
  std::map<std::string, Submission> by_folder{};  // Those who handed in.
};

std::optional<Time> time_at(const Record& record, const char* key) {
  const Record value = record.value(key, Record());
  return value.is_string() ? parse_time(value.get<std::string>()) : std::nullopt;
}

std::vector<Person> people_at(const Record& record, const char* key, Site site) {
  std::vector<Person> people;
  for (const Record& person : record.value(key, Record::array()))
    people.push_back(
        {person.at("name"), person.at("ids"), site_named(person.value("id_from", name_of(site)))});
  return people;
}

Submission submission_in(const Record& record, Site site) {
  Submission submission{.people = people_at(record, "people", site),
                        .when = {.time = time_at(record, "time"),
                                 .marked_late = record.value("marked_late", record.at("late")),
                                 .extension = time_at(record, "extension")},
                        .label = record.at("student"),
                        .aliases = people_at(record, "also_known_as", Site::none)};
  if (record.value("time_undecided", false)) {
    submission.when.time.reset();
    submission.when.problem = "Its time was undecided in the earlier results.";
  }
  for (const Record& exercise : record.at("exercises")) {
    if (exercise.at("score").is_null() && exercise.at("files").empty())
      submission.faults = {"an answer was left blank in the earlier results, and is not here"};
  }
  return submission;
}

// Nobody, if the file is missing or has been changed beyond recognition.
EarlierClass earlier_class(const fs::path& results) {
  const auto is_needed = [](int /*depth*/, Record::parse_event_t event, const Record& parsed) {
    static const std::set<Record> bulky = {"findings", "deductions", "checks", "output", "notes"};
    return event != Record::parse_event_t::key || !bulky.contains(parsed);
  };
  try {
    const Record all = Record::parse(std::ifstream(results / "results.json"), is_needed);
    EarlierClass earlier{site_named(all.at("layout"))};
    for (const Record& record : all.at("students")) {
      const fs::path page = to_path(record.at("feedback").get<std::string>());
      if (record.at("handed_in") == true)
        earlier.by_folder[to_text(page.stem())] = submission_in(record, earlier.site);
    }
    return earlier;
  } catch (const Record::exception&) {
    return {};
  }
}

}  // namespace

void restore_from_results(const fs::path& source, Download& download) {
  const fs::path folder = fs::canonical(source);
  const bool whole_class = folder.filename() == "answers";
  const fs::path answers = whole_class ? folder : folder.parent_path();
  if (answers.filename() != "answers" || !fs::exists(answers.parent_path() / "store/format"))
    return;
  const EarlierClass earlier = earlier_class(answers.parent_path());
  for (Submission& submission : download.submissions) {
    const auto found = earlier.by_folder.find(whole_class ? submission.people.front().name
                                                          : to_text(folder.filename()));
    if (found == earlier.by_folder.end()) continue;
    const Submission& known = found->second;
    submission.people = known.people;
    submission.when = known.when;
    submission.label = known.label;
    submission.aliases = known.aliases;
    submission.faults.insert(submission.faults.end(), known.faults.begin(), known.faults.end());
    download.site = earlier.site;
    download.from_results = true;
  }
}

std::vector<std::string> require_same_class(const Download& download, const fs::path& results) {
  std::set<std::string> present;
  for (const Submission& submission : download.submissions) {
    for (const Person& person : submission.people)
      present.insert(folded(person.ids.empty() ? person.name : person.ids.front()));
  }
  const auto is_present = [&](const Person& person) {
    return present.contains(folded(person.name)) ||
           std::any_of(person.ids.begin(), person.ids.end(),
                       [&](const std::string& id) { return present.contains(folded(id)); });
  };
  const EarlierClass earlier = earlier_class(results);
  std::vector<std::string> missing;
  for (const auto& [folder, submission] : earlier.by_folder) {
    if (std::none_of(submission.people.begin(), submission.people.end(), is_present) &&
        std::none_of(submission.aliases.begin(), submission.aliases.end(), is_present))
      missing.push_back(submission.label);
  }
  const std::size_t count = earlier.by_folder.size();
  if (count > 1 && 2 * missing.size() >= count)
    throw UsageError(fmt::format(
        "{} has the results of {}, and this download lacks {} of them. Nothing was changed.\n"
        "Give --out another folder. To change a grade of that class, grade its whole download "
        "again, with the new files in it or with [[adjustments]] in the course file.",
        to_text(results), count_of(count, "submission"), missing.size()));
  return missing;
}

std::map<std::string, bool> earlier_exercises(const fs::path& results) {
  const auto is_needed = [](int depth, Record::parse_event_t event, const Record& parsed) {
    return depth != 1 || event != Record::parse_event_t::key || parsed == "exercises";
  };
  try {
    const Record all = Record::parse(std::ifstream(results / "results.json"), is_needed);
    std::map<std::string, bool> exercises;
    for (const Record& exercise : all.at("exercises"))
      exercises[exercise.at("id")] = exercise.value("hidden_checks", false);
    return exercises;
  } catch (const Record::exception&) {
    return {};
  }
}

}  // namespace workbook
