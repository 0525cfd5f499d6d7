#include "trace/kernel/traffic.hpp"

#include <gtest/gtest.h>

#include <functional>
#include <set>

#include "random_text.hpp"

namespace workbook::trace {
namespace {

// One group, with a global array, a constant one and a local one.
class TrafficModel : public testing::Test {
 protected:
  enum Block { kGlobal = 1, kConstant, kLocal };
  static constexpr std::size_t kBytes = 1 << 16;

  void group_of(std::size_t width, std::size_t height = 1) {
    launch_ = {};
    for (std::size_t i = 0; i < width * height; ++i)
      launch_.items.push_back({.local = {i % width, i / width, 0}});
  }

  void add(Block block, Access access) {
    access.space = block == kLocal ? Space::local : Space::global;
    access.block = block;
    access.array = block - kGlobal;
    launch_.accesses.push_back(access);
  }

  // A new instruction, by which each work-item reads `size` bytes at `address(its linear id)`.
  void all_read(Block block, const std::function<int(int)>& address, int size = 4) {
    ++instructions_;
    for (int i = 0; i < std::ssize(launch_.items); ++i)
      add(block, {.item = i, .address = address(i), .size = size, .instruction = instructions_});
  }

  Trace trace() const {
    Trace whole = launch_;
    whole.dimensions = 2;
    whole.arrays = {
        {.name = "a", .argument = 0, .block = kGlobal, .bytes = kBytes, .element = 4},
        {.name = "c", .argument = 1, .block = kConstant, .bytes = kBytes, .is_constant = true},
        {.space = Space::local, .block = kLocal, .bytes = kBytes}};
    return whole;
  }

  Traffic total() const { return total_of(sites_of(trace())); }

  using Taken = std::pair<std::size_t, std::size_t>;  // and the fewest

  Taken cost_of(Block block, const std::function<int(int)>& address, int size = 4) {
    launch_.accesses.clear();
    all_read(block, address, size);
    const Cost cost = block == kLocal ? total().turns : total().sectors;
    return {cost.taken, cost.fewest};
  }

 private:
  Trace launch_;
  int instructions_ = 0;
};

TEST_F(TrafficModel, ARequestCostsTheSectorsThatItTouches) {
  group_of(32);
  EXPECT_EQ(cost_of(kGlobal, [](int i) { return 4 * i; }), Taken(4, 4));
  EXPECT_EQ(cost_of(kGlobal, [](int i) { return 4 * (31 - i); }), Taken(4, 4));
  EXPECT_EQ(cost_of(kGlobal, [](int i) { return 4 * i + 4; }), Taken(5, 4));
  EXPECT_EQ(cost_of(kGlobal, [](int i) { return 8 * i; }), Taken(8, 4));
  EXPECT_EQ(cost_of(kGlobal, [](int i) { return 400 * i; }), Taken(32, 4));
  EXPECT_EQ(cost_of(kGlobal, [](int) { return 40; }), Taken(1, 1));
}

TEST_F(TrafficModel, OneWorkItemWithWideVectorsIsCoalesced) {
  group_of(1);
  EXPECT_EQ(cost_of(
                kGlobal, [](int) { return 128; }, 64),
            Taken(2, 2));
}

TEST_F(TrafficModel, ABankServesOneWordInATurn) {
  group_of(32);
  EXPECT_EQ(cost_of(kLocal, [](int i) { return 4 * i; }), Taken(1, 1));
  EXPECT_EQ(cost_of(kLocal, [](int i) { return 8 * i; }), Taken(2, 1));
  EXPECT_EQ(cost_of(kLocal, [](int i) { return 4 * 32 * i; }), Taken(32, 1));
  EXPECT_EQ(cost_of(kLocal, [](int i) { return 4 * 33 * i; }), Taken(1, 1));
  EXPECT_EQ(cost_of(kLocal, [](int) { return 128; }), Taken(1, 1));
  EXPECT_EQ(cost_of(
                kLocal, [](int i) { return i; }, 1),
            Taken(1, 1));
  EXPECT_EQ(cost_of(
                kLocal, [](int i) { return 16 * i; }, 16),
            Taken(4, 4));
}

TEST_F(TrafficModel, AWarpRunsAlongRowsAndOnIntoTheNext) {
  group_of(16, 5);
  // Column after column: the two rows of a warp share sectors, and the fifth is alone.
  EXPECT_EQ(cost_of(kGlobal, [](int i) { return i % 16 * 64 + i / 16 * 4; }), Taken(48, 10));
  EXPECT_EQ(total().requests, 3U);
}

TEST_F(TrafficModel, KeepsInstructionsRoundsAndBarriersApart) {
  group_of(2);
  add(kGlobal, {.item = 0, .size = 4});
  add(kGlobal, {.item = 1, .size = 4, .instruction = 1});
  add(kGlobal, {.item = 1, .size = 4, .round = 1});
  add(kGlobal, {.item = 1, .size = 4, .barriers = 1});
  EXPECT_EQ(total().requests, 4U);
  add(kGlobal, {.item = 0, .size = 4, .barriers = 1});
  EXPECT_EQ(total().requests, 4U);
  add(kGlobal, {.item = 0, .size = 4, .barriers = 1});
  EXPECT_EQ(total().requests, 5U);
}

TEST_F(TrafficModel, CountsBytesByMemoryAndDirection) {
  group_of(8);
  all_read(kGlobal, [](int) { return 0; });
  all_read(
      kConstant, [](int i) { return 64 * i; }, 8);
  add(kLocal, {.op = Op::atomic, .size = 4});
  add(kGlobal, {.op = Op::write, .address = 32, .size = 16, .instruction = 8});  // v[2].x = …
  add(kGlobal, {.address = -4, .size = 4, .instruction = 9});
  const Traffic traffic = total();
  EXPECT_EQ(Taken(traffic.global.loaded, traffic.global.stored), Taken(32, 16));
  EXPECT_EQ(Taken(traffic.constant.loaded, traffic.constant.stored), Taken(64, 0));
  EXPECT_EQ(Taken(traffic.local.loaded, traffic.local.stored), Taken(4, 4));
  EXPECT_EQ(traffic.bytes_moved(), 64U);
}

TEST_F(TrafficModel, CountsHowOftenAGroupReadsEachElement) {
  group_of(4);
  all_read(
      kGlobal, [](int i) { return 4 * i; }, 8);
  add(kGlobal, {.op = Op::write, .size = 4});
  add(kGlobal, {.group = 1, .size = 4});
  const std::vector<Reuse> all = reuse_in(trace(), 0, 4);
  ASSERT_EQ(all.size(), 1U);
  EXPECT_EQ((std::vector{all[0].reads, all[0].elements, all[0].fewest, all[0].most}),
            (std::vector<std::size_t>{8, 5, 1, 2}));
}

TEST_F(TrafficModel, CutsAsynchronousCopiesIntoRequests) {
  group_of(1);
  for (int i = 0; i < 2 * 40; ++i) {
    const int from = i / 40 * 1024 + i % 40 * 4;
    add(kGlobal, {.item = Access::kWholeGroup, .address = from, .size = 4});
    add(kLocal, {.item = Access::kWholeGroup, .op = Op::write, .address = 4 * i, .size = 4});
  }
  EXPECT_EQ(Taken(total().sectors.taken, total().sectors.fewest), Taken(10, 10));
  EXPECT_EQ(Taken(total().turns.taken, total().turns.fewest), Taken(3, 3));
}

TEST_F(TrafficModel, AgreesWithCountingEveryByte) {
  RandomText random;
  group_of(32);
  for (int round = 0; round < 300; ++round) {
    const int size = 1 << random.below(7);
    std::vector<int> addresses(32);
    std::set<int> bytes;
    std::set<int> sectors;
    std::array<std::set<int>, 32> banks;
    for (int& address : addresses) {
      address = static_cast<int>(random.below(1 + round * 8));
      for (int byte = address; byte < address + size; ++byte) {
        bytes.insert(byte);
        sectors.insert(byte / 32);
        banks[byte / 4 % 32].insert(byte / 4);
      }
    }
    Taken turns;
    for (const auto& bank : banks)
      turns = {std::max(turns.first, bank.size()), turns.second + bank.size()};
    const auto address = [&](int i) { return addresses[i]; };
    ASSERT_EQ(cost_of(kGlobal, address, size), Taken(sectors.size(), (bytes.size() + 31) / 32));
    ASSERT_EQ(cost_of(kLocal, address, size), Taken(turns.first, (turns.second + 31) / 32));
  }
}

}  // namespace
}  // namespace workbook::trace
