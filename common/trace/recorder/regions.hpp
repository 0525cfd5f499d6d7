/// \file
/// The parts of buffers and of host memory that transfers name, checked against their sizes.
#pragma once

#include "trace/recorder/timeline.hpp"

namespace workbook::trace {

/// A box of rows and slices, as the …Rect functions describe it. All but `size[1]`, `size[2]`,
/// `origin[1]` and `origin[2]` count bytes.
struct Box {
  const std::size_t* origin;
  const std::size_t* size;
  std::size_t row_pitch;
  std::size_t slice_pitch;
};

inline constexpr const char* kRectUnits =
    "In an origin or a region, only the first number counts bytes: the second counts rows, and the "
    "third slices. Pitches count bytes.";

/// Whether the call that is being served is one of the …Rect functions.
bool in_rect_call();

/// One span for each row. Refuses the call if the box makes no sense.
std::vector<Span> spans_of(const Box& box);

/// Adds the buffer to the command. Refuses the call if the spans, in bytes of that buffer, do not
/// fit it.
void add_touch(Command& command, const Enqueue& enqueue, cl_mem buffer, bool writes,
               std::vector<Span> spans);

/// Refuses the call if the buffer's flags keep the host from reading, or from writing.
void require_host_access(cl_mem buffer, bool writes);

}  // namespace workbook::trace
