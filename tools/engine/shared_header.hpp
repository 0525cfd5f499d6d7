/// \file
/// An exercise's header, compiled once for many of its answers.
#pragma once

#include <mutex>

#include "engine/building.hpp"

namespace workbook {

/// With fewer answers to an exercise than this, preparing for them takes longer than it saves.
inline constexpr std::size_t kWorthPreparing = 4;

class SharedHeader {
 public:
  /// The options, with the compiled header among them. The first caller waits for the compiler.
  /// Any thread may call it.
  Options added_to(Options options, const Installation& installation, const Exercise& exercise);

 private:
  ScratchFolder folder_;
  std::mutex compiling_;
  bool tried_ = false;
};

}  // namespace workbook
