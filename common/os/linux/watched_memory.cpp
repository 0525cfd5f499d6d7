// A driver's threads free memory too, while they hold locks of their own. So the hooks and the signal
// handler take no lock until they have found a range of ours.
#include "os/linux/watched_memory.hpp"

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdint>
#include <utility>

#include "os/linux/heap_watch.hpp"

namespace workbook::os {
namespace {

using Address = std::uintptr_t;

struct Slot {
  std::atomic<Address> begin;
  std::atomic<Address> end;  // 0 if the slot is free.
  std::atomic<bool> is_guarded;
  std::atomic<std::size_t> tag;
};

std::array<Slot, 4096> slots;
std::atomic<std::size_t> slots_in_use;  // All later ones are free.
MemoryListener memory_listener;
HeapWatch* heap_watch = nullptr;
struct sigaction earlier_action;

struct Pages {
  Address begin;
  Address end;
};

Pages whole_pages_of(const Slot& slot) {
  static const auto page = static_cast<Address>(sysconf(_SC_PAGESIZE));
  return {(slot.begin + page - 1) / page * page, slot.end / page * page};
}

void protect(Pages pages, int rights) {
  if (pages.begin >= pages.end) return;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the table keeps addresses as numbers.
  mprotect(reinterpret_cast<void*>(pages.begin), pages.end - pages.begin, rights);
}

bool open_pages(Slot& slot) {
  if (!slot.is_guarded.exchange(false)) return false;
  protect(whole_pages_of(slot), PROT_READ | PROT_WRITE);
  return true;
}

void before_free(const void* start, std::size_t bytes) {
  const auto begin = reinterpret_cast<Address>(start);
  for (std::size_t i = 0, count = slots_in_use; i < count; ++i) {
    if (begin >= slots[i].end || slots[i].begin >= begin + bytes) continue;
    const auto* first = static_cast<const char*>(start);
    return memory_listener.on_free(first, first + bytes);
  }
}

void touch(const void* start, std::size_t bytes) {
  const auto begin = reinterpret_cast<Address>(start);
  for (std::size_t i = 0, count = slots_in_use; i < count; ++i) {
    if (begin < slots[i].end && slots[i].begin < begin + bytes && open_pages(slots[i]))
      memory_listener.on_touch(slots[i].tag);
  }
}

void pass_on(int signal, siginfo_t* info, void* context) {
  if ((earlier_action.sa_flags & SA_SIGINFO) != 0)
    return earlier_action.sa_sigaction(signal, info, context);
  if (earlier_action.sa_handler != SIG_DFL && earlier_action.sa_handler != SIG_IGN)
    return earlier_action.sa_handler(signal);
  sigaction(signal, &earlier_action, nullptr);
  raise(signal);
}

// Another thread may be opening the page just now. So a fault on a closed page is the program's own
// only if it comes again while no guard has it.
void on_fault(int signal, siginfo_t* info, void* context) {
  static thread_local const void* latest = nullptr;
  static thread_local int repeats = 0;
  constexpr int kTries = 20;
  if (info->si_code != SEGV_ACCERR) return pass_on(signal, info, context);
  repeats = std::exchange(latest, info->si_addr) == info->si_addr ? repeats + 1 : 0;
  for (std::size_t i = 0, count = slots_in_use; i < count; ++i) {
    const Pages pages = whole_pages_of(slots[i]);
    const auto address = reinterpret_cast<Address>(info->si_addr);
    if (address < pages.begin || address >= pages.end || !slots[i].is_guarded) continue;
    repeats = 0;
    return touch(info->si_addr, 1);
  }
  if (repeats >= kTries) return pass_on(signal, info, context);
  usleep(50 * repeats);
}

// A driver's compiler, or the program, may have put in a handler of its own since the last time.
void install_handler() {
  struct sigaction action {};
  sigaction(SIGSEGV, nullptr, &action);
  if (action.sa_sigaction != on_fault) {
    earlier_action = action;
    action = {};
    action.sa_sigaction = on_fault;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    sigaction(SIGSEGV, &action, nullptr);
  }
  // The guarded pages may be this thread's stack.
  constexpr std::size_t kStackBytes = 256 << 10;
  stack_t stack{};
  sigaltstack(nullptr, &stack);
  if ((stack.ss_flags & SS_DISABLE) == 0 && stack.ss_size >= kStackBytes) return;
  stack.ss_sp =
      mmap(nullptr, kStackBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  stack.ss_size = kStackBytes;
  stack.ss_flags = 0;
  if (stack.ss_sp != MAP_FAILED) sigaltstack(&stack, nullptr);
}

}  // namespace

void listen_to_memory(MemoryListener listener) {
  memory_listener = listener;
  heap_watch = static_cast<HeapWatch*>(dlsym(RTLD_DEFAULT, kHeapWatchSymbol));
  if (heap_watch == nullptr) return;
  heap_watch->before_free = before_free;
  heap_watch->before_output = touch;
}

std::size_t heap_block_size(const void* start) {
  return heap_watch != nullptr ? heap_watch->size_of(start) : 0;
}

WatchedRange::WatchedRange(const char* begin, const char* end) {
  while (slot_ < slots.size() && slots[slot_].end != 0) ++slot_;
  if (slot_ == slots.size()) return;
  slots[slot_].begin = reinterpret_cast<Address>(begin);
  slots[slot_].end = reinterpret_cast<Address>(end);
  if (slot_ >= slots_in_use) slots_in_use = slot_ + 1;
}

WatchedRange::~WatchedRange() {
  if (slot_ == slots.size()) return;
  open_pages(slots[slot_]);
  slots[slot_].end = 0;
  while (slots_in_use > 0 && slots[slots_in_use - 1].end == 0) --slots_in_use;
}

bool WatchedRange::guard(std::size_t tag) const {
  if (slot_ == slots.size()) return false;
  Slot& slot = slots[slot_];
  const Pages pages = whole_pages_of(slot);
  if (pages.begin < pages.end) install_handler();
  slot.tag = tag;
  slot.is_guarded = true;
  protect(pages, PROT_NONE);
  return pages.begin < pages.end;
}

}  // namespace workbook::os
