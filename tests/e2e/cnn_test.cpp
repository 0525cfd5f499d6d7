// The project cnn on real pictures: `workbook classify`, and the predictions in `workbook show`.
#include <regex>

#include "../checks/14-projects/cnn_fashion/package.hpp"
#include "../checks/14-projects/cnn_fashion/sample.hpp"
#include "chromium.hpp"
#include "installed.hpp"

namespace workbook {
namespace {

fashion::Pictures shipped_sample() {
  return fashion::read_sample(the_course().find("cnn")->checks_folder());
}

Files with_flipped_filters() {
  return {{"cnn.cl", solution("cnn.cl", "filter[j * 3 + i]", "filter[8 - j * 3 - i]")},
          {"cnn.cpp", solution("cnn.cpp")}};
}

class Classify : public Command {
 protected:
  void write_test_set(const fashion::Pictures& set) const {
    write_file(folder() / "data/t10k-images-idx3-ubyte", set.pictures_file());
    write_file(folder() / "data/t10k-labels-idx1-ubyte", set.labels_file());
  }

  [[nodiscard]] Outcome classify(const Files& answer) const {
    for (const auto& [name, text] : answer) write_file(folder() / "answer" / name, text);
    return workbook({"classify", "--answers", "answer", "--data", "data"});
  }

  // How many were right, of so many.
  static int right_of(int all, const Outcome& outcome) {
    std::smatch found;
    if (!std::regex_search(outcome.standard_output, found,
                           std::regex("(\\d+) of " + std::to_string(all) + " are right")))
      throw std::runtime_error(outcome.output);
    return std::stoi(found[1]);
  }

  static bool has_package() { return fs::exists(fashion::kPackageFolder); }
};

TEST_F(Classify, SlowTheSolutionGets88PercentOfTheRealTestSet) {
  if (!has_package()) GTEST_SKIP() << "dataset-fashion-mnist is not installed";
  const Outcome outcome = workbook({"classify", "--answers", "solutions"});
  EXPECT_EQ(outcome.code, 0) << outcome.output;
  EXPECT_GE(right_of(10'000, outcome), 8'800);
}

TEST_F(Classify, TheSampleIsTheStartOfTheRealTestSet) {
  if (!has_package()) GTEST_SKIP() << "dataset-fashion-mnist is not installed";
  const fashion::Pictures start = fashion::read_set(fashion::kPackageFolder, "t10k").part(0, 100);
  EXPECT_EQ(shipped_sample().pixels, start.pixels);
  EXPECT_EQ(shipped_sample().labels, start.labels);
}

TEST_F(Classify, SlowCountsALastBatchThatIsNotFull) {
  // 1,000 times an ankle boot, and then a pullover that is labelled as one too.
  const fashion::Pictures sample = shipped_sample();
  fashion::Pictures set{.labels = std::string(1001, sample.labels.front())};
  for (int i = 0; i < 1001; ++i) set.pixels += sample.part(i / 1000, 1).pixels;
  write_test_set(set);
  const Outcome outcome = classify(the_course().find("cnn")->solution());
  EXPECT_EQ(right_of(1001, outcome), 1000);
  EXPECT_TRUE(has(outcome.output, "ankle boot       1001    1000   pullover (1)"));
}

TEST_F(Classify, SlowRunsTheStudentsOwnCode) {
  write_test_set(shipped_sample());
  const Outcome flipped = classify(with_flipped_filters());
  EXPECT_EQ(flipped.code, 1);
  EXPECT_LT(right_of(100, flipped), 70);
  EXPECT_TRUE(has(flipped.output, "workbook check cnn"));

  const Outcome unordered =
      classify({{"cnn.cpp", solution("cnn.cpp", "scores.data(), &latest)", "scores.data())")}});
  EXPECT_EQ(unordered.code, 1);
  EXPECT_TRUE(has(unordered.output, "nothing makes it wait"));
  EXPECT_TRUE(has(unordered.output, "cnn.cpp:"));
}

TEST_F(Classify, SaysWhatIsWrongWithTheData) {
  const auto complaint = [&] {
    const Outcome outcome = workbook({"classify", "--data", "data"});
    EXPECT_EQ(outcome.code, 2);
    return outcome.output;
  };
  EXPECT_TRUE(has(complaint(), "there is no file data/t10k-"));
  EXPECT_TRUE(has(complaint(), "apt-get install dataset-fashion-mnist"));
  fashion::Pictures set = shipped_sample();
  set.pixels.pop_back();
  write_test_set(set);
  EXPECT_TRUE(has(complaint(), "data/t10k-images-idx3-ubyte ends too early"));
}

// In an installation, which must have brought the weights and the sample along.
class Predictions : public Installed {
 protected:
  // The view, once its tab and the picture with this number have been clicked.
  [[nodiscard]] std::string view_of(const Files& answer, int picture) const {
    save(*the_course().find("cnn"), answer);
    const Outcome outcome = start({"show", "cnn"});
    if (!outcome.succeeded()) throw std::runtime_error(outcome.output);
    const fs::path page = folder() / "clicked.html";
    write_file(page, read_file(prefix() / "cache/opencl-workbook/pictures/cnn.html") +
                         "<script>const picture = " + std::to_string(picture) + ";" +
                         read_file(installed().course / "tests/e2e/cnn_driver.js") + "</script>");
    const std::string dom = dom_of("file://" + to_text(page));
    return dom.substr(dom.rfind("<output>"));
  }
};

TEST_F(Predictions, SlowAPassOpensOnThePicturesWithTheNetworksOwnMistakes) {
  const std::string view = view_of(the_course().find("cnn")->solution(), 23);
  for (const char* part :
       {"opens on: Your predictions", "drawn: 100", "marked: 11", "89 of 100 predictions are right",
        "Picture 23: ankle boot", "winner: sandal", "the network that is mistaken", "Zalando"})
    EXPECT_TRUE(has(view, part));
  EXPECT_TRUE(has(view, "bin/workbook classify"));
  EXPECT_TRUE(
      fs::exists(prefix() / "share/opencl-workbook/tests/checks/14-projects" / "cnn_licence.txt"));
}

TEST_F(Predictions, SlowWrongScoresAreNotBlamedOnTheNetwork) {
  const std::string view = view_of(with_flipped_filters(), 23);
  EXPECT_FALSE(contains(view, "opens on: Your predictions"));
  EXPECT_TRUE(has(view, "The scores of 100 pictures are wrong; the right ones get 89"));
  EXPECT_TRUE(has(view, "your code has a mistake"));
}

TEST_F(Predictions, SlowTheSkeletonShowsThePicturesAlone) {
  const std::string view = view_of({}, 1);
  for (const char* part : {"drawn: 100", "marked: 0", "returns no scores", "Picture 1: pullover"})
    EXPECT_TRUE(has(view, part));
}

}  // namespace
}  // namespace workbook
