// The quiz's replies, its seeds, and its kernels on the tracer.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <set>

#include "course/fingerprint.hpp"
#include "engine/installation.hpp"
#include "engine/machine.hpp"
#include "ocl/bindings.hpp"
#include "ocl/device.hpp"
#include "ocl/program.hpp"
#include "os/os.hpp"
#include "quiz/reply.hpp"
#include "quiz/syllabus.hpp"
#include "random_text.hpp"
#include "text/text.hpp"
#include "trace/recorder.hpp"

namespace workbook::quiz {
namespace {

void expect_marks(const Expected& expected, Mark mark, const std::vector<std::string>& replies) {
  for (const std::string& reply : replies) EXPECT_EQ(mark_reply(expected, reply), mark) << reply;
}

Expected race_or_bounds() {
  return {
      .type = Expected::Type::choice,
      .numbers = {1},
      .choices = {{"Bounds.", {"bounds"}}, {"A race.", {"race"}}, {"Nothing: it is right.", {}}}};
}

TEST(QuizReplies, NumbersAreReadAsPeopleTypeThem) {
  expect_marks(whole_numbers({1024}), Mark::right,
               {"1024", " 1,024\r", "1 024", "1.024", "1024.", "1024 work-items", "１０２４",
                std::string("\xEF\xBB\xBF") + "1024", "4 * 256 = 1024", "1024.0"});
  expect_marks(whole_numbers({1024}), Mark::wrong, {"1023", "-1024", "1024.5", "10240"});
  expect_marks(whole_numbers({1024}), Mark::unreadable, {"many", "1023 or 1024", "4*256"});
  expect_marks(whole_numbers({0}), Mark::right, {"0", "None", "zero"});
  expect_marks(whole_numbers({2}), Mark::unreadable, {"thirty two", "two hundred"});
  expect_marks(whole_numbers({3, 128}), Mark::right,
               {"3 128", "3,128", "(3, 128)", "3 and 128", "group = 3, local = 128", "3，128"});
  expect_marks(whole_numbers({3, 128}), Mark::wrong, {"128, 3"});
  expect_marks(whole_numbers({3, 128}), Mark::unreadable, {"3"});
}

TEST(QuizReplies, DecimalsMayBeRoundedAndHaveAUnit) {
  expect_marks(decimal_number(0.125), Mark::right,
               {"0.125", ".125", "0,125", "1/8", "0.13", "0.12"});
  expect_marks(decimal_number(0.125), Mark::wrong, {"0.1", "125", "8", "0.129", "1/0"});
  expect_marks(decimal_number(25, "%"), Mark::right, {"25", "25 %", "0.25", "1/4", "25 percent"});
  expect_marks(decimal_number(25, "%"), Mark::wrong, {"0.25%", "26"});
  expect_marks(decimal_number(2.5, "ms"), Mark::right, {"2,5", "2.5ms", "0.0025 s", "2500 µs"});
  expect_marks(decimal_number(2.5, "ms"), Mark::wrong, {"2.5 s", "2.5 us"});
  expect_marks(decimal_number(2000, "GFLOP/s"), Mark::right, {"2000 GFLOP/s", "2 TFLOP/s"});
}

TEST(QuizReplies, ChoicesAndCommandsGoByLettersOrWords) {
  expect_marks(race_or_bounds(), Mark::right,
               {"b", "B.", "(b)", "b) A race.", "a data race", "ｂ"});
  expect_marks(race_or_bounds(), Mark::wrong, {"a", "out of bounds", "nothing"});
  expect_marks(race_or_bounds(), Mark::unreadable, {"z", "a b", "race or bounds", "not a race"});
  expect_marks(letter_set("AC"), Mark::right, {"A, C", "ca", "a and c", "{A C}"});
  expect_marks(letter_set("AC"), Mark::wrong, {"A", "ABC", "none"});
  expect_marks(letter_set("AC"), Mark::unreadable, {"no idea", "7", "none, A"});
  expect_marks(letter_set(""), Mark::right, {"none", "Nothing.", "-"});
}

TEST(QuizReplies, NoTextIsRightForTwoDifferentChoicesOrSets) {
  RandomText random;
  Expected other = race_or_bounds();
  other.numbers = {0};
  for (int round = 0; round < RandomText::kRounds; ++round) {
    const std::string reply = random.of({"a", "b", "race", "none", " ", ",", ".", "1", "000", "-",
                                         "/", "=", "%", ")", "\xEF\xBC", "\xEF\xBC\x91", "\xC2"},
                                        5);
    const auto right = [&](const Expected& key) { return mark_reply(key, reply) == Mark::right; };
    EXPECT_FALSE(right(race_or_bounds()) && right(other)) << reply;
    EXPECT_FALSE(right(letter_set("A")) && right(letter_set("AB"))) << reply;
    // No piece has these digits.
    EXPECT_FALSE(right(whole_numbers({7})) || right(whole_numbers({1, 7})) ||
                 right(decimal_number(7.7, "ms")))
        << reply;
  }
}

// CI runs this with two compilers and their libraries. Only a change to a form may change it.
TEST(QuizSeeds, GiveTheSameAnswersOnEverySystem) {
  std::string answers;
  for (const Question& question : draw_questions(computed_topics(), 2026, 80))
    answers += answer_text(question.expected) + "\n";
  EXPECT_EQ(fingerprint_of(answers), "387-beeeb479");
}

TEST(QuizSeeds, TakeEachTopicInTurn) {
  std::set<std::string> topics;
  const auto count = static_cast<int>(computed_topics().size());
  for (const Question& question : draw_questions(computed_topics(), 1, count))
    topics.insert(question.topic);
  EXPECT_EQ(std::ssize(topics), count);
}

std::vector<Finding> traced_findings(const std::string& source, LaunchSizes sizes) {
  static const Installation installation = find_installation();
  static cl_device_id device = [] {
    os::set_environment("POCL_CACHE_DIR", kernel_cache(installation));
    return ocl::choose_device();
  }();
  std::vector<Finding> findings;
  trace::start_recorder({.device = device,
                         .clang = to_text(installation.clang),
                         .unoptimised = true,
                         .default_options = ocl::portable_options(device, ""),
                         .report = [&](const ReportEntry& entry) {
                           if (entry.type == ReportEntry::Type::finding)
                             findings.push_back(entry.finding);
                         }});
  const cl::Context context{cl::Device(device)};
  cl::Program program(context, source);
  program.build();
  trace::set_answer_file(program(), "quiz.cl");
  std::vector<cl::Kernel> kernels;
  program.createKernels(&kernels);
  std::vector<cl_int> values(sizes.n, 3);
  const cl::Buffer in(context, CL_MEM_COPY_HOST_PTR, sizeof(cl_int) * sizes.n, values.data());
  const cl::Buffer out(context, CL_MEM_COPY_HOST_PTR, sizeof(cl_int) * sizes.n, values.data());
  cl::Kernel& kernel = kernels.at(0);
  kernel.setArg(0, in);
  kernel.setArg(1, out);
  kernel.setArg(2, sizes.n);
  if (kernel.getInfo<CL_KERNEL_NUM_ARGS>() > 3)
    kernel.setArg(3, cl::Local(sizeof(cl_int) * sizes.group));
  const cl::CommandQueue queue(context);
  try {
    queue.enqueueNDRangeKernel(kernel, cl::NullRange,
                               divided_up(sizes.n, sizes.group) * sizes.group, sizes.group);
  } catch (const cl::Error&) {
    if (findings.empty()) throw;
  }
  queue.finish();
  trace::end_check();
  trace::start_recorder({.device = device});
  return findings;
}

void expect_tracer_agrees(const KernelVersion& version, LaunchSizes sizes) {
  SCOPED_TRACE(fmt::format("n = {}, groups of {}\n{}", sizes.n, sizes.group, version.source));
  const std::vector<Finding> findings = traced_findings(version.source, sizes);
  ASSERT_EQ(findings.empty(), !version.bug) << (findings.empty() ? "" : findings[0].message);
  if (!version.bug) return;
  EXPECT_EQ(name_of(findings[0].kind), name_of(*version.bug)) << findings[0].message;
  if (version.line > 0) {
    EXPECT_EQ(findings[0].line, version.line) << findings[0].message;
  }
}

TEST(QuizKernels, SlowHaveTheBugsThatTheTracerFinds) {
  int versions = 0;
  for (const fs::path& chapter : fs::directory_iterator(find_installation().course / "chapters")) {
    if (!fs::exists(chapter / kQuizFile)) continue;
    for (const KernelVersion& version : read_chapter_quiz(chapter / kQuizFile).kernels) {
      // The fullest and the emptiest last group that a question can have.
      const int group = kBugGroupSizes[versions++ % kBugGroupSizes.size()];
      expect_tracer_agrees(version, {3 * group - 1, group});
      expect_tracer_agrees(version, {9 * group + 2, group});
    }
  }
  EXPECT_GE(versions, 25);
}

}  // namespace
}  // namespace workbook::quiz
