// The rest of OpenCL 1.2's entry points: plain queries, which go to the driver as they are, and
// functions that the recorder cannot follow. With all defined here, checks need no loader to link.
#include <fmt/format.h>

#include "trace/recorder/objects.hpp"
#include "trace/recorder/state.hpp"

using namespace workbook::trace;

namespace {

cl_int decline(const char* function, cl_int* code_out = nullptr) {
  const cl_int code = serve(function, [&] {
    forbid(CL_INVALID_OPERATION, workbook::Kind::opencl_error,
           fmt::format("the checks cannot follow {}, and no exercise needs it", function));
  });
  if (code_out != nullptr) *code_out = code;
  return code;
}

}  // namespace

cl_int CL_API_CALL clGetSupportedImageFormats(cl_context context, cl_mem_flags flags,
                                              cl_mem_object_type type, cl_uint room,
                                              cl_image_format* formats, cl_uint* count) {
  return serve(__func__, [&] {
    use(context, Type::context);
    ok(DRIVER(clGetSupportedImageFormats)(context, flags, type, room, formats, count));
  });
}

cl_int CL_API_CALL clGetSamplerInfo(cl_sampler sampler, cl_sampler_info what, size_t room,
                                    void* value, size_t* size) {
  return serve(__func__, [&] {
    use(sampler, Type::sampler);
    Reply{room, value, size}.from(DRIVER(clGetSamplerInfo), sampler, what);
  });
}

cl_int CL_API_CALL clUnloadPlatformCompiler(cl_platform_id /*platform*/) {
  return CL_SUCCESS;  // It is only a hint.
}

// NOLINTBEGIN(readability-named-parameter)
void* CL_API_CALL clGetExtensionFunctionAddressForPlatform(cl_platform_id, const char*) {
  return nullptr;
}

cl_int CL_API_CALL clSetMemObjectDestructorCallback(cl_mem, void(CL_CALLBACK*)(cl_mem, void*),
                                                    void*) {
  return decline(__func__);
}

cl_program CL_API_CALL clCreateProgramWithBuiltInKernels(cl_context, cl_uint, const cl_device_id*,
                                                         const char*, cl_int* code) {
  decline(__func__, code);
  return nullptr;
}

cl_int CL_API_CALL clCompileProgram(cl_program, cl_uint, const cl_device_id*, const char*, cl_uint,
                                    const cl_program*, const char**,
                                    void(CL_CALLBACK*)(cl_program, void*), void*) {
  return decline(__func__);
}

cl_program CL_API_CALL clLinkProgram(cl_context, cl_uint, const cl_device_id*, const char*, cl_uint,
                                     const cl_program*, void(CL_CALLBACK*)(cl_program, void*),
                                     void*, cl_int* code) {
  decline(__func__, code);
  return nullptr;
}

cl_int CL_API_CALL clEnqueueFillImage(cl_command_queue, cl_mem, const void*, const size_t*,
                                      const size_t*, cl_uint, const cl_event*, cl_event*) {
  return decline(__func__);
}

cl_int CL_API_CALL clEnqueueCopyImage(cl_command_queue, cl_mem, cl_mem, const size_t*,
                                      const size_t*, const size_t*, cl_uint, const cl_event*,
                                      cl_event*) {
  return decline(__func__);
}

void* CL_API_CALL clEnqueueMapImage(cl_command_queue, cl_mem, cl_bool, cl_map_flags, const size_t*,
                                    const size_t*, size_t*, size_t*, cl_uint, const cl_event*,
                                    cl_event*, cl_int* code) {
  decline(__func__, code);
  return nullptr;
}
// NOLINTEND(readability-named-parameter)
