// OpenCL's entry points for programs and kernels.
#include <algorithm>

#include "text/text.hpp"
#include "trace/recorder/binaries.hpp"
#include "trace/recorder/launch.hpp"
#include "trace/recorder/machine.hpp"
#include "trace/recorder/script.hpp"
#include "trace/recorder/state.hpp"
#include "trace/recorder/tracing.hpp"

using namespace workbook::trace;

namespace {

std::vector<cl_device_id> devices_among(const std::vector<cl_device_id>& all,
                                        const cl_device_id* list, cl_uint count) {
  std::vector<cl_device_id> chosen(list, list + count);
  for (cl_device_id device : chosen) {
    if (std::find(all.begin(), all.end(), device) == all.end()) refuse(CL_INVALID_DEVICE);
  }
  return chosen;
}

// Where kernels are traced, this build only answers the host's questions, and is never run.
std::string build_options(const std::string& options) {
  return with_default_options(options) + " -cl-kernel-arg-info" +
         (settings().unoptimised ? " -cl-opt-disable" : "");
}

}  // namespace

cl_program CL_API_CALL clCreateProgramWithSource(cl_context context, cl_uint count,
                                                 const char** texts, const size_t* lengths,
                                                 cl_int* code) {
  return serve(__func__, code, [&] {
    use(context, Type::context);
    cl_program program = create(DRIVER(clCreateProgramWithSource), context, count, texts, lengths);
    add_object(program, Type::program, context).devices = look_up(context)->devices;
    return program;
  });
}

cl_program CL_API_CALL clCreateProgramWithBinary(cl_context context, cl_uint count,
                                                 const cl_device_id* devices, const size_t* sizes,
                                                 const unsigned char** binaries, cl_int* statuses,
                                                 cl_int* code) {
  return serve(__func__, code, [&] {
    const Object& object = use(context, Type::context);
    if (count == 0 || devices == nullptr || sizes == nullptr || binaries == nullptr)
      refuse(CL_INVALID_VALUE, "Pass a list of devices, and for each a binary and its size.");
    return load_binaries(context, devices_among(object.devices, devices, count), sizes, binaries,
                         statuses);
  });
}

cl_int CL_API_CALL clRetainProgram(cl_program program) {
  return serve(__func__, [&] { retain(program, Type::program); });
}

cl_int CL_API_CALL clReleaseProgram(cl_program program) {
  return serve(__func__, [&] { release(program, Type::program); });
}

cl_int CL_API_CALL clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices,
                                  const char* options, void(CL_CALLBACK* notify)(cl_program, void*),
                                  void* data) {
  return serve(__func__, [&] {
    Object& object = use(program, Type::program);
    if ((count == 0) != (devices == nullptr)) refuse(CL_INVALID_VALUE);
    const auto chosen = count == 0 ? object.devices : devices_among(object.devices, devices, count);
    if (object.binary.empty()) {
      object.options = options != nullptr ? options : "";
    } else {
      require_current_binary(object);
    }
    object.rewriting = {};
    if (traced()) start_rewriting(object);
    if (settings().precompile)
      settings().precompile(source_in_driver(object), build_options(object.options));
    const cl_int code = build_in_driver(program, build_options(object.options));
    if (code == CL_SUCCESS) {
      object.rewritten = nullptr;
      object.built_for.insert(chosen.begin(), chosen.end());
      if (object.binary.empty()) ++recording().compilations;
    }
    if (notify != nullptr) notify(program, data);
    if (code == CL_BUILD_PROGRAM_FAILURE)
      refuse(code, "The build log says: " + workbook::shorten(build_log_in_driver(program), 400));
    ok(code);
  });
}

cl_int CL_API_CALL clGetProgramInfo(cl_program program, cl_program_info what, size_t room,
                                    void* value, size_t* size) {
  return serve(__func__, [&] {
    const Object& object = use(program, Type::program);
    const Reply reply{room, value, size};
    if (reply_with_binaries(object, what, reply)) return;
    if (what == CL_PROGRAM_DEVICES) return reply.list(object.devices);
    if (what == CL_PROGRAM_NUM_DEVICES) return reply.with<cl_uint>(object.devices.size());
    if (what == CL_PROGRAM_REFERENCE_COUNT) return reply.with<cl_uint>(object.references);
    ok(DRIVER(clGetProgramInfo)(program, what, room, value, size));
  });
}

cl_int CL_API_CALL clGetProgramBuildInfo(cl_program program, cl_device_id device,
                                         cl_program_build_info what, size_t room, void* value,
                                         size_t* size) {
  return serve(__func__, [&] {
    const bool loaded = !use(program, Type::program).binary.empty();
    const Reply reply{room, value, size};
    cl_device_id real = real_device(device);
    // The driver has no log of a build that the recorder has refused.
    if (loaded && what == CL_PROGRAM_BUILD_LOG) return reply.text("");
    reply.from(DRIVER(clGetProgramBuildInfo), program, real, what);
  });
}

cl_kernel CL_API_CALL clCreateKernel(cl_program program, const char* name, cl_int* code) {
  return serve(__func__, code, [&] {
    use(program, Type::program);
    // Some drivers would take any function of an unbuilt program for a misspelt name.
    if (ask<cl_build_status>(DRIVER(clGetProgramBuildInfo), program, settings().device,
                             CL_PROGRAM_BUILD_STATUS) != CL_BUILD_SUCCESS) {
      refuse(CL_INVALID_PROGRAM_EXECUTABLE);
    }
    cl_kernel kernel = create(DRIVER(clCreateKernel), program, name);
    add_kernel(kernel, program);
    return kernel;
  });
}

cl_int CL_API_CALL clCreateKernelsInProgram(cl_program program, cl_uint room, cl_kernel* kernels,
                                            cl_uint* count_out) {
  return serve(__func__, [&] {
    use(program, Type::program);
    cl_uint count = 0;
    ok(DRIVER(clCreateKernelsInProgram)(program, room, kernels, &count));
    for (cl_uint i = 0; kernels != nullptr && i < count; ++i) add_kernel(kernels[i], program);
    if (count_out != nullptr) *count_out = count;
  });
}

cl_int CL_API_CALL clRetainKernel(cl_kernel kernel) {
  return serve(__func__, [&] { retain(kernel, Type::kernel); });
}

cl_int CL_API_CALL clReleaseKernel(cl_kernel kernel) {
  return serve(__func__, [&] { release(kernel, Type::kernel); });
}

cl_int CL_API_CALL clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
  return serve(__func__, [&] { set_argument(kernel, index, size, value); });
}

cl_int CL_API_CALL clGetKernelInfo(cl_kernel kernel, cl_kernel_info what, size_t room, void* value,
                                   size_t* size) {
  return serve(__func__, [&] {
    const Object& object = use(kernel, Type::kernel);
    const Reply reply{room, value, size};
    if (what == CL_KERNEL_REFERENCE_COUNT) return reply.with<cl_uint>(object.references);
    reply.from(DRIVER(clGetKernelInfo), kernel, what);
  });
}

cl_int CL_API_CALL clGetKernelArgInfo(cl_kernel kernel, cl_uint index, cl_kernel_arg_info what,
                                      size_t room, void* value, size_t* size) {
  return serve(__func__, [&] {
    use(kernel, Type::kernel);
    Reply{room, value, size}.from(DRIVER(clGetKernelArgInfo), kernel, index, what);
  });
}

cl_int CL_API_CALL clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                            cl_kernel_work_group_info what, size_t room,
                                            void* value, size_t* size) {
  return serve(__func__, [&] {
    const Object& context = *look_up(use(kernel, Type::kernel).context);
    const PlayedDevice& played = device_of(device != nullptr ? device : context.devices.front());
    const Reply reply{room, value, size};
    const auto query = DRIVER(clGetKernelWorkGroupInfo);
    if (what == CL_KERNEL_LOCAL_MEM_SIZE) return reply.with(local_bytes_of(kernel));
    if (what != CL_KERNEL_WORK_GROUP_SIZE)
      return reply.from(query, kernel, settings().device, what);
    reply.with(std::min({played.group_items, played_kernel(kernel).group_items,
                         ask<size_t>(query, kernel, settings().device, what)}));
  });
}

cl_int CL_API_CALL clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel,
                                          cl_uint dimensions, const size_t* offset,
                                          const size_t* global, const size_t* local, cl_uint count,
                                          const cl_event* list, cl_event* event) {
  return serve(__func__, [&] {
    launch({queue, count, list, event}, kernel, dimensions, offset, global, local);
  });
}

cl_int CL_API_CALL clEnqueueTask(cl_command_queue queue, cl_kernel kernel, cl_uint count,
                                 const cl_event* list, cl_event* event) {
  const size_t one = 1;
  return serve(__func__, [&] {
    launch({queue, count, list, event}, kernel, 1, nullptr, &one, &one);
  });
}
