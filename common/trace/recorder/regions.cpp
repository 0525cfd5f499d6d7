#include "trace/recorder/regions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "trace/recorder/objects.hpp"
#include "trace/recorder/state.hpp"

namespace workbook::trace {

bool in_rect_call() {
  return current_call().name.ends_with("Rect");
}

std::vector<Span> spans_of(const Box& box) {
  if (box.origin == nullptr || box.size == nullptr) refuse(CL_INVALID_VALUE);
  const auto [width, rows, slices] = Ids{box.size[0], box.size[1], box.size[2]};
  if (width == 0 || rows == 0 || slices == 0) {
    refuse(CL_INVALID_VALUE, "No side of the region may be 0. A flat region has a depth of 1.");
  }
  const std::size_t row_pitch = box.row_pitch != 0 ? box.row_pitch : width;
  const std::size_t slice_pitch = box.slice_pitch != 0 ? box.slice_pitch : rows * row_pitch;
  if (row_pitch < width || slice_pitch < rows * row_pitch) {
    refuse(
        CL_INVALID_VALUE,
        fmt::format("A pitch is shorter than the region, whose rows have {} bytes. Pitches "
                    "count bytes too{}.",
                    width,
                    in_rect_call() ? ", but of a region's three numbers only the first does" : ""));
  }
  constexpr std::size_t kLongest = std::size_t{1} << 20;  // The product of three still fits.
  if (std::max({rows, slices, rows * slices, box.origin[1], box.origin[2]}) > kLongest) {
    refuse(CL_INVALID_VALUE, "The region is far larger than any buffer.");
  }
  std::vector<Span> spans;
  for (std::size_t z = box.origin[2]; z < box.origin[2] + slices; ++z) {
    for (std::size_t y = box.origin[1]; y < box.origin[1] + rows; ++y) {
      const std::size_t begin = z * slice_pitch + y * row_pitch + box.origin[0];
      spans.push_back({begin, begin + width});
    }
  }
  return spans;
}

void add_touch(Command& command, const Enqueue& enqueue, cl_mem buffer, bool writes,
               std::vector<Span> spans) {
  const Object& object = use(buffer, Type::memory);
  require_same_context(use(enqueue.queue, Type::queue), object);
  command.bytes = 0;
  for (Span& span : spans) {
    if (span.begin == span.end) refuse(CL_INVALID_VALUE, "The size is 0 bytes.");
    if (span.end < span.begin || span.end > object.bytes) {
      refuse(
          CL_INVALID_VALUE,
          fmt::format(
              "It reaches byte {} of a buffer that has {}. {}", spans.back().end, object.bytes,
              in_rect_call()
                  ? kRectUnits
                  : "Sizes and offsets count bytes, not elements, also when a buffer is created."));
    }
    command.bytes += span.end - span.begin;
    span = {span.begin + object.origin, span.end + object.origin};
  }
  command.buffers.push_back(buffer);
  command.touches.push_back({object.whole, writes, std::move(spans)});
}

void require_host_access(cl_mem buffer, bool writes) {
  const cl_mem_flags forbidding =
      CL_MEM_HOST_NO_ACCESS | (writes ? CL_MEM_HOST_READ_ONLY : CL_MEM_HOST_WRITE_ONLY);
  if ((use(buffer, Type::memory).flags & forbidding) == 0) return;
  refuse(CL_INVALID_OPERATION,
         fmt::format("The buffer's flags do not let the host {} it.", writes ? "write" : "read"));
}

}  // namespace workbook::trace
