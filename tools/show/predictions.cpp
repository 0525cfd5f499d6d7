#include "show/predictions.hpp"

#include <nlohmann/json.hpp>

#include "fashion/sample.hpp"

namespace workbook {

nlohmann::json predictions_of(Capture& capture, const Exercise& exercise) {
  if (exercise.id != fashion::kExercise || capture.obstacle()) return nullptr;
  const fashion::Pictures sample = fashion::read_sample(exercise.checks_folder());
  nlohmann::json view = {
      {"classes", fashion::kClasses},
      {"side", fashion::kSide},
      {"pixels", std::vector<unsigned char>(sample.pixels.begin(), sample.pixels.end())},
      {"labels", std::vector<int>(sample.labels.begin(), sample.labels.end())},
      {"scores", nullptr}};
  const nlohmann::json shape = {fashion::kClasses.size(), sample.count()};
  for (const CaseRecord& scene : capture.record(Cases::all_as_written, {fashion::kSampleCheck})) {
    const nlohmann::json details = capture.details(scene);
    for (const nlohmann::json& result : details.at("results")) {
      if (result.at("shape") == shape) view["scores"] = result;
    }
  }
  return view;
}

}  // namespace workbook
