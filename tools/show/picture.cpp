#include "show/picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "cli/browser.hpp"
#include "cli/launcher.hpp"
#include "show/capture.hpp"
#include "show/commands.hpp"
#include "show/page_file.hpp"
#include "show/program_case.hpp"
#include "verdict/ungraded.hpp"

namespace workbook {
namespace {

using Json = nlohmann::json;

Json records_for_page(Capture& capture, const Exercise& exercise, const Verdict& verdict) {
  const std::vector<CaseRecord> recorded = capture.record_cases(Cases::small_traced);
  std::vector<CaseRecord> records = best_first(recorded, exercise);
  if (!verdict.findings.empty()) {
    if (auto failing = capture.record_of(verdict.findings.front(), recorded))
      records.insert(records.begin(), *failing);
  }
  RecordList list;
  std::set<std::string> seen;
  for (const CaseRecord& record : records) {
    if (!list.full() && !capture.obstacle() &&
        seen.insert(record.name.empty() ? record.check : record.name).second)
      list.add(capture.details(record));
  }
  return list.records();
}

// The case of the check AsAnAnimation, without its launches and commands; or null.
Json film_record(Capture& capture, const Exercise& exercise) {
  if (!exercise.animated) return nullptr;
  const std::vector<CaseRecord> records =
      capture.record_cases(Cases::all_as_written, {kAnimationCheck});
  if (records.empty() || capture.obstacle()) return nullptr;
  CaseRecord film = records.back();
  std::erase_if(film.entries,
                [](const std::string& entry) { return !entry.starts_with("animation "); });
  return capture.details(film);
}

// The last case in which the check ForItsView has given the exercise's own view some data, or null.
Json view_record(Capture& capture, const Exercise& exercise) {
  Json found;
  if (!exercise.has_view) return found;
  for (const CaseRecord& record : capture.record_cases(Cases::all_as_written, {kViewCheck})) {
    if (Json details = capture.details(record); details.contains("view"))
      found = std::move(details);
  }
  return found;
}

// It may have millions of pixels, so it lies beside the page, which gets only its description.
Json save_whole_result(const Capture& capture, const Photograph& photograph, const fs::path& png) {
  const ocl::ColourPicture& before = photograph.picture;
  Json whole = {{"name", photograph.name}, {"shape", {before.width, before.height}}};
  const std::string bytes = capture.whole_result();
  if (bytes.size() != before.pixels.size()) return whole;
  const auto* first = reinterpret_cast<const unsigned char*>(bytes.data());
  fs::create_directories(png.parent_path());
  ocl::write_colour_png(to_text(png), {before.width, before.height, {first, first + bytes.size()}});
  const fs::path original = png.parent_path() / (to_text(png.stem()) + "-before.png");
  ocl::write_colour_png(to_text(original), before);
  whole["original"] = to_text(original.filename());
  whole["file"] = to_text(png.filename());
  return whole;
}

PageExtras own_view(const Exercise& exercise) {
  const fs::path script = exercise.checks_folder() / (exercise.id + "_view.js");
  const fs::path style = fs::path(script).replace_extension(".css");
  return {.script = exercise.has_view ? read_file(script) : "",
          .style = fs::exists(style) ? read_file(style) : ""};
}

}  // namespace

fs::path write_picture(Engine& engine, const Request& request, const Verdict& verdict,
                       const Options& options, const Photograph& photograph) {
  if (verdict.status == Status::error) throw std::runtime_error(verdict.findings.front().message);
  const Exercise& exercise = *request.exercise;
  if (exercise.program) return write_program_picture(engine, request, verdict, options);
  Capture capture(engine, request, options);
  Json data = {
      {"title", exercise.title},
      {"launcher", launcher()},
      {"verdict", Json::parse(to_json(Results{.verdicts = {verdict}})).at("exercises").at(0)},
      {"files", Json::object()},
      {"records", records_for_page(capture, exercise, verdict)},
      {"film", film_record(capture, exercise)},
      {"viewRecord", view_record(capture, exercise)},
      {"photograph", nullptr}};
  for (const auto& [name, bytes] : request.answer.files)
    data["files"][name] = source_for_page(bytes);
  fs::path page = engine.installation().cache / "pictures" / (exercise.id + ".html");
  const fs::path png = page.parent_path() / (exercise.id + ".png");
  fs::remove(png);
  if (const auto record = capture.record_photograph(photograph)) {
    data["photograph"] = capture.details(*record);
    if (exercise.on_whole_photograph)
      data["photograph"]["whole"] = save_whole_result(capture, photograph, png);
  }
  write_page(engine.course().root, page, data, own_view(exercise));
  return page;
}

int show_picture(Engine& engine, const Call& call) {
  const Request request = one_request(engine, call);
  const Photograph photograph = photograph_for(engine, *request.exercise, call.picture);
  const Verdict verdict = verdict_for(engine, request, call);
  fmt::print("{}\n", open_page(write_picture(engine, request, verdict, call.options, photograph)));
  return 0;
}

}  // namespace workbook
