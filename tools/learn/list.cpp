#include <fmt/format.h>

#include <map>
#include <nlohmann/json.hpp>

#include "cli/display.hpp"
#include "engine/progress.hpp"
#include "learn/commands.hpp"

namespace workbook {
namespace {

std::string as_json(const std::vector<Request>& requests, const std::vector<Verdict>& verdicts) {
  auto exercises = nlohmann::ordered_json::array();
  for (std::size_t i = 0; i < requests.size(); ++i) {
    const Exercise& exercise = *requests[i].exercise;
    std::vector<std::string> files;
    files.reserve(exercise.files.size());
    for (const std::string& name : exercise.files)
      files.push_back(fmt::format("chapters/{}/{}", exercise.folder, name));
    exercises.push_back(
        {{"id", exercise.id},
         {"chapter", exercise.chapter},
         {"title", exercise.title},
         {"files", files},
         {"status", name_of(verdicts[i].status)},
         {"points", nlohmann::ordered_json::parse(fmt::format("{}", verdicts[i].points()))},
         {"max_points", verdicts[i].max_points()}});
  }
  return nlohmann::ordered_json{{"format", 1}, {"exercises", exercises}}.dump(2);
}

// A reason's first line says what is missing. The rest is a fix, which several may share.
std::string why_skipped(const std::vector<Verdict>& verdicts, const Display& display) {
  std::map<std::string, std::string> reasons_by_fix;
  for (const Verdict& verdict : verdicts) {
    if (verdict.status != Status::skipped || verdict.notes.empty()) continue;
    const std::string note = printable(verdict.notes.back());
    const std::size_t end = std::min(note.find('\n'), note.size());
    reasons_by_fix[note.substr(std::min(end + 1, note.size()))] +=
        display.prose(fmt::format("{} is skipped: {}", verdict.id, note.substr(0, end)));
  }
  std::string text;
  for (const auto& [fix, reasons] : reasons_by_fix)
    text += "\n" + reasons + (fix.empty() ? "" : display.prose(fix, "  "));
  return text;
}

}  // namespace

int list_exercises(Engine& engine, bool json) {
  const std::vector<Request> requests = own_answers(engine);
  const std::vector<Verdict> verdicts = progress_of(engine, requests);
  if (json) {
    fmt::print("{}\n", as_json(requests, verdicts));
    return 0;
  }
  const Display display;
  std::string chapter;
  for (std::size_t i = 0; i < requests.size(); ++i) {
    const Exercise& exercise = *requests[i].exercise;
    if (exercise.chapter != chapter)
      fmt::print("{}{}\n", i > 0 ? "\n" : "", display.bold(exercise.chapter));
    chapter = exercise.chapter;
    fmt::print("  {} {}\n", display.mark(verdicts[i].status), row_for(exercise));
  }
  fmt::print("{}\n{}", why_skipped(verdicts, display), display.progress(verdicts));
  return 0;
}

}  // namespace workbook
