#include "trace/recorder/mappings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <list>

#include "trace/recorder/host_memory.hpp"
#include "trace/recorder/objects.hpp"
#include "trace/recorder/state.hpp"

namespace workbook::trace {
namespace {

constexpr unsigned kUnmapped = 30;  // The poison of memory that is not, or no longer, mapped.

constexpr std::size_t kBand = 4096;

struct Mapping {
  cl_mem buffer = nullptr;
  Span range{};
  bool for_writing = false;
  char* pointer = nullptr;
  std::vector<char>
      own_memory{};              // With a band at each end. Empty if the buffer wraps host memory.
  std::vector<char> contents{};  // What own_memory held at the unmap.
  os::Frames frames{};
  std::size_t command = 0;
  bool ended = false;

  [[nodiscard]] std::size_t size() const { return range.end - range.begin; }
  [[nodiscard]] bool bands_intact() const {
    std::vector<char> band(kBand);
    poison(band.data(), kBand, kUnmapped);
    return std::equal(band.begin(), band.end(), pointer - kBand) &&
           std::equal(band.begin(), band.end(), pointer + size());
  }
};

std::list<Mapping>& mappings() {
  static std::list<Mapping> all;
  return all;
}

Command command_on(const Mapping& mapping, cl_command_type type, const char* name, bool writes) {
  const Object& buffer = *look_up(mapping.buffer);
  const Span span{buffer.origin + mapping.range.begin, buffer.origin + mapping.range.end};
  return {.type = type,
          .name = name,
          .buffers = {mapping.buffer},
          .bytes = mapping.size(),
          .touches = {{buffer.whole, writes, {span}}}};
}

void suggest(std::string message, const os::Frames& frames) {
  report(ReportEntry::Type::suspected_cause,
         {.kind = Kind::mapping, .message = std::move(message), .frames = frames});
}

}  // namespace

void* map_buffer(const Enqueue& enqueue, cl_mem buffer, cl_map_flags flags, Span range) {
  const bool discard = (flags & CL_MAP_WRITE_INVALIDATE_REGION) != 0;
  if (discard && flags != CL_MAP_WRITE_INVALIDATE_REGION) {
    refuse(CL_INVALID_VALUE, "CL_MAP_WRITE_INVALIDATE_REGION cannot be joined with other flags.");
  }
  std::list<Mapping> fresh{{buffer, range, flags != CL_MAP_READ}};
  Mapping& mapping = fresh.front();
  mapping.frames = current_call().frames;
  mapping.command = command_count();
  if (plain()) {
    submit(enqueue, command_on(mapping, CL_COMMAND_MAP_BUFFER, "the map", false),
           [&](auto... events) {
             cl_int code = CL_SUCCESS;
             mapping.pointer = static_cast<char*>(
                 DRIVER(clEnqueueMapBuffer)(enqueue.queue, buffer, CL_FALSE, flags, range.begin,
                                            mapping.size(), events..., &code));
             return code;
           });
    mappings().splice(mappings().end(), fresh);
    return mapping.pointer;
  }
  char* host_memory = look_up(buffer)->host_memory;
  if (host_memory == nullptr) {
    mapping.own_memory.resize(kBand + mapping.size() + kBand);
    mapping.pointer = &mapping.own_memory[kBand];
    for (char* band : {mapping.pointer - kBand, mapping.pointer + mapping.size()})
      poison(band, kBand, kUnmapped);
  } else {
    mapping.pointer = host_memory + range.begin;
  }

  submit_read(enqueue, command_on(mapping, CL_COMMAND_MAP_BUFFER, "the map", false),
              {mapping.pointer, {{0, mapping.size()}}},
              [&](void* copy, cl_uint count, const cl_event* list, cl_event* event) {
                if (!discard) {
                  return DRIVER(clEnqueueReadBuffer)(enqueue.queue, buffer, CL_FALSE, range.begin,
                                                     mapping.size(), copy, count, list, event);
                }
                poison(copy, mapping.size(), kUnmapped);
                return DRIVER(clEnqueueMarkerWithWaitList)(enqueue.queue, count, list, event);
              });
  // Any other map holds the latest bits, also one that is only for writing.
  if (discard) recording().bytes_to_host -= mapping.size();
  mappings().splice(mappings().end(), fresh);
  return mapping.pointer;
}

void unmap_buffer(const Enqueue& enqueue, cl_mem buffer, void* pointer) {
  const auto found = std::find_if(mappings().begin(), mappings().end(), [&](const Mapping& m) {
    return m.buffer == buffer && m.pointer == pointer && !m.ended;
  });
  if (found == mappings().end()) {
    refuse(CL_INVALID_VALUE, "The pointer is not one that a map of this buffer has returned.");
  }
  Mapping& mapping = *found;
  if (!seen(command_at(mapping.command))) {
    find(Kind::missing_wait,
         "the map does not block, and is unmapped before it is known to have finished\n"
         "Its pointer may be used only after you have waited for the map.",
         mapping.frames);
  }
  const auto written =
      std::make_shared<std::vector<char>>(mapping.pointer, mapping.pointer + mapping.size());
  submit(enqueue,
         command_on(mapping, CL_COMMAND_UNMAP_MEM_OBJECT, "the unmap", mapping.for_writing),
         [&](cl_uint count, const cl_event* list, cl_event* event) {
           if (plain())
             return DRIVER(clEnqueueUnmapMemObject)(enqueue.queue, buffer, pointer, count, list,
                                                    event);
           return mapping.for_writing
                      ? DRIVER(clEnqueueWriteBuffer)(enqueue.queue, buffer, CL_FALSE,
                                                     mapping.range.begin, mapping.size(),
                                                     written->data(), count, list, event)
                      : DRIVER(clEnqueueMarkerWithWaitList)(enqueue.queue, count, list, event);
         },
         {.when_seen = [written](Command& /*unmap*/) { written->clear(); }});
  mapping.ended = true;
  if (mapping.for_writing) recording().bytes_to_device += mapping.size();
  if (mapping.own_memory.empty()) return;
  if (!mapping.bands_intact()) {
    find(Kind::out_of_bounds,
         fmt::format("the host writes outside the {} bytes that this map gave it\n"
                     "A map's size counts bytes, and its pointer starts at the map's offset.",
                     mapping.size()),
         mapping.frames);
  }
  if (!forgiven(Kind::mapping)) poison(mapping.pointer, mapping.size(), kUnmapped);
  mapping.contents = mapping.own_memory;
  suggest(
      "the mapped pointer is read after this unmap\n"
      "It is valid only between the map and the unmap. Copy out what you need first.",
      current_call().frames);
}

void require_unmapped(const Command& command, cl_mem buffer, bool writes) {
  const Object& used = *look_up(buffer);
  for (const Mapping& mapping : mappings()) {
    const Object& mapped = *look_up(mapping.buffer);
    const bool overlaps = mapped.whole == used.whole &&
                          mapped.origin + mapping.range.begin < used.origin + used.bytes &&
                          used.origin < mapped.origin + mapping.range.end;
    if (mapping.ended || !overlaps || !(writes || mapping.for_writing)) continue;
    return find(Kind::mapping,
                fmt::format("{} uses a buffer that is still mapped\n"
                            "While it is mapped it belongs to the host, and a GPU sees what you "
                            "wrote only after the unmap.",
                            command.name));
  }
}

void note_kernel_use(const Command& command, cl_mem buffer) {
  if (look_up(buffer)->host_memory == nullptr) return;
  suggest(
      "the host's array behind a CL_MEM_USE_HOST_PTR buffer is used without a map\n"
      "A GPU works on a copy. The array is brought up to date by a map, and the copy by an unmap.",
      command.frames);
}

void report_mappings_left() {
  for (const Mapping& mapping : mappings()) {
    if (!mapping.ended) {
      find(Kind::leak, "this map is never unmapped\nEvery map needs its clEnqueueUnmapMemObject.",
           mapping.frames);
    } else if (mapping.own_memory != mapping.contents) {
      find(Kind::mapping,
           "the pointer from this map is written to after its unmap\n"
           "It is valid only between the map and the unmap.",
           mapping.frames);
    }
  }
  mappings().clear();
}

}  // namespace workbook::trace
