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
  for (const auto& [place, file] : candidates) {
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

}  // namespace

std::string original_name(std::string_view file_name) {
  std::string name = lower_case(file_name);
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
    const std::string name = original_name(to_text(path.filename()));
    if (entry->is_regular_file(broken_link) && (name.ends_with(".cl") || name.ends_with(".cpp")))
      offer(top / path.lexically_relative(folder), {path, path});
  }
}

void AnswerFinder::offer(const fs::path& relative, Candidate candidate) {
  const std::string name = original_name(to_text(relative.filename()));
  const bool wins = relative.filename() == to_path(name) &&
                    std::find(relative.begin(), relative.end(), "chapters") != relative.end();
  (wins ? in_chapters_ : elsewhere_)[name].push_back(std::move(candidate));
}

void AnswerFinder::insist_on(const fs::path& file) {
  in_chapters_[to_text(file.filename())] = {{file, file}};
}

Answer AnswerFinder::find(const Exercise& exercise) const {
  Answer answer;
  for (const std::string& name : exercise.files) {
    const auto& tier = in_chapters_.contains(name) ? in_chapters_ : elsewhere_;
    try {
      if (tier.contains(name)) take_one_of(tier.at(name), name, answer);
    } catch (const std::runtime_error& error) {
      answer.problem = finding_for("file-unreadable", {{"cause", error.what()}}, name);
    }
  }
  return answer;
}

}  // namespace workbook
