#include "two_queues.hpp"

#include "check/check.hpp"
#include "stages.hpp"

namespace workbook::check {
namespace {

class TwoQueues : public Check {
 protected:
  using Lengths = std::vector<int>;

  testing::AssertionResult amplifies(const Lengths& lengths) {
    std::string list;
    for (const int n : lengths) list += fmt::format("{}{}", list.empty() ? "" : ", ", n);
    describe("batch lengths {}", list);
    const cl::Context own_context = context();
    transfers_ = make_queue();
    compute_ = make_queue();
    events::Amplifier amplifier;
    std::vector<Batch> batches;
    batches.reserve(lengths.size());
    for (const int n : lengths) batches.push_back(random_vector(n));
    events::name_stages("batch", {batches.begin(), batches.end()});
    trace::advise_against_blocking();
    for (std::size_t k = 0; k < batches.size(); ++k)
      read_only(fmt::format("batches[{}]", k), batches[k]);

    const std::vector<Batch> results = call(
        [&] { return two_queues(own_context, transfers_, compute_, amplifier.kernel, batches); });
    if (auto each = launched("amplify", static_cast<int>(batches.size())); !each) return each;
    if (auto all = same_value("the number of batches returned", results.size(), batches.size());
        !all) {
      return all;
    }
    for (std::size_t k = 0; k < batches.size(); ++k) {
      const auto source = [&](Index at) {
        return fmt::format("batches[{}][{}] is {:g}, and this check's kernel multiplies by {:g}", k,
                           at.x, batches[k][at.x], amplifier.gain);
      };
      auto same = same_values(fmt::format("result[{}]", k), results[k],
                              amplifier.results_for(batches[k]), {source});
      if (!same) return same;
    }
    return testing::AssertionSuccess();
  }

  static testing::AssertionResult is_in(const Command& command, const cl::CommandQueue& queue,
                                        const char* queue_name) {
    if (command.queue == queue()) return testing::AssertionSuccess();
    return failure({.kind = Kind::task_not_done,
                    .message = fmt::format("{} is not in the queue {}", command.name, queue_name),
                    .frames = command.frames});
  }

  // Judges the results and the queues, and returns the commands of each batch.
  std::vector<events::Stages> stages_for(const Lengths& lengths) {
    if (!amplifies(lengths)) return {};
    std::vector<events::Stages> stages = events::stages_of_each("batch");
    for (const auto& [upload, launch, download] : stages) {
      EXPECT_TRUE(is_in(upload, transfers_, "transfers"));
      EXPECT_TRUE(is_in(launch, compute_, "compute"));
      EXPECT_TRUE(is_in(download, transfers_, "transfers"));
      EXPECT_TRUE(runs_before(upload, launch));
      EXPECT_TRUE(runs_before(launch, download));
    }
    return stages;
  }

  // An answer may wait only after every 8th or 16th batch.
  static Cases<Lengths> overlap_cases() {
    return cases<Lengths>({{4, 4}, {8, 13, 8, 8, 3}}, {Lengths(20, 2)});
  }

  cl::CommandQueue transfers_;
  cl::CommandQueue compute_;
};

TEST_F(TwoQueues, AmplifiesEveryBatch) {
  for (const Lengths& lengths :
       cases<Lengths>({{4}, {1, 7, 3}}, {{100'003, 1, 4096}, Lengths(20, 2)})) {
    EXPECT_TRUE(amplifies(lengths));
  }
}

TEST_F(TwoQueues, KeepsTransfersAndKernelsInTheirQueues) {
  stages_for({5, 8});
}

TEST_F(TwoQueues, UploadsDuringThePreviousKernel) {
  for (const Lengths& lengths : overlap_cases()) {
    const std::vector<events::Stages> stages = stages_for(lengths);
    for (std::size_t k = 1; k < stages.size(); ++k) {
      ASSERT_TRUE(may_overlap(stages[k].upload, stages[k - 1].launch));
    }
  }
}

TEST_F(TwoQueues, DownloadsDuringTheNextKernel) {
  for (const Lengths& lengths : overlap_cases()) {
    const std::vector<events::Stages> stages = stages_for(lengths);
    for (std::size_t k = 1; k < stages.size(); ++k) {
      ASSERT_TRUE(may_overlap(stages[k - 1].download, stages[k].launch));
    }
  }
}

}  // namespace
}  // namespace workbook::check
