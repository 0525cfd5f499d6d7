// Follows the commands that move data.
#include <algorithm>
#include <utility>

#include "trace/intercept/tracker.hpp"

namespace workbook::trace {
namespace {

class TransferTracker : public Tracker {
 public:
  using Tracker::Tracker;

  void clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                           size_t size, void* pointer, cl_uint waits, const cl_event* wait_list,
                           cl_event* event) override {
    submit(
        {queue, waits, wait_list, event, blocking},
        reading(CL_COMMAND_READ_BUFFER, {buffer, {{offset, offset + size}}}, pointer, {{0, size}}),
        [&](auto... events) {
          device_.clEnqueueReadBuffer(queue, buffer, CL_FALSE, offset, size, pointer, events...);
        });
  }

  void clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                            size_t size, const void* pointer, cl_uint waits,
                            const cl_event* wait_list, cl_event* event) override {
    submit(
        {queue, waits, wait_list, event, blocking},
        writing(CL_COMMAND_WRITE_BUFFER, {buffer, {{offset, offset + size}}}, pointer, {{0, size}}),
        [&](auto... events) {
          device_.clEnqueueWriteBuffer(queue, buffer, CL_FALSE, offset, size, pointer, events...);
        });
  }

  void clEnqueueReadBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                               const size_t* origin, const size_t* host_origin,
                               const size_t* region, size_t row, size_t slice, size_t host_row,
                               size_t host_slice, void* pointer, cl_uint waits,
                               const cl_event* wait_list, cl_event* event) override {
    submit({queue, waits, wait_list, event, blocking},
           reading(CL_COMMAND_READ_BUFFER_RECT, {buffer, spans_of({origin, region, row, slice})},
                   pointer, spans_of({host_origin, region, host_row, host_slice})),
           [&](auto... events) {
             device_.clEnqueueReadBufferRect(queue, buffer, CL_FALSE, origin, host_origin, region,
                                             row, slice, host_row, host_slice, pointer, events...);
           });
  }

  void clEnqueueWriteBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                const size_t* origin, const size_t* host_origin,
                                const size_t* region, size_t row, size_t slice, size_t host_row,
                                size_t host_slice, const void* pointer, cl_uint waits,
                                const cl_event* wait_list, cl_event* event) override {
    submit({queue, waits, wait_list, event, blocking},
           writing(CL_COMMAND_WRITE_BUFFER_RECT, {buffer, spans_of({origin, region, row, slice})},
                   pointer, spans_of({host_origin, region, host_row, host_slice})),
           [&](auto... events) {
             device_.clEnqueueWriteBufferRect(queue, buffer, CL_FALSE, origin, host_origin, region,
                                              row, slice, host_row, host_slice, pointer, events...);
           });
  }

  void clEnqueueReadImage(cl_command_queue queue, cl_mem image, cl_bool blocking,
                          const size_t* origin, const size_t* region, size_t row, size_t slice,
                          void* pointer, cl_uint waits, const cl_event* wait_list,
                          cl_event* event) override {
    submit({queue, waits, wait_list, event, blocking},
           reading(CL_COMMAND_READ_IMAGE, all_of(image), pointer,
                   pixels_on_host(image, region, row, slice)),
           [&](auto... events) {
             device_.clEnqueueReadImage(queue, image, CL_FALSE, origin, region, row, slice, pointer,
                                        events...);
           });
  }

  void clEnqueueWriteImage(cl_command_queue queue, cl_mem image, cl_bool blocking,
                           const size_t* origin, const size_t* region, size_t row, size_t slice,
                           const void* pointer, cl_uint waits, const cl_event* wait_list,
                           cl_event* event) override {
    submit({queue, waits, wait_list, event, blocking},
           writing(CL_COMMAND_WRITE_IMAGE, all_of(image), pointer,
                   pixels_on_host(image, region, row, slice)),
           [&](auto... events) {
             device_.clEnqueueWriteImage(queue, image, CL_FALSE, origin, region, row, slice,
                                         pointer, events...);
           });
  }

  void clEnqueueCopyBuffer(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset,
                           size_t to_offset, size_t size, cl_uint waits, const cl_event* wait_list,
                           cl_event* event) override {
    submit({queue, waits, wait_list, event},
           copying(CL_COMMAND_COPY_BUFFER, {from, {{from_offset, from_offset + size}}},
                   {to, {{to_offset, to_offset + size}}}),
           [&](auto... events) {
             device_.clEnqueueCopyBuffer(queue, from, to, from_offset, to_offset, size, events...);
           });
  }

  void clEnqueueCopyBufferRect(cl_command_queue queue, cl_mem from, cl_mem to,
                               const size_t* from_origin, const size_t* to_origin,
                               const size_t* region, size_t from_row, size_t from_slice,
                               size_t to_row, size_t to_slice, cl_uint waits,
                               const cl_event* wait_list, cl_event* event) override {
    submit({queue, waits, wait_list, event},
           copying(CL_COMMAND_COPY_BUFFER_RECT,
                   {from, spans_of({from_origin, region, from_row, from_slice})},
                   {to, spans_of({to_origin, region, to_row, to_slice})}),
           [&](auto... events) {
             device_.clEnqueueCopyBufferRect(queue, from, to, from_origin, to_origin, region,
                                             from_row, from_slice, to_row, to_slice, events...);
           });
  }

  void clEnqueueCopyBufferToImage(cl_command_queue queue, cl_mem buffer, cl_mem image,
                                  size_t offset, const size_t* origin, const size_t* region,
                                  cl_uint waits, const cl_event* wait_list,
                                  cl_event* event) override {
    submit({queue, waits, wait_list, event},
           copying(CL_COMMAND_COPY_BUFFER_TO_IMAGE,
                   {buffer, pixels_in_buffer(image, offset, region)}, all_of(image)),
           [&](auto... events) {
             device_.clEnqueueCopyBufferToImage(queue, buffer, image, offset, origin, region,
                                                events...);
           });
  }

  void clEnqueueCopyImageToBuffer(cl_command_queue queue, cl_mem image, cl_mem buffer,
                                  const size_t* origin, const size_t* region, size_t offset,
                                  cl_uint waits, const cl_event* wait_list,
                                  cl_event* event) override {
    submit({queue, waits, wait_list, event},
           copying(CL_COMMAND_COPY_IMAGE_TO_BUFFER, all_of(image),
                   {buffer, pixels_in_buffer(image, offset, region)}),
           [&](auto... events) {
             device_.clEnqueueCopyImageToBuffer(queue, image, buffer, origin, region, offset,
                                                events...);
           });
  }

  void clEnqueueCopyImage(cl_command_queue queue, cl_mem from, cl_mem to, const size_t* from_origin,
                          const size_t* to_origin, const size_t* region, cl_uint waits,
                          const cl_event* wait_list, cl_event* event) override {
    submit({queue, waits, wait_list, event},
           copying(CL_COMMAND_COPY_IMAGE, all_of(from), all_of(to)), [&](auto... events) {
             device_.clEnqueueCopyImage(queue, from, to, from_origin, to_origin, region, events...);
           });
  }

  void clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void* pattern,
                           size_t pattern_size, size_t offset, size_t size, cl_uint waits,
                           const cl_event* wait_list, cl_event* event) override {
    submit(
        {queue, waits, wait_list, event},
        touching({CL_COMMAND_FILL_BUFFER, "the fill"}, {buffer, {{offset, offset + size}}}, true),
        [&](auto... events) {
          device_.clEnqueueFillBuffer(queue, buffer, pattern, pattern_size, offset, size,
                                      events...);
        });
  }

  void clEnqueueFillImage(cl_command_queue queue, cl_mem image, const void* colour,
                          const size_t* origin, const size_t* region, cl_uint waits,
                          const cl_event* wait_list, cl_event* event) override {
    submit({queue, waits, wait_list, event},
           touching({CL_COMMAND_FILL_IMAGE, "the fill"}, all_of(image), true), [&](auto... events) {
             device_.clEnqueueFillImage(queue, image, colour, origin, region, events...);
           });
  }

  void* clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                           cl_map_flags flags, size_t offset, size_t size, cl_uint waits,
                           const cl_event* wait_list, cl_event* event) override {
    CommandNode map = mapping(CL_COMMAND_MAP_BUFFER, {buffer, {{offset, offset + size}}}, flags);
    map.details.mapping->on_host = {{0, size}};
    if (char* host_memory = model_.objects.look_up(buffer)->host_memory)
      map.details.host = {host_memory + offset, {{0, size}}, true};
    return submit_map({queue, waits, wait_list, event, blocking}, std::move(map),
                      [&](auto... events) {
                        return device_.clEnqueueMapBuffer(queue, buffer, CL_FALSE, flags, offset,
                                                          size, events...);
                      });
  }

  void* clEnqueueMapImage(cl_command_queue queue, cl_mem image, cl_bool blocking,
                          cl_map_flags flags, const size_t* origin, const size_t* region,
                          size_t* row, size_t* slice, cl_uint waits, const cl_event* wait_list,
                          cl_event* event) override {
    if (origin == nullptr || region == nullptr || row == nullptr) return_error(CL_INVALID_VALUE);
    pixels_on_host(image, region, 0, 0);  // The call fails here if the region makes no sense.
    CommandNode command = mapping(CL_COMMAND_MAP_IMAGE, all_of(image), flags);
    Mapping& map = *command.details.mapping;
    map.origin = {origin[0], origin[1], origin[2]};
    map.region = {region[0], region[1], region[2]};
    return submit_map({queue, waits, wait_list, event, blocking}, std::move(command),
                      [&](auto... events) {
                        void* pointer = device_.clEnqueueMapImage(
                            queue, image, CL_FALSE, flags, origin, region, row, slice, events...);
                        const bool has_slices = region[2] > 1 && slice != nullptr;
                        map.on_host = pixels_on_host(image, region, *row, has_slices ? *slice : 0);
                        return pointer;
                      });
  }

  // It moves nothing here, but takes its place among the commands that read the memory.
  void clEnqueueMigrateMemObjects(cl_command_queue queue, cl_uint count, const cl_mem* memory,
                                  cl_mem_migration_flags /*flags*/, cl_uint waits,
                                  const cl_event* wait_list, cl_event* event) override {
    if (count == 0 || memory == nullptr) return_error(CL_INVALID_VALUE);
    CommandNode migration(CL_COMMAND_MIGRATE_MEM_OBJECTS, "the migration");
    for (cl_uint i = 0; i < count; ++i)
      migration = touching(std::move(migration), all_of(memory[i]), false);
    submit_marker({queue, waits, wait_list, event}, std::move(migration));
  }

  void clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem buffer, void* pointer, cl_uint waits,
                               const cl_event* wait_list, cl_event* event) override {
    model_.use(buffer, ObjectType::memory);
    const auto& all = model_.memory.mappings;
    const auto found = std::find_if(all.begin(), all.end(), [&](const auto& one) {
      return one->buffer == buffer && one->pointer == pointer && !one->ended;
    });
    if (found == all.end()) return_error(CL_INVALID_VALUE, "unmap-of-unknown-pointer");
    Mapping& map = **found;
    CommandNode unmap = touching({CL_COMMAND_UNMAP_MEM_OBJECT, "the unmap"}, {buffer, {map.range}},
                                 map.for_writing());
    unmap.details.mapping = *found;
    submit({queue, waits, wait_list, event}, std::move(unmap), [&](auto... events) {
      device_.clEnqueueUnmapMemObject(queue, buffer, pointer, events...);
    });
    map.ended = true;
    if (map.for_writing()) model_.recording.bytes_to_device += map.size();
  }

 private:
  // Bytes of a buffer or a sub-buffer.
  struct Part {
    cl_mem buffer;
    std::vector<Span> spans;
  };

  CommandNode touching(CommandNode command, Part part, bool writes) {
    const Object& buffer = model_.use(part.buffer, ObjectType::memory);
    command.bytes = 0;
    for (Span& span : part.spans) {
      command.bytes += span.end - span.begin;
      span = {span.begin + buffer.origin, span.end + buffer.origin};
    }
    command.buffers.push_back(part.buffer);
    command.touches.push_back({buffer.whole, writes, std::move(part.spans)});
    return command;
  }

  CommandNode reading(cl_command_type type, Part from, void* to, std::vector<Span> on_host) {
    CommandNode command = touching({type, "the read"}, std::move(from), false);
    command.host_memory = to;
    command.details.host = {static_cast<char*>(to), std::move(on_host), true};
    return command;
  }

  CommandNode writing(cl_command_type type, Part to, const void* from, std::vector<Span> on_host) {
    CommandNode command = touching({type, "the write"}, std::move(to), true);
    command.host_memory = from;
    command.details.host = {static_cast<char*>(const_cast<void*>(from)), std::move(on_host), false};
    return command;
  }

  CommandNode copying(cl_command_type type, Part from, Part to) {
    return touching(touching({type, "the copy"}, std::move(from), false), std::move(to), true);
  }

  CommandNode mapping(cl_command_type type, const Part& part, cl_map_flags flags) {
    CommandNode command = touching({type, "the map"}, part, false);
    command.details.mapping = std::make_shared<Mapping>(Mapping{.buffer = part.buffer,
                                                                .range = part.spans.front(),
                                                                .flags = flags,
                                                                .command = model_.commands.size()});
    return command;
  }

  template <typename Issue>
  void* submit_map(const Enqueue& enqueue, CommandNode command, const Issue& issue) {
    const std::shared_ptr<Mapping> map = command.details.mapping;
    submit(enqueue, std::move(command), [&](auto... events) {
      map->pointer = static_cast<char*>(issue(events...));
      model_.commands.issuing().host_memory = map->pointer;
      model_.memory.mappings.push_back(map);
    });
    if (map->flags != CL_MAP_WRITE_INVALIDATE_REGION) model_.recording.bytes_to_host += map->size();
    return map->pointer;
  }

  // An image is always taken whole, since its layout is the driver's secret.
  Part all_of(cl_mem image) {
    return {image, {{0, model_.objects.get(image, ObjectType::memory).bytes}}};
  }

  // The size of a region of the image, with its width in bytes.
  Ids in_bytes(cl_mem image, const size_t* region) {
    model_.use(image, ObjectType::memory);
    if (region == nullptr) return_error(CL_INVALID_VALUE);
    return {region[0] * ask<size_t>(device_, &Api::clGetImageInfo, image, CL_IMAGE_ELEMENT_SIZE),
            region[1], region[2]};
  }

  std::vector<Span> pixels_on_host(cl_mem image, const size_t* region, size_t row, size_t slice) {
    const Ids origin{};
    const Ids size = in_bytes(image, region);
    if (items_in(size) > model_.objects.look_up(image)->bytes)
      return_error(CL_INVALID_VALUE, "region-beyond-image");
    return spans_of({origin.data(), size.data(), row, slice, true});
  }

  std::vector<Span> pixels_in_buffer(cl_mem image, size_t offset, const size_t* region) {
    return {{offset, offset + items_in(in_bytes(image, region))}};
  }
};

}  // namespace

void track_transfers(LayerStack& stack, Api& device) {
  stack.push<TransferTracker>(device);
}

}  // namespace workbook::trace
