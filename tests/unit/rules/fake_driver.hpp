/// \file
/// A driver with one device and no compiler, which does each command's work at once.
#pragma once

#include <algorithm>
#include <cstring>
#include <deque>
#include <sstream>

#include "text/text.hpp"
#include "trace/model/objects.hpp"

namespace workbook::trace::tests {

/// Each call succeeds and is logged. It gives out new handles, and answers no query.
class SilentDriver : public Api {
 public:
  std::vector<std::string_view> calls;

  // NOLINTBEGIN(bugprone-macro-parentheses)
#define WORKBOOK_FUNCTION(Result, name, parameters, arguments) \
  Result name parameters override {                            \
    calls.emplace_back(#name);                                 \
    give_events arguments;                                     \
    return static_cast<Result>(make());                        \
  }
  // NOLINTEND(bugprone-macro-parentheses)
#include "trace/model/functions.inc"

 protected:
  /// What a handle points to.
  struct Thing {
    std::vector<char> own{};
    char* data = nullptr;
    std::string text{};                     ///< A program's source, or a kernel's name.
    std::vector<std::string> parameters{};  ///< Of a kernel.
  };

  void* make() {
    return make(Thing{});
  }
  void* make(Thing thing) {
    return &things_.emplace_back(std::move(thing));
  }
  static Thing& thing(void* handle) {
    return *static_cast<Thing*>(handle);
  }

 private:
  template <typename... Arguments>
  void give_events(Arguments... arguments) {
    (give_event(arguments), ...);
  }
  void give_event(cl_event* event) {
    if (event != nullptr) *event = static_cast<cl_event>(make());
  }
  void give_event(...) {}

  std::deque<Thing> things_;
};

/// A program's source is just its kernel's parameters: "global const float,local int,int". The
/// source "error" does not build, and a kernel named "pairs" requires groups of 2.
class FakeDriver : public SilentDriver {
 public:
  cl_device_id device = static_cast<cl_device_id>(make());

  void clGetDeviceInfo(cl_device_id /*device*/, cl_device_info what, size_t room, void* value,
                       size_t* size_out) override {
    const Reply reply{room, value, size_out};
    if (what == CL_DEVICE_TYPE) reply.with<cl_device_type>(CL_DEVICE_TYPE_CPU);
    if (what == CL_DEVICE_PLATFORM) reply.with(platform_);
    if (what == CL_DEVICE_MAX_WORK_GROUP_SIZE) reply.with<size_t>(512);
    if (what == CL_DEVICE_MAX_COMPUTE_UNITS) reply.with<cl_uint>(4);
    if (what == CL_DEVICE_LOCAL_MEM_SIZE) reply.with<cl_ulong>(48 << 10);
    if (what == CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE) reply.with<cl_ulong>(64 << 10);
    if (what == CL_DEVICE_MEM_BASE_ADDR_ALIGN) reply.with<cl_uint>(128);
    if (what == CL_DEVICE_EXECUTION_CAPABILITIES) reply.with<cl_bitfield>(CL_EXEC_NATIVE_KERNEL);
    if (what == CL_DEVICE_MAX_ON_DEVICE_QUEUES) reply.with<cl_uint>(1);
    if (what == CL_DEVICE_SVM_CAPABILITIES)
      reply.with<cl_bitfield>(CL_DEVICE_SVM_COARSE_GRAIN_BUFFER);
    if (what == CL_DEVICE_PARTITION_PROPERTIES) {
      reply.list<cl_device_partition_property>(
          {CL_DEVICE_PARTITION_EQUALLY, CL_DEVICE_PARTITION_BY_COUNTS});
    }
  }

  cl_mem clCreateBuffer(cl_context /*context*/, cl_mem_flags flags, size_t bytes,
                        void* data) override {
    Thing& buffer = thing(make({std::vector<char>(bytes)}));
    if (data != nullptr) std::memcpy(buffer.own.data(), data, bytes);
    buffer.data = (flags & CL_MEM_USE_HOST_PTR) != 0 ? static_cast<char*>(data) : buffer.own.data();
    return reinterpret_cast<cl_mem>(&buffer);
  }

  cl_mem clCreateSubBuffer(cl_mem buffer, cl_mem_flags /*flags*/, cl_buffer_create_type /*type*/,
                           const void* region) override {
    const size_t origin = static_cast<const cl_buffer_region*>(region)->origin;
    return static_cast<cl_mem>(make({.data = thing(buffer).data + origin}));
  }

  cl_mem clCreateImage(cl_context context, cl_mem_flags flags, const cl_image_format* /*format*/,
                       const cl_image_desc* shape, void* data) override {
    return clCreateBuffer(context, flags, 4 * shape->image_width * shape->image_height, data);
  }

  void clGetMemObjectInfo(cl_mem memory, cl_mem_info what, size_t room, void* value,
                          size_t* size_out) override {
    if (what == CL_MEM_SIZE) Reply{room, value, size_out}.with(thing(memory).own.size());
  }

  void clGetImageInfo(cl_mem /*image*/, cl_image_info what, size_t room, void* value,
                      size_t* size_out) override {
    if (what == CL_IMAGE_ELEMENT_SIZE) Reply{room, value, size_out}.with<size_t>(4);
  }

  void clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool /*blocking*/,
                           size_t offset, size_t size, void* to, cl_uint waits,
                           const cl_event* wait_list, cl_event* event) override {
    std::memmove(to, thing(buffer).data + offset, size);
    clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
  }

  void clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool /*blocking*/,
                            size_t offset, size_t size, const void* from, cl_uint waits,
                            const cl_event* wait_list, cl_event* event) override {
    std::memmove(thing(buffer).data + offset, from, size);
    clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
  }

  void* clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool /*blocking*/,
                           cl_map_flags /*flags*/, size_t offset, size_t /*size*/, cl_uint waits,
                           const cl_event* wait_list, cl_event* event) override {
    clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
    return thing(buffer).data + offset;
  }

  void* clSVMAlloc(cl_context /*context*/, cl_svm_mem_flags /*flags*/, size_t bytes,
                   cl_uint alignment) override {
    return alignment == 3 ? nullptr : thing(make({std::vector<char>(bytes)})).own.data();
  }

  cl_program clCreateProgramWithSource(cl_context /*context*/, cl_uint /*count*/,
                                       const char** texts, const size_t* /*lengths*/) override {
    return static_cast<cl_program>(make({.text = texts[0]}));
  }

  void clBuildProgram(cl_program program, cl_uint /*count*/, const cl_device_id* /*devices*/,
                      const char* /*options*/, ProgramCallback /*notify*/,
                      void* /*data*/) override {
    if (thing(program).text == "error") return_error(CL_BUILD_PROGRAM_FAILURE);
  }

  void clGetProgramInfo(cl_program program, cl_program_info what, size_t room, void* value,
                        size_t* size_out) override {
    if (what == CL_PROGRAM_SOURCE) Reply{room, value, size_out}.text(thing(program).text);
  }

  cl_kernel clCreateKernel(cl_program program, const char* name) override {
    Thing kernel{.text = name};
    std::istringstream source(thing(program).text);
    for (std::string one; std::getline(source, one, ',');) kernel.parameters.push_back(one);
    return static_cast<cl_kernel>(make(kernel));
  }

  cl_kernel clCloneKernel(cl_kernel kernel) override {
    return static_cast<cl_kernel>(make(thing(kernel)));
  }

  void clGetKernelInfo(cl_kernel kernel, cl_kernel_info what, size_t room, void* value,
                       size_t* size_out) override {
    const Reply reply{room, value, size_out};
    if (what == CL_KERNEL_FUNCTION_NAME) reply.text(thing(kernel).text);
    if (what == CL_KERNEL_NUM_ARGS) reply.with<cl_uint>(thing(kernel).parameters.size());
  }

  void clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id /*device*/,
                                cl_kernel_work_group_info what, size_t room, void* value,
                                size_t* size_out) override {
    if (what == CL_KERNEL_WORK_GROUP_SIZE) Reply{room, value, size_out}.with<size_t>(512);
    if (what == CL_KERNEL_COMPILE_WORK_GROUP_SIZE && thing(kernel).text == "pairs")
      Reply{room, value, size_out}.with(Ids{2, 1, 1});
  }

  void clGetKernelArgInfo(cl_kernel kernel, cl_uint index, cl_kernel_arg_info what, size_t room,
                          void* value, size_t* size_out) override {
    const std::string& text = thing(kernel).parameters.at(index);
    const Reply reply{room, value, size_out};
    if (what == CL_KERNEL_ARG_NAME) reply.text("p" + std::to_string(index));
    if (what == CL_KERNEL_ARG_TYPE_NAME) reply.text(text.substr(text.rfind(' ') + 1));
    if (what == CL_KERNEL_ARG_ADDRESS_QUALIFIER) reply.with(space_of(text));
    if (what == CL_KERNEL_ARG_ACCESS_QUALIFIER) {
      reply.with<cl_uint>(text == "image2d_t"              ? CL_KERNEL_ARG_ACCESS_READ_ONLY
                          : text.starts_with("write_only") ? CL_KERNEL_ARG_ACCESS_WRITE_ONLY
                                                           : CL_KERNEL_ARG_ACCESS_NONE);
    }
    if (what == CL_KERNEL_ARG_TYPE_QUALIFIER) {
      reply.with<cl_bitfield>((contains(text, "const ") ? CL_KERNEL_ARG_TYPE_CONST : 0) |
                              (contains(text, "pipe ") ? CL_KERNEL_ARG_TYPE_PIPE : 0));
    }
  }

  void clEnqueueNativeKernel(cl_command_queue queue, void(CL_CALLBACK* function)(void*),
                             void* arguments, size_t bytes, cl_uint count, const cl_mem* buffers,
                             const void** places, cl_uint waits, const cl_event* wait_list,
                             cl_event* event) override {
    const char* start = static_cast<char*>(arguments);
    std::vector<char> block(start, start + bytes);
    for (cl_uint i = 0; i < count; ++i) {
      std::memcpy(&block[static_cast<const char*>(places[i]) - start], &thing(buffers[i]).data,
                  sizeof(char*));
    }
    function(block.data());
    clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
  }

  void clSetEventCallback(cl_event event, cl_int status,
                          void(CL_CALLBACK* function)(cl_event, cl_int, void*),
                          void* data) override {
    function(event, status, data);
  }

 private:
  static cl_uint space_of(const std::string& parameter) {
    if (parameter.starts_with("global")) return CL_KERNEL_ARG_ADDRESS_GLOBAL;
    if (parameter.starts_with("constant")) return CL_KERNEL_ARG_ADDRESS_CONSTANT;
    if (parameter.starts_with("local")) return CL_KERNEL_ARG_ADDRESS_LOCAL;
    return CL_KERNEL_ARG_ADDRESS_PRIVATE;
  }

  cl_platform_id platform_ = static_cast<cl_platform_id>(make());
};

}  // namespace workbook::trace::tests
