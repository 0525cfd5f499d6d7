// `workbook write`, the command of the exercise tiny_gpt.
#include "command.hpp"

namespace workbook {
namespace {

class Write : public Command {
 protected:
  [[nodiscard]] Outcome write(std::vector<std::string> options) const {
    options.insert(options.begin(), {"write", "--answers", "solutions"});
    return workbook(options);
  }
};

TEST_F(Write, SlowTheLikeliestLettersAreThoseOfPyTorch) {
  // The file has the text that PyTorch writes after its first 12 bytes.
  const std::string text =
      read_file(the_course().find("tiny_gpt")->checks_folder() / "tiny_gpt_logits.bin")
          .substr(12, 64);
  const Outcome outcome = write({"--temperature", "0", "--letters", "54"});
  EXPECT_EQ(outcome.code, 0) << outcome.output;
  EXPECT_TRUE(has(outcome.standard_output, text + "\n"));
}

TEST_F(Write, SlowAWrongAnswerGetsItsFindingAndNoText) {
  write_file(folder() / "answer/tiny_gpt.cl", solution("tiny_gpt.cl"));
  write_file(folder() / "answer/tiny_gpt.cpp", solution("tiny_gpt.cpp", "kRelu", "kStore"));
  const Outcome outcome = workbook({"write", "--answers", "answer"});
  EXPECT_EQ(outcome.code, 1);
  EXPECT_TRUE(has(outcome.output, "without ReLU"));
  EXPECT_FALSE(contains(outcome.output, "A barrier"));
}

TEST_F(Write, SlowAWrongOptionIsNamed) {
  const Outcome outcome = write({"--temperature", "hot"});
  EXPECT_EQ(outcome.code, 2);
  EXPECT_TRUE(has(outcome.output, "--temperature must be a number from 0 to 10"));
}

}  // namespace
}  // namespace workbook
