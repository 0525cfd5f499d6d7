// The library that `workbook sanitize` preloads into every process. It sees what a layer of the
// OpenCL loader cannot: the C heap, the files of kernels, and which loader a process has. It uses
// nothing of the C++ library, which most of these processes do not have.
#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/uio.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "os/linux/heap_watch.hpp"

namespace workbook::os {
namespace {

// The function that the program would have called. Null while dlsym itself allocates.
template <typename Function>
Function* next_function(std::atomic<Function*>& known, const char* name) {
  static thread_local bool searching = false;
  Function* function = known.load(std::memory_order_relaxed);
  if (function != nullptr || searching) return function;
  searching = true;
  known = function = reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
  searching = false;
  return function;
}

// Each address at which a block may start has a mark: 0, or one more than the bytes that the allocator
// has added to the block there. So no lock is needed. The marks of a part of the address space are
// mapped when it is first used.
using Mark = std::uint16_t;
constexpr std::uintptr_t kAlignment = 16;
constexpr std::uintptr_t kPartBytes = 1 << 28;
constexpr std::size_t kPartMarkBytes = kPartBytes / kAlignment * sizeof(Mark);
std::array<std::atomic<Mark*>, 1 << 20> parts;

Mark* mark_of(const void* start, bool is_new) {
  const auto address = reinterpret_cast<std::uintptr_t>(start);
  if (address == 0 || address % kAlignment != 0 || address / kPartBytes >= parts.size())
    return nullptr;
  std::atomic<Mark*>& part = parts[address / kPartBytes];
  Mark* marks = part.load(std::memory_order_acquire);
  if (marks == nullptr && is_new) {
    void* fresh = mmap(nullptr, kPartMarkBytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (fresh == MAP_FAILED) return nullptr;
    if (part.compare_exchange_strong(marks, static_cast<Mark*>(fresh)))
      marks = static_cast<Mark*>(fresh);
  }
  return marks != nullptr ? marks + address % kPartBytes / kAlignment : nullptr;
}

void* note_block(void* start, std::size_t bytes) {
  if (Mark* mark = mark_of(start, true)) {
    const std::size_t added = malloc_usable_size(start) - bytes;
    *mark = added < UINT16_MAX ? added + 1 : 1;
  }
  return start;
}

std::size_t size_of_block(const void* start) {
  const Mark* mark = mark_of(start, false);
  if (mark == nullptr || *mark == 0) return 0;
  return malloc_usable_size(const_cast<void*>(start)) - (*mark - 1);
}

void note_path(const char* file, const char* path) {
  const char* folder = std::getenv(kPreloadFolder);
  std::array<char, PATH_MAX> list{};
  std::array<char, PATH_MAX + 1> line{};
  if (folder == nullptr || realpath(path, line.data()) == nullptr) return;
  std::snprintf(list.data(), list.size(), "%s/%s", folder, file);
  const int descriptor = openat(AT_FDCWD, list.data(), O_WRONLY | O_APPEND | O_CREAT, 0600);
  if (descriptor < 0) return;
  dprintf(descriptor, "%s\n", line.data());
  close(descriptor);
}

void note_opened(const char* path, bool only_reads) {
  const char* extension = path != nullptr && only_reads ? std::strrchr(path, '.') : nullptr;
  if (extension == nullptr) return;
  const int error = errno;
  for (const char* known : {".cl", ".clc", ".ocl", ".opencl"}) {
    if (std::strcmp(extension, known) == 0) note_path(kOpenedKernelsFile, path);
  }
  errno = error;
}

[[gnu::destructor]] void note_loaders() {
  dl_iterate_phdr(
      [](dl_phdr_info* library, std::size_t /*size*/, void* /*data*/) {
        if (std::strstr(library->dlpi_name, "/libOpenCL") != nullptr)
          note_path(kLoadersFile, library->dlpi_name);
        return 0;
      },
      nullptr);
}

}  // namespace
}  // namespace workbook::os

using workbook::os::next_function;

extern "C" {

workbook::os::HeapWatch workbook_heap_watch{nullptr, nullptr, workbook::os::size_of_block};

// These have the C library's symbols under names of our own, so that no header's macro or inline
// function interferes. WORKBOOK_REPLACE declares one, and starts its body with `next`.
// NOLINTBEGIN(bugprone-macro-parentheses,cert-dcl50-cpp,modernize-avoid-variadic-functions)
#define WORKBOOK_REPLACE(Result, name, parameters)  \
  Result workbook_##name parameters __asm__(#name); \
  static auto* next_##name() {                      \
    static std::atomic<Result(*) parameters> known; \
    return next_function(known, #name);             \
  }                                                 \
  Result workbook_##name parameters

static void before_free(void* start) {
  if (start == nullptr) return;
  if (const auto hook = workbook_heap_watch.before_free.load(std::memory_order_acquire))
    hook(start, malloc_usable_size(start));
  if (auto* mark = workbook::os::mark_of(start, false)) *mark = 0;
}

static void before_output(const void* start, std::size_t bytes) {
  if (const auto hook = workbook_heap_watch.before_output.load()) hook(start, bytes);
}

WORKBOOK_REPLACE(void*, malloc, (std::size_t bytes)) {
  const auto next = next_malloc();
  return next != nullptr ? workbook::os::note_block(next(bytes), bytes) : nullptr;
}

WORKBOOK_REPLACE(void*, calloc, (std::size_t count, std::size_t each)) {
  const auto next = next_calloc();
  return next != nullptr ? workbook::os::note_block(next(count, each), count * each) : nullptr;
}

WORKBOOK_REPLACE(void*, realloc, (void* start, std::size_t bytes)) {
  before_free(start);
  return workbook::os::note_block(next_realloc()(start, bytes), bytes);
}

WORKBOOK_REPLACE(void, free, (void* start)) {
  before_free(start);
  if (const auto next = next_free()) next(start);
}

WORKBOOK_REPLACE(int, munmap, (void* start, std::size_t bytes)) {
  if (const auto hook = workbook_heap_watch.before_free.load()) hook(start, bytes);
  return next_munmap()(start, bytes);
}

WORKBOOK_REPLACE(ssize_t, write, (int file, const void* start, std::size_t bytes)) {
  before_output(start, bytes);
  return next_write()(file, start, bytes);
}

WORKBOOK_REPLACE(ssize_t, writev, (int file, const iovec* parts, int count)) {
  for (int i = 0; i < count; ++i) before_output(parts[i].iov_base, parts[i].iov_len);
  return next_writev()(file, parts, count);
}

WORKBOOK_REPLACE(std::size_t, fwrite,
                 (const void* start, std::size_t each, std::size_t count, FILE* file)) {
  before_output(start, each * count);
  return next_fwrite()(start, each, count, file);
}

#define WORKBOOK_REPLACE_OPENING(fopen_name, open_name)                               \
  WORKBOOK_REPLACE(FILE*, fopen_name, (const char* path, const char* mode)) {         \
    workbook::os::note_opened(path, *mode == 'r');                                    \
    return next_##fopen_name()(path, mode);                                           \
  }                                                                                   \
  WORKBOOK_REPLACE(int, open_name, (const char* path, int flags, ...)) {              \
    const bool has_mode = (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE; \
    va_list rest;                                                                     \
    va_start(rest, flags);                                                            \
    const mode_t mode = has_mode ? va_arg(rest, mode_t) : 0;                          \
    va_end(rest);                                                                     \
    workbook::os::note_opened(path, (flags & O_ACCMODE) == O_RDONLY);                 \
    return next_##open_name()(path, flags, mode);                                     \
  }

WORKBOOK_REPLACE_OPENING(fopen, open)
WORKBOOK_REPLACE_OPENING(fopen64, open64)
// NOLINTEND(bugprone-macro-parentheses,cert-dcl50-cpp,modernize-avoid-variadic-functions)
}
