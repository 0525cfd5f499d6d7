#include "event_callback.hpp"

#include <deque>

#include "check/check.hpp"
#include "commands.hpp"

namespace workbook::check {
namespace {

// One call of the answer, and what its notify has been told since.
class Request {
 public:
  enum class Queue { held, free };

  explicit Request(int n, cl::CommandQueue queue = make_queue())
      : job_(n), results_(n), queue_(std::move(queue)) {}

  // A held queue runs nothing until release().
  testing::AssertionResult starts(Queue state) {
    if (state == Queue::held) {
      gate_ = cl::UserEvent(context());
      const std::vector<cl::Event> after{gate_};
      queue_.enqueueBarrierWithWaitList(&after);
    }
    trace::advise_against_blocking();
    call([&] { event_callback(queue_, job_.kernel, job_.out, results_, notify()); },
         Returns::early);
    commands_ = last_call().commands;
    if (auto alone = used_no_thread(); !alone) return alone;
    if (auto once = launched("amplify", 1); !once) return once;
    if (auto prompt = never_blocked(); !prompt) return prompt;
    // The read may be in the callback, and a mistake there is the one to show.
    if (state == Queue::held && events::orders_in(commands_).download == nullptr)
      release(CL_COMPLETE);
    if (auto placed = reads_and_flushes(); !placed) return placed;
    return state == Queue::held ? awaits_the_callback() : testing::AssertionSuccess();
  }

  void release(cl_int status) { gate_.setStatus(status); }

  [[nodiscard]] testing::AssertionResult notified(int times) const {
    return that(calls_ == times, Kind::task_not_done,
                "notify has been called {} times for a read that is {}, expected {}", calls_,
                times == 0 ? "still waiting for a user event" : "complete",
                times == 0 ? "none" : "once");
  }

  [[nodiscard]] testing::AssertionResult survives_another_call() const {
    return that(token_.use_count() > 1, Kind::task_not_done,
                "the second call destroys the first call's notify\n"
                "Each call needs a copy of its own, but a global or static variable is shared by "
                "all calls.");
  }

  // `if_told_false` is the likely cause of a notify(false).
  testing::AssertionResult delivered(const char* if_told_false =
                                         "On success the status is CL_COMPLETE, which is 0: "
                                         "neither positive nor, as a bool, true.") {
    if (calls_ == 0 && called_back_at_once()) return missed_the_callback();
    if (auto once = notified(1); !once) return once;
    queue_.finish();
    const std::vector<float> expected = job_.results_for(job_.input);
    if (auto right = same_values("results", results_, expected); !right) return right;
    if (results_when_notified_ != expected) {
      return that(false, Kind::missing_wait,
                  "notify is called before the results have arrived\n"
                  "Only the read's event, at CL_COMPLETE, says that they have.");
    }
    if (told_) return released_its_events();
    return that(false, Kind::wrong_value,
                "notify is called with false, though the results have arrived\n{}", if_told_false);
  }

  [[nodiscard]] testing::AssertionResult reported_failure() const {
    if (auto once = notified(1); !once) return once;
    return that(!told_, Kind::wrong_value,
                "notify is called with true, though the read has failed\n"
                "A callback for CL_COMPLETE also runs after an error, with a negative status.");
  }

  [[nodiscard]] testing::AssertionResult cleaned_up() const {
    if (auto released = released_its_events(); !released) return released;
    return that(token_.use_count() == 1, Kind::leak,
                "your copy of notify is never destroyed\n"
                "The callback is its last user, so the callback has to delete it.");
  }

 private:
  Notify notify() {
    return [this, token = token_](bool arrived) {
      ++calls_;
      told_ = arrived;
      results_when_notified_ = results_;
    };
  }

  static testing::AssertionResult missed_the_callback() {
    const std::vector<trace::ApiCall>& calls = last_call().calls;
    const auto registers = std::find_if(calls.begin(), calls.end(), [](const trace::ApiCall& made) {
      return made.name == "clSetEventCallback";
    });
    return failure({.kind = Kind::wrong_value,
                    .message =
                        "the callback has run inside this call, and has not called notify\n"
                        "If the command is already complete, a driver may run the callback at "
                        "once. Prepare all that the callback needs before you register it.",
                    .frames = registers->frames});
  }

  [[nodiscard]] testing::AssertionResult released_its_events() const {
    for (const Command& command : commands_) {
      if (trace::references_to(command.event) == 0) continue;
      return failure({.kind = Kind::leak,
                      .message = fmt::format(
                          "the event of {} still has a reference after the callback has run\n"
                          "An event lives until its callbacks have run, so it needs no retain for "
                          "them. If you keep it anyway, the callback has to release it.",
                          command.name),
                      .frames = command.frames});
    }
    return testing::AssertionSuccess();
  }

  [[nodiscard]] testing::AssertionResult reads_and_flushes() const {
    const Command* download = events::orders_in(commands_).download;
    if (download == nullptr) {
      return that(false, Kind::task_not_done,
                  "no read of out follows the kernel when the function returns");
    }
    return that(download->flushed, Kind::missing_flush,
                "the function returns without having flushed the read\n"
                "Nothing waits for this queue, so a driver may never send its commands to the "
                "device, and the callback may never run.");
  }

  [[nodiscard]] testing::AssertionResult awaits_the_callback() const {
    if (calls_ > 0) {
      return that(false, Kind::missing_wait,
                  "notify is called before the kernel has even started\n"
                  "Enqueuing only puts a command into the queue. Call notify from a callback on "
                  "the read's event.");
    }
    if (last_call().count("clSetEventCallback") == 0) {
      return that(false, Kind::task_not_done, "no callback is registered, so nothing calls notify");
    }
    return that(token_.use_count() > 1, Kind::use_after_release,
                "notify is destroyed when the function returns, but the callback has not run yet\n"
                "It would use a parameter or a local variable that no longer exists. Give it a "
                "copy on the heap.");
  }

  events::Job job_;
  std::vector<float> results_;
  std::vector<float> results_when_notified_;
  int calls_ = 0;
  bool told_ = false;
  std::shared_ptr<int> token_ = std::make_shared<int>();  // Counts the copies of notify.
  std::vector<Command> commands_;
  cl::UserEvent gate_;
  cl::CommandQueue queue_;  // Last, since its release may set callbacks off.
};

class EventCallback : public Check {};

TEST_F(EventCallback, NotifiesWhenTheResultsHaveArrived) {
  for (const int n : cases({1, 7}, {100'003})) {
    keep_device();
    // Held first: there, a callback whose data has died is found without running it.
    describe("n = {}, with the queue blocked by a user event until you return", n);
    Request held(n);
    ASSERT_TRUE(held.starts(Request::Queue::held));
    held.release(CL_COMPLETE);
    ASSERT_TRUE(held.delivered());

    describe("n = {}", n);
    Request prompt(n);
    ASSERT_TRUE(prompt.starts(Request::Queue::free));
    ASSERT_TRUE(prompt.delivered());

    keep_device({.calls_back_at_once = true});
    describe("n = {}", n);
    Request at_once(n);
    ASSERT_TRUE(at_once.starts(Request::Queue::free));
    ASSERT_TRUE(at_once.delivered());
  }
}

TEST_F(EventCallback, KeepsTwoCallsApart) {
  describe("two calls, blocked by user events, of which the second finishes first");
  Request first(5);
  Request second(13);
  ASSERT_TRUE(first.starts(Request::Queue::held));
  ASSERT_TRUE(second.starts(Request::Queue::held));
  ASSERT_TRUE(first.survives_another_call());
  second.release(CL_COMPLETE);
  ASSERT_TRUE(first.notified(0));
  ASSERT_TRUE(second.delivered());
  first.release(CL_COMPLETE);
  ASSERT_TRUE(first.delivered());
  ASSERT_TRUE(second.notified(1));

  for (const int calls : cases({3}, {20})) {
    describe("{} calls in one queue, blocked by user events, which finish in their order", calls);
    const cl::CommandQueue queue = make_queue();
    std::deque<Request> requests;
    for (int k = 0; k < calls; ++k) requests.emplace_back(k == 1 ? 7 : 4, queue);
    for (Request& request : requests) ASSERT_TRUE(request.starts(Request::Queue::held));
    for (Request& request : requests) {
      ASSERT_TRUE(request.notified(0));
      request.release(CL_COMPLETE);
      ASSERT_TRUE(request.notified(1));
    }
    for (Request& request : requests) ASSERT_TRUE(request.delivered());
  }

  // A ring of slots, which are used in turn, would lose the oldest call.
  for (const int calls : cases({}, {70})) {
    describe("a call that stays blocked by a user event, while {} later ones finish", calls);
    Request oldest(5);
    ASSERT_TRUE(oldest.starts(Request::Queue::held));
    for (int k = 0; k < calls; ++k) {
      Request later(1);
      ASSERT_TRUE(later.starts(Request::Queue::held));
      later.release(CL_COMPLETE);
      ASSERT_TRUE(later.notified(1));
    }
    oldest.release(CL_COMPLETE);
    ASSERT_TRUE(oldest.delivered());
  }
}

TEST_F(EventCallback, ReportsAFailure) {
  describe("the queue is blocked by a user event, which then fails");
  Request request(4);
  ASSERT_TRUE(request.starts(Request::Queue::held));
  request.release(CL_OUT_OF_RESOURCES);
  ASSERT_TRUE(request.reported_failure());

  describe(
      "two calls, blocked by user events, of which the second fails and then the first completes");
  Request first(5);
  Request second(3);
  ASSERT_TRUE(first.starts(Request::Queue::held));
  ASSERT_TRUE(second.starts(Request::Queue::held));
  ASSERT_TRUE(first.survives_another_call());
  second.release(CL_OUT_OF_RESOURCES);
  ASSERT_TRUE(second.reported_failure());
  first.release(CL_COMPLETE);
  EXPECT_TRUE(first.delivered(
      "Only the other call has failed. Do the two calls share a global or static variable?"));
}

TEST_F(EventCallback, CleansUpAfterEitherOutcome) {
  for (const cl_int status : {CL_COMPLETE, CL_OUT_OF_RESOURCES}) {
    describe("the queue is blocked by a user event, which then {}",
             status == CL_COMPLETE ? "completes" : "fails");
    Request request(4);
    ASSERT_TRUE(request.starts(Request::Queue::held));
    request.release(status);
    ASSERT_TRUE(request.notified(1));
    EXPECT_TRUE(request.cleaned_up());
  }
}

}  // namespace
}  // namespace workbook::check
