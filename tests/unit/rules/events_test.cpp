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

}  // namespace
}  // namespace workbook::trace::tests
