#include <atomic>
#include <thread>

#include "author/mistakes.hpp"
#include "command.hpp"
#include "engine/shared_header.hpp"

namespace workbook {
namespace {

// Keeps every core busy.
class Load {
 public:
  Load() {
    for (unsigned i = 0; i < std::thread::hardware_concurrency(); ++i) {
      threads_.emplace_back([this] {
        while (!over_) {
        }
      });
    }
  }
  ~Load() {
    over_ = true;
    for (std::thread& thread : threads_) thread.join();
  }
  Load(const Load&) = delete;
  Load& operator=(const Load&) = delete;

 private:
  std::atomic<bool> over_ = false;
  std::vector<std::thread> threads_;
};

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

TEST_F(SlowRepeatability, AnAnswerGetsOneVerdictFiftyTimesOnABusyMachine) {
  Engine engine(installed());
  const std::vector<Request> answers = chancy_answers();
  ASSERT_EQ(answers.size(), 3U);
  for (const Request& answer : answers) {
    const Verdict calm = engine.judge(answer, {});
    EXPECT_EQ(calm.status, &answer == &answers.back() ? Status::passed : Status::failed);
    const Load load;
    for (const Verdict& busy : engine.judge_all(std::vector(50, answer), {})) {
      ASSERT_EQ(to_json(Results{.verdicts = {busy}}), to_json(Results{.verdicts = {calm}}));
    }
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
