#include "course/answers.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "text/text.hpp"

namespace workbook {
namespace {

constexpr std::size_t kUuidLength = 36;

// How many bytes at the end of a name without extension mark it as a copy. No id ends so.
std::size_t copy_mark_length(std::string_view stem) {
  for (const std::string_view word : {" - copy", " copy", " ", "-"}) {
    if (stem.ends_with(word)) return word.size();
  }
  const std::size_t before_uuid = stem.size() - std::min(stem.size(), kUuidLength + 1);
  if (before_uuid > 0 && stem[before_uuid] == '-' &&
      stem.find_first_not_of("0123456789abcdef-", before_uuid) == std::string_view::npos)
    return kUuidLength + 1;
  const bool bracket = stem.ends_with(')');
  const std::string_view rest = stem.substr(0, stem.size() - (bracket ? 1 : 0));
  const std::size_t mark = rest.find_last_not_of("0123456789");
  if (mark == std::string_view::npos || mark + 1 == rest.size()) return 0;
  const bool opens = bracket ? rest[mark] == '(' : rest[mark] == '-' || rest[mark] == ' ';
  return opens ? stem.size() - mark : 0;
}

void take_one_of(std::vector<AnswerFinder::Candidate> candidates, const std::string& name,
                 Answer& answer) {
  std::sort(candidates.begin(), candidates.end(),
            [](const auto& a, const auto& b) { return a.place < b.place; });
  answer.paths[name] = candidates.front().place;
  std::optional<std::string> bytes;
  for (const auto& [place, file, relative] : candidates) {
    if (fs::file_size(file) > kLargestAnswer) {
      answer.problem = finding_for("file-too-large", {{"kib", kLargestAnswer >> 10}}, name);
      return;
    }
    std::string these = read_file(file);
    if (bytes && these != *bytes) {
      answer.ambiguous = true;
      answer.problem = finding_for("file-twice",
                                   {{"file", name},
                                    {"first", to_text(candidates.front().place)},
                                    {"second", to_text(place)}},
                                   name);
      return;
    }
    bytes = std::move(these);
  }
  answer.files[name] = std::move(*bytes);
}

// "PA3", "pa-3", "ada_pa3.zip" and "01-pa3" all name pa3.
bool names_exercise(const fs::path& folder, const std::string& id) {
  std::string name = id_for_folder(to_text(folder));
  std::string letters = id_for_folder(id);
  if (contains("_" + name + "_", "_" + letters + "_")) return true;
  std::erase(name, '_');
  std::erase(letters, '_');
  return name == letters;
}

// The id, of this exercise or a namesake, that the nearest folder around a file names; or "".
std::string owner_of(const fs::path& relative, const Exercise& exercise) {
  std::vector<std::string> ids = exercise.namesakes;
  ids.push_back(exercise.id);
  std::string owner;
  for (const fs::path& folder : relative.parent_path()) {
    std::string longest;
    for (const std::string& id : ids) {
      if (id.size() > longest.size() && names_exercise(folder, id)) longest = id;
    }
    if (!longest.empty()) owner = longest;
  }
  return owner;
}

// How sure it is that a file is this one of a program's. The highest wins.
int rank_as(const std::string& name, const fs::path& relative, const Exercise& exercise) {
  const std::string path = "/" + to_text(relative);
  const bool in_folder = owner_of(relative, exercise) == exercise.id;
  if (!path.ends_with("/" + name)) return in_folder ? 2 : 0;
  const fs::path around = to_path(path.substr(0, path.size() - name.size() - 1)).filename();
  return !in_folder ? 1 : names_exercise(around, exercise.id) ? 4 : 3;
}

}  // namespace

std::string original_name(std::string_view file_name) {
  std::string name = lower_case(file_name.substr(file_name.rfind('/') + 1));
  if (name.ends_with(".txt")) name.resize(name.size() - 4);
  const std::size_t dot = std::min(name.rfind('.'), name.size());
  const std::string extension = name.substr(dot);
  name.resize(dot);
  if (name.ends_with(extension)) name.resize(name.size() - extension.size());
  while (const std::size_t length = copy_mark_length(name)) name.resize(name.size() - length);
  std::replace_if(
      name.begin(), name.end(), [](char c) { return c == ' ' || c == '-'; }, '_');
  return name + extension;
}

bool is_passed_over(std::string_view folder_name) {
  const std::string name = original_name(folder_name);
  return folder_name.starts_with('.') || name == "__macosx" || name == "solutions" ||
         name == "rungs";
}

AnswerFinder finder_for(const Course& course, const std::string& answers) {
  const bool ours =
      (answers == "solutions" || answers == "chapters") && !fs::exists(to_path(answers));
  const std::string folder = answers.empty() ? "chapters" : answers;
  const bool in_place = answers.empty() || (ours && folder == "chapters");
  AnswerFinder finder(in_place ? course.work_chapters()
                      : ours   ? course.root / folder
                               : to_path(folder));
  const bool own_too =
      !course.own_root.empty() &&
      (folder == "solutions" || (folder == "chapters" && course.student_folder.empty()));
  if (own_too && fs::exists(course.own_root / folder)) finder.search(course.own_root / folder);
  for (const std::string& replaced : course.replaced) {
    for (const char* part : {"chapters", "solutions"})
      finder.pass_over(course.root / part / replaced);
  }
  for (const Exercise& exercise : course.exercises) {
    if (exercise.program && (in_place || ours))
      finder.insist_on_folder(exercise,
                              in_place ? exercise.work_folder() : exercise.solution_folder());
  }
  return finder;
}

void AnswerFinder::pass_over(const fs::path& folder) {
  for (auto* tier : {&in_chapters_, &elsewhere_}) {
    for (auto& [name, candidates] : *tier) {
      std::erase_if(candidates, [&](const Candidate& candidate) {
        std::error_code absent;
        return fs::equivalent(candidate.place.parent_path(), folder, absent);
      });
    }
    std::erase_if(*tier, [](const auto& named) { return named.second.empty(); });
  }
}

void AnswerFinder::search(const fs::path& folder) {
  if (!fs::is_directory(folder)) {
    throw UsageError(fmt::format("there is no folder {} to take answers from", to_text(folder)));
  }
  const fs::path top = fs::canonical(folder).filename();
  for (fs::recursive_directory_iterator
           entry(folder, fs::directory_options::skip_permission_denied),
       end;
       entry != end; ++entry) {
    const fs::path& path = entry->path();
    std::error_code broken_link;
    if (entry->is_directory(broken_link) && is_passed_over(to_text(path.filename())))
      entry.disable_recursion_pending();
    if (entry->is_regular_file(broken_link))
      offer(top / path.lexically_relative(folder), {path, path});
  }
}

void AnswerFinder::offer(const fs::path& relative, Candidate candidate) {
  const std::string name = original_name(to_text(relative.filename()));
  const bool wins = relative.filename() == to_path(name) &&
                    std::find(relative.begin(), relative.end(), "chapters") != relative.end();
  candidate.relative = relative;
  (wins ? in_chapters_ : elsewhere_)[name].push_back(std::move(candidate));
}

void AnswerFinder::insist_on(const std::string& packed_name, std::optional<Candidate> candidate) {
  insisted_[packed_name].clear();
  if (candidate) insisted_[packed_name].push_back(*std::move(candidate));
}

void AnswerFinder::insist_on_folder(const Exercise& exercise, const fs::path& folder) {
  for (const std::string& name : exercise.files) {
    const fs::path file = folder / to_path(name);
    insist_on(exercise.packed_name(name),
              fs::is_regular_file(file) ? std::optional(Candidate{file, file}) : std::nullopt);
  }
}

std::vector<AnswerFinder::Candidate> AnswerFinder::candidates_for(const Exercise& exercise,
                                                                  const std::string& name) const {
  if (const auto chosen = insisted_.find(exercise.packed_name(name)); chosen != insisted_.end())
    return chosen->second;
  std::map<int, std::vector<Candidate>> by_rank;
  for (const auto* tier : {&in_chapters_, &elsewhere_}) {
    const auto named = tier->find(original_name(name));
    if (named == tier->end()) continue;
    for (const Candidate& candidate : named->second) {
      const std::string owner =
          exercise.namesakes.empty() ? "" : owner_of(candidate.relative, exercise);
      if (!owner.empty() && owner != exercise.id) continue;
      const int rank = exercise.program ? rank_as(name, candidate.relative, exercise) : 0;
      by_rank[2 * rank + (tier == &in_chapters_ ? 1 : 0)].push_back(candidate);
    }
  }
  return by_rank.empty() ? std::vector<Candidate>{} : by_rank.rbegin()->second;
}

Answer AnswerFinder::find(const Exercise& exercise) const {
  Answer answer;
  for (const std::string& name : exercise.files) {
    const std::vector<Candidate> candidates = candidates_for(exercise, name);
    try {
      if (!candidates.empty()) take_one_of(candidates, name, answer);
    } catch (const std::runtime_error& error) {
      answer.problem = finding_for("file-unreadable", {{"cause", error.what()}}, name);
    }
  }
  return answer;
}

}  // namespace workbook
