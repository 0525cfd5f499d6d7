#include "learn/classify.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "cli/display.hpp"
#include "engine/classification.hpp"
#include "fashion/package.hpp"
#include "fashion/sample.hpp"
#include "learn/commands.hpp"

namespace workbook {
namespace {

constexpr std::size_t kKindsOfClothes = fashion::kClasses.size();
constexpr std::size_t kGoalPercent = 88;

// How often a picture with the first label was given the second.
using Confusion = std::array<std::array<std::size_t, kKindsOfClothes>, kKindsOfClothes>;

fashion::Pictures test_set_in(const std::string& folder) {
  try {
    return fashion::read_set(to_path(folder.empty() ? fashion::kPackageFolder : folder), "t10k");
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format(
        "{}\nOn Debian and Ubuntu, this installs the pictures:\n"
        "    sudo apt-get install dataset-fashion-mnist\n"
        "Elsewhere, put the two t10k files of github.com/zalandoresearch/fashion-mnist\n"
        "into a folder, and name it with --data.",
        error.what()));
  }
}

std::string confusion_text(const Confusion& confusion) {
  std::string text = "  It is        pictures   right   most often taken for\n";
  for (std::size_t label = 0; label < kKindsOfClothes; ++label) {
    std::array<std::size_t, kKindsOfClothes> row = confusion.at(label);
    const std::size_t all = std::accumulate(row.begin(), row.end(), std::size_t{0});
    text += fmt::format("  {:<12} {:8} {:7}", fashion::kClasses.at(label), all, row.at(label));
    row.at(label) = 0;
    const std::size_t rival = std::max_element(row.begin(), row.end()) - row.begin();
    if (row.at(rival) > 0)
      text += fmt::format("   {} ({})", fashion::kClasses.at(rival), row.at(rival));
    text += "\n";
  }
  return text;
}

}  // namespace

int classify_test_set(Engine& engine, const Call& call, const std::string& data) {
  const Request request = one_request(engine, {{fashion::kExercise}, call.answers});
  const fashion::Pictures set = test_set_in(data);
  const Classification done = classify(engine, request, call.options, set);
  const Display display;
  if (done.obstacle) {
    // The checks have small cases and the tracer, so they come nearer to the cause.
    const Verdict verdict = verdict_for(engine, request, call);
    const Finding& cause = verdict.findings.empty() ? *done.obstacle : verdict.findings.front();
    fmt::print("{} cannot classify the pictures yet.\n\n{}", display.bold(fashion::kExercise),
               display.finding(cause, request.answer));
    return kExitFailed;
  }

  Confusion confusion{};
  std::size_t right = 0;
  for (std::size_t i = 0; i < set.count(); ++i) {
    ++confusion.at(set.label(i)).at(done.predictions.at(i));
    right += done.predictions[i] == set.label(i) ? 1 : 0;
  }
  fmt::print("{}   {}\n\n{}\n{} of {} are right: {:.2f}%\n", display.bold(fashion::kExercise),
             display.faint(printable(done.device)), confusion_text(confusion), right, set.count(),
             100.0 * static_cast<double>(right) / static_cast<double>(set.count()));
  if (100 * right >= kGoalPercent * set.count()) return 0;
  fmt::print(
      "A right answer gets more than {}% of Fashion-MNIST's test set.\n"
      "`workbook check cnn` tries each part on small numbers, to find the mistake.\n",
      kGoalPercent);
  return kExitFailed;
}

}  // namespace workbook
