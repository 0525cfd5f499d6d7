/// \file
/// A child inherits the files that other threads have open when it starts. It could then read them,
/// and while it holds one that was opened for writing, nobody can execute that.
#pragma once

#include <mutex>
#include <shared_mutex>

namespace workbook {

/// Starting a child takes it alone.
inline std::shared_mutex& child_start_mutex() {
  static std::shared_mutex mutex;
  return mutex;
}

/// No child starts while the result exists, so its thread must not try to start one.
[[nodiscard]] inline std::shared_lock<std::shared_mutex> hold_back_children() {
  return std::shared_lock(child_start_mutex());
}

}  // namespace workbook
