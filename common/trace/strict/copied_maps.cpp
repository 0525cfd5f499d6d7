// Buffers are mapped as by a device with memory of its own: a map is a read, and an unmap a write.
// The mapped memory lies between two guards, and holds poison after the unmap.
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
      details.host = {make_copy(*details.mapping), {{0, size}}, true};
    next_.clEnqueueReadBuffer(queue, buffer, blocking, offset, size, details.host.start, waits,
                              wait_list, event);
    return details.host.start;
  }

  void clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem buffer, void* pointer, cl_uint waits,
                               const cl_event* wait_list, cl_event* event) override {
    const CommandNode& unmap = model_.commands.issuing();
    Mapping& mapping = *unmap.details.mapping;
    if (model_.commands.at(mapping.command).type == CL_COMMAND_MAP_IMAGE)
      return next_.clEnqueueUnmapMemObject(queue, buffer, pointer, waits, wait_list, event);
    if (mapping.for_writing()) {
      std::vector<char>& written = written_[unmap.id];
      written.assign(mapping.pointer, mapping.pointer + mapping.size());
      next_.clEnqueueWriteBuffer(queue, buffer, CL_FALSE, mapping.range.begin, mapping.size(),
                                 written.data(), waits, wait_list, event);
    } else {
      next_.clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
    }
    if (mapping.copy.empty()) return;
    if (!options_.shares_memory) poison(mapping.pointer, mapping.size(), kUnmappedPoison);
    mapping.after_unmap = mapping.copy;
  }

  void on_ran(CommandNode& command) override {
    written_.erase(command.id);
    if (options_.delivers_early && !command.blocking) discard_contents(command);
  }

  void on_transfer_end(const CommandNode& transfer, TransferEnd why) override {
    if (why == TransferEnd::seen && (!options_.delivers_early || transfer.blocking))
      discard_contents(transfer);
  }

 private:
  static char* make_copy(Mapping& mapping) {
    mapping.guard.resize(kGuardBytes);
    poison(mapping.guard.data(), kGuardBytes, kUnmappedPoison);
    mapping.copy = mapping.guard;
    mapping.copy.resize(kGuardBytes + mapping.size());
    mapping.copy.insert(mapping.copy.end(), mapping.guard.begin(), mapping.guard.end());
    return &mapping.copy[kGuardBytes];
  }

  // Any other map holds the latest bits, also one that is only for writing.
  static void discard_contents(const CommandNode& map) {
    const CommandDetails& details = map.details;
    if (map.type != CL_COMMAND_MAP_BUFFER || details.mapping->ended ||
        details.mapping->flags != CL_MAP_WRITE_INVALIDATE_REGION)
      return;
    poison(details.host.start, details.mapping->size(), kUnmappedPoison);
  }

  std::map<std::size_t, std::vector<char>> written_;  // By the unmap that has yet to run.
};

}  // namespace

void add_copied_maps(LayerStack& stack, const StrictOptions& options) {
  stack.push<CopiedMaps>(options);
}

}  // namespace workbook::trace
