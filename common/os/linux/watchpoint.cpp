#include "os/linux/watchpoint.hpp"

#include <link.h>
#include <linux/hw_breakpoint.h>
#include <linux/perf_event.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdint>
#include <cstring>

namespace workbook::os {
namespace {

// Each takes microseconds, so the watchpoint then turns itself off.
constexpr int kMostAccesses = 32;

struct AccessSample {
  perf_event_header header;
  std::uint64_t next_instruction;
};

// A page for the kernel's header, and one for the samples.
std::size_t sample_area_bytes() {
  return 2 * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

}  // namespace

Watchpoint::Watchpoint(const void* byte) : process_(getpid()) {
  perf_event_attr wanted{};
  wanted.type = PERF_TYPE_BREAKPOINT;
  wanted.size = sizeof wanted;
  wanted.bp_type = HW_BREAKPOINT_RW;
  wanted.bp_addr = reinterpret_cast<std::uintptr_t>(byte);
  wanted.bp_len = HW_BREAKPOINT_LEN_1;
  wanted.sample_period = 1;
  wanted.sample_type = PERF_SAMPLE_IP;
  wanted.disabled = 1;
  wanted.exclude_kernel = 1;
  wanted.exclude_hv = 1;
  const auto event =
      static_cast<int>(syscall(SYS_perf_event_open, &wanted, 0, -1, -1, PERF_FLAG_FD_CLOEXEC));
  if (event < 0) return;
  // The mapping keeps the event alive, so the program's file descriptors stay as they were.
  void* samples = mmap(nullptr, sample_area_bytes(), PROT_READ | PROT_WRITE, MAP_SHARED, event, 0);
  if (samples != MAP_FAILED) samples_ = samples;
  ioctl(event, PERF_EVENT_IOC_REFRESH, kMostAccesses);
  close(event);
}

Watchpoint::~Watchpoint() {
  if (is_set()) munmap(samples_, sample_area_bytes());
}

// A forked process does not inherit the mapping.
bool Watchpoint::is_set() const {
  return samples_ != nullptr && process_ == getpid();
}

Frames Watchpoint::users() const {
  if (!is_set()) return {};
  const auto& header = *static_cast<const perf_event_mmap_page*>(samples_);
  const std::uint64_t end = __atomic_load_n(&header.data_head, __ATOMIC_ACQUIRE);
  const char* samples = static_cast<const char*>(samples_) + sample_area_bytes() / 2;
  Frames frames;
  AccessSample sample{};
  for (std::uint64_t at = 0; at + sizeof sample <= end; at += sample.header.size) {
    std::memcpy(&sample, samples + at, sizeof sample);
    if (sample.header.type == PERF_RECORD_SAMPLE)
      frames.push_back(sample.next_instruction - 1 - _r_debug.r_map->l_addr);
  }
  return frames;
}

}  // namespace workbook::os
