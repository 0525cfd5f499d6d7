// The driver gets a marker in place of each launch. When that is due, this layer runs the rewritten
// kernel to its end, and hands its trace to the rules.
#include <algorithm>
#include <cstring>
#include <future>
#include <map>
#include <sstream>
#include <utility>

#include "text/text.hpp"
#include "trace/intercept/launches.hpp"
#include "trace/intercept/other_orders.hpp"
#include "trace/kernel/runtime/records.hpp"

namespace workbook::trace {

struct RewrittenProgram {
  std::shared_future<TracedProgram> traced;
  std::shared_ptr<std::remove_pointer_t<cl_program>> in_driver{};  ///< From its first launch on.
  std::shared_ptr<std::remove_pointer_t<cl_mem>> scratch{};
};

namespace {

constexpr cl_device_info kLanguageFeatures = 0x106F;  // OpenCL 3.0's CL_DEVICE_OPENCL_C_FEATURES.
constexpr std::size_t kSpareScratchBytes = 8 << 20;
constexpr std::size_t kLargestChosenGroup = 64;

// PoCL gives a prefix to a kernel that has the name of a built-in function.
std::string name_in_source(const Object& kernel) {
  return kernel.kernel_name.substr(kernel.kernel_name.starts_with("_cl_") ? 4 : 0);
}

// If the host leaves the choice to the driver, it gets groups of 1 in a small launch.
Ids chosen_group(const Command& launch) {
  Ids group{1, 1, 1};
  const bool is_large = items_in(launch.global) > kLargestChosenGroup * kLargestChosenGroup;
  std::size_t room = is_large ? kLargestChosenGroup : 1;
  for (unsigned d = 0; d < launch.dimensions; ++d) {
    for (group[d] = room; launch.global[d] % group[d] != 0;) --group[d];
    room /= group[d];
  }
  return group;
}

std::vector<Span> spans_marked_in(const std::string& marks) {
  std::vector<Span> spans;
  for (std::size_t begin = marks.find('x'); begin != std::string::npos;) {
    spans.push_back({begin, std::min(marks.find('.', begin), marks.size())});
    begin = marks.find('x', spans.back().end);
  }
  return spans;
}

std::vector<Touch> exact_touches(const Command& launch, const Objects& objects) {
  // For each buffer, the bytes that are read, and those that are written.
  std::map<cl_mem, std::array<std::string, 2>> marks;
  std::vector<std::string*> by_array;
  for (const Array& array : launch.trace->arrays) {
    const Object* buffer =
        array.argument >= 0 ? objects.look_up(launch.buffers[array.argument]) : nullptr;
    by_array.push_back(buffer != nullptr ? marks[buffer->whole].data() : nullptr);
    if (buffer != nullptr)
      marks[buffer->whole].fill(std::string(objects.look_up(buffer->whole)->bytes, '.'));
  }
  for (const Access& access : launch.trace->accesses) {
    std::string* both = by_array[access.array];
    if (both != nullptr && !launch.trace->is_stray(access))
      std::memset(both[access.op != Op::read ? 1 : 0].data() + access.address, 'x', access.size);
  }
  std::vector<Touch> touches;
  for (const auto& [buffer, both] : marks) {
    for (const bool writes : {false, true}) {
      std::vector<Span> spans = spans_marked_in(both[writes ? 1 : 0]);
      if (!spans.empty()) touches.push_back({buffer, writes, std::move(spans)});
    }
  }
  return touches;
}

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
    if (gates_.erase(command.id) > 0) return;
    for (cl_mem buffer : command.buffers) {
      if (command.kernel != nullptr && buffer != nullptr) states_of(buffer).clear();
    }
    for (const Touch& touch : command.touches) {
      std::string& states = states_of(touch.buffer);
      for (const Span span : touch.spans) {
        if (!touch.writes || span.begin >= states.size()) continue;
        std::fill_n(&states[span.begin], std::min(span.end, states.size()) - span.begin, '\0');
      }
    }
  }

 private:
  static bool has_source(const Object& program) {
    return program.from_source || !program.played_binary.empty();
  }

  std::string source_of(const Object& program) {
    return ask_text(driver_, &Api::clGetProgramInfo, static_cast<cl_program>(program.handle),
                    CL_PROGRAM_SOURCE);
  }

  std::string& states_of(cl_mem buffer) {
    return model_.objects.look_up(model_.objects.look_up(buffer)->whole)->states;
  }

  ClangSettings clang_for_device() {
    const auto query = &Api::clGetDeviceInfo;
    ClangSettings clang{settings_.clang,
                        ask<cl_uint>(driver_, query, settings_.device, CL_DEVICE_ADDRESS_BITS)};
    std::istringstream names(ask_text(driver_, query, settings_.device, CL_DEVICE_EXTENSIONS));
    for (std::string name; names >> name;) clang.extensions.push_back(name);
    // Each is a version of 4 bytes, and a name of 64. An older driver does not know the query.
    std::vector<char> features;
    status_of(
        [&] { features = ask_list<char>(driver_, query, settings_.device, kLanguageFeatures); });
    for (std::size_t at = 0; at + 68 <= features.size(); at += 68)
      clang.extensions.emplace_back(&features[at + 4]);
    return clang;
  }

  // Rewrites the program on another thread, while the driver builds it as it is written.
  void start_rewriting(Object& program) {
    const auto work = [source = source_of(program), options = build_.with_defaults(program.options),
                       clang = clang_for_device(), precompile = settings_.precompile] {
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
    RewrittenProgram& result = *program.rewritten;
    if (result.in_driver) return result;
    const TracedProgram& traced = result.traced.get();
    const char* text = traced.source.c_str();
    const auto built =
        owned(driver_, driver_.clCreateProgramWithSource(program.context, 1, &text, nullptr),
              &Api::clReleaseProgram);
    if (status_of([&] {
          build_with_retries(driver_, built.get(), {settings_.device}, traced.options);
        }) != CL_SUCCESS) {
      throw Untraceable("code that the driver rejects once it is rewritten: " +
                        shorten(build_log_of(driver_, built.get(), settings_.device), 400));
    }
    result.in_driver = built;
    return result;
  }

  // Fills in the arguments that are shared pointers, and adds the other allocations that it names.
  void add_shared_memory(const Object& kernel, std::vector<LaunchMemory>& memory) {
    const auto array_for = [](const Allocation& allocation) {
      return Array{.block = allocation.block, .bytes = allocation.bytes};
    };
    for (int i = 0; i < std::ssize(kernel.arguments); ++i) {
      const Allocation* allocation = model_.memory.allocation_at(kernel.arguments[i].svm);
      if (allocation == nullptr) continue;
      memory[i] = {array_for(*allocation), allocation->offset_of(kernel.arguments[i].svm)};
      memory[i].array.name = kernel.parameters[i].name;
      memory[i].array.argument = i;
      memory[i].array.element = size_of_type(kernel.parameters[i].type);
      memory[i].array.is_constant = kernel.parameters[i].passing == Passing::constant;
    }
    std::set<const Allocation*> others;
    for (const void* pointer : kernel.svm_pointers) {
      const Allocation* allocation = model_.memory.allocation_at(pointer);
      if (allocation == nullptr || !others.insert(allocation).second) continue;
      memory.push_back(
          {array_for(*allocation), reinterpret_cast<std::uintptr_t>(allocation->start)});
    }
  }

  LaunchPlan plan_for(const CommandNode& launch, cl_ulong most_local_bytes) {
    const Object& kernel = *launch.details.kernel;
    LaunchPlan plan{.kernel = name_in_source(kernel),
                    .dimensions = launch.dimensions,
                    .global = launch.global,
                    .local = launch.local != Ids{} ? launch.local : chosen_group(launch),
                    .offset = launch.offset,
                    .schedule = options_.schedule,
                    .most_local_bytes = static_cast<std::size_t>(most_local_bytes),
                    .memory = std::vector<LaunchMemory>(kernel.arguments.size())};
    plan.sample_is_enough = settings_.sample_is_enough && settings_.sample_is_enough();
    for (const Array& array : model_.objects.arrays_of(kernel)) {
      LaunchMemory& memory = plan.memory[array.argument];
      memory.array = array;
      if (kernel.arguments[array.argument].memory == nullptr) continue;
      memory.states = &states_of(kernel.arguments[array.argument].memory);
      // The kernel does not follow the pixels of the other kinds of image.
      if (array.is_image && kernel.parameters[array.argument].type != "image2d_t")
        memory.states->clear();
    }
    add_shared_memory(kernel, plan.memory);
    return plan;
  }

  void pass_arguments(const Object& kernel, cl_kernel to) {
    for (cl_uint i = 0; i < kernel.arguments.size(); ++i) {
      const Argument& argument = kernel.arguments[i];
      if (argument.local_bytes > 0) {
        driver_.clSetKernelArg(to, i, argument.local_bytes, nullptr);
      } else if (!argument.value.empty()) {
        driver_.clSetKernelArg(to, i, argument.value.size(), argument.value.data());
      } else if (argument.svm == nullptr) {
        driver_.clSetKernelArg(to, i, sizeof(cl_mem), &argument.memory);
      }
#ifdef CL_VERSION_2_0
      if (argument.svm != nullptr) driver_.clSetKernelArgSVMPointer(to, i, argument.svm);
#endif
    }
#ifdef CL_VERSION_2_0
    if (kernel.svm_pointers.empty()) return;
    driver_.clSetKernelExecInfo(to, CL_KERNEL_EXEC_INFO_SVM_PTRS,
                                kernel.svm_pointers.size() * sizeof(void*),
                                kernel.svm_pointers.data());
#endif
  }

  // Throws as run_traced() does, or std::runtime_error if clang cannot be run.
  Trace run_rewritten(const CommandNode& launch, cl_ulong most_local_bytes) {
    const Object& kernel = *launch.details.kernel;
    RewrittenProgram& program = rewritten(*kernel.parent);
    const TracedProgram& traced = program.traced.get();
    const auto facts = traced.kernels.find(name_in_source(kernel));
    if (facts == traced.kernels.end())
      throw Untraceable("a kernel that only the driver's compiler sees");
    if (facts->second.obstacle) throw Untraceable(*facts->second.obstacle);

    const auto twin =
        owned(driver_, driver_.clCreateKernel(program.in_driver.get(), kernel.kernel_name.c_str()),
              &Api::clReleaseKernel);
    pass_arguments(kernel, twin.get());
    const auto queue = private_queue(driver_, kernel.context, settings_.device);
    const auto run = [&](std::size_t bytes, const std::string& start, std::size_t local_bytes) {
      cl_mem scratch = scratch_for(program, kernel.context, bytes);
      const auto first_own = static_cast<cl_uint>(kernel.arguments.size());
      const std::size_t one = 1;
      driver_.clEnqueueWriteBuffer(queue.get(), scratch, CL_TRUE, 0, start.size(), start.data(), 0,
                                   nullptr, nullptr);
      driver_.clSetKernelArg(twin.get(), first_own, sizeof(cl_mem), &scratch);
      driver_.clSetKernelArg(twin.get(), first_own + 1, local_bytes, nullptr);
      driver_.clEnqueueNDRangeKernel(queue.get(), twin.get(), 1, nullptr, &one, &one, 0, nullptr,
                                     nullptr);
    };
    const auto read = [&](std::size_t from, std::size_t bytes, void* to) {
      driver_.clEnqueueReadBuffer(queue.get(), program.scratch.get(), CL_TRUE, from, bytes, to, 0,
                                  nullptr, nullptr);
    };
    const auto run_plan = [&](const LaunchPlan& plan) {
      return run_traced(traced, plan, {run, read});
    };
    LaunchPlan plan = plan_for(launch, most_local_bytes);
    // The order of the work-items can change the result of a kernel without a race only through
    // atomic functions. The checks' own kernels are right in any order.
    if (!facts->second.has_atomics || kernel.answer_file.empty()) return run_plan(plan);
    plan.order = settings_.run_order.value_or(RunOrder::forwards);
    if (settings_.run_order) return run_plan(plan);
    return run_in_every_order({driver_, queue.get(), kernel, run_plan, settings_.report}, plan);
  }

  // The first use of fresh memory is slow, so later launches get the same buffer.
  cl_mem scratch_for(RewrittenProgram& program, cl_context context, std::size_t bytes) {
    if (!program.scratch || ask<size_t>(driver_, &Api::clGetMemObjectInfo, program.scratch.get(),
                                        CL_MEM_SIZE) < bytes) {
      program.scratch = owned(
          driver_,
          driver_.clCreateBuffer(context, CL_MEM_READ_WRITE, bytes + kSpareScratchBytes, nullptr),
          &Api::clReleaseMemObject);
    }
    return program.scratch.get();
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
      launch.touches = exact_touches(launch, model_.objects);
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
