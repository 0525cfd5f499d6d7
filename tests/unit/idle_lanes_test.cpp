#include "check/idle_lanes.hpp"

#include <gtest/gtest.h>

#include <functional>

#include "text/text.hpp"

namespace workbook::check {
namespace {

// One group, which reads one global array.
class IdleLanes : public testing::Test {
 protected:
  void group_of(std::size_t size) {
    launch_ = {.arrays = {{.name = "a", .argument = 0, .block = 1, .bytes = 4, .element = 4}}};
    for (std::size_t i = 0; i < size; ++i) launch_.items.push_back({.local = {i, 0, 0}});
  }

  // A loop on this line, with a read in each of a work-item's turns.
  void loop(int line, const std::function<int(int item)>& turns) {
    for (int item = 0; item < std::ssize(launch_.items); ++item) {
      for (int turn = 0; turn < turns(item); ++turn) {
        launch_.accesses.push_back({.item = item,
                                    .block = 1,
                                    .size = 4,
                                    .line = line,
                                    .instruction = line,
                                    .round = static_cast<std::uint32_t>(turn)});
      }
    }
  }

  void expect_exactly(Lanes lanes) const {
    EXPECT_FALSE(find_wasted_lanes(launch_, lanes));
    EXPECT_TRUE(find_wasted_lanes(launch_, {lanes.idle, lanes.busy - 1}));
    EXPECT_TRUE(lanes.idle == 0 || find_wasted_lanes(launch_, {lanes.idle - 1, lanes.busy}));
  }

  trace::Trace launch_;
};

TEST_F(IdleLanes, BothBranchesCostAWarpThatDiverges) {
  group_of(64);
  loop(1, [](int item) { return item % 2; });
  loop(2, [](int item) { return 1 - item % 2; });
  expect_exactly({.idle = 64, .busy = 64});
}

TEST_F(IdleLanes, AWarpThatSkipsABranchHasNone) {
  group_of(64);
  loop(1, [](int item) { return item / 32; });
  loop(2, [](int item) { return 1 - item / 32; });
  expect_exactly({.idle = 0, .busy = 64});
}

TEST_F(IdleLanes, AllWaitForTheLongestLoop) {
  group_of(32);
  loop(1, [](int item) { return item == 5 ? 10 : 1; });
  expect_exactly({.idle = 279, .busy = 41});
}

TEST_F(IdleLanes, IncludeThoseThatASmallGroupLacks) {
  group_of(40);
  loop(1, [](int /*item*/) { return 1; });
  expect_exactly({.idle = 24, .busy = 40});
}

TEST_F(IdleLanes, AFindingShowsTheEmptiestRequestOfTheWorstLine) {
  group_of(64);
  loop(3, [](int item) { return item > 0 ? 5 : 0; });
  loop(7, [](int item) { return item < 16 || item == 33 ? 1 : 0; });
  EXPECT_FALSE(find_wasted_lanes(launch_, {.idle = 52, .busy = 332}));
  const Finding finding = find_wasted_lanes(launch_, {.idle = 51, .busy = 332}).value();
  EXPECT_EQ(finding.rule, "idle-lanes");
  EXPECT_EQ(finding.line, 7);
  EXPECT_EQ(finding.field("here"), "47");
  EXPECT_EQ(finding.field("lanes"), ".#" + std::string(30, '.'));
  EXPECT_TRUE(contains(finding.message, "warp 1 of group 0")) << finding.message;
}

TEST_F(IdleLanes, UselessAccessesDoNotHideThem) {
  group_of(64);
  loop(3, [](int item) { return item == 0 ? 1 : 0; });
  loop(7, [](int /*item*/) { return 5; });
  const Finding finding = find_wasted_lanes(launch_, {.idle = 31, .busy = 320}).value();
  EXPECT_EQ(finding.rule, "busy-lanes");
  EXPECT_EQ(finding.line, 7);
  EXPECT_EQ(finding.field("count"), "321");
}

}  // namespace
}  // namespace workbook::check
