/// \file
/// The parts that the layer adds to the recorder's. Each file says what its part does.
#pragma once

#include "layer/log.hpp"
#include "layer/settings.hpp"
#include "trace/model/model.hpp"

namespace workbook::layer {

/// What all of them share.
struct Shared {
  const Settings& settings;
  Log& log;
  trace::Api& loader;  ///< With all its devices as they really are.
  /// The program has other ways to make objects and to write to buffers than those that we see.
  bool uses_extensions = false;
};

class Part : public trace::Layer {
 public:
  Part(trace::Api& next, trace::Model& model, Shared& shared)
      : Layer(next, model), shared_(shared) {}

 protected:
  Shared& shared_;
};

// From the driver up. The strict device takes the place of the first.
void add_real_waits(trace::LayerStack& stack, Shared& shared);
void add_launch_checker(trace::LayerStack& stack, Shared& shared);
void add_host_memory_watch(trace::LayerStack& stack, Shared& shared);
void add_page_record(trace::LayerStack& stack, Shared& shared);
// These go above the rules.
void add_usual_limits(trace::LayerStack& stack, Shared& shared);
void add_unmodelled_uses(trace::LayerStack& stack, Shared& shared);

/// Sends the driver all that has been enqueued, though the program has not asked for that.
void flush_in_driver(trace::Model& model, trace::Api& driver);
/// No byte of any buffer counts as unset any longer.
void forget_unset_bytes(trace::Model& model);
/// Adds the launch to the page. It has its arguments' contents, and `trace` may be a sample.
void add_to_page(Log& log, trace::Command launch, const std::shared_ptr<const trace::Trace>& trace);

/// This thread is inside one of the program's calls until the object goes.
class ServingScope {
 public:
  ServingScope() { ++depth; }
  ~ServingScope() { --depth; }
  ServingScope(const ServingScope&) = delete;
  ServingScope& operator=(const ServingScope&) = delete;

  static bool active() { return depth > 0; }

 private:
  static inline thread_local int depth = 0;
};

}  // namespace workbook::layer
