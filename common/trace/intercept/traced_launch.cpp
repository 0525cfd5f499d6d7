#include "trace/intercept/traced_launch.hpp"

#include <algorithm>
#include <cstring>
#include <map>
#include <set>
#include <sstream>
#include <utility>

#include "text/text.hpp"

namespace workbook::trace {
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

std::string& states_of(cl_mem buffer, const Objects& objects) {
  return objects.look_up(objects.look_up(buffer)->whole)->states;
}

void pass_arguments(Api& driver, const Object& kernel, cl_kernel to) {
  for (cl_uint i = 0; i < kernel.arguments.size(); ++i) {
    const Argument& argument = kernel.arguments[i];
    if (argument.local_bytes > 0) {
      driver.clSetKernelArg(to, i, argument.local_bytes, nullptr);
    } else if (!argument.value.empty()) {
      driver.clSetKernelArg(to, i, argument.value.size(), argument.value.data());
    } else if (argument.svm == nullptr) {
      driver.clSetKernelArg(to, i, sizeof(cl_mem), &argument.memory);
    }
#ifdef CL_VERSION_2_0
    if (argument.svm != nullptr) driver.clSetKernelArgSVMPointer(to, i, argument.svm);
#endif
  }
#ifdef CL_VERSION_2_0
  if (kernel.svm_pointers.empty()) return;
  driver.clSetKernelExecInfo(to, CL_KERNEL_EXEC_INFO_SVM_PTRS,
                             kernel.svm_pointers.size() * sizeof(void*),
                             kernel.svm_pointers.data());
#endif
}

void build_in_driver(Api& driver, RewrittenProgram& program, cl_context context,
                     cl_device_id device) {
  const TracedProgram& traced = program.traced.get();
  const char* text = traced.source.c_str();
  const auto built = owned(driver, driver.clCreateProgramWithSource(context, 1, &text, nullptr),
                           &Api::clReleaseProgram);
  if (status_of([&] {
        build_with_retries(driver, built.get(), {device}, traced.options.c_str());
      }) != CL_SUCCESS) {
    throw Untraceable("code that the driver rejects once it is rewritten: " +
                      shorten(build_log_of(driver, built.get(), device), 400));
  }
  program.in_driver = built;
}

}  // namespace

const TracedKernel& RewrittenProgram::facts_of(const Object& kernel) const {
  const auto& kernels = traced.get().kernels;
  const auto facts = kernels.find(name_in_source(kernel));
  if (facts != kernels.end() && facts->second.obstacle) throw Untraceable(*facts->second.obstacle);
  if (facts == kernels.end() || facts->second.parameters.size() != kernel.parameters.size())
    throw Untraceable("a kernel that only the driver's compiler sees");
  return facts->second;
}

ClangSettings clang_for(Api& driver, cl_device_id device, const std::string& clang) {
  const auto query = &Api::clGetDeviceInfo;
  ClangSettings settings{clang, ask<cl_uint>(driver, query, device, CL_DEVICE_ADDRESS_BITS)};
  std::istringstream names(ask_text(driver, query, device, CL_DEVICE_EXTENSIONS));
  for (std::string name; names >> name;) settings.extensions.push_back(name);
  // Each is a version of 4 bytes, and a name of 64. An older driver does not know the query.
  std::vector<char> features;
  status_of([&] { features = ask_list<char>(driver, query, device, kLanguageFeatures); });
  for (std::size_t at = 0; at + 68 <= features.size(); at += 68)
    settings.extensions.emplace_back(&features[at + 4]);
  return settings;
}

LaunchPlan plan_for(const CommandNode& launch, const Objects& objects) {
  const Object& kernel = *launch.details.kernel;
  LaunchPlan plan{.kernel = name_in_source(kernel),
                  .dimensions = launch.dimensions,
                  .global = launch.global,
                  .local = launch.local != Ids{} ? launch.local : chosen_group(launch),
                  .offset = launch.offset,
                  .memory = std::vector<LaunchMemory>(kernel.arguments.size())};
  for (const Array& array : objects.arrays_of(kernel)) {
    LaunchMemory& memory = plan.memory[array.argument];
    memory.array = array;
    if (kernel.arguments[array.argument].memory == nullptr) continue;
    memory.states = &states_of(kernel.arguments[array.argument].memory, objects);
    // Unset pixels are not followed in the other kinds of image.
    if (array.is_image && kernel.parameters[array.argument].type != "image2d_t")
      memory.states->clear();
  }
  return plan;
}

void add_shared_memory(const Object& kernel, HostMemory& shared,
                       std::vector<LaunchMemory>& memory) {
  const auto array_for = [](const Allocation& allocation) {
    return Array{.block = allocation.block,
                 .bytes = allocation.bytes,
                 .may_read = (allocation.flags & CL_MEM_WRITE_ONLY) == 0,
                 .may_write = (allocation.flags & CL_MEM_READ_ONLY) == 0};
  };
  for (int i = 0; i < std::ssize(kernel.arguments); ++i) {
    const Allocation* allocation = shared.allocation_at(kernel.arguments[i].svm);
    if (allocation == nullptr) continue;
    memory[i] = {array_for(*allocation), allocation->offset_of(kernel.arguments[i].svm)};
    memory[i].array.name = kernel.parameters[i].name;
    memory[i].array.argument = i;
    memory[i].array.element = size_of_type(kernel.parameters[i].type);
    memory[i].array.is_constant = kernel.parameters[i].passing == Passing::constant;
  }
  std::set<const Allocation*> others;
  for (const void* pointer : kernel.svm_pointers) {
    const Allocation* allocation = shared.allocation_at(pointer);
    if (allocation == nullptr || !others.insert(allocation).second) continue;
    memory.push_back({array_for(*allocation), reinterpret_cast<std::uintptr_t>(allocation->start)});
  }
}

TracedLaunch::TracedLaunch(Api& driver, RewrittenProgram& program, const Object& kernel,
                           cl_device_id device, cl_command_queue queue, OwnedMemory& scratch)
    : driver_(driver),
      program_(program.traced.get()),
      kernel_(kernel),
      queue_(queue),
      scratch_(scratch) {
  static_cast<void>(program.facts_of(kernel));
  if (!program.in_driver) build_in_driver(driver, program, kernel.context, device);
  twin_ = owned(driver, driver.clCreateKernel(program.in_driver.get(), kernel.kernel_name.c_str()),
                &Api::clReleaseKernel);
  pass_arguments(driver, kernel, twin_.get());
}

Trace TracedLaunch::run(const LaunchPlan& plan) const {
  const auto reserve = [&](std::size_t bytes) {
    if (scratch_ &&
        ask<size_t>(driver_, &Api::clGetMemObjectInfo, scratch_.get(), CL_MEM_SIZE) >= bytes)
      return;
    scratch_ = owned(driver_,
                     driver_.clCreateBuffer(kernel_.context, CL_MEM_READ_WRITE,
                                            bytes + kSpareScratchBytes, nullptr),
                     &Api::clReleaseMemObject);
  };
  const auto write = [&](std::size_t to, std::string_view bytes) {
    driver_.clEnqueueWriteBuffer(queue_, scratch_.get(), CL_TRUE, to, bytes.size(), bytes.data(), 0,
                                 nullptr, nullptr);
  };
  const auto launch = [&](std::size_t slices, std::size_t local_bytes) {
    cl_mem scratch = scratch_.get();
    const auto first_own = static_cast<cl_uint>(kernel_.arguments.size());
    const std::size_t one = 1;
    driver_.clSetKernelArg(twin_.get(), first_own, sizeof(cl_mem), &scratch);
    driver_.clSetKernelArg(twin_.get(), first_own + 1, local_bytes, nullptr);
    driver_.clEnqueueNDRangeKernel(queue_, twin_.get(), 1, nullptr, &slices, &one, 0, nullptr,
                                   nullptr);
  };
  const auto read = [&](std::size_t from, std::size_t bytes, void* to) {
    driver_.clEnqueueReadBuffer(queue_, scratch_.get(), CL_TRUE, from, bytes, to, 0, nullptr,
                                nullptr);
  };
  return run_traced(program_, plan, {reserve, write, launch, read});
}

std::vector<Touch> touches_in(const Trace& trace, const Command& launch, const Objects& objects) {
  // For each buffer, the bytes that are read, and those that are written.
  std::map<cl_mem, std::array<std::string, 2>> marks;
  std::vector<std::string*> by_array;
  for (const Array& array : trace.arrays) {
    const Object* buffer =
        array.argument >= 0 ? objects.look_up(launch.buffers[array.argument]) : nullptr;
    by_array.push_back(buffer != nullptr ? marks[buffer->whole].data() : nullptr);
    if (buffer != nullptr)
      marks[buffer->whole].fill(std::string(objects.look_up(buffer->whole)->bytes, '.'));
  }
  for (const Access& access : trace.accesses) {
    std::string* both = by_array[access.array];
    if (both != nullptr && !trace.is_stray(access))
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

void note_written(const Command& command, const Objects& objects) {
  const bool runs_code = command.kernel != nullptr || command.type == CL_COMMAND_NATIVE_KERNEL;
  for (cl_mem buffer : command.buffers) {
    if (runs_code && buffer != nullptr) std::string().swap(states_of(buffer, objects));
  }
  for (const Touch& touch : command.touches) {
    if (!touch.writes) continue;
    std::string& states = states_of(touch.buffer, objects);
    for (const Span span : touch.spans) {
      if (span.begin == 0 && span.end >= states.size()) std::string().swap(states);
      if (span.begin >= states.size()) continue;
      std::fill_n(&states[span.begin], std::min(span.end, states.size()) - span.begin, '\0');
    }
  }
}

}  // namespace workbook::trace
