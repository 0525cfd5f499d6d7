/// \file
/// What the model tells the rules and the layers.
#pragma once

#include "trace/model/graph.hpp"

namespace workbook::trace {

/// Why a transfer's host memory is no longer counted as in use.
enum class TransferEnd {
  seen,          ///< The host has waited for the transfer.
  passed_on,     ///< A transfer that is certain to come later uses it.
  shared,        ///< A transfer uses it that is not certain to come later.
  freed,         ///< The host has freed it.
  block_ended,   ///< It was a local variable, whose block has ended.
  out_of_scope,  ///< The answer has returned.
};

/// Override what you need. An observer of the first group may make the call fail.
class Observer {
 public:
  Observer() = default;
  Observer(const Observer&) = delete;
  Observer& operator=(const Observer&) = delete;
  virtual ~Observer() = default;

  // Before something happens: the rules hear it first, and then the layers from the top down.
  virtual void on_answer_call(const ApiCall& /*call*/) {}
  virtual void on_use(const Object& /*object*/) {}
  virtual void on_release(const Object& /*object*/) {}
  /// The call is to read or write these bytes of ordinary memory.
  virtual void on_host_access(const void* /*start*/, std::size_t /*bytes*/) {}
  /// The call names these bytes as shared memory.
  virtual void on_svm_access(const void* /*start*/, std::size_t /*bytes*/) {}
  /// The strict device is about to change what the host sees of the allocation.
  virtual void on_svm_overwrite(Allocation& /*allocation*/) {}
  virtual void on_svm_free(const void* /*pointer*/, bool /*enqueued*/) {}
  virtual void on_enqueue(CommandNode& /*command*/) {}
  /// Nothing holds the command back any more.
  virtual void on_start(CommandNode& /*command*/) {}
  /// For a layer that does the command's work in place of the driver.
  virtual void on_execute(CommandNode& /*command*/) {}
  /// The thread is about to wait for the command. Other threads may get their turn meanwhile.
  virtual void on_block(const CommandNode& /*command*/) {}
  virtual void on_wait(const CommandNode& /*command*/) {}
  /// One of the command's callbacks is about to run.
  virtual void on_callback(const CommandNode& /*command*/) {}
  virtual void on_poll(const CommandNode& /*command*/) {}
  /// The host cannot go on until the callbacks that are on their way have run.
  virtual void on_idle() {}
  /// The transfer's memory is about to be the host's again, for whatever reason.
  virtual void on_transfer_ending(const CommandNode& /*transfer*/) {}
  /// The transfer's memory is still there, and as the host has left it.
  virtual void on_delivery(const CommandNode& /*transfer*/) {}
  virtual void on_host_free(const char* /*begin*/, const char* /*end*/) {}
  /// The object has long been released, and is about to be removed from the model.
  virtual void on_forget(const Object& /*object*/) {}
  virtual void on_answer_begin() {}
  virtual void on_check_end() {}

  // After something has happened: the layers hear it from the bottom up, and then the rules.
  /// `error` is null if the call has succeeded.
  virtual void on_answer_call_end(const ApiCall& /*call*/, const CallError* /*error*/) {}
  virtual void on_create(Object& /*object*/) {}
  /// The allocation is new, has been freed, or has lost a map.
  virtual void on_svm_change(Allocation& /*allocation*/) {}
  virtual void on_trace(const CommandNode& /*launch*/, const Trace& /*trace*/) {}
  virtual void on_ran(CommandNode& /*command*/) {}
  virtual void on_seen(CommandNode& /*command*/) {}
  /// The host has learnt of the command's end, but only by asking for a status.
  virtual void on_polled(const CommandNode& /*command*/) {}
  virtual void on_transfer_end(const CommandNode& /*transfer*/, TransferEnd /*why*/) {}
  /// Commands have been flushed, or a user event has let them go.
  virtual void on_progress() {}
  virtual void on_callback_return(const CommandNode& /*command*/, const Object& /*event*/) {}
};

}  // namespace workbook::trace
