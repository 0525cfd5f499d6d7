#include "native_kernel.hpp"

#include "asking.hpp"
#include "check/features.hpp"

namespace workbook::check {
namespace {

class NativeKernel : public Check {
 protected:
  // One call of the answer, with its buffers.
  struct Order {
    std::vector<float> values{};
    int k = 0;
    cl::Buffer scores{};
    cl::Buffer best{};
    std::vector<cl::Event> after{};
    cl::CommandQueue queue{};  ///< The one that the answer was given.
    cl::Event done{};
  };

  NativeKernel() {
    const auto kinds = device().getInfo<CL_DEVICE_EXECUTION_CAPABILITIES>();
    require_feature((kinds & CL_EXEC_NATIVE_KERNEL) != 0, "native kernels");
    trace::advise_against_blocking();
  }

  void move_to(const cl::Device& played) {
    context_ = cl::Context(played);
    queue_ = cl::CommandQueue(context_, played);
    for (cl::CommandQueue& other : others_) other = cl::CommandQueue(context_, played);
  }

  [[nodiscard]] cl::Buffer buffer_with(std::vector<float> values) const {
    return {context_, CL_MEM_COPY_HOST_PTR, sizeof(float) * values.size(), values.data()};
  }

  [[nodiscard]] cl::Buffer garbage(int count) const {
    std::vector<float> values(count);
    trace::poison(values.data(), sizeof(float) * count, count);
    return buffer_with(values);
  }

  [[nodiscard]] Order ready_order(int n, int k) const {
    Order order{random_vector(n), k};
    order.scores = buffer_with(order.values);
    order.best = garbage(k);
    return order;
  }

  // Each event of `after` comes from a queue of its own, so that none implies another. The one in the
  // middle is the copy that fills `scores`. All start once `gates` are open.
  [[nodiscard]] Order pending_order(int n, int k, const std::vector<cl::Event>& gates = {}) const {
    Order order = ready_order(n, k);
    const cl::Buffer source = std::exchange(order.scores, garbage(n));
    for (std::size_t i = 0; i < others_.size(); ++i) {
      const cl::CommandQueue& other = others_.at(i);
      cl::Event& event = order.after.emplace_back();
      if (i == 1) {
        other.enqueueCopyBuffer(source, order.scores, 0, 0, sizeof(float) * n, &gates, &event);
      } else {
        other.enqueueMarkerWithWaitList(&gates, &event);
      }
      trace::command_at(trace::command_count() - 1).name =
          i == 1 ? "the copy that fills `scores`" : fmt::format("the command of `after[{}]`", i);
      other.flush();
    }
    return order;
  }

  void place(Order& order) const {
    show_input("scores", order.values);
    order.queue = queue_;
    const auto answer = [&] {
      cl::Event done = enqueue_highest(queue_, order.scores, order.values.size(), order.best,
                                       order.k, order.after);
      const char mark = 0;
      trace::report_native_pointers_below(&mark);
      return done;
    };
    read_only("scores", order.scores);
    order.done = call(answer, Returns::early);
    const Command* last = trace::command_of(order.done());
    if (last == nullptr) {
      stop({Kind::task_not_done,
            "enqueue_highest returns an empty event\n"
            "Pass its address as the last argument of the command that fills `best`."});
    }
    for (const Command& command : last_call().commands) {
      if (std::count(command.buffers.begin(), command.buffers.end(), order.best()) == 0 ||
          command.id == last->id || last->past.contains(command.id))
        continue;
      stop({.kind = Kind::missing_dependency,
            .message = fmt::format("the returned event may complete before {} has filled `best`",
                                   command.name),
            .frames = command.frames});
    }
  }

  static testing::AssertionResult waits_for_each_event(const Order& order) {
    for (const Command& command : last_call().commands) {
      if (std::count(command.buffers.begin(), command.buffers.end(), order.scores()) == 0) continue;
      for (const cl::Event& event : order.after) {
        if (auto later = runs_before(*trace::command_of(event()), command); !later) return later;
      }
    }
    return testing::AssertionSuccess();
  }

  static testing::AssertionResult is_native(const Order& order) {
    const std::vector<Command> natives = last_call().of_type(CL_COMMAND_NATIVE_KERNEL);
    if (natives.empty()) {
      return that(false, Kind::task_not_done,
                  "no native kernel was enqueued, though this device runs them\n"
                  "CL_DEVICE_EXECUTION_CAPABILITIES has several bits. Test for the one with &.");
    }
    if (auto later = waits_for_each_event(order); !later) return later;
    return never_blocked();
  }

  // Later calls get a new queue.
  void change_queue() { queue_ = cl::CommandQueue(context_, queue_.getInfo<CL_QUEUE_DEVICE>()); }

  static testing::AssertionResult fulfils(const Order& order) {
    order.queue.flush();
    order.done.wait();
    std::vector<float> expected = order.values;
    std::sort(expected.rbegin(), expected.rend());
    expected.resize(order.k);
    if (auto right = same_values("best", contents_of(order.queue, order.best), expected); !right)
      return right;
    return that(
        contents_of(order.queue, order.scores) == order.values, Kind::input_changed,
        "`scores` has changed\nA native function works on the buffer itself, not on a copy.");
  }

  cl::Context context_ = context();
  cl::CommandQueue queue_ = make_queue();
  std::array<cl::CommandQueue, 3> others_{make_queue(), make_queue(), make_queue()};
};

TEST_F(NativeKernel, FindsTheHighestScores) {
  using Sizes = std::pair<int, int>;
  for (const auto& [n, k] : cases<Sizes>({{1, 1}, {5, 3}, {4, 4}, {67, 1}}, {{100'003, 300}})) {
    describe("n = {}, k = {}", n, k);
    Order order = ready_order(n, k);
    place(order);
    ASSERT_TRUE(is_native(order));
    ASSERT_TRUE(fulfils(order));
  }
}

TEST_F(NativeKernel, TakesItsTurnWithoutBlocking) {
  describe("n = 7, k = 3, the scores wait for a user event");
  cl::UserEvent gate(context_);
  Order order = pending_order(7, 3, {gate});
  place(order);
  ASSERT_TRUE(is_native(order));
  gate.setStatus(CL_COMPLETE);
  EXPECT_TRUE(fulfils(order));
}

TEST_F(NativeKernel, ServesSeveralOrdersAtOnce) {
  describe("two calls before either runs: n = 6, k = 2, then n = 9, k = 4");
  cl::UserEvent gate(context_);
  std::vector<Order> orders;
  for (const auto& [n, k] : {std::pair{6, 2}, {9, 4}}) {
    place(orders.emplace_back(pending_order(n, k, {gate})));
    ASSERT_TRUE(is_native(orders.back()));
  }
  gate.setStatus(CL_COMPLETE);
  for (const Order& order : orders) ASSERT_TRUE(fulfils(order));

  describe("two calls with different queues: n = 8, k = 5, then n = 4, k = 1, which runs first");
  cl::UserEvent later(context_);
  Order slow = pending_order(8, 5, {later});
  place(slow);
  change_queue();
  Order quick = ready_order(4, 1);
  place(quick);
  ASSERT_TRUE(fulfils(quick));
  later.setStatus(CL_COMPLETE);
  EXPECT_TRUE(fulfils(slow));
}

TEST_F(NativeKernel, ManagesWithoutNativeKernels) {
  move_to(asking::play_alone({.name = "A GPU", .type = CL_DEVICE_TYPE_GPU}));
  describe("n = 5, k = 2, on a GPU without native kernels");
  Order ready = ready_order(5, 2);
  place(ready);
  ASSERT_TRUE(fulfils(ready));

  move_to(asking::play_alone({.name = "A CPU"}));
  describe("n = 37, k = 11, on a CPU without native kernels; the scores come from other queues");
  Order pending = pending_order(37, 11);
  place(pending);
  ASSERT_TRUE(waits_for_each_event(pending));
  ASSERT_TRUE(fulfils(pending));

  describe("two calls with different queues, on a CPU without native kernels: n = 6, k = 3");
  std::vector<Order> orders;
  for (int i = 0; i < 2; ++i) {
    change_queue();
    place(orders.emplace_back(ready_order(6, 3)));
  }
  for (const Order& order : orders) ASSERT_TRUE(fulfils(order));
}

}  // namespace
}  // namespace workbook::check
