#include <gtest/gtest.h>

#include "cli/columns.hpp"
#include "cli/table.hpp"
#include "learn/loop/keys.hpp"
#include "learn/solution.hpp"
#include "random_text.hpp"

namespace workbook {
namespace {

TEST(Keys, AreReadBackFromAnyRunOfTheirBytes) {
  const std::vector<std::pair<std::string, std::vector<Key>>> known = {
      {"h", {'h'}},
      {"Q", {'q'}},
      {"\n", {key::kEnter}},
      {"\x1b[A", {key::kUp}},
      {"\x1bOB", {key::kDown}},
      {"\x1b[6~", {key::kPageDown}},
      {"\x1b[1;5C", {}},
      {"\x1bOQ", {}},
      {"\x1bn", {key::kEscape, 'n'}}};
  RandomText random;
  for (int round = 0; round < RandomText::kRounds; ++round) {
    std::string bytes;
    std::vector<Key> keys;
    for (std::size_t count = random.below(8); count > 0; --count) {
      const auto& [sent, meant] = known[random.below(known.size())];
      bytes += sent;
      keys.insert(keys.end(), meant.begin(), meant.end());
    }
    ASSERT_EQ(keys_in(bytes), keys);
    ASSERT_EQ(keys_in(bytes + "\x1b[1"), keys);
  }
}

TEST(Columns, CountColoursAsNoneAndChineseAsTwo) {
  EXPECT_EQ(width_of("\x1b[31m✗\x1b[0m 5×2 练习"), 10U);
}

TEST(Columns, FoldAtASpaceAndKeepTheColour) {
  EXPECT_EQ(rows_of("\x1b[1mint width\x1b[0m", 6),
            (std::vector<std::string>{"\x1b[1mint \x1b[0m", "\x1b[1mwidth\x1b[0m"}));
}

TEST(Columns, AreNeverExceededAndLoseNothing) {
  RandomText random;
  for (int round = 0; round < RandomText::kRounds; ++round) {
    const std::string line = random.of({"a", " ", "word", "练", "×", "\xFF", "\x80"}, 40);
    const std::size_t columns = 2 + random.below(20);
    std::string all;
    for (const std::string& row : rows_of(line, columns)) {
      ASSERT_LE(width_of(row), columns) << line;
      all += row;
    }
    ASSERT_EQ(all, line);
  }
}

TEST(Table, GoesOnBelowAtTheEndOfAGroup) {
  const Table table{{{"n", {"1", "2", "3", "4", "5"}}}, 2};
  EXPECT_EQ(table_text(table, 80), "  n 1 2 │ 3 4 │ 5\n");
  EXPECT_EQ(table_text(table, 12), "  n 1 2\n\n  n 3 4 │ 5\n");
}

TEST(AlignedLines, HoldBothTextsInOrder) {
  RandomText random;
  for (int round = 0; round < RandomText::kRounds; ++round) {
    const std::string yours = random.of({"a\n", "b\n", " a\n", "\n"});
    const std::string ours = random.of({"a\n", "b\n", "c\n", "\n"});
    std::string left;
    std::string right;
    for (const LinePair& pair : align_lines(yours, ours)) {
      if (pair.yours) left += std::string(*pair.yours) + "\n";
      if (pair.ours) right += std::string(*pair.ours) + "\n";
    }
    ASSERT_EQ(left, yours);
    ASSERT_EQ(right, ours);
  }
}

TEST(AlignedLines, PairThoseThatDifferOnlyInSpacing) {
  EXPECT_EQ(align_lines("mine\nint x=1;\r\n", "  int x = 1;\nours\n").size(), 3U);
}

}  // namespace
}  // namespace workbook
