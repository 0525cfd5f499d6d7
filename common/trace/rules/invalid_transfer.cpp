// The error conditions of reads, writes, copies, fills and maps.
#include <cstdint>

#include "trace/rules/rule.hpp"

namespace workbook::trace {
namespace {

class InvalidTransfer : public HostRule {
 public:
  using HostRule::HostRule;

  void before_clEnqueueFillBuffer(cl_command_queue /*queue*/, cl_mem /*buffer*/,
                                  const void* pattern, size_t pattern_size, size_t offset,
                                  size_t size, cl_uint /*waits*/, const cl_event* /*wait_list*/,
                                  cl_event* /*event*/) override {
    require_valid_pattern(pattern, pattern_size, offset, size);
  }

#ifdef CL_VERSION_2_0
  void before_clEnqueueSVMMemFill(cl_command_queue /*queue*/, void* pointer, const void* pattern,
                                  size_t pattern_size, size_t size, cl_uint /*waits*/,
                                  const cl_event* /*wait_list*/, cl_event* /*event*/) override {
    require_valid_pattern(pattern, pattern_size, reinterpret_cast<std::uintptr_t>(pointer), size);
  }

  void before_clEnqueueSVMMemcpy(cl_command_queue /*queue*/, cl_bool /*blocking*/, void* to,
                                 const void* from, size_t size, cl_uint /*waits*/,
                                 const cl_event* /*wait_list*/, cl_event* /*event*/) override {
    if (to == nullptr || from == nullptr) return_error(CL_INVALID_VALUE, "svm-copy-null-pointer");
    const auto* source = static_cast<const char*>(from);
    if (HostRegion{static_cast<char*>(to), {{0, size}}}.overlaps(source, source + size))
      return_error(CL_MEM_COPY_OVERLAP, "copy-overlap");
  }
#endif

  void on_enqueue(CommandNode& command) override {
    if (command.kernel != nullptr || command.type == CL_COMMAND_UNMAP_MEM_OBJECT) return;
    for (std::size_t i = 0; i < command.touches.size(); ++i)
      require_inside(*model_.objects.look_up(command.buffers[i]), command.touches[i], command);
    if (command.type == CL_COMMAND_COPY_BUFFER || command.type == CL_COMMAND_COPY_BUFFER_RECT) {
      if (overlap(command.touches[0], command.touches[1]))
        return_error(CL_MEM_COPY_OVERLAP, "copy-overlap");
    }
    if (const Mapping* mapping = command.details.mapping.get()) {
      if ((mapping->flags & CL_MAP_READ) != 0) require_host_access(mapping->buffer, false);
      if (mapping->for_writing()) require_host_access(mapping->buffer, true);
      return require_valid_map(mapping->flags, mapping->size());
    }
    if (const auto& map = command.details.svm_map)
      return require_valid_map(map->flags, command.bytes);
    const HostRegion& host = command.details.host;
    if (host.spans.empty() || command.buffers.empty()) return;
    require_host_access(command.buffers.front(), !host.is_destination);
    if (host.start == nullptr) return_error(CL_INVALID_VALUE, "null-host-pointer");
  }

 private:
  static void require_valid_pattern(const void* pattern, std::size_t pattern_size,
                                    std::size_t offset, std::size_t size) {
    if (pattern == nullptr || pattern_size == 0 || 128 % pattern_size != 0 ||
        offset % pattern_size != 0 || size % pattern_size != 0)
      return_error(CL_INVALID_VALUE, "fill-pattern");
  }

  static void require_inside(const Object& buffer, const Touch& touch, const Command& command) {
    for (const Span span : touch.spans) {
      const std::size_t begin = span.begin - buffer.origin;
      const std::size_t end = span.end - buffer.origin;
      if (begin == end) return_error(CL_INVALID_VALUE, "transfer-size-zero");
      if (begin < end && end <= buffer.bytes) continue;
      return_error(CL_INVALID_VALUE,
                   is_rectangular(command) ? "rect-beyond-buffer" : "transfer-beyond-buffer",
                   {{"end", touch.spans.back().end - buffer.origin}, {"bytes", buffer.bytes}});
    }
  }

  static void require_valid_map(cl_map_flags flags, std::size_t bytes) {
    if (bytes == 0) return_error(CL_INVALID_VALUE, "transfer-size-zero");
    if ((flags & CL_MAP_WRITE_INVALIDATE_REGION) != 0 && flags != CL_MAP_WRITE_INVALIDATE_REGION)
      return_error(CL_INVALID_VALUE, "contradicting-map-flags");
  }

  void require_host_access(cl_mem buffer, bool writes) const {
    const cl_mem_flags forbidding =
        CL_MEM_HOST_NO_ACCESS | (writes ? CL_MEM_HOST_READ_ONLY : CL_MEM_HOST_WRITE_ONLY);
    if ((model_.objects.look_up(buffer)->flags & forbidding) != 0)
      return_error(CL_INVALID_OPERATION, "host-access-flags",
                   {{"verb", writes ? "write" : "read"}});
  }
};

}  // namespace

HostRule* new_invalid_transfer_rule(const RuleContext& context) {
  return new InvalidTransfer(context);
}

}  // namespace workbook::trace
