#include "author/mistakes.hpp"

#include <fmt/format.h>

#include "course/toml_file.hpp"

namespace workbook {
namespace {

constexpr int kMistakesFormat = 1;

// Returns how often `old_text` occurs in the files. It is replaced where it first does.
int replace_once(Files& files, const std::string& old_text, const std::string& new_text) {
  int count = 0;
  for (auto& [name, text] : files) {
    const std::size_t first = text.find(old_text);
    if (first == std::string::npos) continue;
    count += text.find(old_text, first + 1) == std::string::npos ? 1 : 2;
    text.replace(first, old_text.size(), new_text);
  }
  return count;
}

KnownAnswer read_answer(const TomlFile& file, const toml::table& entry, const Exercise& exercise,
                        Files files) {
  std::string base = "the solution";
  if (entry.contains("rung")) {
    const std::string rung = file.text(entry, "rung");
    const std::map<std::string, Files> rungs = exercise.rungs();
    if (!rungs.contains(rung))
      file.fail(entry, fmt::format("{} has no {}", to_text(exercise.rungs_folder()), rung));
    files = rungs.at(rung);
    base = "rung " + rung;
  }
  for (const char* extension : {"cl", "cpp"}) {
    if (entry.contains(extension))
      files[exercise.id + "." + extension] = file.text(entry, extension);
  }
  const auto edits =
      entry.contains("replace") ? file.texts(entry, "replace") : std::vector<std::string>{};
  if (edits.size() % 2 != 0) file.fail(entry, "`replace` holds pairs: the old text, then the new");
  for (std::size_t i = 0; i < edits.size(); i += 2) {
    const int count = replace_once(files, edits[i], edits[i + 1]);
    if (count != 1) {
      file.fail(entry, fmt::format("{} has \"{}\" {}", base, edits[i],
                                   count == 0 ? "nowhere" : "more than once"));
    }
  }
  return {.name = file.text(entry, "name"),
          .files = std::move(files),
          .says = entry["says"].value_or(""),
          .marks = entry["marks"].value_or("")};
}

}  // namespace

KnownAnswers load_known_answers(const Exercise& exercise) {
  const fs::path path =
      exercise.root / "tests" / "mistakes" / exercise.chapter / (exercise.id + ".toml");
  if (exercise.program && !fs::exists(path)) return {};
  const TomlFile file(path, kMistakesFormat);
  const Files solution = exercise.solution();
  KnownAnswers known;
  for (const toml::table* entry : file.tables("wrong")) {
    KnownAnswer& answer = known.wrong.emplace_back(read_answer(file, *entry, exercise, solution));
    answer.finding = kind_named(file.text(*entry, "finding"));
    answer.rule = (*entry)["rule"].value_or("");
    if (!answer.finding)
      file.fail(*entry, "`finding` is not one of the kinds in verdict/finding.hpp");
  }
  for (const toml::table* entry : file.tables("right")) {
    known.right.push_back(read_answer(file, *entry, exercise, solution));
    if (known.right.back().files == solution) file.fail(*entry, "this is the solution itself");
  }
  for (const auto& [name, files] : exercise.rungs()) {
    known.rungs.push_back(
        {.name = "rung " + name, .files = files, .may_miss_budget = true, .is_model = true});
  }
  if (!known.rungs.empty()) known.rungs.back().may_miss_budget = false;
  for (const toml::table* entry : file.tables("equivalent")) {
    if (file.text(*entry, "why").empty()) file.fail(*entry, "`why` must give the reason");
    for (const std::string& line : file.texts(*entry, "mutants")) known.equivalent.push_back(line);
  }
  if (known.wrong.empty() || known.right.empty()) {
    file.fail(file.root(), "an exercise needs at least one [[wrong]] and one [[right]] answer");
  }
  return known;
}

}  // namespace workbook
