#include "trace/model/threads.hpp"

#include <utility>

namespace workbook::trace {
namespace {

thread_local bool thread_runs_callback = false;

}  // namespace

CallbackScope::CallbackScope() : before_(std::exchange(thread_runs_callback, true)) {}

CallbackScope::~CallbackScope() {
  thread_runs_callback = before_;
}

bool CallbackScope::active() {
  return thread_runs_callback;
}

void HostThreads::begin_answer(const Past& finished) {
  first_ = std::this_thread::get_id();
  at_start_ = finished;
  waker_ = {};
  waited_for_.clear();
}

bool HostThreads::note_call() {
  ++calls_;
  const bool is_own = std::this_thread::get_id() != first_;
  several_ = several_ || is_own;
  if (several_) waited_for().add(waker_);
  return is_own;
}

Past& HostThreads::waited_for() {
  return waited_for_.try_emplace(std::this_thread::get_id(), at_start_).first->second;
}

}  // namespace workbook::trace
