// The driver gets a marker in place of each launch. When that is due, this layer runs the rewritten
// kernel to its end, and hands its trace to the rules.
#include <future>
#include <map>
#include <utility>

#include "trace/intercept/launches.hpp"
#include "trace/intercept/other_orders.hpp"
#include "trace/intercept/traced_launch.hpp"
#include "trace/kernel/runtime/records.hpp"

namespace workbook::trace {

namespace {

Finding finding_about(const Untraceable& obstacle, const std::string& file) {
  if (const std::optional<Finding>& mistake = obstacle.mistake)
    return finding_for(mistake->rule, mistake->fields, file, file.empty() ? 0 : mistake->line);
  Fields fields = {{"construct", obstacle.what()}};
  if (obstacle.line == 0 || file.empty()) {
    fields.emplace_back("no_place", "");
  } else {
    fields.insert(fields.end(), {{"file", file}, {"line", obstacle.line}});
  }
  return finding_for("kernel-untraceable", fields);
}

class KernelTracer : public Layer {
 public:
  KernelTracer(Api& next, Model& model, Api& driver, const RecorderSettings& settings,
               const BuildOptions& build, const TracerOptions& options)
      : Layer(next, model),
        driver_(driver),
        settings_(settings),
        build_(build),
        options_(options) {}

  // A program that was never launched may still be rewritten, which must not outlast the process's
  // static objects.
  ~KernelTracer() override {
    for (const auto& rewriting : rewritings_) rewriting.wait();
  }

  void on_create(Object& memory) override {
    if (options_.enabled && memory.whole == memory.handle && (memory.flags & kHostDataFlags) == 0)
      memory.states.assign(memory.bytes, runtime::WB_NEVER_WRITTEN);
  }

  // Where kernels are traced, this build only answers the host's questions, and is never run.
  void clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices,
                      const char* options, ProgramCallback notify, void* data) override {
    Object& object = *model_.objects.look_up(program);
    object.rewritten = nullptr;
    if (has_source(object) && options_.enabled) start_rewriting(object);
    if (has_source(object) && settings_.precompile)
      settings_.precompile(source_of(object), options);
    next_.clBuildProgram(program, count, devices, options, notify, data);
  }

  // If a user event holds the marker back, a second one keeps what follows waiting for the launch.
  void clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t* offset, const size_t* global, const size_t* local,
                              cl_uint waits, const cl_event* wait_list, cl_event* event) override {
    const CommandNode& launch = model_.commands.issuing();
    if (!options_.enabled) {
      return next_.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, waits,
                                          wait_list, event);
    }
    std::vector<cl_event> all(wait_list, wait_list + waits);
    if (waits > 0) all.push_back(driver_.clCreateUserEvent(launch.details.kernel->context));
    next_.clEnqueueMarkerWithWaitList(queue, static_cast<cl_uint>(all.size()),
                                      all.empty() ? nullptr : all.data(), event);
    gates_[launch.id] = all.empty() ? nullptr : all.back();
  }

  void on_execute(CommandNode& launch) override {
    if (!gates_.contains(launch.id)) return;
    trace_launch(launch);
    if (cl_event gate = gates_.at(launch.id)) driver_.clSetUserEventStatus(gate, CL_COMPLETE);
  }

  // After a command that was not traced, what it may have written is no longer unset.
  void on_ran(CommandNode& command) override {
    if (gates_.erase(command.id) == 0) note_written(command, model_.objects);
  }

 private:
  static bool has_source(const Object& program) {
    return program.from_source || !program.played_binary.empty();
  }

  std::string source_of(const Object& program) {
    return ask_text(driver_, &Api::clGetProgramInfo, static_cast<cl_program>(program.handle),
                    CL_PROGRAM_SOURCE);
  }

  // Rewrites the program on another thread, while the driver builds it as it is written.
  void start_rewriting(Object& program) {
    const auto work = [source = source_of(program), options = build_.with_defaults(program.options),
                       clang = clang_for(driver_, settings_.device, settings_.clang),
                       precompile = settings_.precompile] {
      TracedProgram traced = rewrite_program(source, options, clang);
      if (precompile) precompile(traced.source, traced.options);
      return traced;
    };
    program.rewritten =
        std::make_shared<RewrittenProgram>(RewrittenProgram{std::async(std::launch::async, work)});
    rewritings_.push_back(program.rewritten->traced);
  }

  RewrittenProgram& rewritten(Object& program) {
    if (!has_source(program)) throw Untraceable("a program that is not built from its source");
    if (!program.rewritten) start_rewriting(program);
    return *program.rewritten;
  }

  // Throws as run_traced() does, or std::runtime_error if clang cannot be run.
  Trace run_rewritten(const CommandNode& launch, cl_ulong most_local_bytes) {
    const Object& kernel = *launch.details.kernel;
    RewrittenProgram& program = rewritten(*kernel.parent);
    const auto queue = private_queue(driver_, kernel.context, settings_.device);
    const TracedLaunch traced(driver_, program, kernel, settings_.device, queue.get(),
                              program.scratch);
    const auto run_plan = [&](const LaunchPlan& plan) { return traced.run(plan); };
    LaunchPlan plan = plan_for(launch, model_.objects);
    plan.schedule = options_.schedule;
    plan.most_local_bytes = static_cast<std::size_t>(most_local_bytes);
    plan.sample_is_enough = settings_.sample_is_enough && settings_.sample_is_enough();
    add_shared_memory(kernel, model_.memory, plan.memory);
    // The order of the work-items can change the result of a kernel without a race only through
    // atomic functions. The checks' own kernels are right in any order.
    if (!program.facts_of(kernel).has_atomics || kernel.answer_file.empty()) return run_plan(plan);
    plan.order = settings_.run_order.value_or(RunOrder::forwards);
    if (settings_.run_order) return run_plan(plan);
    return run_in_every_order({driver_, queue.get(), kernel, run_plan, settings_.report}, plan);
  }

  // Some drivers do not say how much local memory a kernel declares, so only its run shows that.
  std::optional<Trace> run_within(const CommandNode& launch, cl_ulong limit) {
    try {
      return run_rewritten(launch, limit);
    } catch (const TooMuchLocalMemory& needed) {
      report(
          finding_for("local-memory-limit",
                      {{"kernel", launch.kernel_name}, {"bytes", needed.bytes}, {"limit", limit}},
                      launch.details.kernel->answer_file),
          launch.frames);
    }
    const auto real = device_info<cl_ulong>(driver_, settings_.device, CL_DEVICE_LOCAL_MEM_SIZE);
    return settings_.lenient && real > limit ? run_within(launch, real) : std::nullopt;
  }

  void trace_launch(CommandNode& launch) {
    const std::string& file = launch.details.kernel->answer_file;
    std::optional<Trace> trace;
    try {
      trace = run_within(launch, ask<cl_ulong>(next_, &Api::clGetDeviceInfo, launch.device,
                                               CL_DEVICE_LOCAL_MEM_SIZE));
    } catch (const Untraceable& obstacle) {
      return report(finding_about(obstacle, file), {});
    } catch (const std::runtime_error& error) {
      return report(finding_for("tracer-cannot-start", {{"reason", error.what()}}), launch.frames);
    } catch (const CallError& error) {
      return report(finding_for("traced-kernel-refused", {{"code", error.code}}), launch.frames);
    }
    if (!trace) return;
    // Line numbers in a kernel of the checks would mean nothing to the student.
    for (Access& access : trace->accesses) access.line = file.empty() ? 0 : access.line;
    const auto shared = std::make_shared<const Trace>(*std::move(trace));
    if (shared->is_whole) {
      launch.trace = shared;
      launch.touches = touches_in(*shared, launch, model_.objects);
    }
    model_.after(&Observer::on_trace, launch, *shared);
  }

  void report(Finding finding, const os::Frames& frames) const {
    finding.frames = frames;
    settings_.report({.type = ReportEntry::Type::finding, .finding = std::move(finding)});
  }

  Api& driver_;
  const RecorderSettings& settings_;
  const BuildOptions& build_;
  const TracerOptions& options_;
  std::vector<std::shared_future<TracedProgram>> rewritings_;
  std::map<std::size_t, cl_event> gates_;  // For each traced launch that is still to run.
};

}  // namespace

void add_kernel_tracer(LayerStack& stack, Api& driver, const RecorderSettings& settings,
                       const BuildOptions& build, const TracerOptions& options) {
  stack.push<KernelTracer>(driver, settings, build, options);
}

}  // namespace workbook::trace
