// `workbook quiz`: asking the questions, and printing a paper or its key.
#include <fmt/format.h>
#include <uv.h>

#include <algorithm>
#include <charconv>
#include <csignal>
#include <cstdio>
#include <iostream>
#include <random>

#include "cli/display.hpp"
#include "cli/launcher.hpp"
#include "course/fingerprint.hpp"
#include "os/os.hpp"
#include "quiz/commands.hpp"
#include "quiz/reply.hpp"
#include "quiz/syllabus.hpp"
#include "text/text.hpp"

namespace workbook {
namespace {

using quiz::Mark;
using quiz::Question;

std::uint64_t quiz_seed(const QuizCall& call) {
  if (!call.seed) {
    if (call.key && !call.paper)
      throw UsageError(
          "--key needs the --seed of its paper. Add --paper to print a new one with it.");
    return std::random_device()() % 1'000'000'000;
  }
  const std::string& text = *call.seed;
  std::uint64_t seed = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
  if (error != std::errc() || end != text.data() + text.size()) {
    throw UsageError(fmt::format(
        "--seed must be a whole number of up to 19 digits, with no sign, but is \"{}\".",
        shorten(text, 100)));
  }
  return seed;
}

std::string same_quiz_command(const QuizCall& call, std::uint64_t seed) {
  std::string command = launcher() + " quiz";
  for (const std::string& name : call.what) command += " " + printable(name);
  command += fmt::format(" --seed {}", seed);
  return call.count == QuizCall().count ? command
                                        : fmt::format("{} --count {}", command, call.count);
}

std::string question_text(const Question& question, const Display& display) {
  std::string text = display.task(parse_markdown(question.text));
  char letter = 'a';
  for (const quiz::Choice& choice : question.expected.choices)
    text += fmt::format("  {}) {}\n", letter++, choice.text);
  return text;
}

// The version pairs a paper with its key. The seed is on neither, since it would give the key away.
void print_paper(const std::vector<Question>& questions, const QuizCall& call) {
  os::prepare_terminal();
  const Display plain(false);
  std::string paper;
  std::string key;
  int number = 0;
  for (const Question& question : questions) {
    paper += fmt::format("\nQuestion {}: {}\n\n{}\nAnswer: {}\n", ++number, question.topic,
                         question_text(question, plain), std::string(30, '_'));
    key += fmt::format("\nAnswer {}: {}\n\n{}", number, quiz::answer_text(question.expected),
                       plain.task(parse_markdown(question.explanation)));
  }
  const std::string fingerprint = fingerprint_of(paper);
  const std::string version = fingerprint.substr(fingerprint.find('-') + 1);
  if (call.paper) {
    fmt::print(
        "OpenCL quiz, version {}\n\nName: {}\n\nEach question is worth one point. Give decimals to "
        "three significant digits.\n{}",
        version, std::string(40, '_'), paper);
  }
  if (call.paper && call.key) fmt::print("\f\n");
  if (call.key) fmt::print("Key to the OpenCL quiz, version {}\n{}", version, key);
}

// Nothing if the student ends the quiz. A question that is skipped is unreadable.
std::optional<Mark> ask(const Question& question, bool at_keyboard) {
  for (;;) {
    fmt::print("\n> ");
    std::fflush(stdout);
    std::string line;
    if (!std::getline(std::cin, line)) {
      fmt::print("\n");
      return std::nullopt;
    }
    const std::string reply = lower_case(trim(without_bom(line)));
    if (!at_keyboard) fmt::print("{}\n", printable(shorten(trim(without_bom(line)), 200)));
    if (reply == "q" || reply == "quit" || reply == "exit") return std::nullopt;
    if (reply.empty() || reply == "?" || reply == "skip") return Mark::unreadable;
    const Mark mark = quiz::mark_reply(question.expected, line);
    if (mark != Mark::unreadable) return mark;
    fmt::print("The answer must be {}.\n", quiz::reply_format(question.expected));
    // In a file of replies, the next line belongs to the next question.
    if (!at_keyboard) return Mark::wrong;
  }
}

void hold_quiz(const std::vector<Question>& questions, const std::string& command) {
  // No child is running, and a signal must end the wait for a reply.
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, SIG_DFL);
  const Display display;
  const bool at_keyboard = uv_guess_handle(0) == UV_TTY;
  fmt::print("{}",
             display.prose(fmt::format(
                 "Type each answer, and press Enter. An empty line skips a question, and q ends "
                 "the quiz. This asks the same questions again:\n    {}",
                 command)));
  int asked = 0;
  int right = 0;
  std::vector<std::string> to_practise;
  for (const Question& question : questions) {
    fmt::print("\n{}\n\n{}",
               display.bold(fmt::format("Question {} of {}: {}", asked + 1, questions.size(),
                                        question.topic)),
               question_text(question, display));
    const std::optional<Mark> mark = ask(question, at_keyboard);
    if (!mark) break;
    ++asked;
    const std::string answer = quiz::answer_text(question.expected);
    if (mark == Mark::right) {
      ++right;
      fmt::print("{} Right: {}\n", display.mark(Status::passed), answer);
    } else {
      if (std::count(to_practise.begin(), to_practise.end(), question.topic) == 0)
        to_practise.push_back(question.topic);
      fmt::print("{} The answer is: {}\n",
                 display.mark(mark == Mark::wrong ? Status::failed : Status::skipped), answer);
    }
    fmt::print("\n{}", display.task(parse_markdown(question.explanation)));
  }
  fmt::print("\n{}\n", display.bold(fmt::format("Score: {} of {}", right, asked)));
  if (asked < std::ssize(questions))
    fmt::print("The quiz ended with {} left.\n", count_of(questions.size() - asked, "question"));
  if (!to_practise.empty()) fmt::print("Topics to practise:\n");
  for (const std::string& topic : to_practise) fmt::print("- {}\n", topic);
}

}  // namespace

int run_quiz(const Course& course, const QuizCall& call) {
  const std::uint64_t seed = quiz_seed(call);
  const std::vector<Question> questions =
      quiz::draw_questions(quiz::topics_for(course, call.what), seed, call.count);
  if (!call.paper && !call.key) {
    hold_quiz(questions, same_quiz_command(call, seed));
    return 0;
  }
  print_paper(questions, call);
  std::fflush(stdout);
  if (call.paper) {
    fmt::print(stderr, "The seed of this paper is {}. This prints its key:\n    {} --key\n", seed,
               same_quiz_command(call, seed));
  }
  return 0;
}

}  // namespace workbook
