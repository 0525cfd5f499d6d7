#include "cli/display.hpp"

#include <gtest/gtest.h>

#include "cli/columns.hpp"
#include "cli/launcher.hpp"
#include "text/text.hpp"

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
      "  More: " +
          launcher() + " explain data_race\n\n");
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

TEST(Display, ShowsNoTaskOrHintWithTheAsterisksOfEmphasis) {
  const Course course = load_course(find_installation().course);
  for (const Exercise& exercise : course.exercises) {
    std::vector<Markdown> parts = exercise.hints();
    parts.push_back(exercise.task());
    for (Markdown& blocks : parts) {
      std::erase_if(blocks,
                    [](const auto& block) { return block.type == MarkdownType::code_block; });
      bool in_code = false;
      std::string prose;
      for (const char c : Display(false).task(blocks)) {
        in_code = in_code != (c == '`');
        if (!in_code) prose += c;
      }
      EXPECT_FALSE(contains(prose, "*")) << exercise.id << ":\n" << prose;
    }
  }
}

TEST(Display, RespellsASuggestedCommandAndKeepsItOnOneLine) {
  const std::string words(70, 'x');
  EXPECT_EQ(Display(false).prose(words + " (`workbook hint a`) b"),
            words + "\n(`" + launcher() + " hint a`) b\n");
  const std::string untouched =
      "the workbook has\n  workbook `workbook.cmd` A=b ./workbook `a/workbook`";
  EXPECT_EQ(pasteable(untouched), untouched);
}

TEST(Display, QuotesAPathForEachShell) {
  EXPECT_EQ(shell_path("./workbook", true), R"(.\workbook)");
  EXPECT_EQ(shell_path("C:/My Files/workbook", true), R"(C:\"My Files"\workbook)");
  EXPECT_EQ(shell_path("/Ada's $HOME/workbook", false), R"(/'Ada'\''s $HOME'/workbook)");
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
