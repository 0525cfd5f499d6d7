// Buffers are mapped as by a device with memory of its own: a map is a read, and an unmap a write.
// The mapped memory lies between two guards, and holds poison after the unmap. The rows of a 2-D
// image have gaps between them, as on a GPU.
#include <algorithm>
#include <map>

#include "trace/strict/strict.hpp"

namespace workbook::trace {
namespace {

class CopiedMaps : public StrictLayer {
 public:
  using StrictLayer::StrictLayer;

  void* clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                           cl_map_flags /*flags*/, size_t offset, size_t size, cl_uint waits,
                           const cl_event* wait_list, cl_event* event) override {
    CommandDetails& details = model_.commands.issuing().details;
    if (details.host.start == nullptr)
      details.host = {make_copy(*details.mapping, size), {{0, size}}, true};
    next_.clEnqueueReadBuffer(queue, buffer, blocking, offset, size, details.host.start, waits,
                              wait_list, event);
    return details.host.start;
  }

  void* clEnqueueMapImage(cl_command_queue queue, cl_mem image, cl_bool blocking,
                          cl_map_flags flags, const size_t* origin, const size_t* region,
                          size_t* row, size_t* slice, cl_uint waits, const cl_event* wait_list,
                          cl_event* event) override {
    if (!has_padded_rows(image) || origin == nullptr || region == nullptr || row == nullptr ||
        items_in({region[0], region[1], region[2]}) > model_.objects.look_up(image)->bytes) {
      return next_.clEnqueueMapImage(queue, image, blocking, flags, origin, region, row, slice,
                                     waits, wait_list, event);
    }
    CommandNode& map = model_.commands.issuing();
    const ImagePart part{
        {origin[0], origin[1], origin[2]}, {region[0], region[1], region[2]}, pitch_of(image)};
    const Ids corner{};
    const Ids size{region[0] * image_info(image, CL_IMAGE_ELEMENT_SIZE), region[1], region[2]};
    HostRegion& host = map.details.host;
    host = {nullptr, spans_of({corner.data(), size.data(), part.pitch, 0, true}), true};
    host.start = make_copy(*map.details.mapping, part.bytes());
    next_.clEnqueueReadImage(queue, image, blocking, origin, region, part.pitch, 0, host.start,
                             waits, wait_list, event);
    image_parts_[map.id] = part;
    *row = part.pitch;
    if (options_.traits.on_shown) options_.traits.on_shown({"CL_IMAGE_ROW_PITCH", "", part.pitch});
    if (slice != nullptr) *slice = 0;
    return host.start;
  }

  void clGetImageInfo(cl_mem image, cl_image_info what, size_t room, void* value,
                      size_t* size_out) override {
    if (what == CL_IMAGE_ROW_PITCH && has_padded_rows(image))
      return Reply{room, value, size_out}.with(pitch_of(image));
    next_.clGetImageInfo(image, what, room, value, size_out);
  }

  void clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem buffer, void* pointer, cl_uint waits,
                               const cl_event* wait_list, cl_event* event) override {
    const CommandNode& unmap = model_.commands.issuing();
    Mapping& mapping = *unmap.details.mapping;
    const bool of_image = model_.commands.at(mapping.command).type == CL_COMMAND_MAP_IMAGE;
    if (of_image && !image_parts_.contains(mapping.command))
      return next_.clEnqueueUnmapMemObject(queue, buffer, pointer, waits, wait_list, event);
    if (mapping.for_writing() && of_image) {
      const ImagePart& part = image_parts_.at(mapping.command);
      std::vector<char>& written = written_[unmap.id];
      written.assign(mapping.pointer, mapping.pointer + part.bytes());
      next_.clEnqueueWriteImage(queue, buffer, CL_FALSE, part.origin.data(), part.region.data(),
                                part.pitch, 0, written.data(), waits, wait_list, event);
    } else if (mapping.for_writing()) {
      std::vector<char>& written = written_[unmap.id];
      written.assign(mapping.pointer, mapping.pointer + mapping.size());
      next_.clEnqueueWriteBuffer(queue, buffer, CL_FALSE, mapping.range.begin, mapping.size(),
                                 written.data(), waits, wait_list, event);
    } else {
      next_.clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
    }
    if (mapping.copy.empty()) return;
    if (!options_.shares_memory && !is_source_of_earlier_write(mapping, unmap))
      poison(mapping.pointer, mapping.copy.size() - 2 * kGuardBytes, kUnmappedPoison);
    mapping.after_unmap = mapping.copy;
  }

  void on_ran(CommandNode& command) override {
    written_.erase(command.id);
    if (options_.keeps_discarded) return;
    if (options_.delivers_early && !command.blocking) discard_contents(command);
  }

  void on_transfer_end(const CommandNode& transfer, TransferEnd why) override {
    if (options_.keeps_discarded) return;
    if (why == TransferEnd::seen && (!options_.delivers_early || transfer.blocking))
      discard_contents(transfer);
  }

 private:
  struct ImagePart {
    Ids origin{};
    Ids region{};
    std::size_t pitch = 0;

    [[nodiscard]] std::size_t bytes() const { return pitch * region[1]; }
  };

  // A write may take its data from mapped memory, which stays valid until the unmap runs.
  bool is_source_of_earlier_write(const Mapping& mapping, const CommandNode& unmap) {
    const std::vector<std::size_t>& transfers = model_.memory.transfers;
    return std::any_of(transfers.begin(), transfers.end(), [&](std::size_t id) {
      const HostRegion& host = model_.commands.at(id).details.host;
      return !host.is_destination && unmap.past.contains(id) &&
             host.overlaps(mapping.pointer, mapping.pointer + mapping.size());
    });
  }

  // An image on the host's memory has the host's pitch.
  bool has_padded_rows(cl_mem image) {
    return model_.objects.look_up(image)->host_memory == nullptr &&
           ask<cl_mem_object_type>(next_, &Api::clGetMemObjectInfo, image, CL_MEM_TYPE) ==
               CL_MEM_OBJECT_IMAGE2D;
  }

  std::size_t image_info(cl_mem image, cl_image_info what) {
    return ask<std::size_t>(next_, &Api::clGetImageInfo, image, what);
  }

  std::size_t pitch_of(cl_mem image) {
    const std::size_t step = options_.traits.row_step;
    return (image_info(image, CL_IMAGE_WIDTH) / step + 1) * step *
           image_info(image, CL_IMAGE_ELEMENT_SIZE);
  }

  static char* make_copy(Mapping& mapping, std::size_t bytes) {
    mapping.guard.resize(kGuardBytes);
    poison(mapping.guard.data(), kGuardBytes, kUnmappedPoison);
    mapping.copy = mapping.guard;
    mapping.copy.resize(kGuardBytes + std::max(bytes, mapping.size()));
    mapping.copy.insert(mapping.copy.end(), mapping.guard.begin(), mapping.guard.end());
    return &mapping.copy[kGuardBytes];
  }

  // Any other map holds the latest bits, also one that is only for writing.
  static void discard_contents(const CommandNode& map) {
    const CommandDetails& details = map.details;
    if (!details.mapping || details.host.spans.empty() || details.mapping->ended ||
        details.mapping->flags != CL_MAP_WRITE_INVALIDATE_REGION)
      return;
    poison(details.host.start, details.host.reach(), kUnmappedPoison);
  }

  std::map<std::size_t, std::vector<char>> written_;  // By the unmap that has yet to run.
  std::map<std::size_t, ImagePart> image_parts_;      // By their map.
};

}  // namespace

void add_copied_maps(LayerStack& stack, const StrictOptions& options) {
  stack.push<CopiedMaps>(options);
}

}  // namespace workbook::trace
