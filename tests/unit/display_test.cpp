#include "cli/display.hpp"

#include <gtest/gtest.h>

#include "cli/columns.hpp"

namespace workbook {
namespace {

TEST(Display, ShowsAFindingWithItsCaseAndTheStudentsLine) {
  const Verdict verdict{.id = "a",
                        .status = Status::failed,
                        .checks = {{"One", 1, true, true}, {"Two", 5, false}},
                        .findings = {{Kind::data_race, "what\nwhy", "a.cl", 2, "n = 1"}}};
  EXPECT_EQ(
      Display(false).verdict({.answer = {{{"a.cl", "first\r\n  second\r\n"}}}}, verdict, true),
      "✗ a   1 of 2 checks, 1 of 6 points\n\n  what   (n = 1)\n      a.cl:2  second\n  why\n\n"
      "  More: workbook explain data_race\n\n");
}

TEST(Display, KeepsAnAnswersOutputFromSteeringTheTerminal) {
  EXPECT_EQ(printable("a\x1b[2J\r\xC2\x9B×\n"), "a?[2J?×\n");
}

std::string as_task(const std::string& markdown, bool colours = false) {
  return Display(colours).task(parse_markdown(markdown));
}

TEST(Display, WrapsATasksProseButNotItsPictures) {
  const std::string word(50, 'x');
  EXPECT_EQ(as_task("# Title\n\n- " + word + "\n  " + word + "\n```\na  b\n```\none\ntwo"),
            "Title\n\n- " + word + "\n  " + word + "\n    a  b\none two\n");
}

TEST(Display, ShowsEmphasisAsAStyleAndKeepsTheStarsOfCode) {
  const std::string markdown = "*one two* **`a * b`** 2 * 3 [text](../README.md) <T>";
  EXPECT_EQ(as_task(markdown), "one two `a * b` 2 * 3 text <T>\n");
  EXPECT_EQ(as_task("*one two*", true), "\x1b[3mone\x1b[0m \x1b[3mtwo\x1b[0m\n");
  EXPECT_EQ(as_task(escape_markdown("a *b* and c_d_ &lt;")), "a *b* and c_d_ &lt;\n");
}

TEST(Display, LinesUpNestedListsAndTables) {
  EXPECT_EQ(as_task("9. a\n10. b\n    - c\n\n| x | y |\n|---|---|\n| 练习 | `a\\|b` |\n"),
            "9. a\n10. b\n    - c\n\n  x     y\n  练习  `a|b`\n");
}

TEST(Columns, OnlyWideCharactersTakeTwo) {
  EXPECT_EQ(width_of("a×✓练한😀"), 9U);
  // A ligature, half-width Katakana and a mathematical letter, which are all narrow.
  EXPECT_EQ(width_of("ﬁｱ𝑥"), 3U);
  EXPECT_EQ(width_of("\x1b[1ma\x1b[0m\xff"), 2U);
}

}  // namespace
}  // namespace workbook
