// Where an answer has several threads, the calls that wait or that use a kernel's arguments are slow:
// each lasts until the other threads have gone as far as they can. So whatever a lock or a semaphore
// does not prevent really happens, on every run. One thread goes on at a time.
#include <algorithm>
#include <condition_variable>
#include <utility>

#include "trace/strict/strict.hpp"

namespace workbook::trace {
namespace {

class InterleavedThreads : public Layer {
 public:
  using Layer::Layer;

  void clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void* value) override {
    hold_kernel_call();
    next_.clSetKernelArg(kernel, index, size, value);
  }

  void clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t* offset, const size_t* global, const size_t* local,
                              cl_uint waits, const cl_event* wait_list, cl_event* event) override {
    hold_kernel_call();
    next_.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, waits, wait_list,
                                 event);
  }

#ifdef CL_VERSION_2_0
  void clSetKernelArgSVMPointer(cl_kernel kernel, cl_uint index, const void* pointer) override {
    hold_kernel_call();
    next_.clSetKernelArgSVMPointer(kernel, index, pointer);
  }
#endif

  // A thread that has made no call yet may be about to set the user event.
  void on_block(const CommandNode& command) override {
    if (!may_hold() || model_.commands.seen(command)) return;
    if (command.ran && !model_.threads.several()) return;
    if (!hold(command.ran ? Reason::wait : Reason::user_event, &command)) return;
    Past past = model_.behind_caller();
    past.add(command.behind);
    past.add(command.id);
    model_.threads.set_waker(std::move(past));
  }

 private:
  using Clock = std::chrono::steady_clock;
  // Why a thread is held, and when it came. The lowest goes on first.
  enum class Reason { kernel, wait, user_event };
  using Ticket = std::pair<Reason, std::size_t>;

  [[nodiscard]] bool may_hold() const {
    return model_.in_answer && !model_.call.in_callback;
  }

  void hold_kernel_call() {
    if (may_hold() && model_.threads.several()) hold(Reason::kernel, nullptr);
  }

  // Returns whether all other threads are known to be blocked.
  bool hold(Reason reason, const CommandNode* awaited) {
    ApiCall own = std::move(model_.call);
    const Ticket ticket{reason, tickets_++};
    held_.insert(ticket);
    const bool all_blocked = wait_for_others(ticket, awaited);
    held_.erase(ticket);
    turn_.notify_all();
    model_.threads.set_waker({});
    model_.call = std::move(own);
    return all_blocked;
  }

  bool wait_for_others(const Ticket& ticket, const CommandNode* awaited) {
    HostThreads& threads = model_.threads;
    Clock::duration waited{};
    // One look is not enough, since it does not show all threads at the same moment.
    for (int quiet_looks = 0; quiet_looks < 3;) {
      turn_.wait(model_.mutex, [&] { return *held_.begin() == ticket; });
      const std::size_t calls = threads.calls();
      model_.mutex.unlock();
      const Clock::time_point start = Clock::now();
      const os::OtherThreads others = os::other_threads();
      if (others != os::OtherThreads::blocked)
        std::this_thread::sleep_for(std::chrono::microseconds(200));
      waited += Clock::now() - start;
      model_.mutex.lock();
      const bool changed = threads.calls() != calls || *held_.begin() != ticket;
      quiet_looks = others == os::OtherThreads::blocked && !changed ? quiet_looks + 1 : 0;
      if (others == os::OtherThreads::blocked) continue;
      const bool needs_others = awaited != nullptr && !awaited->ran;
      if (waited < longest_wait(others, needs_others)) continue;
      threads.patience -= waited;
      return false;
    }
    return true;
  }

  // A thread that spins or sleeps never blocks.
  [[nodiscard]] Clock::duration longest_wait(os::OtherThreads others, bool needs_others) const {
    using std::chrono::milliseconds;
    const bool is_known = others != os::OtherThreads::unknown;
    const Clock::duration left = model_.threads.patience;
    if (needs_others)
      return std::max<Clock::duration>(is_known ? left : Clock::duration{}, milliseconds(200));
    return std::min<Clock::duration>(left, milliseconds(is_known ? 500 : 10));
  }

  std::set<Ticket> held_;
  std::size_t tickets_ = 0;
  std::condition_variable_any turn_;
};

}  // namespace

void add_interleaved_threads(LayerStack& stack) {
  stack.push<InterleavedThreads>();
}

}  // namespace workbook::trace
