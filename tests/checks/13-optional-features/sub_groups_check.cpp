#include <map>

#include "check/session.hpp"
#include "offers.hpp"
#include "trace/recorder/script.hpp"

namespace workbook::check {
namespace {

class SubGroups : public Check {
 protected:
  struct Road {
    int n = 0;
    int group = 0;
    int lanes = 1;  // In a sub-group. Where the kernel runs as it is written, the device chooses.
  };

  static constexpr int kWritesForEachSubGroup = 3;

  SubGroups() { require_feature(offers::sub_groups(), "sub-groups"); }

  // The lanes meet at a sub-group function as a group does at a barrier.
  static void speak_of_lanes(Finding& finding) {
    if (finding.kind != Kind::barrier_divergence) return;
    finding.message =
        (finding.field("returning").empty()
             ? "only some lanes of a sub-group get here: the others have returned, or "
               "wait elsewhere\n"
             : "only some lanes go on: " + finding.field("returning") +
                   " returns here, and others wait for it on line " +
                   finding.field("barrier_line") + "\n") +
        "All lanes must reach each sub-group function and each barrier. Is one of those after a "
        "return, or in an if or a loop in which the lanes differ? A lane without an element must "
        "not return, and must use a value that does not change the result.";
  }

  static Dialect dialect() {
    return offers::newer_language(
        offers::major_version() == 2 ? "#pragma OPENCL EXTENSION cl_khr_subgroups : enable\n" : "");
  }

  // The lowest point moves back by one place from group to group, so that every lane gets its turn.
  // A short last group lies above 0, which shows a spare work-item that brings a 0.
  static std::vector<int> heights(Road road) {
    std::vector<int> in = random_vector<int>(road.n, 1, 9);
    const int most = road.n > 50'000 ? 1'000'000'000 : 9;
    for (int g = 0, begin = 0; begin < road.n; ++g, begin += road.group) {
      const int count = std::min(road.group, road.n - begin);
      const int lowest = random_int(count < road.group ? 1 : -most, most);
      in[begin + count - 1 - g % count] = 0;
      for (int i = begin; i < begin + count; ++i) in[i] += lowest;
    }
    return in;
  }

  static Launched survey(Road road, const std::vector<int>& in) {
    const cl::Kernel kernel = answer_kernel(
        "sub_groups", "above_lowest",
        "global const int* in, global int* out, local int* scratch, int n", dialect());
    trace::play_schedule({.sub_group_size = static_cast<unsigned>(road.lanes)});
    const int sub_groups = trace::traced() ? (road.group - 1) / road.lanes + 1 : road.group;
    return launch(
        kernel, {{road.n}, {road.group}},
        {input("in", in), output<int>("out", {road.n}), local<int>(sub_groups), value(road.n)});
  }

  static testing::AssertionResult has_heights(const Launched& run, const std::vector<int>& in,
                                              Road road) {
    const auto lowest_of = [&](int i) {
      const int begin = i - i % road.group;
      return std::min_element(in.begin() + begin,
                              in.begin() + std::min(begin + road.group, road.n));
    };
    std::vector<int> expected(road.n);
    for (int i = 0; i < road.n; ++i) expected[i] = in[i] - *lowest_of(i);
    const std::vector<int> out = run.result<int>("out").values;
    const auto source = [&](Index at) {
      return fmt::format("in[{}] is {}, and its group's lowest is in[{}], which is {}", at.x,
                         in[at.x], lowest_of(at.x) - in.begin(), *lowest_of(at.x));
    };
    const auto cause = [&](const std::vector<Index>& wrong) -> std::string {
      const auto all = [&](const auto& holds) {
        return std::all_of(wrong.begin(), wrong.end(), [&](Index at) { return holds(at.x); });
      };
      if (all([&](int i) { return i / road.group == road.n / road.group && out[i] == in[i]; }))
        return "In the short last group, 0 counts as the lowest. Which value do spare work-items "
               "use?";
      if (all([&](int i) { return out[i] >= 0 && out[i] < expected[i]; })) {
        return "What was subtracted is the lowest of only a part of the group. Does every "
               "work-item get the result of every sub-group, however many and however short they "
               "are?";
      }
      return "";
    };
    return same_values("out", out, expected, {source, cause});
  }

  static testing::AssertionResult shares_through_lanes(const Launched& run) {
    const trace::Trace* trace = trace_for(run, "use of sub-groups");
    if (trace == nullptr) return testing::AssertionSuccess();
    std::map<int, int> writes_by_group;
    for (const trace::Access& access : trace->accesses) {
      const trace::Array& array = trace->arrays[access.array];
      std::string message;
      if (array.space == trace::Space::local) {
        if (access.op == trace::Op::read ||
            ++writes_by_group[access.group] <= kWritesForEachSubGroup)
          continue;
        message = fmt::format(
            "a group with one sub-group writes to local memory more than {} times\n"
            "Lanes need no memory to find their lowest value. Let one of them store the result.",
            kWritesForEachSubGroup);
      } else if (array.argument >= 0 && !is_own_element(*trace, access)) {
        message = fmt::format(
            "{} uses {}, which is not its own element\n"
            "Use a sub-group function to get the other lanes' values.",
            trace->who(access), trace->where(access));
      } else {
        continue;
      }
      return failure({Kind::over_budget, message, run.file, access.line});
    }
    return testing::AssertionSuccess();
  }

  static bool is_own_element(const trace::Trace& trace, const trace::Access& access) {
    return access.item != trace::Access::kWholeGroup && access.size == sizeof(cl_int) &&
           static_cast<std::size_t>(access.address) ==
               trace.items[access.item].global[0] * sizeof(cl_int);
  }

  static Launched surveyed(Road road) {
    describe("n = {}, {}", road.n,
             !trace::traced()           ? "the device's sub-groups"
             : road.lanes == road.group ? "one sub-group in each group"
                                        : fmt::format("sub-groups of {}", road.lanes));
    reword_findings(road.lanes > 1 ? speak_of_lanes : nullptr);
    const std::vector<int> in = heights(road);
    Launched run = survey(road, in);
    EXPECT_TRUE(has_heights(run, in, road));
    return run;
  }
};

TEST_F(SubGroups, SubtractsTheLowest) {
  for (const Road road : cases<Road>({{4, 4, 4}, {3, 1}, {25, 5, 5}}, {{1'024, 32, 32}}))
    surveyed(road);
}

// A group of 2^k + 1 has a last sub-group of 1, whatever power of two a sub-group has.
TEST_F(SubGroups, CombinesManySubGroups) {
  for (const Road road :
       cases<Road>({{4, 2}, {49, 7}, {25, 5, 2}, {81, 9, 4}},
                   {{289, 17, 8}, {4'225, 65, 16}, {16'641, 129, 64}, {65'536, 256, 8}}))
    surveyed(road);
}

TEST_F(SubGroups, KeepsSpareWorkItemsInStep) {
  for (const Road road : cases<Road>({{7, 4, 4}, {1, 4}, {10, 6, 6}, {13, 8}},
                                     {{70, 64, 16}, {10'007, 100, 8}, {100'003, 256, 32}}))
    surveyed(road);
}

TEST_F(SubGroups, LetsTheLanesDoTheWork) {
  EXPECT_TRUE(shares_through_lanes(surveyed({24, 12, 12})));
}

}  // namespace
}  // namespace workbook::check
