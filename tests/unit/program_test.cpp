// The parsers behind whole programs.
#include <gtest/gtest.h>

#include "course/program_files.hpp"
#include "engine/output_comparison.hpp"
#include "random_text.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

std::string difference_of(std::string_view actual, std::string_view expected,
                          double tolerance = 0) {
  const std::optional<Finding> found = first_difference(actual, expected, tolerance, "out");
  return found ? std::string(lines_of(found->message).front()) : "";
}

TEST(OutputComparison, NamesTheFirstDifference) {
  EXPECT_EQ(difference_of("x=1.50,  2e1\r\n-0", "x = 1.5, 20 0\n"), "");
  EXPECT_EQ(difference_of("1\n2 7 9", "1 2 3 4"), "word 2 in line 2 of out is 7, expected 3");
  EXPECT_EQ(first_difference("1", "1 2", 0, "out")->rule, "output-too-short");
  EXPECT_EQ(first_difference("1 2", "1", 0, "out")->rule, "output-too-long");
  EXPECT_EQ(difference_of("1009 0.009", "1000 0", 0.01), "");
  for (const char* wrong : {"1011", "nan", "inf", "1e999", "0x3e8", "1000x", "-1000"})
    EXPECT_NE(difference_of(wrong, "1000", 0.01), "") << wrong;
  EXPECT_NE(difference_of("18446744073709551615", "18446744073709551614"), "");
  EXPECT_EQ(difference_of({"\0 ", 2}, {"\0\n", 2}), "byte 1 of out is 32, expected 10");
}

TEST(OutputComparison, SeesEveryAddedWordAndNoAddedSpace) {
  RandomText random;
  const std::vector<std::string> pieces{"1", "-", ".", "e", "x", ",", "(", " ", "\n", "é"};
  for (int round = 0; round < RandomText::kRounds; ++round) {
    const std::string first = random.of(pieces);
    const std::string second = random.of(pieces);
    const auto with = [&](const char* between) { return first + between += second; };
    EXPECT_EQ(difference_of(with(" \r\n\t"), with(" ")), "");
    EXPECT_NE(difference_of(with(" 5 "), with(" "), 1e9), "");
    EXPECT_NE(difference_of(with(" "), with(" 5 "), 1e9), "");
  }
}

TEST(ProgramNames, ComeFromCommandsAndFolders) {
  EXPECT_EQ(paths_in_command(R"(./a --in=d//0/ 'x y' p\ q<in|cat d/9/*.txt * .)"),
            (std::vector<std::string>{"a", "--in", "d/0", "x y", "p q", "in", "cat", "d/9"}));
  EXPECT_EQ(id_for_folder("01-Mat Mul!"), "mat_mul");
  RandomText random;
  for (int round = 0; round < RandomText::kRounds; ++round) {
    const std::string text = random.of({"A", "1", "-", "/", ".", "*", " ", "'", "\"", "\\", "="});
    for (const std::string& path : paths_in_command(text)) {
      EXPECT_FALSE(path.empty()) << text;
      EXPECT_EQ(normal_path(path), path) << text;
    }
    EXPECT_EQ(id_for_folder(id_for_folder(text)), id_for_folder(text)) << text;
  }
}

}  // namespace
}  // namespace workbook
