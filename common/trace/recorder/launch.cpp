#include "trace/recorder/launch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <utility>

#include "trace/recorder/contents.hpp"
#include "trace/recorder/machine.hpp"
#include "trace/recorder/mappings.hpp"
#include "trace/recorder/script.hpp"
#include "trace/recorder/state.hpp"
#include "trace/recorder/svm.hpp"
#include "trace/recorder/tracing.hpp"

namespace workbook::trace {
namespace {

// Far more than any check needs, and few enough to stop a size that has gone below zero.
constexpr std::size_t kMostItems = std::size_t{1} << 31;

// The tracer can run a group of any size.
void report_large_group(const std::string& why) {
  find(Kind::portability, why);
  if (!settings().lenient) refuse(CL_INVALID_WORK_GROUP_SIZE, why);
}

void require_valid_range(const Command& launch, const PlayedDevice& device) {
  for (unsigned d = 0; d < launch.dimensions; ++d) {
    if (launch.global[d] == 0 || launch.global[d] > kMostItems) {
      refuse(CL_INVALID_GLOBAL_WORK_SIZE,
             fmt::format("The global size is {} in dimension {}.", launch.global[d], d));
    }
  }
  if (launch.local == Ids{}) return;
  const std::size_t items = launch.local[0] * launch.local[1] * launch.local[2];
  if (items > device.group_items && !plain()) {
    const std::size_t in_all = launch.global[0] * launch.global[1] * launch.global[2];
    const std::string order =
        items > in_all ? fmt::format(
                             "It is also more than the whole launch, which has {}. In the call, "
                             "the global size comes first, and the local size after it.\n",
                             in_all)
                       : "";
    report_large_group(
        fmt::format("a group of {} work-items is more than this device's {}\n"
                    "{}Many GPUs stop at {}. Stay within that, or ask the device for its limit.",
                    items, device.group_items, order, kMostGroupItems));
  }
  for (unsigned d = 0; d < launch.dimensions; ++d) {
    if (launch.local[d] != 0 && launch.global[d] % launch.local[d] == 0) continue;
    refuse(CL_INVALID_WORK_GROUP_SIZE,
           fmt::format("The local size {} does not divide the global size {}{}. The global size "
                       "counts work-items, not groups, and a launch consists of whole groups: "
                       "round it up to a multiple of the local size.",
                       launch.local[d], launch.global[d],
                       launch.dimensions > 1 ? fmt::format(" in dimension {}", d) : ""));
  }
}

void follow_script(const Command& launch) {
  const PlayedKernel played = played_kernel(launch.kernel);
  const std::size_t items = launch.local[0] * launch.local[1] * launch.local[2];
  if (items > played.group_items) {
    report_large_group(
        fmt::format("a group of {} work-items is more than this kernel's {}\n"
                    "A kernel that needs many registers has a lower limit than its device. Ask "
                    "the kernel for CL_KERNEL_WORK_GROUP_SIZE.",
                    items, played.group_items));
  }
  ok(played.launch_code);
}

void report_lack_of_room(const char* space, std::size_t bytes, cl_ulong most, const Object& kernel,
                         const os::Frames& frames) {
  report(ReportEntry::Type::finding,
         {.kind = Kind::portability,
          .message = fmt::format("{} needs {} bytes of {} memory\nMany GPUs have only {}.",
                                 kernel.kernel_name, bytes, space, most),
          .file = kernel.answer_file,
          .frames = frames});
}

void require_room(const char* space, std::size_t bytes, cl_ulong most, const Object& kernel) {
  if (bytes <= most) return;
  report_lack_of_room(space, bytes, most, kernel, current_call().frames);
  if (!settings().lenient) refuse(CL_OUT_OF_RESOURCES);
}

void require_valid_arguments(Command& launch, const Object& kernel, const PlayedDevice& device) {
  for (std::size_t i = 0; i < kernel.arguments.size(); ++i) {
    const Argument& argument = kernel.arguments[i];
    const Parameter& parameter = kernel.parameters[i];
    if (!argument.set) {
      refuse(CL_INVALID_KERNEL_ARGS, fmt::format("Argument {} of {}, `{}`, has not been set.", i,
                                                 kernel.kernel_name, declaration_of(parameter)));
    }
    launch.buffers.push_back(argument.memory);
    if (argument.memory == nullptr) continue;
    const Object& buffer = use(argument.memory, Type::memory);
    if (parameter.passing == Passing::constant) {
      require_room("constant", buffer.bytes, kMostConstantBytes, kernel);
    }
    require_unmapped(launch, argument.memory,
                     !parameter.read_only && (buffer.flags & CL_MEM_READ_ONLY) == 0);
  }
  require_room("local", local_bytes_of(launch.kernel), device.local_bytes, kernel);
}

// The driver would see to this, but a traced launch reaches it in another shape.
void require_stated_group(const Command& launch) {
  const auto stated = ask<Ids>(DRIVER(clGetKernelWorkGroupInfo), launch.kernel, settings().device,
                               CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
  if (stated == Ids{} || stated == launch.local) return;
  refuse(CL_INVALID_WORK_GROUP_SIZE,
         fmt::format("The kernel's reqd_work_group_size is ({}, {}, {}), so the launch must have "
                     "exactly that local size.",
                     stated[0], stated[1], stated[2]));
}

std::vector<Span> spans_marked_in(const std::string& marks) {
  std::vector<Span> spans;
  for (std::size_t begin = marks.find('x'); begin != std::string::npos;) {
    spans.push_back({begin, std::min(marks.find('.', begin), marks.size())});
    begin = marks.find('x', spans.back().end);
  }
  return spans;
}

std::vector<Touch> exact_touches(const Command& launch) {
  // For each buffer, the bytes that are read, and those that are written.
  std::map<cl_mem, std::array<std::string, 2>> marks;
  std::vector<std::string*> by_array;
  for (const Array& array : launch.trace->arrays) {
    const Object* buffer = array.argument >= 0 ? look_up(launch.buffers[array.argument]) : nullptr;
    by_array.push_back(buffer != nullptr ? marks[buffer->whole].data() : nullptr);
    if (buffer != nullptr)
      marks[buffer->whole].fill(std::string(look_up(buffer->whole)->bytes, '.'));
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

// Without a whole trace, only the plain case is judged: a kernel of ours, whose `const` can be trusted,
// with a work-item for each element of the buffer.
std::vector<Touch> likely_touches(const Command& launch, const Object& kernel) {
  std::vector<Touch> touches;
  if (!kernel.answer_file.empty() || launch.offset != Ids{}) return touches;
  const std::size_t items = launch.global[0] * launch.global[1] * launch.global[2];
  for (const Array& array : arrays_of(kernel)) {
    if (array.space != Space::global || items * array.element != array.bytes) continue;
    touches.push_back({look_up(launch.buffers[array.argument])->whole,
                       !kernel.parameters[array.argument].read_only,
                       {{array.origin, array.origin + array.bytes}}});
  }
  return touches;
}

// A mistake in a kernel of ours is the host code's, which gave it the wrong arguments or range.
void report_mistake(Finding finding, const std::string& answer_file, const Command& launch) {
  if (answer_file.empty() && finding.kind != Kind::machine) {
    const char* suspects =
        finding.kind == Kind::access_flags
            ? "that buffer's flags, and the arguments' order. The flags say what kernels may do, "
              "not the host: CL_MEM_READ_ONLY suits an input, CL_MEM_WRITE_ONLY an output, and "
              "CL_MEM_READ_WRITE a buffer that is both."
            : "the buffers' sizes in bytes and their contents, the arguments' order, the value of "
              "n or any other length, and the global size.";
    finding.message =
        fmt::format("in {}, {}\nThe kernel is right, so check what the host gives it: {}",
                    launch.name, finding.message.substr(0, finding.message.find('\n')), suspects);
    finding.line = 0;
    finding.frames = launch.frames;
  }
  finding.file = answer_file;
  if (finding.kind != Kind::timeout) return report(ReportEntry::Type::finding, std::move(finding));
  // Each further case would take as long.
  report(ReportEntry::Type::endless_loop, std::move(finding));
  std::fflush(nullptr);
  std::_Exit(1);
}

Finding finding_about(const Untraceable& obstacle, const std::string& file) {
  if (obstacle.replacement != nullptr) {
    return {Kind::portability,
            fmt::format("the kernel has {}, which OpenCL C does not allow\n"
                        "A GPU's compiler may reject it. {}",
                        obstacle.what(), obstacle.replacement),
            file, obstacle.line};
  }
  const bool is_placed = obstacle.line > 0 && !file.empty();
  return {
      Kind::machine,
      fmt::format("the workbook cannot check this kernel, because it cannot trace {}{}\n"
                  "That is a limit of the workbook. It says nothing about your answer, but you "
                  "get a verdict only if you write that part in another way.",
                  obstacle.what(), is_placed ? fmt::format(" ({}:{})", file, obstacle.line) : "")};
}

void trace_launch(Command& launch, const Object& kernel) {
  const std::string& file = kernel.answer_file;
  Trace trace;
  try {
    trace = run_rewritten(launch, kernel);
  } catch (const TooMuchLocalMemory& needed) {
    return report_lack_of_room("local", needed.bytes, device_of(launch.device).local_bytes, kernel,
                               launch.frames);
  } catch (const Untraceable& obstacle) {
    return report(ReportEntry::Type::finding, finding_about(obstacle, file));
  } catch (const std::runtime_error& error) {
    return find(Kind::machine,
                fmt::format("kernels cannot be traced: {}\nRun `workbook doctor`.", error.what()));
  } catch (const Refusal& refusal) {
    return find(Kind::machine,
                fmt::format("the driver cannot run a traced kernel: error {}", refusal.code));
  }
  // Line numbers in a kernel of ours would mean nothing to the student.
  for (Access& access : trace.accesses) access.line = file.empty() ? 0 : access.line;
  const std::optional<Finding> mistake = find_mistake(trace);
  if (trace.is_whole) {
    launch.trace = std::make_shared<const Trace>(std::move(trace));
    launch.touches = exact_touches(launch);
  }
  if (mistake) report_mistake(*mistake, file, launch);
}

// The driver gets a marker, and the recorder runs the launch when that is due. If a user event holds
// the marker back, a second one keeps what follows it waiting for the launch.
Issue traced_in_its_place(const Enqueue& enqueue, const Object& kernel, Hooks& hooks) {
  const auto gate = std::make_shared<cl_event>();
  hooks.in_place_of_driver = [kernel, gate](Command& self) {
    trace_launch(self, kernel);
    if (*gate != nullptr) ok(DRIVER(clSetUserEventStatus)(*gate, CL_COMPLETE));
  };
  return [queue = enqueue.queue, context = kernel.context, gate](
             cl_uint count, const cl_event* list, cl_event* event) {
    std::vector<cl_event> waits(list, list + count);
    if (count > 0) waits.push_back(*gate = create(DRIVER(clCreateUserEvent), context));
    return DRIVER(clEnqueueMarkerWithWaitList)(queue, waits.size(),
                                               waits.empty() ? nullptr : waits.data(), event);
  };
}

}  // namespace

// PoCL 5 answers 0 for every kernel.
cl_ulong local_bytes_of(cl_kernel kernel) {
  cl_ulong of_arguments = 0;
  for (const Argument& argument : use(kernel, Type::kernel).arguments)
    of_arguments += argument.local_bytes;
  return std::max(of_arguments, ask<cl_ulong>(DRIVER(clGetKernelWorkGroupInfo), kernel,
                                              settings().device, CL_KERNEL_LOCAL_MEM_SIZE));
}

void launch(const Enqueue& enqueue, cl_kernel kernel, cl_uint dimensions, const std::size_t* offset,
            const std::size_t* global, const std::size_t* local) {
  const Object& queue = use(enqueue.queue, Type::queue);
  const Object& object = use(kernel, Type::kernel);
  require_same_context(queue, object);
  if (!look_up(object.parent)->built_for.contains(queue.devices.front())) {
    refuse(CL_INVALID_PROGRAM_EXECUTABLE,
           "The program was built, but not for this queue's device. A build that names no device "
           "is for all of the context's.");
  }
  if (dimensions < 1 || dimensions > 3) refuse(CL_INVALID_WORK_DIMENSION);
  if (global == nullptr) refuse(CL_INVALID_GLOBAL_WORK_SIZE);
  Command command{.type = CL_COMMAND_NDRANGE_KERNEL,
                  .name = "the kernel " + object.kernel_name,
                  .kernel = kernel,
                  .kernel_name = object.kernel_name,
                  .dimensions = dimensions};
  if (offset != nullptr) std::copy_n(offset, dimensions, command.offset.begin());
  std::copy_n(global, dimensions, command.global.begin());
  if (local != nullptr) {
    command.local = {1, 1, 1};
    std::copy_n(local, dimensions, command.local.begin());
  }
  const PlayedDevice& device = device_of(queue.devices.front());
  require_valid_range(command, device);
  require_valid_arguments(command, object, device);
  follow_script(command);
  require_stated_group(command);
  command.touches = likely_touches(command, object);

  if (settings().after_launch) command.arguments = argument_states(object);

  Hooks hooks;
  hooks.before_run = [file = object.answer_file](Command& self) {
    // A launch that a user event held back is readied before the commands ahead of it have run.
    if (settings().after_launch && self.id == command_count())
      read_contents(self, &ArgumentState::before);
    report(ReportEntry::Type::launching, {.file = file, .frames = self.frames});
  };
  hooks.after_run = [](Command& self) {
    report(ReportEntry::Type::launched);
    if (settings().after_launch) {
      read_contents(self, &ArgumentState::after);
      settings().after_launch(self);
    }
    for (cl_mem buffer : self.buffers) {
      if (buffer != nullptr) note_kernel_use(self, buffer);
    }
  };
  share_svm_with(kernel, hooks);
  Issue issue = [&](cl_uint count, const cl_event* list, cl_event* event) {
    if (settings().skips_launches && settings().skips_launches())
      return DRIVER(clEnqueueMarkerWithWaitList)(enqueue.queue, count, list, event);
    return DRIVER(clEnqueueNDRangeKernel)(enqueue.queue, kernel, dimensions, offset, global, local,
                                          count, list, event);
  };
  if (traced()) issue = traced_in_its_place(enqueue, object, hooks);
  submit(enqueue, std::move(command), issue, std::move(hooks));
}

}  // namespace workbook::trace
