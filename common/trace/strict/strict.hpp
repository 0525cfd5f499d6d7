/// \file
/// The least helpful device that the specification allows, as layers above the driver. With it, no
/// verdict depends on timing or on luck. It reports nothing, and the rules work without it.
#pragma once

#include "trace/model/model.hpp"
#include "trace/strict/limits.hpp"
#include "trace/strict/poison.hpp"
#include "trace/strict/traits.hpp"

namespace workbook::trace {

struct StrictOptions {
  cl_device_id device = nullptr;  ///< The real one.
  bool delivers_early = false;    ///< A read's data arrives at once, and not at the wait.
  bool shares_memory = false;     ///< The host sees a device's memory without a map, as on a CPU.
  bool keeps_discarded = false;   ///< A map with CL_MAP_WRITE_INVALIDATE_REGION has the old data.
  /// Whether a tracer will stop a kernel's out-of-bounds writes.
  std::function<bool()> kernels_are_traced{};
  /// If set, it is shown each launch while the host can read shared memory as the kernel will find
  /// it. It may make the call fail.
  std::function<void(const Command&)> inspect_launch{};
  DeviceTraits traits{};
};

/// The poisoned bytes beside memory that the host is given, for out-of-bounds writes to land in.
inline constexpr std::size_t kGuardBytes = 4096;

// Variants of poison.
inline constexpr unsigned kSvmUnmappedPoison = 28;
inline constexpr unsigned kUnwrittenPoison = 29;
inline constexpr unsigned kUnmappedPoison = 30;
inline constexpr unsigned kUndeliveredPoison = 31;

// Each of these adds one layer, and its file says what that does. Add them in this order. The
// second, third and fourth each need all that come before them.
void add_immediate_execution(LayerStack& stack, const StrictOptions& options);
void add_coarse_svm(LayerStack& stack, const StrictOptions& options);
void add_late_delivery(LayerStack& stack, const StrictOptions& options);
void add_copied_maps(LayerStack& stack, const StrictOptions& options);
void add_poisoned_buffers(LayerStack& stack, const StrictOptions& options);
void add_small_limits(LayerStack& stack, const StrictOptions& options);
void add_guarded_native_kernels(LayerStack& stack);
void add_late_callbacks(LayerStack& stack, const StrictOptions& options);
void add_withheld_releases(LayerStack& stack);
/// This one goes above the trackers: it holds a thread before the model has taken its call.
void add_interleaved_threads(LayerStack& stack);

/// Whether this thread is running a native function. The recorder waits for that function, and so
/// cannot serve it.
bool in_native_function();
/// The same, and the function is then known to have made this call.
bool note_call_from_native_function(const char* call);

/// A layer that follows the options.
class StrictLayer : public Layer {
 public:
  StrictLayer(Api& next, Model& model, const StrictOptions& options)
      : Layer(next, model), options_(options) {}

 protected:
  const StrictOptions& options_;
};

}  // namespace workbook::trace
