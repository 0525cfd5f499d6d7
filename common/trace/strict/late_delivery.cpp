// The driver only ever sees copies of the host's memory. A read's destination holds poison until
// the host has waited for the read.
#include <map>

#include "trace/strict/strict.hpp"

namespace workbook::trace {
namespace {

class LateDelivery : public StrictLayer {
 public:
  using StrictLayer::StrictLayer;

  void clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                           size_t size, void* pointer, cl_uint waits, const cl_event* wait_list,
                           cl_event* event) override {
    next_.clEnqueueReadBuffer(queue, buffer, blocking, offset, size, staged(pointer), waits,
                              wait_list, event);
  }

  void clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                            size_t size, const void* pointer, cl_uint waits,
                            const cl_event* wait_list, cl_event* event) override {
    next_.clEnqueueWriteBuffer(queue, buffer, blocking, offset, size, staged(pointer), waits,
                               wait_list, event);
  }

  void clEnqueueReadBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                               const size_t* origin, const size_t* host_origin,
                               const size_t* region, size_t row, size_t slice, size_t host_row,
                               size_t host_slice, void* pointer, cl_uint waits,
                               const cl_event* wait_list, cl_event* event) override {
    next_.clEnqueueReadBufferRect(queue, buffer, blocking, origin, host_origin, region, row, slice,
                                  host_row, host_slice, staged(pointer), waits, wait_list, event);
  }

  void clEnqueueWriteBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                const size_t* origin, const size_t* host_origin,
                                const size_t* region, size_t row, size_t slice, size_t host_row,
                                size_t host_slice, const void* pointer, cl_uint waits,
                                const cl_event* wait_list, cl_event* event) override {
    next_.clEnqueueWriteBufferRect(queue, buffer, blocking, origin, host_origin, region, row, slice,
                                   host_row, host_slice, staged(pointer), waits, wait_list, event);
  }

  void clEnqueueReadImage(cl_command_queue queue, cl_mem image, cl_bool blocking,
                          const size_t* origin, const size_t* region, size_t row, size_t slice,
                          void* pointer, cl_uint waits, const cl_event* wait_list,
                          cl_event* event) override {
    next_.clEnqueueReadImage(queue, image, blocking, origin, region, row, slice, staged(pointer),
                             waits, wait_list, event);
  }

  void clEnqueueWriteImage(cl_command_queue queue, cl_mem image, cl_bool blocking,
                           const size_t* origin, const size_t* region, size_t row, size_t slice,
                           const void* pointer, cl_uint waits, const cl_event* wait_list,
                           cl_event* event) override {
    next_.clEnqueueWriteImage(queue, image, blocking, origin, region, row, slice, staged(pointer),
                              waits, wait_list, event);
  }

#ifdef CL_VERSION_2_0
  void clEnqueueSVMMemcpy(cl_command_queue queue, cl_bool blocking, void* to, const void* from,
                          size_t size, cl_uint waits, const cl_event* wait_list,
                          cl_event* event) override {
    next_.clEnqueueSVMMemcpy(queue, blocking, staged(to), staged(from), size, waits, wait_list,
                             event);
  }
#endif

  // A command that the driver has refused leaves its id to the next.
  void on_enqueue(CommandNode& command) override {
    copies_.erase(command.id);
  }

  void on_start(CommandNode& command) override {
    const HostRegion& host = command.details.host;
    if (!host.spans.empty() && !host.is_destination) host.copy(copy_for(command), host.start);
  }

  void on_ran(CommandNode& command) override {
    const HostRegion& host = command.details.host;
    if (!host.is_destination || command.blocking) return;
    if (options_.delivers_early) return host.copy(host.start, copy_for(command));
    for (const Span span : host.spans)
      poison(host.start + span.begin, span.end - span.begin, kUndeliveredPoison);
  }

  void on_transfer_end(const CommandNode& transfer, TransferEnd why) override {
    const HostRegion& host = transfer.details.host;
    const bool may_be_gone = why == TransferEnd::freed || why == TransferEnd::block_ended ||
                             why == TransferEnd::out_of_scope;
    const bool delivered = options_.delivers_early && !transfer.blocking;
    if (host.is_destination && !may_be_gone && !delivered)
      host.copy(host.start, copy_for(transfer));
    copies_.erase(transfer.id);
  }

 private:
  char* copy_for(const CommandNode& transfer) {
    std::vector<char>& copy = copies_[transfer.id];
    copy.resize(transfer.details.host.reach());
    return copy.data();
  }

  // What the driver gets in place of a pointer of the command that is being issued.
  template <typename Void>
  Void* staged(Void* pointer) {
    const CommandNode& command = model_.commands.issuing();
    const HostRegion& host = command.details.host;
    return !host.spans.empty() && pointer == host.start ? copy_for(command) : pointer;
  }

  std::map<std::size_t, std::vector<char>> copies_;  // Laid out like the host's memory.
};

}  // namespace

void add_late_delivery(LayerStack& stack, const StrictOptions& options) {
  stack.push<LateDelivery>(options);
}

}  // namespace workbook::trace
