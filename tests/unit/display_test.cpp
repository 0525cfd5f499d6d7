#include "cli/display.hpp"

#include <gtest/gtest.h>

namespace workbook {
namespace {

TEST(Display, ShowsAFindingWithItsCaseAndTheStudentsLine) {
  const Verdict verdict{.id = "a",
                        .status = Status::failed,
                        .checks = {{"One", 1, true}, {"Two", 5, false}},
                        .findings = {{Kind::data_race, "what\nwhy", "a.cl", 2, "n = 1"}}};
  EXPECT_EQ(
      Display(false).verdict({.answer = {{{"a.cl", "first\r\n  second\r\n"}}}}, verdict, true),
      "✗ a   1 of 2 checks\n\n  what   (n = 1)\n      a.cl:2  second\n  why\n\n");
}

TEST(Display, KeepsAnAnswersOutputFromSteeringTheTerminal) {
  EXPECT_EQ(printable("a\x1b[2J\r\xC2\x9B×\n"), "a?[2J?×\n");
}

TEST(Display, WrapsATasksProseButNotItsPictures) {
  const std::string word(50, 'x');
  EXPECT_EQ(
      Display(false).task("# Title\n\n- " + word + "\n  " + word + "\n```\na  b\n```\none\ntwo"),
      "Title\n\n- " + word + "\n  " + word + "\n    a  b\none two\n");
}

}  // namespace
}  // namespace workbook
