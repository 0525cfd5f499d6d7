/// \file
/// The memory that the host and a device both use: that of transfers, of maps, and shared memory.
#pragma once

#include <list>

#include "trace/model/objects.hpp"

namespace workbook::trace {

/// The host's bytes that a transfer uses, as offsets from `start`: one span, or one for each row.
struct HostRegion {
  char* start = nullptr;
  std::vector<Span> spans{};  ///< Empty if the command is no transfer.
  bool is_destination = false;

  [[nodiscard]] std::size_t reach() const { return spans.back().end; }
  [[nodiscard]] bool overlaps(const char* begin, const char* end) const;
  [[nodiscard]] bool overlaps(const HostRegion& other) const;
  /// Copies the spans between two arrays that are both laid out like the host's.
  void copy(char* to, const char* from) const;
  /// A hash of what the spans hold now.
  [[nodiscard]] std::size_t fingerprint() const;
};

/// A box of rows and slices, as the …Rect functions describe it. All but `size[1]`, `size[2]`,
/// `origin[1]` and `origin[2]` count bytes.
struct Box {
  const std::size_t* origin;
  const std::size_t* size;
  std::size_t row_pitch;
  std::size_t slice_pitch;
  bool of_pixels = false;
};

/// One span for each row. The call fails if the box makes no sense.
std::vector<Span> spans_of(const Box& box);

/// A map of a buffer or an image.
struct Mapping {
  cl_mem buffer = nullptr;
  Span range{};  ///< In bytes of that buffer.
  cl_map_flags flags = 0;
  char* pointer = nullptr;
  std::size_t command = 0;
  bool ended = false;
  std::vector<Span> on_host{};  ///< The bytes that the host may use, counted from `pointer`.

  // Only for an image, of which `range` is always the whole.
  Ids origin{};
  Ids region{};

  // Only where the strict device has given the host a copy.
  std::vector<char> guard{};
  std::vector<char> copy{};         ///< It starts and ends with `guard`.
  std::vector<char> after_unmap{};  ///< What `copy` held then.

  [[nodiscard]] std::size_t size() const { return range.end - range.begin; }
  [[nodiscard]] bool for_writing() const { return flags != CL_MAP_READ; }
};

struct SvmMap {
  Span range{};
  cl_map_flags flags = 0;
  std::size_t command = 0;
  bool open = false;  ///< The host has waited for it.

  [[nodiscard]] bool for_writing() const { return flags != CL_MAP_READ; }
};

/// Shared virtual memory from clSVMAlloc.
struct Allocation {
  char* start = nullptr;
  std::size_t bytes = 0;
  cl_bitfield flags = 0;
  cl_context context = nullptr;
  os::Frames frames{};
  int block = 0;  ///< For a trace. Those of buffers are above 0.
  std::list<SvmMap> maps{};
  std::vector<std::size_t> users{};  ///< Commands.
  bool freed = false;
  /// What the strict device has left there for the host to see, and a guard behind that. If it is
  /// not empty, the memory also stays until the check ends.
  std::vector<char> expected{};

  [[nodiscard]] std::size_t offset_of(const void* pointer) const;
  /// The oldest map that starts at `pointer`, or null.
  SvmMap* map_at(const void* pointer);
};

struct HostMemory {
  /// The transfers that have run, and whose host memory is not yet the host's again.
  std::vector<std::size_t> transfers{};
  std::vector<std::shared_ptr<Mapping>> mappings{};
  std::list<Allocation> allocations{};  ///< Newest first.

  /// Null if the pointer leads into none. The allocation may have been freed.
  Allocation* allocation_at(const void* pointer);
  /// Those of which the kernel has been told, by its arguments or by clSetKernelExecInfo.
  std::vector<Allocation*> allocations_of(const Object& kernel);
};

}  // namespace workbook::trace
