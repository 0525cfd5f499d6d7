/// \file
/// What preload/main.cpp offers to the layer in the same process.
#pragma once

#include <atomic>
#include <cstddef>

namespace workbook::os {

struct HeapWatch {
  using Hook = void (*)(const void* start, std::size_t bytes);

  /// If set, it hears of each block before that is freed, moved or unmapped.
  std::atomic<Hook> before_free;
  /// If set, it hears of memory before the kernel reads it for a file. That would cause no signal.
  std::atomic<Hook> before_output;
  /// The size of the block that starts exactly there, or 0.
  std::size_t (*size_of)(const void* start);
};

inline constexpr const char* kHeapWatchSymbol = "workbook_heap_watch";

/// The variable that names the folder for these two files, each with a path on every line.
inline constexpr const char* kPreloadFolder = "WORKBOOK_PRELOAD_FOLDER";
inline constexpr const char* kOpenedKernelsFile = "opened-kernels";
inline constexpr const char* kLoadersFile = "loaders";

}  // namespace workbook::os
