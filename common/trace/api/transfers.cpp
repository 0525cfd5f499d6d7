// OpenCL's entry points that move data.
#include <utility>

#include "trace/recorder/host_memory.hpp"
#include "trace/recorder/mappings.hpp"
#include "trace/recorder/objects.hpp"
#include "trace/recorder/regions.hpp"
#include "trace/recorder/state.hpp"

using namespace workbook::trace;

namespace {

constexpr Ids kZero{};

void read(const Enqueue& enqueue, cl_command_type type, cl_mem buffer, std::vector<Span> spans,
          const HostRegion& host, const IssueTransfer& issue) {
  Command command{.type = type, .name = "the read"};
  add_touch(command, enqueue, buffer, false, std::move(spans));
  require_host_access(buffer, false);
  submit_read(enqueue, std::move(command), host, issue);
}

void write(const Enqueue& enqueue, cl_command_type type, cl_mem buffer, std::vector<Span> spans,
           const HostRegion& host, const IssueTransfer& issue) {
  Command command{.type = type, .name = "the write"};
  add_touch(command, enqueue, buffer, true, std::move(spans));
  require_host_access(buffer, true);
  submit_write(enqueue, std::move(command), host, issue);
}

void copy(const Enqueue& enqueue, cl_command_type type, cl_mem from, std::vector<Span> from_spans,
          cl_mem to, std::vector<Span> to_spans, const Issue& issue) {
  Command command{.type = type, .name = "the copy"};
  add_touch(command, enqueue, from, false, std::move(from_spans));
  add_touch(command, enqueue, to, true, std::move(to_spans));
  submit(enqueue, std::move(command), issue);
}

// The recorder only reads through a write's pointer.
char* bytes_at(const void* pointer) {
  return static_cast<char*>(const_cast<void*>(pointer));
}

// An image is always taken whole, since its layout is the driver's secret.
std::vector<Span> all_of(cl_mem image) {
  return {{0, use(image, Type::memory).bytes}};
}

size_t pixel_size(cl_mem image) {
  use(image, Type::memory);
  return ask<size_t>(DRIVER(clGetImageInfo), image, CL_IMAGE_ELEMENT_SIZE);
}

HostRegion pixels_at(const void* pointer, cl_mem image, const size_t* region, size_t row_pitch,
                     size_t slice_pitch) {
  if (region == nullptr) refuse(CL_INVALID_VALUE);
  const Ids size{region[0] * pixel_size(image), region[1], region[2]};
  if (size[0] * size[1] * size[2] > look_up(image)->bytes) {
    refuse(CL_INVALID_VALUE, "The region is larger than the image. It counts pixels, not bytes.");
  }
  return {bytes_at(pointer), spans_of({kZero.data(), size.data(), row_pitch, slice_pitch})};
}

std::vector<Span> pixels_in_buffer(cl_mem image, size_t offset, const size_t* region) {
  if (region == nullptr) refuse(CL_INVALID_VALUE);
  return {{offset, offset + pixel_size(image) * region[0] * region[1] * region[2]}};
}

}  // namespace

cl_int CL_API_CALL clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                       size_t offset, size_t size, void* pointer, cl_uint count,
                                       const cl_event* list, cl_event* event) {
  return serve(__func__, [&] {
    read({queue, count, list, event, blocking != CL_FALSE}, CL_COMMAND_READ_BUFFER, buffer,
         {{offset, offset + size}}, {bytes_at(pointer), {{0, size}}},
         [&](void* to, auto... events) {
           return DRIVER(clEnqueueReadBuffer)(queue, buffer, CL_FALSE, offset, size, to, events...);
         });
  });
}

cl_int CL_API_CALL clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                        size_t offset, size_t size, const void* pointer,
                                        cl_uint count, const cl_event* list, cl_event* event) {
  return serve(__func__, [&] {
    write({queue, count, list, event, blocking != CL_FALSE}, CL_COMMAND_WRITE_BUFFER, buffer,
          {{offset, offset + size}}, {bytes_at(pointer), {{0, size}}},
          [&](void* from, auto... events) {
            return DRIVER(clEnqueueWriteBuffer)(queue, buffer, CL_FALSE, offset, size, from,
                                                events...);
          });
  });
}

cl_int CL_API_CALL clEnqueueReadBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                           const size_t* origin, const size_t* host_origin,
                                           const size_t* region, size_t row, size_t slice,
                                           size_t host_row, size_t host_slice, void* pointer,
                                           cl_uint count, const cl_event* list, cl_event* event) {
  return serve(__func__, [&] {
    read({queue, count, list, event, blocking != CL_FALSE}, CL_COMMAND_READ_BUFFER_RECT, buffer,
         spans_of({origin, region, row, slice}),
         {bytes_at(pointer), spans_of({host_origin, region, host_row, host_slice})},
         [&](void* to, auto... events) {
           return DRIVER(clEnqueueReadBufferRect)(queue, buffer, CL_FALSE, origin, host_origin,
                                                  region, row, slice, host_row, host_slice, to,
                                                  events...);
         });
  });
}

cl_int CL_API_CALL clEnqueueWriteBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                            const size_t* origin, const size_t* host_origin,
                                            const size_t* region, size_t row, size_t slice,
                                            size_t host_row, size_t host_slice, const void* pointer,
                                            cl_uint count, const cl_event* list, cl_event* event) {
  return serve(__func__, [&] {
    write({queue, count, list, event, blocking != CL_FALSE}, CL_COMMAND_WRITE_BUFFER_RECT, buffer,
          spans_of({origin, region, row, slice}),
          {bytes_at(pointer), spans_of({host_origin, region, host_row, host_slice})},
          [&](void* from, auto... events) {
            return DRIVER(clEnqueueWriteBufferRect)(queue, buffer, CL_FALSE, origin, host_origin,
                                                    region, row, slice, host_row, host_slice, from,
                                                    events...);
          });
  });
}

cl_int CL_API_CALL clEnqueueReadImage(cl_command_queue queue, cl_mem image, cl_bool blocking,
                                      const size_t* origin, const size_t* region, size_t row,
                                      size_t slice, void* pointer, cl_uint count,
                                      const cl_event* list, cl_event* event) {
  return serve(__func__, [&] {
    read({queue, count, list, event, blocking != CL_FALSE}, CL_COMMAND_READ_IMAGE, image,
         all_of(image), pixels_at(pointer, image, region, row, slice),
         [&](void* to, auto... events) {
           return DRIVER(clEnqueueReadImage)(queue, image, CL_FALSE, origin, region, row, slice, to,
                                             events...);
         });
  });
}

cl_int CL_API_CALL clEnqueueWriteImage(cl_command_queue queue, cl_mem image, cl_bool blocking,
                                       const size_t* origin, const size_t* region, size_t row,
                                       size_t slice, const void* pointer, cl_uint count,
                                       const cl_event* list, cl_event* event) {
  return serve(__func__, [&] {
    write({queue, count, list, event, blocking != CL_FALSE}, CL_COMMAND_WRITE_IMAGE, image,
          all_of(image), pixels_at(pointer, image, region, row, slice),
          [&](void* from, auto... events) {
            return DRIVER(clEnqueueWriteImage)(queue, image, CL_FALSE, origin, region, row, slice,
                                               from, events...);
          });
  });
}

cl_int CL_API_CALL clEnqueueCopyBuffer(cl_command_queue queue, cl_mem from, cl_mem to,
                                       size_t from_offset, size_t to_offset, size_t size,
                                       cl_uint count, const cl_event* list, cl_event* event) {
  return serve(__func__, [&] {
    copy({queue, count, list, event}, CL_COMMAND_COPY_BUFFER, from,
         {{from_offset, from_offset + size}}, to, {{to_offset, to_offset + size}},
         [&](auto... events) {
           return DRIVER(clEnqueueCopyBuffer)(queue, from, to, from_offset, to_offset, size,
                                              events...);
         });
  });
}

cl_int CL_API_CALL clEnqueueCopyBufferRect(cl_command_queue queue, cl_mem from, cl_mem to,
                                           const size_t* from_origin, const size_t* to_origin,
                                           const size_t* region, size_t from_row, size_t from_slice,
                                           size_t to_row, size_t to_slice, cl_uint count,
                                           const cl_event* list, cl_event* event) {
  return serve(__func__, [&] {
    copy({queue, count, list, event}, CL_COMMAND_COPY_BUFFER_RECT, from,
         spans_of({from_origin, region, from_row, from_slice}), to,
         spans_of({to_origin, region, to_row, to_slice}), [&](auto... events) {
           return DRIVER(clEnqueueCopyBufferRect)(queue, from, to, from_origin, to_origin, region,
                                                  from_row, from_slice, to_row, to_slice,
                                                  events...);
         });
  });
}

cl_int CL_API_CALL clEnqueueCopyBufferToImage(cl_command_queue queue, cl_mem buffer, cl_mem image,
                                              size_t offset, const size_t* origin,
                                              const size_t* region, cl_uint count,
                                              const cl_event* list, cl_event* event) {
  return serve(__func__, [&] {
    copy({queue, count, list, event}, CL_COMMAND_COPY_BUFFER_TO_IMAGE, buffer,
         pixels_in_buffer(image, offset, region), image, all_of(image), [&](auto... events) {
           return DRIVER(clEnqueueCopyBufferToImage)(queue, buffer, image, offset, origin, region,
                                                     events...);
         });
  });
}

cl_int CL_API_CALL clEnqueueCopyImageToBuffer(cl_command_queue queue, cl_mem image, cl_mem buffer,
                                              const size_t* origin, const size_t* region,
                                              size_t offset, cl_uint count, const cl_event* list,
                                              cl_event* event) {
  return serve(__func__, [&] {
    copy({queue, count, list, event}, CL_COMMAND_COPY_IMAGE_TO_BUFFER, image, all_of(image), buffer,
         pixels_in_buffer(image, offset, region), [&](auto... events) {
           return DRIVER(clEnqueueCopyImageToBuffer)(queue, image, buffer, origin, region, offset,
                                                     events...);
         });
  });
}

cl_int CL_API_CALL clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void* pattern,
                                       size_t pattern_size, size_t offset, size_t size,
                                       cl_uint count, const cl_event* list, cl_event* event) {
  return serve(__func__, [&] {
    const Enqueue enqueue{queue, count, list, event};
    Command command{.type = CL_COMMAND_FILL_BUFFER, .name = "the fill"};
    add_touch(command, enqueue, buffer, true, {{offset, offset + size}});
    if (pattern == nullptr || pattern_size == 0 || 128 % pattern_size != 0 ||
        offset % pattern_size != 0 || size % pattern_size != 0) {
      refuse(CL_INVALID_VALUE,
             "The pattern must have 1, 2, 4, … or 128 bytes, and divide the offset and the size.");
    }
    submit(enqueue, std::move(command), [&](auto... events) {
      return DRIVER(clEnqueueFillBuffer)(queue, buffer, pattern, pattern_size, offset, size,
                                         events...);
    });
  });
}

void* CL_API_CALL clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                     cl_map_flags flags, size_t offset, size_t size, cl_uint count,
                                     const cl_event* list, cl_event* event, cl_int* code) {
  return serve(__func__, code, [&] {
    const Enqueue enqueue{queue, count, list, event, blocking != CL_FALSE};
    Command checked;
    add_touch(checked, enqueue, buffer, false, {{offset, offset + size}});
    if ((flags & CL_MAP_READ) != 0) require_host_access(buffer, false);
    if (flags != CL_MAP_READ) require_host_access(buffer, true);
    return map_buffer(enqueue, buffer, flags, {offset, offset + size});
  });
}

cl_int CL_API_CALL clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem buffer, void* pointer,
                                           cl_uint count, const cl_event* list, cl_event* event) {
  return serve(__func__, [&] {
    use(buffer, Type::memory);
    unmap_buffer({queue, count, list, event}, buffer, pointer);
  });
}
