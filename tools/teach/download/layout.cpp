#include "teach/download/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "course/answers.hpp"
#include "course/program_files.hpp"
#include "teach/download/entry_name.hpp"
#include "teach/text/numbers.hpp"
#include "teach/text/unicode.hpp"

namespace workbook {
namespace {

// docs/instructor/grading.md states these.
constexpr std::size_t kMostDownloadEntries = 500'000;
constexpr std::uint64_t kLargestDownload = 100ULL << 30;
constexpr std::size_t kMostWrappers = 8;

// The names directly inside a folder of the download, and whether each is a folder.
using Listing = std::map<std::string, bool>;

Listing list(const Source& source, const std::vector<std::string>& folder) {
  Listing names;
  source.visit([&](const Entry& entry) {
    if (entry.path.size() <= folder.size()) return true;
    const std::string& name = entry.path[folder.size()];
    if (std::equal(folder.begin(), folder.end(), entry.path.begin()) && !is_system_file(name))
      names[name] |= entry.type == Entry::Type::folder || entry.path.size() > folder.size() + 1;
    return false;
  });
  return names;
}

// Archives named like "lab_4_20270113_ada.zip" would all be one Canvas student's.
bool only_look_like_canvas(const Listing& names) {
  std::set<std::string> ids;
  std::size_t archives = 0;
  for (const auto& [name, is_folder] : names) {
    const std::optional<EntryName> parsed = read_entry_name(Site::canvas, name);
    if (!parsed) continue;
    if (!is_archive(name)) return false;
    ids.insert(parsed->id);
    ++archives;
  }
  return archives > 1 && ids.size() == 1;
}

// Names like "lab_okafor_ada_2027-02-03-21-07-44_work.zip" have no word that they all share.
bool only_look_like_blackboard(const Listing& names) {
  std::set<std::string> words;
  for (const auto& [name, is_folder] : names) {
    if (const auto parsed = read_entry_name(Site::blackboard, name))
      words.insert(parsed->attempt_word);
  }
  return words.size() > 1 && !words.contains("attempt");
}

// How many of the folders and archives directly inside a folder may hold answers.
std::size_t count_holders(const Source& source, const std::vector<std::string>& folder) {
  std::set<std::string> holders;
  source.visit([&](const Entry& entry) {
    if (entry.path.size() <= folder.size()) return true;
    const std::string& name = entry.path[folder.size()];
    if (!std::equal(folder.begin(), folder.end(), entry.path.begin()) || is_passed_over(name))
      return false;
    if (is_archive(entry.path.back()) ||
        (entry.path.size() > folder.size() + 1 &&
         source.answer_names.contains(original_name(entry.path.back()))))
      holders.insert(name);
    return !holders.contains(name);
  });
  return holders.size();
}

// A folder's name may look like Canvas's by chance, so only files count for that.
Site site_of(const Listing& names) {
  if (names.contains(kGradescopeMetadata)) return Site::gradescope;
  std::pair<std::ptrdiff_t, Site> best{0, Site::none};
  for (const Site site : {Site::moodle, Site::blackboard, Site::canvas}) {
    const auto count = std::count_if(names.begin(), names.end(), [&](const auto& item) {
      return !(site == Site::canvas && item.second) && read_entry_name(site, item.first);
    });
    if (count > best.first) best = {count, site};
  }
  if (best.second == Site::blackboard && only_look_like_blackboard(names)) return Site::none;
  return best.second == Site::canvas && only_look_like_canvas(names) ? Site::none : best.second;
}

// Titles and user names may both have underscores. The title is what all names start with.
std::size_t title_length_of(const Listing& names) {
  std::optional<std::string> shared;
  for (const auto& [name, is_folder] : names) {
    const std::optional<EntryName> parsed = read_entry_name(Site::blackboard, name);
    if (!parsed) continue;
    if (!shared) shared = parsed->id;
    shared->erase(
        std::mismatch(shared->begin(), shared->end(), parsed->id.begin(), parsed->id.end()).first,
        shared->end());
  }
  return shared.value_or("").rfind('_') + 1;
}

// As in a checkout: "chapters", or the folder of a chapter or an exercise.
bool is_course_folder(const Source& source, const std::string& name) {
  const std::string id = name.substr(std::min<std::size_t>(3, name.size()));
  const bool numbered = name.size() > 3 && is_number(name.substr(0, 2)) && name[2] == '-';
  return name == "chapters" ||
         (numbered && (source.chapters.contains(name) || source.answer_names.contains(id + ".cl") ||
                       source.answer_names.contains(id + ".cpp")));
}

// As `pack` makes it. A folder of that name may also hold a whole class.
bool is_program_folder(const Source& source, std::vector<std::string> folder,
                       const std::string& name) {
  const auto program = source.programs.find(id_for_folder(name));
  if (program == source.programs.end()) return false;
  folder.push_back(name);
  const Listing inside = list(source, folder);
  return std::any_of(program->second.begin(), program->second.end(),
                     [&](const std::string& start) { return inside.contains(start); });
}

// An instructor may have left a skeleton beside the students' folders.
bool is_one_students(const Source& source, const std::vector<std::string>& folder,
                     const Listing& names, std::size_t subfolders) {
  bool has_answers = false;
  std::size_t programs = 0;
  for (const auto& [name, is_folder] : names) {
    if (is_course_folder(source, name)) return true;
    has_answers = has_answers || source.answer_names.contains(original_name(name));
    programs += is_folder && is_program_folder(source, folder, name) ? 1 : 0;
  }
  if (programs > 0 && count_holders(source, folder) <= programs) return true;
  return has_answers && (subfolders < 2 || (!folder.empty() && count_holders(source, folder) < 2));
}

}  // namespace

bool is_system_file(const std::string& name) {
  // A dot stands in for the first name of a student who has only one.
  return (name.starts_with('.') && name != ".." && !name.starts_with(". ")) || name == "__MACOSX" ||
         name == "Thumbs.db" || name == "desktop.ini";
}

Source source_for(const Course& course, const Assignment& assignment,
                  const std::optional<Roster>& roster) {
  Source source;
  for (const Exercise& exercise : course.exercises) {
    for (const std::string& name : exercise.files) {
      source.answer_names.insert(original_name(name));
      if (exercise.program) source.programs[exercise.id].insert(name.substr(0, name.find('/')));
    }
    source.chapters.insert(exercise.chapter);
  }
  for (const Exercise* exercise : assignment.exercises) {
    if (!exercise->program) continue;
    for (const std::string& name : GivenFiles(*exercise).all())
      source.given_names.insert(original_name(name));
  }
  for (const StudentEntry<FileChoice>& choice : assignment.files)
    source.named_files.insert(split(choice.value.place, '/').back());
  for (const RosterEntry& student : roster ? roster->students : std::vector<RosterEntry>{})
    source.known_ids.insert(student.person.ids.begin(), student.person.ids.end());
  return source;
}

void Source::visit(const Visit& visit) const {
  std::size_t entries = 0;
  std::uint64_t bytes = 0;
  try {
    visit_entries(path, charset, [&](const Entry& entry) {
      std::error_code absent;
      if (entry.on_disk.empty()) {
        bytes += std::min(entry.size, kLargestDownload + 1);
        if (++entries > kMostDownloadEntries || bytes > kLargestDownload) {
          throw std::runtime_error(fmt::format(
              "a download may hold {} entries and {} GiB. Unpack it, and grade the folder.",
              kMostDownloadEntries, kLargestDownload >> 30));
        }
      } else if (entry.type == Entry::Type::folder &&
                 fs::equivalent(entry.on_disk, results, absent)) {
        return false;
      }
      return visit(entry);
    });
  } catch (const std::runtime_error& error) {
    throw UsageError(fmt::format("cannot read {}: {}", to_text(path), error.what()));
  }
}

Layout find_layout(const Source& source) {
  std::vector<std::string> wrapper;
  while (!source.one_student && wrapper.size() <= kMostWrappers) {
    const Listing names = list(source, wrapper);
    if (const Site site = site_of(names); site != Site::none)
      return {.site = site, .wrapper = wrapper, .title_length = title_length_of(names)};
    std::vector<std::string> students;
    for (const auto& [name, is_folder] : names) {
      if ((is_folder || is_archive(name)) && !is_passed_over(name)) students.push_back(name);
    }
    const bool one_students = is_one_students(source, wrapper, names, students.size());
    if (one_students && wrapper.empty()) break;
    if (!one_students && students.size() > 1) return {.wrapper = wrapper};
    // What looked like wrappers belongs to the only student.
    if (one_students || students.empty() || !names.at(students.front())) return {};
    wrapper.push_back(students.front());
  }
  return {.one_student = wrapper.empty()};
}

}  // namespace workbook
