// A callback comes only once its command has been flushed. While the answer runs, it comes late and
// on another thread. When the check sets one off, it has run by the time the check's call returns.
// A device that calls back at once has flushed and finished the command by the time of registering.
#include <chrono>
#include <map>
#include <thread>
#include <utility>

#include "trace/strict/strict.hpp"

namespace workbook::trace {
namespace {

class LateCallbacks : public StrictLayer {
 public:
  using StrictLayer::StrictLayer;

  void clSetEventCallback(cl_event event, cl_int status,
                          void(CL_CALLBACK* function)(cl_event, cl_int, void*),
                          void* data) override {
    const CommandNode& command = model_.commands.at(model_.objects.look_up(event)->command);
    if (options_.traits.calls_back_at_once && model_.in_answer && command.ran) {
      if (options_.traits.on_shown) options_.traits.on_shown({});
      for (CommandNode* earlier : model_.commands.unseen()) {
        if (earlier->id == command.id || command.past.contains(earlier->id))
          earlier->flushed = true;
      }
      function(event, reached_by(command, status), data);
    } else {
      pending_.emplace(command.id, Pending{status, function, data});
    }
    on_progress();
  }

  void on_progress() override {
    // A callback may add others, or set them off.
    for (auto due = next_due(); !due.empty(); due = next_due()) {
      const CommandNode& command = model_.commands.at(due.key());
      const Pending pending = due.mapped();
      const cl_int status = reached_by(command, pending.status);
      if (!model_.in_answer) {
        pending.function(command.event, status, pending.data);
        continue;
      }
      threads_.emplace_back([pending, status, event = command.event] {
        on_callback_thread() = true;
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
        pending.function(event, status, pending.data);
      });
    }
  }

  void on_idle() override {
    while (!threads_.empty() && !on_callback_thread()) {
      std::vector<std::thread> threads = std::exchange(threads_, {});
      model_.mutex.unlock();
      for (std::thread& thread : threads) thread.join();
      model_.mutex.lock();
    }
  }

 private:
  struct Pending {
    cl_int status;
    void(CL_CALLBACK* function)(cl_event, cl_int, void*);
    void* data;
  };
  using ByCommand = std::multimap<std::size_t, Pending>;

  static bool& on_callback_thread() {
    thread_local bool here = false;
    return here;
  }

  // Lets the driver finish the command, and returns the status that its callback is told.
  cl_int reached_by(const CommandNode& command, cl_int awaited) {
    if (!command.done_in_driver) next_.clWaitForEvents(1, &command.event);
    return command.error != CL_SUCCESS ? command.error : awaited;
  }

  ByCommand::node_type next_due() {
    for (auto one = pending_.begin(); one != pending_.end(); ++one) {
      const CommandNode& command = model_.commands.at(one->first);
      if (command.ran && model_.commands.first_unflushed(command) == nullptr)
        return pending_.extract(one);
    }
    return {};
  }

  ByCommand pending_;
  std::vector<std::thread> threads_;
};

}  // namespace

void add_late_callbacks(LayerStack& stack, const StrictOptions& options) {
  stack.push<LateCallbacks>(options);
}

}  // namespace workbook::trace
