#include "trace/model/heap.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <map>
#include <mutex>
#include <utility>

namespace workbook::trace {
namespace {

thread_local Running running = Running::other;
thread_local bool has_run_ours = false;  // The driver's own threads never free a tracked block.
thread_local bool updating = false;      // The table allocates too.

constexpr int kFreedByte = 0xDD;
constexpr std::size_t kMostOverwritten = 1024;

struct KeptBlock {
  unsigned char* start = nullptr;
  std::size_t overwritten = 0;
};

// The tracked blocks' sizes, by address. Never destroyed, since frees go on to the end.
struct Blocks {
  std::mutex mutex;
  std::map<std::uintptr_t, std::size_t> sizes;
  std::array<KeptBlock, 64> kept{};  // The latest small ones that callbacks have freed.
  std::size_t freed = 0;
};

Blocks& tracked_blocks() {
  static auto* const blocks = new Blocks;
  return *blocks;
}

template <typename Function>
auto with_blocks(const Function& function) {
  updating = true;
  Blocks& blocks = tracked_blocks();
  const std::lock_guard lock(blocks.mutex);
  const auto result = function(blocks.sizes);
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

std::optional<std::size_t> heap_room_at(const void* start) {
  const auto address = reinterpret_cast<std::uintptr_t>(start);
  return with_blocks([&](auto& sizes) -> std::optional<std::size_t> {
    auto block = sizes.upper_bound(address);
    if (block == sizes.begin()) return std::nullopt;
    --block;
    if (address >= block->first + block->second + kHeapGap) return std::nullopt;
    return std::max(usable_end(block->first, block->second), address) - address;
  });
}

void note_heap_allocation(void* memory, std::size_t size) {
  if (running == Running::other || updating) return;
  // An earlier block at this address may have left its mark.
  if (char* mark = padding_mark(reinterpret_cast<std::uintptr_t>(memory), size))
    std::memset(mark, 0, sizeof(std::uintptr_t));
  with_blocks([&](auto& sizes) { return sizes[reinterpret_cast<std::uintptr_t>(memory)] = size; });
}

FreedBlock note_heap_free(void* memory) {
  if (!has_run_ours || updating) return {.to_free = memory};
  const std::size_t size = with_blocks([&](auto& sizes) -> std::size_t {
    const auto block = sizes.extract(reinterpret_cast<std::uintptr_t>(memory));
    return block ? block.mapped() : 0;
  });
  if (running != Running::other || size == 0)
    return {running == Running::answer ? size : 0, memory};
  // A callback may free its data before the call that registers it has returned. A later use of that
  // data must neither work by luck nor damage the heap.
  const KeptBlock freed{static_cast<unsigned char*>(memory), std::min(size, kMostOverwritten)};
  std::memset(memory, kFreedByte, freed.overwritten);
  if (size > kMostOverwritten) return {.to_free = memory};
  Blocks& blocks = tracked_blocks();
  const std::lock_guard lock(blocks.mutex);
  return {.to_free = std::exchange(blocks.kept[blocks.freed++ % blocks.kept.size()], freed).start};
}

bool wrote_to_freed_block() {
  return std::ranges::any_of(tracked_blocks().kept, [](const KeptBlock& block) {
    return std::any_of(block.start, block.start + block.overwritten,
                       [](unsigned char byte) { return byte != kFreedByte; });
  });
}

}  // namespace workbook::trace
