// `workbook quiz`.
#include "command.hpp"
#include "os/pseudo_terminal.hpp"

namespace workbook {
namespace {

class Quiz : public Command {
 protected:
  [[nodiscard]] Outcome with_replies(const std::string& arguments,
                                     const std::string& replies) const {
    write_file(folder() / "replies", replies);
    return run(
        {.command = {"sh", "-c", "exec \"$0\" quiz " + arguments + " <replies", command_path()},
         .folder = folder()});
  }

  [[nodiscard]] std::string printed(const std::string& arguments) const {
    const Outcome outcome = with_replies(arguments, "");
    EXPECT_EQ(outcome.code, 0) << outcome.output;
    return outcome.standard_output;
  }

  // As a spreadsheet or Windows would save them.
  static std::string replies_from(const std::string& key) {
    std::string replies = "\xEF\xBB\xBF";
    for (const std::string_view line : lines_of(key)) {
      if (line.starts_with("Answer "))
        replies += fmt::format("{}\r\n", line.substr(line.find(':') + 1));
    }
    return replies;
  }
};

TEST_F(Quiz, TheKeyEarnsFullMarksInEveryTopic) {
  const Outcome outcome =
      with_replies("--seed 5 --count 18", replies_from(printed("--seed 5 --count 18 --key")));
  EXPECT_EQ(outcome.code, 0);
  EXPECT_TRUE(outcome.output.ends_with("Score: 18 of 18\n")) << outcome.output;
  for (const char* topic : {"Ids", "Idle work-items", "Divergence", "Sectors", "Bank conflicts",
                            "The order of commands", "Work and depth", "The roofline",
                            "Amdahl's and Gustafson's laws", "Occupancy", "Find the bug"})
    EXPECT_TRUE(has(outcome.output, fmt::format("of 18: {}\n", topic)));
}

TEST_F(Quiz, WrongSkippedAndUnreadableRepliesEarnNothingAndAreExplained) {
  const std::string output = with_replies("banks.element --seed 1", "99\n\nbanana\x1b[K\n").output;
  for (const char* part :
       {"✗ The answer is: ", "– The answer is: ", "must be one number",
        "% 32 = ", "Score: 0 of 3\n", "7 questions left", "practise:\n- Bank conflicts\n"})
    EXPECT_TRUE(has(output, part));
  EXPECT_FALSE(contains(output, "\x1b"));
}

TEST_F(Quiz, AtAKeyboardItAsksAgain) {
  os::PseudoTerminal terminal({command_path(), "quiz", "ids.global", "--seed", "3"},
                              {{"NO_COLOR", "1"}});
  ASSERT_TRUE(terminal.await("> "));
  terminal.type("what\n");
  ASSERT_TRUE(terminal.await("must be one number"));
  terminal.type(std::string(lines_of(replies_from(printed("ids.global --seed 3 --key")))[0]) +
                "\nq\n");
  EXPECT_TRUE(terminal.await("Score: 1 of 1"));
  EXPECT_EQ(terminal.finish(), 0);
}

TEST_F(Quiz, ANewSeedIsPrintedAndGivesTheSameQuestionsAgain) {
  const std::string first = printed("11");
  EXPECT_NE(printed("11"), first);
  const std::size_t at = first.find(" quiz 11 --seed ") + 6;
  EXPECT_EQ(printed(first.substr(at, first.find('\n', at) - at)), first);
}

TEST_F(Quiz, APaperHasNoAnswersAndItsKeyHasItsVersion) {
  const Outcome paper = with_replies("8 9 --paper --seed 987654 --count 4", "");
  const std::string& text = paper.standard_output;
  EXPECT_TRUE(has(text, "Question 4: "));
  EXPECT_FALSE(contains(text, "Question 5") || contains(text, "Answer 1") ||
               contains(text, "987654"));
  EXPECT_TRUE(has(paper.output, "quiz 8 9 --seed 987654 --count 4 --key"));
  const std::string version(lines_of(text)[0]);
  EXPECT_TRUE(has(printed("9 events --key --seed 987654 --count 4"), "Answer 4: "));
  EXPECT_TRUE(has(printed("9 8 --key --seed 987654 --count 4"), version + "\n"));
  EXPECT_FALSE(contains(printed("8 9 --paper --seed 987655 --count 4"), version + "\n"));
}

TEST_F(Quiz, WrongCallsNameTheirCause) {
  for (const auto& [arguments, cause] : std::map<std::string, std::string>{
           {"1", "has no quiz"},
           {"99", "no chapter or topic \"99\""},
           {"--key", "needs the --seed"},
           {"--seed -1", "--seed must be a whole number"},
           {"--seed 99999999999999999999999", "--seed must be a whole number"},
           {"--count 0", "--count"},
           {"--count 201", "200"}}) {
    const Outcome outcome = with_replies(arguments, "");
    EXPECT_EQ(outcome.code, 2) << arguments;
    EXPECT_TRUE(has(outcome.output, cause));
  }
}

TEST_F(Quiz, AChapterOfYourOwnBringsItsTopicsAndKernels) {
  ASSERT_EQ(
      workbook({"--exercises", "mine", "author", "new", "twice", "--chapter", "20-extra"}).code, 0);
  const fs::path file = folder() / "mine/chapters/20-extra/quiz.toml";
  const std::string kernel =
      "[[kernel]]\npurpose = 'Mine.'\nsource = 'i < n'\nwhy = 'Up to {last}.'\n"
      "[[kernel.bug]]\nkind = 'out_of_bounds'\nnew = '<='\nwhy = 'Not {n}.'\n";
  write_file(file, "format = 1\ntopics = ['banks']\n" + kernel + "old = '<'\n");
  const std::string paper = printed("20 --exercises mine --paper");
  EXPECT_TRUE(has(paper, "Bank conflicts"));
  EXPECT_TRUE(has(paper, "Mine."));
  EXPECT_FALSE(contains(paper, "Sectors"));

  write_file(file, "format = 1\ntopics = ['bank']\n");
  EXPECT_TRUE(
      has(with_replies("20 --exercises mine", "").output, "quiz.toml:2: \"bank\" is no topic"));
  write_file(file, "format = 1\n" + kernel + "old = '>'\n");
  EXPECT_TRUE(
      has(with_replies("20 --exercises mine", "").output, "quiz.toml:10: `old` must occur"));
}

}  // namespace
}  // namespace workbook
