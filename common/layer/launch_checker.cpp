// Holds a launch back behind a user event until the checking device has run it, and reports what the
// detectors find. A launch that is not checked goes straight to the driver.
#include <fmt/format.h>

#include <bit>
#include <map>

#include "check/case_record_json.hpp"
#include "layer/call_sites.hpp"
#include "layer/checking_device.hpp"
#include "layer/parts.hpp"
#include "ocl/errors.hpp"
#include "text/text.hpp"
#include "trace/kernel/runtime/records.hpp"
#include "verdict/build_log.hpp"
#include "verdict/kernel_errors.hpp"
#include "verdict/wording/program.hpp"

namespace workbook::layer {
namespace {

using trace::CommandNode;
using trace::Object;
using RecordType = LogRecord::Type;

// docs/student/sanitize.md states these.
// Work is counted, not timed, so that every run checks the same launches.
constexpr std::uint64_t kWorkPerKernel = 2'000'000'000;
constexpr std::size_t kLargestFollowedBuffer = 256 << 20;
constexpr std::size_t kMostFindingsOfALaunch = 16;

struct KernelAccount {
  std::uint64_t launches = 0;
  std::uint64_t work = 0;
  bool is_untraceable = false;
};

struct CheckedProgram : trace::RewrittenProgram {
  std::string source{};
  os::Frames created_at{};
  std::map<std::string, KernelAccount> accounts{};
};

// In about nanoseconds of one core.
std::uint64_t work_of(const trace::LaunchPlan& plan, const trace::Trace& trace) {
  std::uint64_t work =
      500'000 + trace.steps + 40 * trace::items_in(plan.global) + 300 * trace.accesses.size();
  for (const trace::LaunchMemory& memory : plan.memory) work += memory.array.bytes;
  return work;
}

bool only_stores_garbage(const trace::Trace& trace) {
  return std::any_of(trace.faults.begin(), trace.faults.end(), [](const trace::Fault& fault) {
    return fault.kind == trace::runtime::WB_UNSET_USED && fault.a == trace::runtime::WB_AS_STORED;
  });
}

// For a kernel that is never traced: it uses all of each buffer that has a work-item for each element.
std::vector<trace::Touch> guessed_touches(const CommandNode& launch,
                                          const trace::Objects& objects) {
  const Object& kernel = *launch.details.kernel;
  const bool uses_const = std::any_of(kernel.parameters.begin(), kernel.parameters.end(),
                                      [](const trace::Parameter& one) { return one.read_only; });
  std::vector<trace::Touch> touches;
  for (const trace::Array& array : objects.arrays_of(kernel)) {
    const std::size_t element = array.element != 0 ? array.element : sizeof(cl_float);
    if (array.space != trace::Space::global || launch.offset != trace::Ids{} ||
        trace::items_in(launch.global) * element < array.bytes)
      continue;
    touches.push_back({objects.look_up(launch.buffers[array.argument])->whole,
                       array.may_write && !kernel.parameters[array.argument].read_only,
                       {{array.origin, array.origin + array.bytes}},
                       array.may_read && !uses_const});
  }
  return touches;
}

class LaunchChecker : public Part {
 public:
  using Part::Part;

  void on_create(Object& object) override {
    if (object.type == trace::ObjectType::queue) {
      shared_.log.add(RecordType::device, trace::ask_text(next_, &Api::clGetDeviceInfo,
                                                          object.devices[0], CL_DEVICE_NAME));
    }
    if (object.type == trace::ObjectType::program) object.answer_file = "binary";
    if (object.type == trace::ObjectType::kernel) describe_parameters(object);
    if (object.whole == object.handle && (object.flags & trace::kHostDataFlags) == 0 &&
        object.bytes <= kLargestFollowedBuffer && checks_kernels() && !shared_.uses_extensions)
      object.states.assign(object.bytes, trace::runtime::WB_NEVER_WRITTEN);
  }

  void clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices,
                      const char* options, trace::ProgramCallback notify, void* data) override {
    Object& object = *model_.objects.look_up(program);
    if (object.from_source && checks_kernels()) start_rewriting(object, *devices);
    try {
      next_.clBuildProgram(program, count, devices, options, notify, data);
    } catch (const trace::CallError& error) {
      if (error.code == CL_BUILD_PROGRAM_FAILURE && object.rewritten)
        note_build_error(object, *devices);
      throw;
    }
  }

  void clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t* offset, const size_t* global, const size_t* local,
                              cl_uint waits, const cl_event* wait_list, cl_event* event) override {
    CommandNode& launch = model_.commands.issuing();
    std::vector<cl_event> all(wait_list, wait_list + waits);
    std::optional<HeldLaunch> held;
    if (is_due(launch)) {
      held = hold(launch, all);
      all.push_back(held->gate.get());
    }
    next_.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local,
                                 static_cast<cl_uint>(all.size()),
                                 all.empty() ? nullptr : all.data(), event);
    shared_.log.add(RecordType::launch, launch.kernel_name);
    if (held) held_.insert_or_assign(launch.id, *std::move(held));
  }

  void on_forget(const Object& object) override { garbage_.erase(object.serial); }

  void on_execute(CommandNode& command) override {
    const auto held = held_.extract(command.id);
    if (!held || !check(command, held.mapped())) trace::note_written(command, model_.objects);
    follow_garbage(command);
  }

 private:
  using OwnedEvent = std::shared_ptr<std::remove_pointer_t<cl_event>>;

  struct HeldLaunch {
    OwnedEvent ready{};  // It ends when the launch could start. Null if it can at once.
    OwnedEvent gate{};
    std::vector<trace::OwnedMemory> wholes{};
  };

  [[nodiscard]] bool checks_kernels() const { return !shared_.settings.clang.empty(); }

  static CheckedProgram* program_of(const Object& kernel) {
    return static_cast<CheckedProgram*>(kernel.parent->rewritten.get());
  }

  // Programs with the same source and options share their rewriting and their accounts.
  void start_rewriting(Object& program, cl_device_id device) {
    const std::string source = trace::ask_text(
        next_, &Api::clGetProgramInfo, static_cast<cl_program>(program.handle), CL_PROGRAM_SOURCE);
    program.answer_file = fmt::format("source-{:016x}.cl", std::hash<std::string>{}(source));
    std::shared_ptr<CheckedProgram>& known = programs_[program.answer_file + program.options];
    if (!known) {
      trace::ClangSettings clang = trace::clang_for(shared_.loader, device, shared_.settings.clang);
      clang.numbers_files = true;
      known = std::make_shared<CheckedProgram>(CheckedProgram{
          {std::async(std::launch::async, trace::rewrite_program, source, program.options, clang)},
          source,
          program.frames});
    }
    program.rewritten = known;
  }

  // PoCL's log calls the source "…/tempfile_NAME.cl". Another driver's error stays without a line.
  void note_build_error(const Object& program, cl_device_id device) const {
    const std::string log =
        trace::ask_text(next_, &Api::clGetProgramBuildInfo, static_cast<cl_program>(program.handle),
                        device, CL_PROGRAM_BUILD_LOG);
    const std::size_t start = log.find("tempfile");
    if (start == std::string::npos) return;
    const std::string& source = static_cast<CheckedProgram*>(program.rewritten.get())->source;
    Finding error =
        with_its_fix(first_build_error(log, log.substr(start, log.find(':', start) - start)),
                     {source, contains(program.options, "-cl-std=CL2") ||
                                  contains(program.options, "-cl-std=CL3")});
    error.file = program.answer_file;
    shared_.log.add(RecordType::kernel_findings, "the program", error.file, [&](LogRecord& record) {
      replace_file(shared_.settings.folder / error.file, source);
      record.findings = {error};
      record.other_stack = places_of(program.frames);
    });
  }

  // A driver describes them only if the build's options ask for that, and they stay the program's.
  static void describe_parameters(Object& kernel) {
    if (program_of(kernel) == nullptr) return;
    try {
      kernel.parameters = program_of(kernel)->facts_of(kernel).parameters;
    } catch (const std::runtime_error&) {
      return;  // Its first launch says why.
    }
  }

  // A kernel is checked until it has used its share of work, and then each time that the number of
  // its launches has doubled.
  bool is_due(CommandNode& launch) {
    CheckedProgram* program = program_of(*launch.details.kernel);
    if (program == nullptr && checks_kernels()) note_gap(Gap::kernel_without_source, launch);
    if (program == nullptr || program->accounts[launch.kernel_name].is_untraceable) {
      launch.touches = guessed_touches(launch, model_.objects);
      return false;
    }
    KernelAccount& account = program->accounts[launch.kernel_name];
    return std::has_single_bit(++account.launches) || account.work < kWorkPerKernel ||
           shared_.settings.every_launch;
  }

  // A benchmark may copy garbage on purpose. That matters only if the host gets to see it.
  void follow_garbage(const CommandNode& command, std::set<std::string> kernels = {}) {
    if (garbage_.empty() && kernels.empty()) return;
    std::vector<std::size_t> wholes;
    for (cl_mem buffer : command.buffers) {
      if (buffer == nullptr) continue;
      wholes.push_back(model_.objects.look_up(model_.objects.look_up(buffer)->whole)->serial);
      if (const auto known = garbage_.find(wholes.back()); known != garbage_.end())
        kernels.insert(known->second.begin(), known->second.end());
    }
    for (const std::string& kernel : kernels) {
      if (command.details.host.is_destination || command.details.mapping)
        shared_.log.add(RecordType::garbage_read, kernel);
      for (const std::size_t whole : wholes) garbage_[whole].insert(kernel);
    }
  }

  HeldLaunch hold(const CommandNode& launch, const std::vector<cl_event>& waits) {
    Api& driver = shared_.loader;
    HeldLaunch held;
    if (launch.in_order || !waits.empty()) {
      cl_event marker = nullptr;
      driver.clEnqueueMarkerWithWaitList(launch.queue, static_cast<cl_uint>(waits.size()),
                                         waits.empty() ? nullptr : waits.data(), &marker);
      held.ready = trace::owned(driver, marker, &Api::clReleaseEvent);
    }
    held.gate = trace::owned(driver, driver.clCreateUserEvent(launch.details.kernel->context),
                             &Api::clReleaseEvent);
    for (cl_mem buffer : launch.buffers) {
      held.wholes.emplace_back();
      if (buffer == nullptr) continue;
      cl_mem whole = model_.objects.look_up(buffer)->whole;
      driver.clRetainMemObject(whole);
      held.wholes.back() = trace::owned(driver, whole, &Api::clReleaseMemObject);
    }
    return held;
  }

  // Returns whether the buffers' states are up to date.
  bool check(CommandNode& launch, const HeldLaunch& held) {
    const Object& kernel = *launch.details.kernel;
    CheckedProgram& program = *program_of(kernel);
    KernelAccount& account = program.accounts[launch.kernel_name];
    LaunchToCopy copy{kernel, launch.device, trace::plan_for(launch, model_.objects), held.wholes};
    copy.plan.is_repeat = true;
    trace::add_shared_memory(kernel, model_.memory, copy.plan.memory);
    for (const trace::Allocation& one : model_.memory.allocations) {
      if (launch.details.allocations.empty() || one.freed) continue;
      copy.allocations.push_back(
          {.start = one.start, .bytes = one.bytes, .flags = one.flags, .block = one.block});
    }
    copy.plan.sample_is_enough = account.work > 0;
    const bool is_drawn = shared_.settings.page && drawn_++ < check::case_record::kMostLaunches;
    for (std::size_t i = 0; is_drawn && i < kernel.arguments.size(); ++i) {
      copy.arguments.push_back(
          {.parameter = kernel.parameters[i],
           .bytes = copy.plan.memory[i].array.bytes + kernel.arguments[i].value.size(),
           .before = kernel.arguments[i].value});
    }
    // Meanwhile, other threads find all bytes set.
    std::map<std::string*, std::string> states;
    for (trace::LaunchMemory& memory : copy.plan.memory) {
      if (memory.states == nullptr) continue;
      memory.states =
          &states.try_emplace(memory.states, std::exchange(*memory.states, {})).first->second;
    }
    const std::size_t commands_before = model_.commands.size();
    flush_in_driver(model_, shared_.loader);
    Outcome outcome;
    {
      const trace::Unlocked unlocked(model_);
      outcome = run(launch, program, copy, held.ready.get());
      shared_.loader.clSetUserEventStatus(held.gate.get(), CL_COMPLETE);
    }
    if (!outcome.trace) {
      account.is_untraceable = true;
      launch.touches = guessed_touches(launch, model_.objects);
      return false;
    }
    account.work += work_of(copy.plan, *outcome.trace) + (outcome.has_ended ? 0 : kWorkPerKernel);
    if (only_stores_garbage(*outcome.trace)) follow_garbage(launch, {launch.kernel_name});
    launch.touches = trace::touches_in(*outcome.trace, launch, model_.objects);
    if (is_drawn) draw(launch, program, std::move(copy.arguments), outcome.trace);
    // After a mistake, the real launch may leave other bytes set than the traced one.
    if (!outcome.is_clean || model_.commands.size() != commands_before) return false;
    for (auto& [place, bytes] : states) *place = std::move(bytes);
    return true;
  }

  struct Outcome {
    std::shared_ptr<const trace::Trace> trace{};
    bool has_ended = true;
    bool is_clean = false;
  };

  // The model is not locked here. The findings are in the log before the real launch can crash.
  Outcome run(const trace::Command& launch, CheckedProgram& program, LaunchToCopy& copy,
              cl_event ready) {
    try {
      if (ready != nullptr) shared_.loader.clWaitForEvents(1, &ready);
      const std::lock_guard lock(checking_);
      if (!device_) device_.emplace(shared_.loader, launch.device);
      return report(launch, program, device_->run(program, copy));
    } catch (const UncopiableArgument& argument) {
      note_gap(Gap::kernel_argument, launch,
               declaration_of(copy.kernel.parameters[argument.index]));
    } catch (const trace::TooMuchLocalMemory&) {
      note_gap(Gap::kernel_refused, launch, ocl::error_name(CL_OUT_OF_RESOURCES));
    } catch (const trace::CallError& error) {
      note_gap(Gap::kernel_refused, launch, ocl::error_name(error.code));
    } catch (const trace::Untraceable& obstacle) {
      note_gap(Gap::kernel_untraceable, launch, obstacle.what());
    } catch (const std::exception& error) {
      shared_.log.add(RecordType::fault, error.what());
    }
    return {};
  }

  Outcome report(const trace::Command& launch, const CheckedProgram& program, trace::Trace trace) {
    std::vector<Finding> findings = trace::find_mistakes(trace, kMostFindingsOfALaunch);
    const bool is_clean = findings.empty();
    const bool has_ended = std::erase_if(findings, [](const Finding& finding) {
                             return finding.kind == Kind::timeout || finding.kind == Kind::machine;
                           }) == 0;
    if (!has_ended && findings.empty()) note_gap(Gap::kernel_too_long, launch);
    shared_.log.add(RecordType::checked_launch, launch.kernel_name);
    if (!trace.is_whole) shared_.log.add(RecordType::sampled_launch, launch.kernel_name);
    if (only_stores_garbage(trace)) shared_.log.add(RecordType::garbage_stored, launch.kernel_name);
    std::string key = launch.kernel_file;
    for (Finding& finding : findings) {
      finding.file = launch.kernel_file;
      key += fmt::format(" {} {}", finding.rule, finding.line);
    }
    if (!findings.empty()) add_findings(launch, program, key, findings);
    return {std::make_shared<const trace::Trace>(std::move(trace)), has_ended, is_clean};
  }

  void add_findings(const trace::Command& launch, const CheckedProgram& program,
                    const std::string& key, const std::vector<Finding>& findings) const {
    shared_.log.add(RecordType::kernel_findings, launch.kernel_name, key, [&](LogRecord& record) {
      replace_file(shared_.settings.folder / launch.kernel_file, program.source);
      record.findings = findings;
      record.stack = places_of(launch.frames);
      record.other_stack = places_of(program.created_at);
      for (const std::string& file : program.traced.get().files)
        record.included.push_back(to_text(fs::absolute(to_path(file))));
    });
  }

  void draw(trace::Command launch, const CheckedProgram& program,
            std::vector<trace::ArgumentState> arguments,
            const std::shared_ptr<const trace::Trace>& trace) const {
    add_findings(launch, program, launch.kernel_file, {});  // That saves the source.
    launch.arguments = std::move(arguments);
    add_to_page(shared_.log, std::move(launch), trace);
  }

  void note_gap(Gap gap, const trace::Command& launch, std::string_view detail = {}) const {
    shared_.log.add(RecordType::unchecked, unchecked_text(gap, launch.kernel_name, detail));
  }

  std::map<std::string, std::shared_ptr<CheckedProgram>> programs_;
  std::map<std::size_t, HeldLaunch> held_;
  // By a buffer's serial, the kernels whose uninitialised values it may hold.
  std::map<std::size_t, std::set<std::string>> garbage_;
  std::size_t drawn_ = 0;
  std::mutex checking_;
  std::optional<CheckingDevice> device_;
};

}  // namespace

void add_launch_checker(trace::LayerStack& stack, Shared& shared) {
  stack.push<LaunchChecker>(shared);
}

}  // namespace workbook::layer
