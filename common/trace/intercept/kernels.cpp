// Follows kernels, their arguments and their launches.
#include <algorithm>
#include <map>
#include <utility>

#include "text/text.hpp"
#include "trace/intercept/tracker.hpp"

namespace workbook::trace {
namespace {

class KernelTracker : public Tracker {
 public:
  using Tracker::Tracker;

  cl_kernel clCreateKernel(cl_program program, const char* name) override {
    Object& parent = model_.use(program, ObjectType::program);
    // Some drivers would take any function of an unbuilt program for a misspelt name.
    if (parent.built_for.empty()) return_error(CL_INVALID_PROGRAM_EXECUTABLE);
    cl_kernel kernel = device_.clCreateKernel(program, name);
    add_kernel(kernel, parent);
    return kernel;
  }

  void clCreateKernelsInProgram(cl_program program, cl_uint room, cl_kernel* kernels,
                                cl_uint* count_out) override {
    Object& parent = model_.use(program, ObjectType::program);
    cl_uint count = 0;
    device_.clCreateKernelsInProgram(program, room, kernels, &count);
    for (cl_uint i = 0; kernels != nullptr && i < count; ++i) add_kernel(kernels[i], parent);
    if (count_out != nullptr) *count_out = count;
  }

#ifdef CL_VERSION_2_1
  cl_kernel clCloneKernel(cl_kernel original) override {
    const Object& source = model_.use(original, ObjectType::kernel);
    cl_kernel kernel = device_.clCloneKernel(original);
    Object& clone = add_kernel(kernel, *source.parent);
    clone.arguments = source.arguments;
    clone.svm_pointers = source.svm_pointers;
    return kernel;
  }

  void clGetKernelSubGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_sub_group_info what,
                               size_t input_size, const void* input, size_t room, void* value,
                               size_t* size_out) override {
    model_.use(kernel, ObjectType::kernel);
    device_.clGetKernelSubGroupInfo(kernel, device, what, input_size, input, room, value, size_out);
  }
#endif

  void clRetainKernel(cl_kernel kernel) override {
    retain(kernel, ObjectType::kernel, &Api::clRetainKernel);
  }

  void clReleaseKernel(cl_kernel kernel) override {
    release(kernel, ObjectType::kernel, &Api::clReleaseKernel);
  }

  void clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void* value) override {
    Object& object = model_.use(kernel, ObjectType::kernel);
    Parameter& parameter = object.parameters.at(index);
    if (!parameter.is_known) parameter.passing = likely_passing(size, value);
    Argument argument = argument_from(object, parameter, size, value);
    if (argument.object != nullptr)
      argument.serial = model_.objects.look_up(argument.object)->serial;
    device_.clSetKernelArg(kernel, index, size, value);
    object.arguments[index] = std::move(argument);
  }

  void clGetKernelInfo(cl_kernel kernel, cl_kernel_info what, size_t room, void* value,
                       size_t* size_out) override {
    const Object& object = model_.use(kernel, ObjectType::kernel);
    const Reply reply{room, value, size_out};
    if (what == CL_KERNEL_REFERENCE_COUNT) return reply.with<cl_uint>(object.references);
    reply.from(device_, &Api::clGetKernelInfo, kernel, what);
  }

  void clGetKernelArgInfo(cl_kernel kernel, cl_uint index, cl_kernel_arg_info what, size_t room,
                          void* value, size_t* size_out) override {
    model_.use(kernel, ObjectType::kernel);
    Reply{room, value, size_out}.from(device_, &Api::clGetKernelArgInfo, kernel, index, what);
  }

  void clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info what, size_t room, void* value,
                                size_t* size_out) override {
    const Object& object = model_.use(kernel, ObjectType::kernel);
    if (device == nullptr && object.parent->devices.size() > 1) return_error(CL_INVALID_DEVICE);
    if (device == nullptr) device = object.parent->devices.front();
    const Reply reply{room, value, size_out};
    if (what == CL_KERNEL_LOCAL_MEM_SIZE)
      return reply.with(local_bytes_of(object, device_, device));
    reply.from(device_, &Api::clGetKernelWorkGroupInfo, kernel, device, what);
  }

  void clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t* offset, const size_t* global, const size_t* local,
                              cl_uint waits, const cl_event* wait_list, cl_event* event) override {
    const Object& queue_object = model_.objects.get(queue, ObjectType::queue);
    const Object& object = model_.use(kernel, ObjectType::kernel);
    require_same_context(queue_object, object);
    if (dimensions < 1 || dimensions > 3) return_error(CL_INVALID_WORK_DIMENSION);
    if (global == nullptr) return_error(CL_INVALID_GLOBAL_WORK_SIZE);
    CommandNode launch = launch_of(object);
    launch.dimensions = dimensions;
    if (offset != nullptr) std::copy_n(offset, dimensions, launch.offset.begin());
    std::copy_n(global, dimensions, launch.global.begin());
    if (local != nullptr) {
      launch.local = {1, 1, 1};
      std::copy_n(local, dimensions, launch.local.begin());
    }
    launch.touches = likely_touches(launch, object);
    submit({queue, waits, wait_list, event}, std::move(launch), [&](auto... events) {
      device_.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, events...);
    });
  }

  void clEnqueueNativeKernel(cl_command_queue queue, void(CL_CALLBACK* function)(void*),
                             void* arguments, size_t bytes, cl_uint count, const cl_mem* buffers,
                             const void** places, cl_uint waits, const cl_event* wait_list,
                             cl_event* event) override {
    CommandNode command(CL_COMMAND_NATIVE_KERNEL, "the native kernel");
    command.details.native_arguments = std::string_view(static_cast<char*>(arguments), bytes);
    std::map<std::size_t, cl_mem> by_age;
    for (cl_uint i = 0; i < count; ++i) {
      if (buffers[i] != nullptr)
        by_age[model_.use(buffers[i], ObjectType::memory).serial] = buffers[i];
    }
    for (const auto& [serial, buffer] : by_age) command.buffers.push_back(buffer);
    submit({queue, waits, wait_list, event}, std::move(command), [&](auto... events) {
      device_.clEnqueueNativeKernel(queue, function, arguments, bytes, count, buffers, places,
                                    events...);
    });
  }

 private:
  Parameter parameter_at(cl_kernel kernel, cl_uint index) {
    constexpr cl_bitfield kPipeQualifier = 1 << 3;  // OpenCL 2.0's CL_KERNEL_ARG_TYPE_PIPE.
    const auto query = &Api::clGetKernelArgInfo;
    Parameter parameter{.name = ask_text(device_, query, kernel, index, CL_KERNEL_ARG_NAME),
                        .type = ask_text(device_, query, kernel, index, CL_KERNEL_ARG_TYPE_NAME)};
    // PoCL gives a prefix to a parameter that has the name of a built-in function, such as `step`.
    if (parameter.name.starts_with("_cl_")) parameter.name.erase(0, 4);
    parameter.type = trim(parameter.type.substr(0, parameter.type.find('*')));
    const auto space = ask<cl_uint>(device_, query, kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER);
    const auto access = ask<cl_uint>(device_, query, kernel, index, CL_KERNEL_ARG_ACCESS_QUALIFIER);
    const auto qualifiers =
        ask<cl_bitfield>(device_, query, kernel, index, CL_KERNEL_ARG_TYPE_QUALIFIER);
    if (space == CL_KERNEL_ARG_ADDRESS_GLOBAL) parameter.passing = Passing::global;
    if (space == CL_KERNEL_ARG_ADDRESS_CONSTANT) parameter.passing = Passing::constant;
    if (space == CL_KERNEL_ARG_ADDRESS_LOCAL) parameter.passing = Passing::local;
    if (access != CL_KERNEL_ARG_ACCESS_NONE) parameter.passing = Passing::image;
    if ((qualifiers & kPipeQualifier) != 0) parameter.passing = Passing::pipe;
    if (parameter.type == "sampler_t") parameter.passing = Passing::sampler;
    parameter.read_only = (qualifiers & CL_KERNEL_ARG_TYPE_CONST) != 0 ||
                          parameter.passing == Passing::constant ||
                          access == CL_KERNEL_ARG_ACCESS_READ_ONLY;
    return parameter;
  }

  Object& add_kernel(cl_kernel kernel, Object& program) {
    const auto count = ask<cl_uint>(device_, &Api::clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS);
    std::vector<Parameter> parameters(count);
    // A driver need not know them if it has not seen the source, or was not asked to keep them.
    for (cl_uint index = 0; index < count; ++index) {
      parameters[index] = {.name = "parameter " + std::to_string(index), .is_known = false};
      status_of([&] { parameters[index] = parameter_at(kernel, index); });
    }
    return model_.create(
        {.type = ObjectType::kernel,
         .handle = kernel,
         .parent = &program,
         .answer_file = program.answer_file,
         .kernel_name = ask_text(device_, &Api::clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME),
         .parameters = std::move(parameters),
         .arguments = std::vector<Argument>(count)});
  }

  // For a parameter that the driver does not describe.
  [[nodiscard]] Passing likely_passing(size_t size, const void* value) const {
    if (value == nullptr) return size == sizeof(cl_mem) ? Passing::global : Passing::local;
    const Object* object = size == sizeof(cl_mem)
                               ? model_.objects.look_up(*static_cast<void* const*>(value))
                               : nullptr;
    if (object == nullptr || object->type != ObjectType::memory) return Passing::value;
    return object->image_type != 0 ? Passing::image : Passing::global;
  }

  // The rules have seen to it that the size fits.
  Argument argument_from(const Object& kernel, const Parameter& parameter, size_t size,
                         const void* value) {
    const Passing passing = parameter.passing;
    if (passing == Passing::local) return {.set = true, .local_bytes = size};
    const bool is_queue = parameter.type == "queue_t" && size == sizeof(cl_command_queue);
    void* handle = nullptr;
    if (passing != Passing::value || is_queue) {
      handle = value != nullptr ? *static_cast<void* const*>(value) : nullptr;
      if (passing != Passing::sampler && !is_queue) {
        if (handle != nullptr) require_same_context(kernel, model_.use(handle, ObjectType::memory));
        return {.set = true, .memory = static_cast<cl_mem>(handle), .object = handle};
      }
      require_same_context(kernel,
                           model_.use(handle, is_queue ? ObjectType::queue : ObjectType::sampler));
    }
    if (value == nullptr) return {.set = true};
    return {.set = true, .value = {static_cast<const char*>(value), size}, .object = handle};
  }

  CommandNode launch_of(const Object& kernel) {
    CommandNode launch(CL_COMMAND_NDRANGE_KERNEL, "the kernel " + kernel.kernel_name);
    launch.kernel = static_cast<cl_kernel>(kernel.handle);
    launch.kernel_name = kernel.kernel_name;
    launch.kernel_file = kernel.answer_file;
    launch.details.kernel = std::make_shared<const Object>(kernel);
    launch.details.allocations = model_.memory.allocations_of(kernel);
    for (const Argument& argument : kernel.arguments) {
      if (argument.memory != nullptr) model_.use(argument.memory, ObjectType::memory);
      launch.buffers.push_back(argument.memory);
    }
    return launch;
  }

  // Without a whole trace, only the plain case is judged: a kernel of the checks, whose `const` can
  // be trusted, with a work-item for each element of the buffer.
  [[nodiscard]] std::vector<Touch> likely_touches(const Command& launch,
                                                  const Object& kernel) const {
    std::vector<Touch> touches;
    if (!kernel.answer_file.empty() || launch.offset != Ids{}) return touches;
    for (const Array& array : model_.objects.arrays_of(kernel)) {
      if (array.space != Space::global || items_in(launch.global) * array.element != array.bytes)
        continue;
      touches.push_back({model_.objects.look_up(launch.buffers[array.argument])->whole,
                         !kernel.parameters[array.argument].read_only,
                         {{array.origin, array.origin + array.bytes}}});
    }
    return touches;
  }
};

}  // namespace

void track_kernels(LayerStack& stack, Api& device) {
  stack.push<KernelTracker>(device);
}

}  // namespace workbook::trace
