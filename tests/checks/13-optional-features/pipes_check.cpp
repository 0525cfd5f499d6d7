#include "pipes.hpp"

#include <array>
#include <climits>
#include <set>

#include "check/session.hpp"
#include "offers.hpp"

namespace workbook::check {
namespace {

class Pipes : public Check {
 protected:
  struct Alarm {
    cl_int index = 0;
    cl_int reading = 0;
  };

  struct Drained {
    std::vector<Alarm> alarms{};
    int capacity = 0;
    int held = 0;
  };

  Pipes() { require_feature(offers::pipes(), "pipes"); }

  static cl::Kernel sender() {
    return answer_kernel(
        "pipes", "send_alarms",
        "write_only pipe int2 alarms, global const int* in, global int* lost, int limit, int n",
        offers::newer_language());
  }

  static cl::Kernel taker() {
    return answer_kernel("pipes", "take_alarms", "read_only pipe int2 alarms, global int* summary",
                         offers::newer_language());
  }

  static cl::Kernel own(const std::string& name) {
    return given_kernel("13-optional-features/pipe_ends.cl", name, offers::newer_language());
  }

  static cl::Memory make_pipe(int capacity) {
    cl_int status = CL_SUCCESS;
    cl_mem pipe = clCreatePipe(context()(), 0, sizeof(Alarm), capacity, nullptr, &status);
    ocl::check(status, "clCreatePipe");
    return cl::Memory(pipe, false);
  }

  // All but the pipe, which is argument 0.
  template <typename... Arguments>
  static void set_others(cl::Kernel& kernel, const Arguments&... arguments) {
    cl_uint index = 0;
    (kernel.setArg(++index, arguments), ...);
  }

  static void run(cl::Kernel kernel, const cl::Memory& pipe, int items, int group) {
    kernel.setArg(0, pipe);
    const cl::CommandQueue queue = make_queue();
    queue.enqueueNDRangeKernel(
        kernel, cl::NullRange,
        cl::NDRange(static_cast<std::size_t>(items + group - 1) / group * group),
        cl::NDRange(group));
    queue.finish();
  }

  // `use` gets the kernel drain, and has to run it to its end.
  static Drained drained_by(int room, const std::function<void(cl::Kernel&)>& use) {
    const cl::Buffer packets = buffer_of(std::vector<Alarm>(room));
    const cl::Buffer tally = buffer_of(std::vector<cl_int>(3));
    cl::Kernel drain = own("drain");
    set_others(drain, packets, tally, room);
    use(drain);
    const cl::CommandQueue queue = make_queue();
    const std::vector<cl_int> numbers = contents_of<cl_int>(queue, tally);
    Drained drained{contents_of<Alarm>(queue, packets), numbers[1], numbers[2]};
    drained.alarms.resize(numbers[0]);
    return drained;
  }

  static std::vector<Alarm> alarms_in(const std::vector<int>& in, int limit) {
    std::vector<Alarm> alarms;
    for (int i = 0; i < std::ssize(in); ++i) {
      if (in[i] > limit) alarms.push_back({i, in[i]});
    }
    return alarms;
  }

  // The first is an alarm, and the last is at the limit.
  static std::vector<int> readings(int n, int limit) {
    std::vector<int> in = random_vector<int>(n, limit - 5, limit + 5);
    in.back() = limit;
    in.front() = limit + 3;
    return in;
  }

  static testing::AssertionResult are_alarms(const std::vector<Alarm>& sent,
                                             const std::vector<int>& in, int limit) {
    std::set<int> seen;
    for (const auto& [index, reading] : sent) {
      const std::string why =
          index < 0 || index >= std::ssize(in)
              ? fmt::format(
                    "`in` has no element {}\nThe index comes first in a packet, and spare "
                    "work-items send nothing.",
                    index)
          : in[index] != reading       ? fmt::format("in[{}] is {}", index, in[index])
          : reading <= limit           ? "that reading is not above the limit"
          : !seen.insert(index).second ? "it holds it twice"
                                       : "";
      if (why.empty()) continue;
      return failure(
          {Kind::wrong_value,
           fmt::format("the pipe holds the packet ({}, {}), but {}", index, reading, why),
           "pipes.cl"});
    }
    return testing::AssertionSuccess();
  }

  // What lies beyond `in` would be an alarm too, so that a spare work-item gives itself away.
  static testing::AssertionResult sends(int n, int limit, int capacity) {
    describe("n = {}, limit {}, a pipe for {}, groups of 16", n, limit, capacity);
    const std::vector<int> in = readings(n, limit);
    std::vector<int> padded = in;
    padded.resize(n + 16, limit + 1);
    const cl::Memory pipe = make_pipe(capacity);
    const Launched launched =
        with_guarded_buffers("pipes.cl", {input("in", padded), in_out("lost", std::vector<int>{0})},
                             [&](const std::vector<cl::Buffer>& buffers) {
                               cl::Kernel send = sender();
                               set_others(send, buffers[0], buffers[1], limit, n);
                               run(send, pipe, n, 16);
                             });
    const Drained sent = drained_by(capacity, [&](cl::Kernel& drain) { run(drain, pipe, 1, 1); });
    if (auto right = are_alarms(sent.alarms, in, limit); !right) return right;

    const int all = static_cast<int>(alarms_in(in, limit).size());
    // Intel's runtime 2026.2 lets nobody read a pipe once a write to it has failed.
    const int fitted =
        std::max(static_cast<int>(sent.alarms.size()), all > capacity ? sent.held : 0);
    const int lost = launched.result<int>("lost")(0);
    if (fitted < std::min(all, capacity)) {
      return failure({Kind::wrong_value,
                      fmt::format("send_alarms puts {} into the pipe, expected {}",
                                  count_of(fitted, "packet"), std::min(all, capacity)),
                      "pipes.cl"});
    }
    if (lost == all - fitted) return testing::AssertionSuccess();
    return failure(
        {Kind::wrong_value,
         fmt::format(
             "*lost is {}, expected {}: of {}, the pipe has taken {}\n{}", lost, all - fitted,
             count_of(all, "alarm"), fitted,
             lost == fitted ? "write_pipe returns 0 when it has worked, not when it has failed."
             : lost == 0    ? "A full pipe drops the packet, and only write_pipe's result says so."
                            : "Is each alarm that does not fit counted once, and atomically?"),
         "pipes.cl"});
  }

  static std::vector<int> empty_summary() { return {0, INT_MAX, INT_MIN}; }

  static testing::AssertionResult sums_up(const std::vector<int>& summary,
                                          const std::vector<Alarm>& alarms, int items) {
    std::vector<int> expected = empty_summary();
    for (const Alarm& alarm : alarms) {
      expected = {expected[0] + 1, std::min(expected[1], alarm.index),
                  std::max(expected[2], alarm.reading)};
    }
    std::string cause;
    if (summary[0] == expected[0]) {
      cause = "The count is right. Packets come in no certain order, so each must be compared.";
    } else if (summary[0] == items && items > expected[0]) {
      cause = "Every work-item has counted an alarm. read_pipe returns 0 only if it has got one.";
    } else if (summary[0] == items) {
      cause = "Each work-item has taken one packet, and the others are still in the pipe.";
    }
    const auto meaning = [](Index at) {
      return std::string(std::array{"it is the number of alarms", "it is their lowest index",
                                    "it is their highest reading"}
                             .at(at.x));
    };
    return same_values("summary", summary, expected,
                       {meaning, [&](const std::vector<Index>& /*wrong*/) { return cause; }});
  }

  static void through_pipe(const cl::CommandQueue& queue, cl::Kernel& send, int n, cl::Kernel& take,
                           int capacity) {
    trace::name_commands([&](const Command& command) {
      return command.kernel == send()   ? "`send`"
             : command.kernel == take() ? "`take`"
                                        : command.name;
    });
    const cl::Event taken =
        call([&] { return enqueue_through_pipe(queue, send, n, take, capacity); });
    const std::string first = send.getInfo<CL_KERNEL_FUNCTION_NAME>();
    const std::string second = take.getInfo<CL_KERNEL_FUNCTION_NAME>();
    if (launched(first, 1) && launched(second, 1) && never_blocked()) {
      const Command reader = last_call().launches(second).front();
      const Command* last = trace::command_of(taken());
      EXPECT_TRUE(runs_before(last_call().launches(first).front(), reader) &&
                  that(last != nullptr && (last->id == reader.id || last->past.contains(reader.id)),
                       Kind::task_not_done, "the returned event is not that of `take`"));
    }
    stop_if_failed();
    queue.finish();
  }

  // With two answer files, the engine cannot tell in which a finding without a line belongs.
  static void blame_the_host(Finding& finding) {
    if (finding.file.empty() && finding.frames.empty()) finding.file = "pipes.cpp";
  }
};

TEST_F(Pipes, SendsEachAlarm) {
  for (const auto& [n, limit] : {std::pair{1, 4}, {8, 4}, {37, -7}, {20'011, 0}})
    ASSERT_TRUE(sends(n, limit, n + 16));
}

TEST_F(Pipes, CountsWhatDoesNotFit) {
  for (const auto& [n, capacity] : {std::pair{20, 2}, {37, 1}, {200'003, 1'000}})
    ASSERT_TRUE(sends(n, -2, capacity));
}

TEST_F(Pipes, TakesEveryAlarm) {
  reword_findings([](Finding& finding) { finding.file = "pipes.cl"; });
  for (const auto& sizes : {std::pair{3, 8}, {0, 4}, {7, 2}, {5, 1}, {100'003, 4'096}}) {
    const int count = sizes.first;
    const int items = sizes.second;
    describe("{} in the pipe, {}", count_of(count, "packet"), count_of(items, "work-item"));
    // The lowest index is in the middle, and the readings are below 0 if there are few.
    std::vector<Alarm> alarms(count);
    for (int k = 0; k < count; ++k)
      alarms[k] = {2 + (k + count / 2 + 1) % count, random_int(-20, count - 8)};
    const cl::Memory pipe = make_pipe(count + 3);
    if (count > 0) {
      const cl::Buffer packets = buffer_of(alarms);
      cl::Kernel fill = own("fill");
      set_others(fill, packets, count);
      run(fill, pipe, 1, 1);
    }
    const Launched launched = with_guarded_buffers("pipes.cl", {in_out("summary", empty_summary())},
                                                   [&](const std::vector<cl::Buffer>& buffers) {
                                                     cl::Kernel take = taker();
                                                     set_others(take, buffers[0]);
                                                     run(take, pipe, items, std::min(items, 64));
                                                   });
    ASSERT_TRUE(sums_up(launched.result<int>("summary").values, alarms, items));
  }
}

TEST_F(Pipes, JoinsTwoKernels) {
  reword_findings(blame_the_host);
  const cl::CommandQueue queue = make_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  for (const auto& sizes : {std::pair{5, 7}, {1, 1}, {37, 100}, {10'007, 10'007}}) {
    const int n = sizes.first;
    const int capacity = sizes.second;
    describe("n = {}, capacity {}, the check's kernels, an out-of-order queue", n, capacity);
    cl::Kernel send = own("send_ids");
    set_others(send, n);
    const Drained drained = drained_by(
        capacity, [&](cl::Kernel& drain) { through_pipe(queue, send, n, drain, capacity); });
    ASSERT_TRUE(that(drained.capacity == capacity, Kind::wrong_argument,
                     "the pipe has room for {} packets, expected {}\n"
                     "clCreatePipe takes the bytes of one packet, and then a number of packets.",
                     drained.capacity, capacity));
    const std::size_t items = last_call().launches("send_ids").front().global[0];
    ASSERT_TRUE(that(items >= static_cast<std::size_t>(n), Kind::task_not_done,
                     "`send` is launched with {}, and needs {}", count_of(items, "work-item"), n));
    ASSERT_TRUE(same_value("the number of packets that reach `take`", drained.alarms.size(), n));
  }
}

TEST_F(Pipes, WorksFromEndToEnd) {
  for (const int n : {8, 50'021}) {
    describe("n = {}, limit 4, both of your kernels", n);
    const std::vector<int> in = readings(n, 4);
    const Launched launched = with_guarded_buffers(
        "pipes.cl",
        {input("in", in), in_out("lost", std::vector<int>{0}), in_out("summary", empty_summary())},
        [&](const std::vector<cl::Buffer>& buffers) {
          cl::Kernel send = sender();
          cl::Kernel take = taker();
          set_others(send, buffers[0], buffers[1], 4, n);
          set_others(take, buffers[2]);
          through_pipe(make_queue(), send, n, take, n);
        });
    ASSERT_TRUE(sums_up(launched.result<int>("summary").values, alarms_in(in, 4), -1));
  }
}

}  // namespace
}  // namespace workbook::check
