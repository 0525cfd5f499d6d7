/// \file
/// One of the processor's watchpoints. It sees a use of memory that is too small for a guarded page.
#pragma once

#include "os/os.hpp"

namespace workbook::os {

/// Notes where the thread that makes it reads or writes one byte. No signal is sent. A thread has
/// about four of them, and a system may allow none. Any others do nothing.
class Watchpoint {
 public:
  explicit Watchpoint(const void* byte);
  ~Watchpoint();
  Watchpoint(const Watchpoint&) = delete;
  Watchpoint& operator=(const Watchpoint&) = delete;

  /// The instructions that made the first few accesses, in the form of call_stack().
  [[nodiscard]] Frames users() const;

 private:
  [[nodiscard]] bool is_set() const;

  void* samples_ = nullptr;
  int process_ = 0;
};

}  // namespace workbook::os
