#include "show/picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/browser.hpp"
#include "show/capture.hpp"
#include "show/commands.hpp"
#include "show/predictions.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

using Json = nlohmann::json;

constexpr std::size_t kMostScenes = 12;
constexpr std::size_t kSceneBytes = 1'400'000;  // With the rest, that stays under 2 MB.
constexpr std::size_t kDrawnSource = 24 << 10;

// With no "<" in it, nothing that a student wrote can end the script element that holds it.
std::string as_script_data(const Json& json) {
  std::string safe;
  for (const char byte : json.dump(-1, ' ', false, Json::error_handler_t::replace))
    byte == '<' ? safe += "\\u003c" : safe += byte;
  return safe;
}

class SceneList {
 public:
  // The first always stays, if need be without its later launches.
  void add(Json scene) {
    Json& launches = scene["launches"];
    while (scenes_.empty() && !launches.empty() && as_script_data(scene).size() > kSceneBytes)
      launches.erase(launches.size() - 1);
    const std::size_t size = as_script_data(scene).size();
    if (full() || bytes_ + size > kSceneBytes) return;
    bytes_ += size;
    scenes_.push_back(std::move(scene));
  }

  [[nodiscard]] bool full() const { return scenes_.size() >= kMostScenes; }
  [[nodiscard]] const Json& scenes() const { return scenes_; }

 private:
  Json scenes_ = Json::array();
  std::size_t bytes_ = 0;
};

Json scenes_of(Capture& capture, const Exercise& exercise, const Verdict& verdict) {
  const std::vector<CaseRecord> recorded = capture.record(Cases::small_traced);
  std::vector<CaseRecord> scenes = best_first(recorded, exercise);
  if (!verdict.findings.empty()) {
    if (auto failing = capture.scene_of(verdict.findings.front(), recorded))
      scenes.insert(scenes.begin(), *failing);
  }
  SceneList list;
  std::set<std::string> seen;
  for (const CaseRecord& scene : scenes) {
    if (!list.full() && !capture.obstacle() &&
        seen.insert(scene.name.empty() ? scene.check : scene.name).second)
      list.add(capture.details(scene));
  }
  return list.scenes();
}

// It may have millions of pixels, so it lies beside the page, which gets only its description.
Json save_whole_result(const Capture& capture, const Photograph& photograph, const fs::path& png) {
  const ocl::ColourPicture& before = photograph.picture;
  Json whole = {{"name", photograph.name}, {"shape", {before.width, before.height}}};
  const std::string bytes = capture.whole_result();
  if (bytes.size() != before.pixels.size()) return whole;
  const auto* first = reinterpret_cast<const unsigned char*>(bytes.data());
  ocl::write_colour_png(to_text(png), {before.width, before.height, {first, first + bytes.size()}});
  whole["file"] = to_text(png.filename());
  return whole;
}

std::string all_files(const fs::path& folder, const char* extension) {
  std::set<fs::path> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() == extension) files.insert(entry.path());
  }
  std::string text;
  for (const fs::path& file : files) text += read_file(file);
  return text;
}

std::string page_with(const fs::path& folder, const Json& data) {
  std::string page = read_file(folder / "page.html");
  const auto fill = [&](std::string_view mark, const std::string& text) {
    page.replace(page.find(mark), mark.size(), text);
  };
  fill("/*STYLE*/", all_files(folder, ".css"));
  fill("/*SCRIPT*/", all_files(folder, ".js"));
  fill("/*DATA*/", as_script_data(data));  // Last, since it may hold such marks itself.
  return page;
}

}  // namespace

fs::path write_picture(Engine& engine, const Request& request, const Verdict& verdict,
                       const Options& options, const Photograph& photograph) {
  if (verdict.status == Status::error) throw std::runtime_error(verdict.findings.front().message);
  const Exercise& exercise = *request.exercise;
  Capture capture(engine, request, options);
  Json data = {
      {"title", exercise.title},
      {"verdict", Json::parse(to_json(Results{.verdicts = {verdict}})).at("exercises").at(0)},
      {"files", Json::object()},
      {"scenes", scenes_of(capture, exercise, verdict)},
      {"predictions", predictions_of(capture, exercise)},
      {"photograph", nullptr}};
  for (const auto& [name, bytes] : request.answer.files)
    data["files"][name] = shorten(without_bom(bytes), kDrawnSource);
  fs::path page = engine.installation().cache / "pictures" / (exercise.id + ".html");
  const fs::path png = page.parent_path() / (exercise.id + ".png");
  fs::remove(png);
  if (const auto scene = capture.record_photograph(photograph)) {
    data["photograph"] = capture.details(*scene);
    if (exercise.on_whole_photograph)
      data["photograph"]["whole"] = save_whole_result(capture, photograph, png);
  }
  write_file(page, page_with(engine.course().root / "tools/show/page", data));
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
