/// \file
/// Notices when a program frees or touches memory that is not its own to use just now.
#pragma once

#include <cstddef>

namespace workbook::os {

struct MemoryListener {
  /// A block that overlaps a watched range is about to be freed. Any thread may call it.
  void (*on_free)(const char* begin, const char* end);
  /// A guarded page has been touched, and is open again. A signal handler calls it.
  void (*on_touch)(std::size_t tag);
};

/// Frees are heard only in a process that has the preloaded library.
void listen_to_memory(MemoryListener listener);
/// The size of the heap block that starts exactly there, or 0 if that is not known.
std::size_t heap_block_size(const void* start);

/// Its owner must not make or destroy two of these at once. Beyond 4,096 at a time, they do nothing.
class WatchedRange {
 public:
  WatchedRange(const char* begin, const char* end);
  ~WatchedRange();
  WatchedRange(const WatchedRange&) = delete;
  WatchedRange& operator=(const WatchedRange&) = delete;

  /// Closes the pages that lie wholly inside the range, until it ends or one of them is touched.
  /// Writing any part to a file touches it too. Returns whether there is such a page.
  [[nodiscard]] bool guard(std::size_t tag) const;

 private:
  std::size_t slot_ = 0;
};

}  // namespace workbook::os
