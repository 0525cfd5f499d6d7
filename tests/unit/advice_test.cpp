// What `bench` says before and after its table, for made-up times and traces.
#include "bench/advice.hpp"

#include <gtest/gtest.h>

#include "bench/history.hpp"
#include "bench/timing.hpp"
#include "engine/process.hpp"
#include "learn/glossary.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

Standing far_from_the_roof(bool on_cpu) {
  return {.on_cpu = on_cpu,
          .seconds = 0.2,
          .roof_seconds = 0.006,
          .our_seconds = 0.008,
          .our_name = "rung 5-cpu"};
}

// It also expects that the glossary has the term which the advice names.
void expect_advice(bool on_cpu, const AccessProfile& profile, const std::string& part) {
  static const std::vector<Term> glossary = glossary_of({.root = find_installation().course});
  const std::string text = next_step_for(far_from_the_roof(on_cpu), profile);
  EXPECT_TRUE(contains(text, part)) << text;
  EXPECT_TRUE(contains(text, "3% of the roof") && contains(text, "\"rung 5-cpu\", is 25.0×"))
      << text;
  const std::size_t term = text.rfind("explain ") + 8;
  EXPECT_FALSE(terms_named(glossary, text.substr(term, text.rfind('`') - term)).empty()) << text;
}

TEST(BenchAdvice, LeadsUpTheLadderOfAGpu) {
  AccessProfile profile{.file = "a.cl",
                        .group = 1,
                        .busiest_line = 7,
                        .floats_per_load = 1,
                        .loads_per_input = 16,
                        .sectors = {5, 32, 4, 0.7},
                        .turns = {6, 32, 1, 0.9}};
  expect_advice(false, profile, "31 of a warp's 32 lanes are idle");
  profile.group = 256;
  expect_advice(false, profile, "line 5 of a.cl moves 32 sectors, and needs only 4");
  profile.sectors = {5, 5, 4, 0.2};
  expect_advice(false, profile, "line 6 of a.cl takes 32 turns");
  profile.turns = {};
  expect_advice(false, profile, "loaded 16 times");
  profile.loads_per_input = 1;
  expect_advice(false, profile, "`vload4`");
  profile.floats_per_load = 4;
  expect_advice(false, profile, "no clear waste");
}

TEST(BenchAdvice, LeadsUpTheLadderOfACpu) {
  AccessProfile profile{.file = "a.cl",
                        .group = 256,
                        .uses_local_memory = true,
                        .busiest_line = 7,
                        .floats_per_load = 1,
                        .loads_per_input = 16,
                        .sectors = {5, 32, 4, 0.7}};
  expect_advice(true, profile, "line 7 of a.cl loads 1 float at a time");
  profile.floats_per_load = 16;
  expect_advice(true, profile, "local memory is no faster");
  profile.uses_local_memory = false;
  expect_advice(true, profile, "loaded 16 times");
  profile.loads_per_input = 1;
  expect_advice(true, profile, "groups of one work-item");
}

TEST(BenchAdvice, HasNoStepForAFastAnswer) {
  Standing standing = far_from_the_roof(true);
  standing.seconds = 0.0085;
  EXPECT_TRUE(next_step_for(standing, {}).ends_with("our fastest kernel, or faster.\n"));
  standing.seconds = 0.007;
  EXPECT_TRUE(next_step_for(standing, {}).ends_with("Little is left to gain on this device.\n"));
}

TEST(BenchAdvice, ComparesWithTheBestTimeOfTheSameSetting) {
  const ScratchFolder folder;
  const Installation installation{.cache = folder.path()};
  EXPECT_EQ(record_time(installation, {"a", "cpu", 64}, 0.4), std::nullopt);
  EXPECT_EQ(record_time(installation, {"a", "cpu", 64}, 0.2), 0.4);
  EXPECT_EQ(record_time(installation, {"a", "cpu", 64}, 0.3), 0.2);
  EXPECT_EQ(record_time(installation, {"a", "cpu", 64}, 0.3), 0.2);
  EXPECT_EQ(record_time(installation, {"a", "gpu", 64}, 0.3), std::nullopt);
  EXPECT_EQ(record_time(installation, {"a", "cpu", 65}, 0.3), std::nullopt);

  const Standing standing = far_from_the_roof(true);
  EXPECT_TRUE(contains(comparison_with_best(standing, 0.4), "400 ms. This run is 2.00× as fast"));
  EXPECT_TRUE(contains(comparison_with_best(standing, 0.1), "takes 2.00× as long"));
  EXPECT_TRUE(contains(comparison_with_best(standing, 0.205), "within the noise"));
}

TEST(BenchAdvice, TheFirstBuildIsAnnouncedBeforeItStarts) {
  const ScratchFolder folder;
  testing::internal::CaptureStderr();
  EXPECT_THROW(build_benchmark({.parts = folder.path() / "lib/parts",
                                .build = folder.path(),
                                .cmake = to_text(folder.path() / "no-cmake")}),
               std::runtime_error);
  EXPECT_TRUE(contains(testing::internal::GetCapturedStderr(), "takes a few minutes"));
}

}  // namespace
}  // namespace workbook
