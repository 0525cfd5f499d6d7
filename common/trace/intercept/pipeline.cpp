#include "trace/intercept/pipeline.hpp"

#include <cstdio>
#include <cstdlib>
#include <utility>

#include "trace/model/heap.hpp"

namespace workbook::trace {

void add_strict_device(LayerStack& stack, const StrictOptions& options, Strictness strictness) {
  if (strictness == Strictness::none) return;
  if (strictness == Strictness::full) {
    add_immediate_execution(stack, options);
    add_coarse_svm(stack, options);
    add_late_delivery(stack, options);
    add_copied_maps(stack, options);
    add_poisoned_buffers(stack, options);
    add_small_limits(stack, options);
  }
  add_guarded_native_kernels(stack);
  add_late_callbacks(stack, options);
  add_withheld_releases(stack);
}

Api& add_trackers(LayerStack& stack, const BuildOptions& build) {
  Api& device = stack.top();
  track_contexts(stack, device);
  track_buffers(stack, device);
  track_transfers(stack, device);
  track_programs(stack, device, build);
  track_kernels(stack, device);
  track_events(stack, device);
  track_svm(stack, device);
  return device;
}

Pipeline::Pipeline(Api& driver, Model& model, const RecorderSettings& settings,
                   PlayedBinaries& binaries)
    : script(driver, settings.device),
      strict{.device = settings.device,
             .delivers_early = settings.lenient || settings.ignored_kind == Kind::missing_wait,
             .shares_memory = settings.lenient || settings.ignored_kind == Kind::mapping,
             .keeps_discarded = settings.lenient || settings.ignored_kind == Kind::uninitialised,
             .kernels_are_traced = [this] { return tracer.enabled; }},
      rules{
          .report = settings.report,
          .enforce = !settings.lenient,
          .heap_room_at = settings.strictness != Strictness::handles_only ? heap_room_at : nullptr},
      build{settings.default_options, settings.unoptimised},
      tracer{.enabled = !settings.clang.empty() && settings.strictness == Strictness::full},
      stack(driver, model) {
  if (settings.device != nullptr) {
    add_played_platforms(stack, script);
    add_played_sub_devices(stack, script);
    add_played_binaries(stack, script, binaries);
    add_played_outcomes(stack, script);
    add_strict_device(stack, strict, settings.strictness);
    add_launch_log(stack, driver, settings);
    add_kernel_tracer(stack, driver, settings, build, tracer);
  }
  Api& device = add_trackers(stack, build);
  if (settings.strictness == Strictness::full) add_interleaved_threads(stack);
  add_rules(stack, device, rules);
  add_synonyms(stack);
}

Recorder::Recorder(Api& driver) : driver_(driver) {
  start({});
}

void Recorder::start(RecorderSettings settings) {
  const std::lock_guard lock(model_.mutex);
  settings_ = std::move(settings);
  settings_.report = [report = settings_.report](ReportEntry entry) {
    const bool ends = entry.type == ReportEntry::Type::endless_loop;
    if (report) report(std::move(entry));
    if (!ends) return;
    // Each further case would take as long.
    std::fflush(nullptr);
    std::_Exit(1);
  };
  make_pipeline();
}

void Recorder::end_check() {
  const std::lock_guard lock(model_.mutex);
  model_.end_check();
  make_pipeline();
}

void Recorder::make_pipeline() {
  pipeline_ = nullptr;  // Its layers leave the model before the new ones join it.
  pipeline_ = std::make_unique<Pipeline>(driver_, model_, settings_, binaries_);
}

}  // namespace workbook::trace
