// The functions of trace/recorder.hpp and trace/recorder/, on the active recorder.
#include <algorithm>
#include <cstdint>
#include <utility>

#include "trace/intercept/pipeline.hpp"
#include "trace/model/heap.hpp"
#include "trace/recorder/script.hpp"
#include "trace/recorder/svm.hpp"
#include "verdict/wording/host.hpp"

namespace workbook::trace {
namespace {

Recorder* chosen_recorder = nullptr;

Model& active_model() {
  return active_recorder().model();
}

Pipeline& active_pipeline() {
  return active_recorder().pipeline();
}

Object& object_of(const void* handle) {
  return *active_model().objects.look_up(handle);
}

}  // namespace

Recorder& active_recorder() {
  if (chosen_recorder != nullptr) return *chosen_recorder;
  // An answer's static initialiser may call OpenCL before this file's would have run.
  static Recorder usual(real_loader());
  return usual;
}

void set_active_recorder(Recorder* recorder) {
  chosen_recorder = recorder;
}

void start_recorder(RecorderSettings settings) {
  RunningScope::set(Running::check);
  active_recorder().start(std::move(settings));
}

cl_device_id recorded_device() {
  return active_recorder().settings().device;
}

PlayedMachine play(PlayedMachine machine) {
  return active_pipeline().script.play(std::move(machine), active_model().objects);
}

void fail_call(std::string_view function, int nth, cl_int code) {
  active_pipeline().script.failures.push_back({std::string(function), nth, code});
}

void play_durations(Durations durations) {
  active_pipeline().script.durations = std::move(durations);
}

void play_kernel(cl_kernel kernel, PlayedKernel played) {
  active_pipeline().script.kernels[kernel] = played;
}

void play_traits(DeviceTraits traits) {
  active_pipeline().strict.traits = std::move(traits);
}

cl_ulong played_time(const Command& command, cl_profiling_info moment) {
  return active_pipeline().script.time_of(command, moment);
}

void play_schedule(Schedule schedule) {
  active_pipeline().tracer.schedule = schedule;
}

bool traced() {
  return active_pipeline().tracer.enabled;
}

void leave_untraced(const std::string& feature) {
  active_pipeline().tracer.enabled = false;
  for (const std::string& what : unchecked_without_tracing(feature))
    active_recorder().settings().report({ReportEntry::Type::unchecked, what});
}

void expect_error(cl_int code) {
  active_pipeline().rules.expected_errors.insert(code);
}

void advise_against_blocking() {
  active_pipeline().rules.may_advise_blocking = false;
}

void name_commands(std::function<std::string(const Command&)> name) {
  active_model().name_command = std::move(name);
}

void keep(void* handle) {
  object_of(handle).kept = 1;
}

void set_answer_file(cl_program program, const std::string& file) {
  object_of(program).answer_file = file;
}

void begin_answer() {
  const std::lock_guard lock(active_model().mutex);
  active_model().begin_answer();
  RunningScope::set(Running::answer);
}

Recording end_answer(bool may_return_early) {
  RunningScope::set(Running::check);
  const std::lock_guard lock(active_model().mutex);
  active_pipeline().script.failures.clear();
  return active_model().end_answer(may_return_early);
}

void report_native_pointers_below(const void* variable) {
  constexpr std::size_t kDeepestCall = 256 << 10;
  const RunningScope recorder(Running::other);
  const std::lock_guard lock(active_model().mutex);
  const std::uintptr_t deepest = reinterpret_cast<std::uintptr_t>(variable) - kDeepestCall;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): stacks grow downwards
  const char* begin = reinterpret_cast<char*>(deepest);
  active_model().before(&Observer::on_host_free, begin, static_cast<const char*>(variable));
}

void end_check() {
  active_recorder().end_check();
}

std::vector<Parameter> parameters_of(cl_kernel kernel) {
  return object_of(kernel).parameters;
}

std::string answer_file_of(cl_kernel kernel) {
  return object_of(kernel).answer_file;
}

std::size_t command_count() {
  return active_model().commands.size();
}

Command& command_at(std::size_t id) {
  return active_model().commands.at(id);
}

const Command* command_of(cl_event event) {
  const Object* object = active_model().objects.look_up(event);
  const bool is_event = object != nullptr && object->type == ObjectType::event;
  return is_event ? &command_at(object->command) : nullptr;
}

const Past& host_past() {
  return active_model().commands.finished();
}

int references_to(void* handle) {
  const Object* object = active_model().objects.look_up(handle);
  return object != nullptr ? object->references : 0;
}

const char* host_memory_of(cl_mem memory) {
  const Object* object = active_model().objects.look_up(memory);
  return object != nullptr ? object->host_memory : nullptr;
}

Reach reach_of(cl_kernel kernel, const void* pointer, std::size_t bytes) {
  HostMemory& memory = active_model().memory;
  const Allocation* allocation = memory.allocation_at(pointer);
  if (allocation == nullptr || bytes > allocation->bytes - allocation->offset_of(pointer))
    return Reach::not_shared;
  if (allocation->freed) return Reach::freed;
  const std::vector<Allocation*> named = memory.allocations_of(object_of(kernel));
  return std::count(named.begin(), named.end(), allocation) > 0 ? Reach::named : Reach::not_named;
}

const void* svm_argument(cl_kernel kernel, cl_uint index) {
  return object_of(kernel).arguments.at(index).svm;
}

void inspect_launches(std::function<std::optional<Finding>(const Command&)> inspect) {
  active_pipeline().strict.inspect_launch = [inspect = std::move(inspect)](const Command& launch) {
    std::optional<Finding> found = inspect(launch);
    if (!found) return;
    found->frames = active_model().call.frames;
    active_recorder().settings().report({.type = ReportEntry::Type::finding, .finding = *found});
    return_error(CL_INVALID_OPERATION);
  };
}

}  // namespace workbook::trace
