/// \file
/// The layers that keep the model up to date. Each follows the calls about one type of object.
#pragma once

#include "trace/model/model.hpp"

namespace workbook::trace {

/// The parameters that every clEnqueue… function has.
struct Enqueue {
  cl_command_queue queue;
  cl_uint waits;
  const cl_event* wait_list;
  cl_event* event_out;
  cl_bool blocking = CL_FALSE;
};

class Tracker : public Layer {
 public:
  /// `device` is the top of the layers below all trackers.
  Tracker(Api& next, Model& model, Api& device) : Layer(next, model), device_(device) {}

 protected:
  /// Records the command, and lets it run unless a user event holds it back. `issue` hands it to the
  /// device without blocking, given the count, the list and the event that end such a call.
  template <typename Issue>
  CommandNode& submit(const Enqueue& enqueue, CommandNode command, const Issue& issue) {
    const std::vector<cl_event> waits = accept(enqueue, std::move(command));
    issue(static_cast<cl_uint>(waits.size()), waits.empty() ? nullptr : waits.data(),
          &model_.commands.issuing().event);
    return record(enqueue);
  }

  /// For a command that has no effect but its place in the order. The model puts all that a barrier
  /// implies into wait lists, so the device needs only a marker.
  CommandNode& submit_marker(const Enqueue& enqueue, CommandNode command);
  void flush(cl_command_queue queue);
  void wait_for(CommandNode& command);
  /// Has `function` called with the status, once the command has reached `status` or has failed.
  void add_callback(CommandNode& command, cl_int status, std::function<void(cl_int)> function);

  template <typename Handle>
  void retain(Handle handle, ObjectType type, void (Api::*in_device)(Handle)) {
    model_.retain(handle, type);
    (device_.*in_device)(handle);
  }

  template <typename Handle>
  void release(Handle handle, ObjectType type, void (Api::*in_device)(Handle)) {
    if (model_.release(handle, type)) (device_.*in_device)(handle);
  }

  /// Registers a callback for the end of an object, so that its calls are known as a callback's.
  template <typename Handle>
  void add_destructor(Handle handle, void(CL_CALLBACK* function)(Handle, void*), void* data,
                      void (Api::*in_device)(Handle, void(CL_CALLBACK*)(Handle, void*), void*)) {
    if (function == nullptr) return_error(CL_INVALID_VALUE);
    const auto call = std::make_shared<std::function<void()>>([=] { function(handle, data); });
    model_.objects.look_up(handle)->destructors.push_back(call);
    (device_.*in_device)(handle, run_destructor<Handle>, call.get());
  }

  Api& device_;

 private:
  template <typename Handle>
  static void CL_CALLBACK run_destructor(Handle /*handle*/, void* call) {
    const CallbackScope scope;
    (*static_cast<std::function<void()>*>(call))();
  }

  /// Returns the events for which the device has to wait.
  std::vector<cl_event> accept(const Enqueue& enqueue, CommandNode fresh);
  CommandNode& record(const Enqueue& enqueue);
};

struct BuildOptions {
  std::string default_options{};  ///< Added to a build whose options name no language version.
  bool unoptimised = false;
  bool as_given = false;  ///< Nothing at all is added, so the binaries are the program's own.

  /// A build's options, with the language version if they name none.
  [[nodiscard]] std::string with_defaults(const std::string& options) const;
};

/// Tries again if the build fails with no error in its log, as PoCL's can while another process
/// builds into the same cache.
void build_with_retries(Api& api, cl_program program, const std::vector<cl_device_id>& devices,
                        const char* options);
std::string build_log_of(Api& api, cl_program program, cl_device_id device);

void track_contexts(LayerStack& stack, Api& device);
void track_buffers(LayerStack& stack, Api& device);
void track_transfers(LayerStack& stack, Api& device);
void track_programs(LayerStack& stack, Api& device, const BuildOptions& options);
void track_kernels(LayerStack& stack, Api& device);
void track_events(LayerStack& stack, Api& device);
void track_svm(LayerStack& stack, Api& device);
/// Turns each function that is a special case of another into that one. It goes above the rules.
void add_synonyms(LayerStack& stack);

}  // namespace workbook::trace
