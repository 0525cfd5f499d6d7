#include <numeric>
#include <set>

#include "offers.hpp"
#include "trace/kernel/ordering.hpp"
#include "trace/recorder/script.hpp"

namespace workbook::check {
namespace {

class C11Atomics : public Check {
 protected:
  struct Job {
    int n = 0;
    int group = 0;
    int first = 0;  // The group that runs first. The one before it is then the last.

    [[nodiscard]] int groups() const { return (n + group - 1) / group; }
  };

  C11Atomics() {
    require_feature(offers::ordered_atomics(), "atomics that acquire and release across groups");
  }

  static testing::AssertionResult counts_and_scans(Job job) {
    describe("n = {}, {}", job.n,
             !trace::traced() ? "in the device's order"
             : job.first == 0 ? "in the order of the ids"
                              : fmt::format("group {} runs last", job.first - 1));
    const std::vector<int> in = elements_for(job);
    const cl::Kernel kernel = answer_kernel(
        "c11_atomics", "count_and_scan",
        "global const int* in, global int* counts, global int* starts, global atomic_int* done, "
        "int n",
        offers::newer_language());
    trace::play_schedule({.first_group = static_cast<std::size_t>(job.first)});
    const Launched run = launch(
        kernel, {{job.n}, {job.group}},
        {input("in", in), output<int>("counts", {job.groups()}),
         output<int>("starts", {job.groups()}), in_out("done", std::vector{0}), value(job.n)});
    if (const trace::Trace* trace = trace_for(run, "memory order and scope")) {
      for (const auto& find : {find_misuse, find_lucky_atomic, find_strong_step}) {
        if (std::optional<Finding> found = find(*trace, job)) {
          found->file = run.file;
          return failure(*found);
        }
      }
    }
    return has_results(run, in, job);
  }

 private:
  enum Position { kIn, kCounts, kStarts, kDone };

  // The ends count, and a 0 between them does not. One large case fills whole groups.
  static std::vector<int> elements_for(Job job) {
    std::vector<int> in = random_vector<int>(job.n, job.group == 256 ? 1 : -5, 9);
    in[job.n / 2] = 0;
    in.front() = in.back() = 1;
    // Of more than four groups, the second counts nothing.
    if (job.groups() > 4) std::fill_n(in.begin() + job.group, job.group, -1);
    return in;
  }

  static testing::AssertionResult has_results(const Launched& run, const std::vector<int>& in,
                                              Job job) {
    std::vector<int> counts(job.groups());
    for (int i = 0; i < job.n; ++i) counts[i / job.group] += in[i] > 0 ? 1 : 0;
    if (auto same = same_values("counts", run.result<int>("counts").values, counts); !same)
      return same;

    std::vector<int> expected(counts.size());
    std::exclusive_scan(counts.begin(), counts.end(), expected.begin(), 0);
    const std::vector<int> starts = run.result<int>("starts").values;
    const auto unset = [](int start) { return trace::is_poison(static_cast<cl_uint>(start)); };
    if (std::all_of(starts.begin(), starts.end(), unset)) {
      return that(false, Kind::wrong_value,
                  "all of starts holds garbage\n"
                  "Does any group detect that it is the last? An atomic function returns the old "
                  "value, so the tickets start at 0.");
    }
    const auto source = [&](Index at) {
      return at.x == 0 ? "no group comes before group 0"
                       : fmt::format("starts[{0}] should be {1}, and counts[{0}] is {2}", at.x - 1,
                                     expected[at.x - 1], counts[at.x - 1]);
    };
    const auto cause = [&](const std::vector<Index>& /*wrong*/) -> std::string {
      if (starts.front() == counts.front() && starts.back() == expected.back() + counts.back())
        return "Each start includes its own group's count. Store the sum before you add to it.";
      return "";
    };
    return same_values("starts", starts, expected, {source, cause});
  }

  // What the task forbids with `in` and `done`.
  static std::optional<Finding> find_misuse(const trace::Trace& trace, Job job) {
    std::set<int> have_drawn;
    for (const trace::Access& access : trace.accesses) {
      const int argument = trace.arrays[access.array].argument;
      if (argument == kDone && !have_drawn.insert(access.group).second) {
        return Finding{.kind = Kind::task_not_done,
                       .message = fmt::format(
                           "{} uses done, which its group has used already\n"
                           "Other groups can run between two calls. Let one work-item of the group "
                           "make one call, which both counts and tells it how many came before.",
                           trace.who(access)),
                       .line = access.line};
      }
      if (argument != kIn || access.item == trace::Access::kWholeGroup) continue;
      const auto bytes = static_cast<std::int64_t>(job.group * sizeof(cl_int));
      const auto own = static_cast<std::int64_t>(trace.items[access.item].group[0]);
      if (access.address / bytes == own && (access.address + access.size - 1) / bytes == own)
        continue;
      return Finding{
          .kind = Kind::over_budget,
          .message = fmt::format("{} reads {}, which belongs to another group\n"
                                 "Let that group count it, and pass the count on through `counts`.",
                                 trace.who(access), trace.where(access)),
          .line = access.line};
    }
    return std::nullopt;
  }

  // Atomic functions in no certain order are no race. But nothing here can cope with an old value
  // or a late store, so only the updates of a counter may come in any order.
  static std::optional<Finding> find_lucky_atomic(const trace::Trace& trace, Job /*job*/) {
    if (!trace.ordering) return std::nullopt;
    const auto deed = [&](const trace::Access& access) {
      return access.missed ? trace::Deed::update : trace.ordering->step_of(trace, access).deed;
    };
    const std::vector<trace::Race> pairs =
        trace.ordering->unordered(trace, 1, [&](const trace::Access& a, const trace::Access& b) {
          if (a.op != trace::Op::atomic || b.op != trace::Op::atomic) return false;
          if (deed(a) != deed(b)) return true;
          const bool counter = a.group == b.group || trace.arrays[a.array].argument == kDone;
          return deed(a) != trace::Deed::load && (!counter || a.replaces || b.replaces);
        });
    if (pairs.empty()) return std::nullopt;
    const auto [first, second] = pairs.front();
    return finding_for(first->group == second->group
                           ? "race-unordered-atomics"
                           : trace.ordering->missing_link(trace, pairs.front()),
                       {{"both_atomic", ""},
                        {"element", trace.where(*first)},
                        {"first", trace.who(*first)},
                        {"first_line", first->line},
                        {"second", trace.who(*second)},
                        {"second_line", second->line}},
                       "", second->line);
  }

  // An order or a scope that the device need not have, or that the function cannot take.
  static std::optional<Finding> find_strong_step(const trace::Trace& trace, Job /*job*/) {
    using trace::Order;
    if (!trace.ordering) return std::nullopt;
    for (const trace::AtomicStep& step : trace.ordering->steps()) {
      const bool both = step.order == Order::acq_rel;
      const char* message = nullptr;
      if (step.order == Order::seq_cst) {
        message =
            "this call has memory_order_seq_cst, which is an optional feature of its own\n"
            "So has every function without _explicit in its name. Name the order that you need.";
      } else if (step.scope == trace::Scope::all_devices) {
        message =
            "this call's scope is all devices, which is an optional feature of its own\n"
            "memory_scope_device includes all the groups of a launch.";
      } else if ((step.deed == trace::Deed::load && (both || step.order == Order::release)) ||
                 (step.deed == trace::Deed::store && (both || step.order == Order::acquire))) {
        message =
            "this function cannot have that order\n"
            "A load cannot release, and a store cannot acquire. Only an update can do both.";
      }
      if (message != nullptr)
        return Finding{.kind = Kind::portability, .message = message, .line = step.access.line};
    }
    return std::nullopt;
  }
};

TEST_F(C11Atomics, CountsInOneGroup) {
  for (const Job job : cases<Job>({{1, 1}, {4, 4}, {5, 8}}, {{256, 256}}))
    ASSERT_TRUE(counts_and_scans(job));
}

TEST_F(C11Atomics, HandsTheCountsOver) {
  for (const Job job : cases<Job>({{8, 4}, {10, 4}}, {{65'536, 256}}))
    ASSERT_TRUE(counts_and_scans(job));
}

TEST_F(C11Atomics, LetsAnyGroupBeTheLast) {
  for (const Job job : cases<Job>({{8, 4, 1}, {18, 4, 2}}, {{100'003, 64}}))
    ASSERT_TRUE(counts_and_scans(job));
}

// The groups outnumber a group's work-items, and the other way round.
TEST_F(C11Atomics, WorksWithAnyGroupSize) {
  for (const Job job : cases<Job>({{7, 1, 2}, {31, 3, 1}, {50, 21}}, {{1'009, 1}, {10'007, 255}}))
    ASSERT_TRUE(counts_and_scans(job));
}

}  // namespace
}  // namespace workbook::check
