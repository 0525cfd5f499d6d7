// The driver runs commands when it likes, and calls back on its own threads. So no thread waits for it
// while it holds the model's lock.
#include <chrono>
#include <thread>

#include "layer/parts.hpp"
#include "trace/intercept/launches.hpp"

namespace workbook::layer {
namespace {

class RealWaits : public Part {
 public:
  using Part::Part;

  // The trackers wait for one event at a time. Another thread may release it meanwhile.
  void clWaitForEvents(cl_uint /*count*/, const cl_event* list) override {
    cl_event event = *list;
    next_.clRetainEvent(event);
    const auto kept = trace::owned(next_, event, &Api::clReleaseEvent);
    const trace::Unlocked unlocked(model_);
    next_.clWaitForEvents(1, &event);
  }

  // Another thread may yet set the user event. If none can, the rules report a deadlock.
  void on_block(const trace::CommandNode& command) override {
    constexpr int kQuietLooks = 50;
    for (int quiet = 0; !command.ran && quiet < kQuietLooks;) {
      const trace::Unlocked unlocked(model_);
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
      quiet = os::other_threads() == os::OtherThreads::blocked ? quiet + 1 : 0;
    }
  }

  // A read ends at once. From then on only the host can change its destination, or touch it.
  void on_ran(trace::CommandNode& read) override {
    if (!read.details.host.is_destination || read.details.mapping || read.blocking ||
        read.done_in_driver)
      return;
    flush_in_driver(model_, next_);
    if (trace::status_of([&] { clWaitForEvents(1, &read.event); }) == CL_SUCCESS)
      read.done_in_driver = true;
  }
};

}  // namespace

void flush_in_driver(trace::Model& model, trace::Api& driver) {
  for (cl_command_queue queue : model.commands.unflushed_queues())
    trace::status_of([&] { driver.clFlush(queue); });
}

void add_real_waits(trace::LayerStack& stack, Shared& shared) {
  stack.push<RealWaits>(shared);
}

}  // namespace workbook::layer
