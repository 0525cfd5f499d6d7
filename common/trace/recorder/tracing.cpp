#include "trace/recorder/tracing.hpp"

#include <algorithm>
#include <sstream>
#include <type_traits>

#include "text/text.hpp"
#include "trace/recorder/binaries.hpp"
#include "trace/recorder/machine.hpp"
#include "trace/recorder/script.hpp"
#include "trace/recorder/state.hpp"
#include "trace/recorder/svm.hpp"

namespace workbook::trace {
namespace {

constexpr cl_device_info kLanguageFeatures = 0x106F;  // OpenCL 3.0's CL_DEVICE_OPENCL_C_FEATURES.
constexpr std::size_t kSpareScratchBytes = 8 << 20;
constexpr std::size_t kLargestChosenGroup = 64;

// Empty if the driver does not know the query.
std::string device_bytes(cl_device_info what) {
  const auto query = DRIVER(clGetDeviceInfo);
  std::size_t size = 0;
  if (query(settings().device, what, 0, nullptr, &size) != CL_SUCCESS) return "";
  std::string bytes(size, '\0');
  query(settings().device, what, size, bytes.data(), nullptr);
  return bytes;
}

ClangSettings clang_for_device() {
  const auto query = DRIVER(clGetDeviceInfo);
  ClangSettings clang{settings().clang,
                      ask<cl_uint>(query, settings().device, CL_DEVICE_ADDRESS_BITS)};
  const std::string extensions = device_bytes(CL_DEVICE_EXTENSIONS);
  std::istringstream names(extensions.substr(0, extensions.find('\0')));
  for (std::string name; names >> name;) clang.extensions.push_back(name);
  // Each is a version of 4 bytes, and a name of 64.
  const std::string features = device_bytes(kLanguageFeatures);
  for (std::size_t at = 0; at + 68 <= features.size(); at += 68)
    clang.extensions.emplace_back(&features[at + 4]);
  return clang;
}

// The driver's objects that only the tracer knows of.
template <typename Handle>
auto owned(Handle handle, cl_int(CL_API_CALL* release)(Handle)) {
  return std::shared_ptr<std::remove_pointer_t<Handle>>(handle, release);
}

void rewrite(Object& program) {
  if (!program.rewriting.valid()) start_rewriting(program);
  auto traced = program.rewriting.get();
  const char* text = traced->source.c_str();
  const auto built =
      owned(create(DRIVER(clCreateProgramWithSource), program.context, 1, &text, nullptr),
            DRIVER(clReleaseProgram));
  if (build_in_driver(built.get(), traced->options) != CL_SUCCESS) {
    throw Untraceable("code that the driver rejects once it is rewritten: " +
                      shorten(build_log_in_driver(built.get()), 400));
  }
  program.rewritten = std::move(traced);
  program.rewritten_in_driver = built;
}

// PoCL gives a prefix to a kernel that has the name of a built-in function.
std::string name_in_source(const Object& kernel) {
  return kernel.kernel_name.substr(kernel.kernel_name.starts_with("_cl_") ? 4 : 0);
}

// If the host leaves the choice to the driver, it gets groups of 1 in a small launch.
Ids chosen_group(const Command& launch) {
  Ids group{1, 1, 1};
  const std::size_t items = launch.global[0] * launch.global[1] * launch.global[2];
  std::size_t room = items > kLargestChosenGroup * kLargestChosenGroup ? kLargestChosenGroup : 1;
  for (unsigned d = 0; d < launch.dimensions; ++d) {
    for (group[d] = room; launch.global[d] % group[d] != 0;) --group[d];
    room /= group[d];
  }
  return group;
}

LaunchPlan plan_for(const Command& launch, const Object& kernel) {
  LaunchPlan plan{
      .kernel = name_in_source(kernel),
      .dimensions = launch.dimensions,
      .global = launch.global,
      .local = launch.local != Ids{} ? launch.local : chosen_group(launch),
      .offset = launch.offset,
      .schedule = played_schedule(),
      .most_local_bytes = static_cast<std::size_t>(device_of(launch.device).local_bytes),
      .memory = std::vector<LaunchMemory>(kernel.arguments.size())};
  for (const Array& array : arrays_of(kernel)) {
    LaunchMemory& memory = plan.memory[array.argument];
    memory.array = array;
    const Object* buffer = look_up(kernel.arguments[array.argument].memory);
    if (buffer == nullptr) continue;
    memory.states = &look_up(buffer->whole)->states;
    // The kernel does not follow the pixels of the other kinds of image.
    if (array.is_image && kernel.parameters[array.argument].type != "image2d_t")
      memory.states->clear();
  }
  plan.sample_is_enough = settings().sample_is_enough && settings().sample_is_enough();
  add_shared_memory(kernel, plan.memory);
  return plan;
}

void pass_arguments(const Object& kernel, cl_kernel rewritten) {
  for (cl_uint i = 0; i < kernel.arguments.size(); ++i) {
    const Argument& argument = kernel.arguments[i];
    if (argument.svm != nullptr) continue;
    const bool is_local = argument.local_bytes > 0;
    const bool is_value = !argument.value.empty();
    const void* value =
        is_value ? argument.value.data() : static_cast<const void*>(&argument.memory);
    ok(DRIVER(clSetKernelArg)(rewritten, i,
                              is_local   ? argument.local_bytes
                              : is_value ? argument.value.size()
                                         : sizeof(cl_mem),
                              is_local ? nullptr : value));
  }
  pass_shared_memory(kernel, rewritten);
}

}  // namespace

void start_rewriting(Object& program) {
  const auto work = [source = source_in_driver(program),
                     options = with_default_options(program.options), clang = clang_for_device()] {
    auto traced = std::make_shared<const TracedProgram>(rewrite_program(source, options, clang));
    if (settings().precompile) settings().precompile(traced->source, traced->options);
    return traced;
  };
  program.rewritten = nullptr;
  program.rewriting = std::async(std::launch::async, work);
}

std::vector<Array> arrays_of(const Object& kernel) {
  std::vector<Array> arrays;
  for (int i = 0; i < std::ssize(kernel.arguments); ++i) {
    const Argument& argument = kernel.arguments[i];
    const Parameter& parameter = kernel.parameters[i];
    Array array{.name = parameter.name,
                .argument = i,
                .space = Space::local,
                .bytes = argument.local_bytes,
                .element = size_of_type(parameter.type)};
    if (const Object* buffer = look_up(argument.memory); buffer != nullptr) {
      array.space = Space::global;
      array.is_image = parameter.passing == Passing::image;
      array.is_constant = parameter.passing == Passing::constant;
      array.block = static_cast<int>(look_up(buffer->whole)->serial);
      array.origin = buffer->origin;
      array.bytes = parameter.passing == Passing::pipe ? 0 : buffer->bytes;
      array.may_read = (buffer->flags & CL_MEM_WRITE_ONLY) == 0;
      array.may_write = (buffer->flags & CL_MEM_READ_ONLY) == 0;
    }
    if (array.bytes > 0) arrays.push_back(std::move(array));
  }
  return arrays;
}

Trace run_rewritten(const Command& launch, const Object& kernel) {
  Object& program = *look_up(kernel.parent);
  if (!program.rewritten) rewrite(program);
  const auto traced = program.rewritten->kernels.find(name_in_source(kernel));
  if (traced == program.rewritten->kernels.end())
    throw Untraceable("a kernel that only the driver's compiler sees");
  if (traced->second.obstacle) throw Untraceable(*traced->second.obstacle);

  const auto rewritten = owned(
      create(DRIVER(clCreateKernel), program.rewritten_in_driver.get(), kernel.kernel_name.c_str()),
      DRIVER(clReleaseKernel));
  pass_arguments(kernel, rewritten.get());
  // The launch's own queue may be held up by a user event.
  const auto queue =
      owned(create(DRIVER(clCreateCommandQueue), kernel.context, settings().device, 0),
            DRIVER(clReleaseCommandQueue));
  auto& buffer = program.scratch;
  const auto run = [&](std::size_t bytes, const std::string& start, std::size_t local_bytes) {
    // The first use of fresh memory is slow, so later launches get the same buffer.
    if (!buffer ||
        ask<std::size_t>(DRIVER(clGetMemObjectInfo), buffer.get(), CL_MEM_SIZE) < bytes) {
      buffer = owned(create(DRIVER(clCreateBuffer), kernel.context, CL_MEM_READ_WRITE,
                            bytes + kSpareScratchBytes, nullptr),
                     DRIVER(clReleaseMemObject));
    }
    cl_mem scratch = buffer.get();
    const std::size_t one = 1;
    ok(DRIVER(clEnqueueWriteBuffer)(queue.get(), scratch, CL_TRUE, 0, start.size(), start.data(), 0,
                                    nullptr, nullptr));
    ok(DRIVER(clSetKernelArg)(rewritten.get(), kernel.arguments.size(), sizeof(cl_mem), &scratch));
    ok(DRIVER(clSetKernelArg)(rewritten.get(), kernel.arguments.size() + 1, local_bytes, nullptr));
    ok(DRIVER(clEnqueueNDRangeKernel)(queue.get(), rewritten.get(), 1, nullptr, &one, &one, 0,
                                      nullptr, nullptr));
  };
  const auto read = [&](std::size_t from, std::size_t bytes, void* to) {
    ok(DRIVER(clEnqueueReadBuffer)(queue.get(), buffer.get(), CL_TRUE, from, bytes, to, 0, nullptr,
                                   nullptr));
  };
  return run_traced(*program.rewritten, plan_for(launch, kernel), {run, read});
}

void note_written(const Command& command) {
  for (cl_mem buffer : command.buffers) {
    if (command.type == CL_COMMAND_NDRANGE_KERNEL && buffer != nullptr)
      look_up(look_up(buffer)->whole)->states.clear();
  }
  for (const Touch& touch : command.touches) {
    std::string& states = look_up(touch.buffer)->states;
    for (const Span span : touch.spans) {
      if (!touch.writes || span.begin >= states.size()) continue;
      std::fill_n(&states[span.begin], std::min(span.end, states.size()) - span.begin, '\0');
    }
  }
}

}  // namespace workbook::trace
