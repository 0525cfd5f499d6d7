#include <atomic>
#include <future>

#include "author/mistakes.hpp"
#include "command.hpp"
#include "engine/shared_header.hpp"

namespace workbook {
namespace {

// A race and a missing wait are mistakes whose effects depend on timing.
std::vector<Request> chancy_answers() {
  std::vector<Request> requests;
  for (const auto& [id, kind] :
       {std::pair{"conv2d_tiled", Kind::data_race}, std::pair{"launch_add", Kind::missing_wait}}) {
    const Exercise* exercise = the_course().find(id);
    for (const KnownAnswer& answer : load_known_answers(*exercise).wrong) {
      if (answer.finding != kind) continue;
      requests.push_back({exercise, {answer.files}});
      break;
    }
  }
  const Exercise* right = the_course().find("max_pool");
  requests.push_back({right, {right->solution()}});
  return requests;
}

TEST(Repeatability, AHeaderThatIsCompiledOnceForABatchChangesNoVerdict) {
  Engine engine(installed());
  const Exercise* exercise = the_course().find("count_platforms");
  const Request answer{exercise, {load_known_answers(*exercise).wrong.front().files}};
  std::atomic<int> headers = 0;
  const Options counting{.runner = [&](const Job& job) {
    Outcome outcome = run(job);
    headers += static_cast<int>(job.command.back().ends_with(".gch") && outcome.succeeded());
    return outcome;
  }};

  const Verdict alone = engine.judge_all({answer}, counting).front();
  EXPECT_EQ(alone.status, Status::failed);
  EXPECT_EQ(headers, 0);
  for (const Verdict& among : engine.judge_all(std::vector(kWorthPreparing, answer), counting))
    EXPECT_EQ(to_json(Results{.verdicts = {among}}), to_json(Results{.verdicts = {alone}}));
  EXPECT_EQ(headers, 1);
}

using SlowRepeatability = Command;

// Each batch has a worker for each core, and the three batches run at the same time.
TEST_F(SlowRepeatability, AnAnswerGetsOneVerdictFiftyTimesOnABusyMachine) {
  const std::vector<Request> answers = chancy_answers();
  ASSERT_EQ(answers.size(), 3U);
  const std::vector<Verdict> calm = Engine(installed()).judge_all(answers, {});
  std::vector<std::future<std::vector<Verdict>>> batches;
  batches.reserve(answers.size());
  for (const Request& answer : answers) {
    batches.push_back(std::async(std::launch::async, [&answer] {
      return Engine(installed()).judge_all(std::vector(50, answer), {});
    }));
  }
  for (std::size_t i = 0; i < answers.size(); ++i) {
    EXPECT_EQ(calm[i].status, i + 1 == answers.size() ? Status::passed : Status::failed);
    for (const Verdict& busy : batches[i].get())
      ASSERT_EQ(to_json(Results{.verdicts = {busy}}), to_json(Results{.verdicts = {calm[i]}}));
  }
}

// square makes a queue in every case, and drivers give a new queue the address of a dead one.
TEST_F(SlowRepeatability, APlainRunFailsNoRightAnswer) {
  const std::string list = workbook({"author", "validate", "square", "--all", "--plain"}).output;
  EXPECT_TRUE(has(list, "right\tbehaves"));
  EXPECT_FALSE(contains(list, "right\tmisbehaves")) << list;
}

}  // namespace
}  // namespace workbook
