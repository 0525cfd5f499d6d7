#include "trace/recorder/heap.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <map>
#include <new>
#include <utility>

#include "trace/recorder/host_memory.hpp"
#include "trace/recorder/native_kernels.hpp"
#include "trace/recorder/objects.hpp"
#include "trace/recorder/regions.hpp"
#include "trace/recorder/state.hpp"

namespace workbook::trace {
namespace {

thread_local Running running = Running::other;
thread_local bool has_run_ours = false;  // The driver's own threads never free a tracked block.
thread_local bool updating = false;      // The table allocates too.

// The tracked blocks' sizes, by address. Never destroyed, since frees go on to the end.
struct Blocks {
  std::mutex mutex;
  std::map<std::uintptr_t, std::size_t> sizes;
};

Blocks& tracked_blocks() {
  static auto* const blocks = new Blocks;
  return *blocks;
}

template <typename Function>
std::size_t with_blocks(const Function& function) {
  updating = true;
  Blocks& blocks = tracked_blocks();
  const std::lock_guard lock(blocks.mutex);
  const std::size_t result = function(blocks.sizes);
  updating = false;
  return result;
}

// For a vector of 4 KiB or more, Microsoft's std::allocator asks for 39 more bytes. It puts the
// elements at a multiple of 32, and the block's address in the word before them.
constexpr std::size_t kSmallestPaddedVector = 4096;
constexpr std::size_t kPaddedAlignment = 32;
constexpr std::size_t kPadding = sizeof(std::uintptr_t) + kPaddedAlignment - 1;

// Where that word would be in a block of this size, or null if the block is too small.
char* padding_mark(std::uintptr_t block, std::size_t size) {
  if (size < kSmallestPaddedVector + kPadding) return nullptr;
  const std::uintptr_t elements = (block + kPadding) & ~(kPaddedAlignment - 1);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the table keeps addresses as numbers.
  return reinterpret_cast<char*>(elements - sizeof block);
}

// The address after the last byte that the block's owner may use.
std::uintptr_t usable_end(std::uintptr_t block, std::size_t size) {
  const char* mark = padding_mark(block, size);
  if (mark == nullptr || std::memcmp(mark, &block, sizeof block) != 0) return block + size;
  return reinterpret_cast<std::uintptr_t>(mark) + sizeof block + size - kPadding;
}

void note_new(void* memory, std::size_t size) {
  if (running == Running::other || updating) return;
  // An earlier block at this address may have left its mark.
  if (char* mark = padding_mark(reinterpret_cast<std::uintptr_t>(memory), size))
    std::memset(mark, 0, sizeof(std::uintptr_t));
  with_blocks([&](auto& sizes) { return sizes[reinterpret_cast<std::uintptr_t>(memory)] = size; });
}

void note_delete(void* memory) {
  if (!has_run_ours || updating) return;
  const std::size_t size = with_blocks([&](auto& sizes) -> std::size_t {
    const auto block = sizes.extract(reinterpret_cast<std::uintptr_t>(memory));
    return block ? block.mapped() : 0;
  });
  if (size == 0 || running != Running::answer) return;
  const RunningScope recorder(Running::other);
  const std::lock_guard lock(recorder_mutex());
  const char* begin = static_cast<char*>(memory);
  note_freed(begin, begin + size);
  report_transfers_from(begin, begin + size);
  report_native_pointers_to(begin, begin + size);
}

}  // namespace

RunningScope::RunningScope(Running now) : before_(running) {
  set(now);
}

RunningScope::~RunningScope() {
  running = before_;
}

void RunningScope::set(Running now) {
  running = now;
  has_run_ours = true;
}

void require_host_memory(const void* start, std::size_t bytes) {
  const auto address = reinterpret_cast<std::uintptr_t>(start);
  const std::size_t room = with_blocks([&](auto& sizes) -> std::size_t {
    auto block = sizes.upper_bound(address);
    if (block == sizes.begin()) return 0;
    --block;
    return std::max(usable_end(block->first, block->second), address) - address;
  });
  if (room == 0 || bytes <= room) return;
  forbid(
      CL_INVALID_VALUE, Kind::out_of_bounds,
      fmt::format("{} reaches {} bytes into the host's array, which has only {}\n"
                  "OpenCL cannot see where a vector ends. Move only as much as the vector holds, "
                  "and give it its length before you read into it.{}",
                  current_call().name, bytes, room,
                  in_rect_call() ? std::string("\n") + kRectUnits : ""));
}

}  // namespace workbook::trace

void* operator new(std::size_t size) {
  void* memory = std::malloc(std::max<std::size_t>(size, 1));
  if (memory == nullptr) throw std::bad_alloc();
  workbook::trace::note_new(memory, size);
  return memory;
}

void operator delete(void* memory) noexcept {
  workbook::trace::note_delete(memory);
  std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
  operator delete(memory);
}
