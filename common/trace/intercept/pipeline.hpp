/// \file
/// Puts the model, the rules and the layers together above one driver.
#pragma once

#include "trace/intercept/launches.hpp"
#include "trace/play/play.hpp"
#include "trace/rules/rule.hpp"
#include "trace/strict/strict.hpp"

namespace workbook::trace {

void add_strict_device(LayerStack& stack, const StrictOptions& options, Strictness strictness);
/// Returns the top of the layers below them.
Api& add_trackers(LayerStack& stack, const BuildOptions& build);

/// All that lasts for one check. It is made anew for the next, so nothing has to be reset.
struct Pipeline {
  Pipeline(Api& driver, Model& model, const RecorderSettings& settings, PlayedBinaries& binaries);

  Script script;
  StrictOptions strict;
  RuleOptions rules;
  BuildOptions build;
  TracerOptions tracer;
  LayerStack stack;
};

class Recorder {
 public:
  /// Until it starts, it only follows the calls, and the driver's own platforms show.
  explicit Recorder(Api& driver);

  void start(RecorderSettings settings);
  void end_check();

  Model& model() { return model_; }
  Pipeline& pipeline() { return *pipeline_; }
  [[nodiscard]] const RecorderSettings& settings() const { return settings_; }

 private:
  void make_pipeline();

  Api& driver_;
  RecorderSettings settings_;
  Model model_;
  PlayedBinaries binaries_;
  std::unique_ptr<Pipeline> pipeline_;
};

/// The system's OpenCL loader.
Api& real_loader();

/// The one that the entry points and the functions of recorder.hpp use.
Recorder& active_recorder();
/// For tests, which give it a fake driver. Null brings back the one above the real loader.
void set_active_recorder(Recorder* recorder);

}  // namespace workbook::trace
