/// \file
/// The threads that call OpenCL for the answer, and the callbacks that a driver runs.
#pragma once

#include <chrono>
#include <map>
#include <thread>
#include <utility>

#include "trace/model/command.hpp"

namespace workbook::trace {

/// This thread runs a callback until the object goes.
class CallbackScope {
 public:
  CallbackScope();
  ~CallbackScope();
  CallbackScope(const CallbackScope&) = delete;
  CallbackScope& operator=(const CallbackScope&) = delete;

  static bool active();

 private:
  bool before_;
};

/// The locks and semaphores between threads cannot be seen. So a thread counts as having waited only
/// for what it has waited for itself, or for what the thread that woke it had.
class HostThreads {
 public:
  /// The answer starts on this thread, when `finished` has.
  void begin_answer(const Past& finished);
  /// This thread makes a call for the answer, outside a callback. Returns whether it is one that the
  /// answer has started.
  bool note_call();
  /// Every thread that calls from now on has been woken by one that has waited for `past`.
  void set_waker(Past past) { waker_ = std::move(past); }
  /// What this thread has waited for.
  Past& waited_for();

  /// Whether the answer has ever made a call on a thread of its own.
  [[nodiscard]] bool several() const { return several_; }
  [[nodiscard]] std::size_t calls() const { return calls_; }

  /// How much longer the strict device may wait in vain for threads to block, in all checks.
  std::chrono::steady_clock::duration patience = std::chrono::seconds(2);

 private:
  std::thread::id first_;
  bool several_ = false;
  std::size_t calls_ = 0;
  Past at_start_;
  Past waker_;
  std::map<std::thread::id, Past> waited_for_;
};

}  // namespace workbook::trace
