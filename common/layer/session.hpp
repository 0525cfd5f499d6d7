/// \file
/// The recorder in a program that is not ours. It only observes: a call that the rules refuse, or that
/// the model cannot follow, still reaches the driver, and the program gets the driver's own answers.
#pragma once

#include "layer/parts.hpp"
#include "layer/shown_devices.hpp"
#include "trace/intercept/pipeline.hpp"

namespace workbook::layer {

/// Makes one of OpenCL's calls on an Api. A std::function for each would take seconds to compile.
class CallBody {
 public:
  template <typename Body>
  CallBody(const Body& body)  // NOLINT(google-explicit-constructor)
      : run_([](trace::Api& api, const void* own) { (*static_cast<const Body*>(own))(api); }),
        body_(&body) {}

  void operator()(trace::Api& api) const { run_(api, body_); }

 private:
  void (*run_)(trace::Api&, const void*);
  const void* body_;
};

class Session {
 public:
  /// Throws std::runtime_error if the device that the settings name is not there.
  Session(trace::Api& loader, const Settings& settings, Log& log);

  /// Returns the call's error code.
  cl_int serve(const char* function, const CallBody& body);
  /// Reports what is left undone as the process ends.
  void end();

 private:
  std::optional<trace::CallError> in_model(const CallBody& body);
  std::optional<trace::CallError> in_driver(const CallBody& body,
                                            const std::optional<trace::CallError>& refusal);
  void note_unmodelled_call(const trace::CallError& refusal);
  void stop_following(std::size_t all_but);
  void tidy();
  void report(const ReportEntry& entry);

  int process_;
  Shared shared_;
  ShownDevices driver_;
  trace::Model model_;
  trace::StrictOptions strict_;
  trace::BuildOptions build_{.as_given = true};
  trace::RuleOptions rules_;
  trace::LayerStack stack_;
  trace::Api* device_ = nullptr;  // The top of the layers below the trackers.
  std::size_t next_forgetting_ = 0;
};

}  // namespace workbook::layer
