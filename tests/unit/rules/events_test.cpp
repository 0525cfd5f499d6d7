// Events, callbacks and the order of commands.
#include "host.hpp"

namespace workbook::trace::tests {
namespace {

RULE("missing-dependency-in-queue") {
  queue = new_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  cl_event first = fill(queue);
  fill(queue, wrong ? Events{} : Events{first});
}

RULE("missing-dependency-across-queues") {
  fill(new_queue());
  fill(wrong ? queue : command_at(0).queue);
}

RULE("buffer-shared-by-devices") {
  move_to({{}, {}});
  cl_command_queue other = new_queue(0, wrong ? 1 : 0);
  clEnqueueFillBuffer(queue, buffer, data.data(), 4, 0, 16, 0, nullptr, nullptr);
  clEnqueueFillBuffer(other, buffer, data.data(), 4, 16, 16, 0, nullptr, nullptr);
}

RULE("dependency-not-flushed") {
  cl_command_queue other = new_queue();
  fill(queue, {fill(other)});
  if (!wrong) clFlush(other);
  clFinish(queue);
}

STRICT_RULE("poll-without-flush") {
  cl_event done = fill(queue);
  if (!wrong) clFlush(queue);
  for (cl_int status = CL_QUEUED; status != CL_COMPLETE;)
    clGetEventInfo(done, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr);
}

RULE("wait-for-unset-user-event") {
  cl_event gate = new_gate();
  fill(queue, {gate});
  if (!wrong) clSetUserEventStatus(gate, CL_COMPLETE);
  clFinish(queue);
}

// The callback gives up the answer's reference, and with `wrong` one more.
RULE("callback-releases-event") {
  const auto release = [](cl_event event, cl_int /*status*/, void* twice) {
    clReleaseEvent(event);
    if (twice != nullptr) clReleaseEvent(event);
  };
  clSetEventCallback(fill(queue), CL_COMPLETE, release, wrong ? this : nullptr);
  clFlush(queue);
}

RULE("callback-parameters") {
  const auto ignore = [](cl_event /*event*/, cl_int /*status*/, void* /*data*/) {};
  clSetEventCallback(fill(queue), wrong ? CL_QUEUED : CL_COMPLETE, ignore, nullptr);
}

RULE("empty-event-list") {
  cl_event done = fill(queue);
  clWaitForEvents(wrong ? 0 : 1, &done);
}

RULE("not-a-user-event") {
  clSetUserEventStatus(wrong ? fill(queue) : new_gate(), CL_COMPLETE);
}

RULE("user-event-status") {
  clSetUserEventStatus(new_gate(), wrong ? CL_RUNNING : CL_OUT_OF_RESOURCES);
}

RULE("user-event-set-twice") {
  cl_event gate = new_gate();
  clSetUserEventStatus(gate, CL_COMPLETE);
  clSetUserEventStatus(wrong ? gate : new_gate(), CL_COMPLETE);
}

void time_a_fill(Host& host, cl_command_queue queue, bool waits) {
  cl_event done = host.fill(queue);
  if (waits) clFinish(queue);
  clGetEventProfilingInfo(done, CL_PROFILING_COMMAND_END, 8, host.data.data(), nullptr);
}

RULE("profiling-not-enabled") {
  time_a_fill(*this, new_queue(wrong ? 0 : CL_QUEUE_PROFILING_ENABLE), true);
}

RULE("profiling-before-wait") {
  time_a_fill(*this, new_queue(CL_QUEUE_PROFILING_ENABLE), !wrong);
}

void poll_until_complete(cl_event event) {
  for (cl_int status = CL_QUEUED; status > CL_COMPLETE;)
    clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr);
}

TEST(Polling, PutsNoCommandsInOrderButPreventsTheirOverlap) {
  for (const bool waits : {false, true}) {
    Host host;
    cl_event first = host.fill(host.queue);
    clFlush(host.queue);
    poll_until_complete(first);
    if (waits) clWaitForEvents(1, &first);
    const Command& second = *command_of(host.fill(host.new_queue()));
    EXPECT_EQ(second.past.contains(command_of(first)->id), waits);
    EXPECT_TRUE(second.behind.contains(command_of(first)->id));
    EXPECT_EQ(host.mistakes().size(), waits ? 0U : 1U);
  }
}

TEST(Polling, DeliversNoDataButTheTimes) {
  Host host;
  host.queue = host.new_queue(CL_QUEUE_PROFILING_ENABLE);
  cl_event done = host.read(CL_FALSE);
  clFlush(host.queue);
  poll_until_complete(done);
  cl_ulong end = 0;
  EXPECT_EQ(clGetEventProfilingInfo(done, CL_PROFILING_COMMAND_END, sizeof end, &end, nullptr),
            CL_SUCCESS);
  host.end();
  EXPECT_EQ(host.mistakes(), std::vector<std::string>{"return-before-transfer-ends"});
  EXPECT_TRUE(contains(host.entries.back().finding.message, "is not a wait"));
}

RULE("release-before-user-event") {
  cl_event gate = new_gate();
  cl_mem unrelated = clCreateBuffer(context, 0, kBytes, nullptr, nullptr);
  clReleaseEvent(fill(queue, {gate}));
  if (wrong) clReleaseMemObject(unrelated);
  clSetUserEventStatus(gate, CL_COMPLETE);
  if (!wrong) clReleaseMemObject(unrelated);
}

TEST(UserEventOfTheCaller, DoesNotForbidARelease) {
  Host host;
  end_answer(false);
  host.fill(host.queue, {host.new_gate()});
  begin_answer();
  clReleaseMemObject(host.new_buffer());
  EXPECT_EQ(host.mistakes(), std::vector<std::string>{});
}

RULE("user-event-never-set") {
  cl_event gate = new_gate();
  fill(queue, wrong ? Events{gate} : Events{});
  clReleaseEvent(gate);
}

RULE("event-in-own-wait-list") {
  cl_event first = fill(queue);
  cl_event second = nullptr;
  clEnqueueMarkerWithWaitList(queue, 1, &first, wrong ? &first : &second);
  kept(wrong ? first : second);
}

// Runs `body` in a callback, and waits for that.
void in_a_callback(Host& host, std::function<void()> body) {
  const auto run = [](cl_event /*event*/, cl_int /*status*/, void* function) {
    (*static_cast<std::function<void()>*>(function))();
  };
  clSetEventCallback(host.fill(host.queue), CL_COMPLETE, run, &body);
  clFlush(host.queue);
  end_answer(true);
  begin_answer();
}

RULE("callback-blocks") {
  in_a_callback(*this, [&] { read(wrong ? CL_TRUE : CL_FALSE); });
  clFinish(queue);
}

STRICT_RULE("callback-data-freed") {
  const auto ignore = [](cl_event /*event*/, cl_int /*status*/, void* /*data*/) {};
  const auto own = std::make_unique<int>();
  clSetEventCallback(fill(queue), CL_COMPLETE, ignore, own.get());
  if (wrong) return;
  clFlush(queue);
  end_answer(false);
  begin_answer();
}

RULE("costly-call-in-callback") {
  in_a_callback(*this, [&] { wrong ? void(new_queue()) : void(new_buffer()); });
}

TEST(DestructorCallback, MustNotBlockEither) {
  const Host host;
  const auto finish = [](cl_mem /*buffer*/, void* queue) {
    clFinish(static_cast<cl_command_queue>(queue));
  };
  cl_mem buffer = host.new_buffer();
  clSetMemObjectDestructorCallback(buffer, finish, host.queue);
  clReleaseMemObject(buffer);
  EXPECT_EQ(host.mistakes(), std::vector<std::string>{"callback-blocks"});
}

}  // namespace
}  // namespace workbook::trace::tests
