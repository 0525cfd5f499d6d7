/// \file
/// The host's heap, seen through `operator new` and `operator delete`: how far a vector reaches, and
/// when it dies.
#pragma once

#include <cstddef>
#include <optional>

namespace workbook::trace {

/// Whose code a thread is running.
enum class Running { other, check, answer };

/// Sets that for this thread, until the object goes. The blocks of a check and of an answer are
/// tracked, and an answer's frees are watched. The driver's and the recorder's are `other`.
class RunningScope {
 public:
  explicit RunningScope(Running now);
  ~RunningScope();
  RunningScope(const RunningScope&) = delete;
  RunningScope& operator=(const RunningScope&) = delete;

  static void set(Running now);

 private:
  Running before_;
};

/// `operator new` leaves so many bytes unused after a block. A pointer to them has passed its end.
inline constexpr std::size_t kHeapGap = 64;

/// How many bytes there are from `start` to the end of its tracked block, and 0 in the gap after it.
std::optional<std::size_t> heap_room_at(const void* start);

void note_heap_allocation(void* memory, std::size_t size);

struct FreedBlock {
  std::size_t answers_bytes = 0;  ///< The block's size if it is the answer that frees it.
  void* to_free = nullptr;        ///< What a callback frees is kept, and an older block goes.
};
FreedBlock note_heap_free(void* memory);

/// Whether a block has changed since a callback freed it. It takes no lock, for a crash handler.
bool wrote_to_freed_block();

}  // namespace workbook::trace

/// The block of a local variable ends. The engine adds these calls to an answer as it compiles it.
extern "C" void workbook_variable_ends(const void* start, std::size_t bytes);
