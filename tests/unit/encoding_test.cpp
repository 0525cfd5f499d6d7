#include "engine/source_text.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "random_text.hpp"

namespace workbook {
namespace {

using namespace std::string_literals;

int unreadable_line(const std::string& source) {
  return find_unreadable(source, "a.cl").value_or(Finding{.line = -1}).line;
}

int lookalike_line(const std::string& source) {
  return find_lookalike(source, "a.cl").value_or(Finding{.line = -1}).line;
}

TEST(Encoding, Utf16IsNamedWithOrWithoutItsMark) {
  EXPECT_EQ(unreadable_line("\xFF\xFEx\0;\0"s), 1);
  EXPECT_EQ(unreadable_line("\0x\0;"s), 1);
}

TEST(Encoding, ABackslashByteMattersOnlyWhereItSwallowsCode) {
  EXPECT_EQ(unreadable_line("a;\n// \xA5\x5C\r\nb;\n"), 2);  // Big5 功
  EXPECT_EQ(unreadable_line("a; // \x95\x5C  \nb;"), 1);     // Shift-JIS 表
  EXPECT_EQ(unreadable_line("// \xA5\x5C\n\nb;\n"), -1);
  EXPECT_EQ(unreadable_line("// \xA5\x5C\n// more\nb;\n"), -1);
  EXPECT_EQ(unreadable_line("// \xA5\x5C.\nb;\n"), -1);
  EXPECT_EQ(unreadable_line("/* \xA5\x5C\n */ b;\n"), -1);
  EXPECT_EQ(unreadable_line("#define A \\\n  b\n"), -1);
}

TEST(Encoding, LookalikesAreFoundInCode) {
  EXPECT_EQ(lookalike_line("a;\nb\xEF\xBC\x9B\n"), 2);
  EXPECT_EQ(lookalike_line("a\xA3\xBB"), 1);
  EXPECT_EQ(lookalike_line("/* x */\n\n\xC2\xA0x;"), 3);
  EXPECT_EQ(lookalike_line("\xEF\xBB\xBF\xC2\xA0x;"), 1);
  EXPECT_EQ(lookalike_line("int \xE4\xBD\xA0;"), -1);  // 你 ends in the byte of a no-break space.
}

TEST(Encoding, CommentsAndStringsMayHoldAnything) {
  RandomText random;
  for (int round = 0; round < RandomText::kRounds; ++round) {
    const std::string clean =
        random.of({"x;", "\n", "\r\n", "// \xEF\xBC\x9B it's \"\n", "/* \xC2\xA0 //\n\" */",
                   "\"\xA3\xBB \\\" /*\"", "'\"'", "a / b"}) +
        "x;";
    EXPECT_EQ(lookalike_line(clean), -1) << clean;
    EXPECT_EQ(unreadable_line(clean), -1) << clean;
    EXPECT_EQ(lookalike_line(clean + "\xEF\xBC\x9B"),
              1 + std::count(clean.begin(), clean.end(), '\n'))
        << clean;
  }
}

}  // namespace
}  // namespace workbook
