// Follows buffers, images, pipes and samplers.
#include "trace/intercept/tracker.hpp"

namespace workbook::trace {
namespace {

class BufferTracker : public Tracker {
 public:
  using Tracker::Tracker;

  cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t bytes, void* data) override {
    Object& parent = model_.use(context, ObjectType::context);
    model_.use_host(data, bytes);
    return add_memory(device_.clCreateBuffer(context, flags, bytes, data), parent, flags, bytes,
                      data);
  }

  cl_mem clCreateSubBuffer(cl_mem buffer, cl_mem_flags flags, cl_buffer_create_type type,
                           const void* info) override {
    Object& parent = model_.use(buffer, ObjectType::memory);
    cl_mem part = device_.clCreateSubBuffer(buffer, flags, type, info);
    const auto [origin, size] = *static_cast<const cl_buffer_region*>(info);
    const bool has_own_access = (flags & kKernelAccessFlags) != 0;
    model_.create(
        {.type = ObjectType::memory,
         .handle = part,
         .parent = &parent,
         .whole = buffer,
         .origin = origin,
         .bytes = size,
         .flags = flags | (has_own_access ? parent.flags & ~kKernelAccessFlags : parent.flags),
         .host_memory = parent.host_memory != nullptr ? parent.host_memory + origin : nullptr});
    return part;
  }

  cl_mem clCreateImage(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                       const cl_image_desc* shape, void* data) override {
    Object& parent = model_.use(context, ObjectType::context);
    return add_image(device_.clCreateImage(context, flags, format, shape, data), parent, flags,
                     *shape, data);
  }

  void clRetainMemObject(cl_mem memory) override {
    retain(memory, ObjectType::memory, &Api::clRetainMemObject);
  }

  void clReleaseMemObject(cl_mem memory) override {
    release(memory, ObjectType::memory, &Api::clReleaseMemObject);
  }

  void clSetMemObjectDestructorCallback(cl_mem memory, void(CL_CALLBACK* function)(cl_mem, void*),
                                        void* data) override {
    model_.use(memory, ObjectType::memory);
    add_destructor(memory, function, data, &Api::clSetMemObjectDestructorCallback);
  }

  void clGetMemObjectInfo(cl_mem memory, cl_mem_info what, size_t room, void* value,
                          size_t* size_out) override {
    const Object& object = model_.use(memory, ObjectType::memory);
    const Reply reply{room, value, size_out};
    if (what == CL_MEM_SIZE) return reply.with(object.bytes);
    if (what == CL_MEM_FLAGS) return reply.with(object.flags);
    if (what == CL_MEM_HOST_PTR) return reply.with(object.host_memory);
    if (what == CL_MEM_REFERENCE_COUNT) return reply.with<cl_uint>(object.references);
    reply.from(device_, &Api::clGetMemObjectInfo, memory, what);
  }

  void clGetImageInfo(cl_mem image, cl_image_info what, size_t room, void* value,
                      size_t* size_out) override {
    model_.use(image, ObjectType::memory);
    Reply{room, value, size_out}.from(device_, &Api::clGetImageInfo, image, what);
  }

  void clGetSupportedImageFormats(cl_context context, cl_mem_flags flags, cl_mem_object_type type,
                                  cl_uint room, cl_image_format* formats, cl_uint* count) override {
    model_.use(context, ObjectType::context);
    device_.clGetSupportedImageFormats(context, flags, type, room, formats, count);
  }

  cl_sampler clCreateSampler(cl_context context, cl_bool normalised, cl_addressing_mode addressing,
                             cl_filter_mode filter) override {
    Object& parent = model_.use(context, ObjectType::context);
    return add_sampler(device_.clCreateSampler(context, normalised, addressing, filter), parent);
  }

  void clRetainSampler(cl_sampler sampler) override {
    retain(sampler, ObjectType::sampler, &Api::clRetainSampler);
  }

  void clReleaseSampler(cl_sampler sampler) override {
    release(sampler, ObjectType::sampler, &Api::clReleaseSampler);
  }

  void clGetSamplerInfo(cl_sampler sampler, cl_sampler_info what, size_t room, void* value,
                        size_t* size_out) override {
    model_.use(sampler, ObjectType::sampler);
    Reply{room, value, size_out}.from(device_, &Api::clGetSamplerInfo, sampler, what);
  }

#ifdef CL_VERSION_2_0
  cl_sampler clCreateSamplerWithProperties(cl_context context,
                                           const cl_sampler_properties* properties) override {
    Object& parent = model_.use(context, ObjectType::context);
    return add_sampler(device_.clCreateSamplerWithProperties(context, properties), parent);
  }

  cl_mem clCreatePipe(cl_context context, cl_mem_flags flags, cl_uint packet_bytes, cl_uint packets,
                      const cl_pipe_properties* properties) override {
    Object& parent = model_.use(context, ObjectType::context);
    cl_mem pipe = device_.clCreatePipe(context, flags, packet_bytes, packets, properties);
    model_.create({.type = ObjectType::memory,
                   .handle = pipe,
                   .parent = &parent,
                   .whole = pipe,
                   .flags = CL_MEM_READ_WRITE | CL_MEM_HOST_NO_ACCESS,
                   .packet_bytes = packet_bytes});
    return pipe;
  }

  void clGetPipeInfo(cl_mem pipe, cl_pipe_info what, size_t room, void* value,
                     size_t* size_out) override {
    model_.use(pipe, ObjectType::memory);
    Reply{room, value, size_out}.from(device_, &Api::clGetPipeInfo, pipe, what);
  }
#endif

#ifdef CL_VERSION_3_0
  cl_mem clCreateBufferWithProperties(cl_context context, const cl_mem_properties* properties,
                                      cl_mem_flags flags, size_t bytes, void* data) override {
    Object& parent = model_.use(context, ObjectType::context);
    return add_memory(device_.clCreateBufferWithProperties(context, properties, flags, bytes, data),
                      parent, flags, bytes, data);
  }

  cl_mem clCreateImageWithProperties(cl_context context, const cl_mem_properties* properties,
                                     cl_mem_flags flags, const cl_image_format* format,
                                     const cl_image_desc* shape, void* data) override {
    Object& parent = model_.use(context, ObjectType::context);
    return add_image(
        device_.clCreateImageWithProperties(context, properties, flags, format, shape, data),
        parent, flags, *shape, data);
  }
#endif

 private:
  cl_mem add_memory(cl_mem memory, Object& context, cl_mem_flags flags, size_t bytes, void* data) {
    const bool uses_data = (flags & CL_MEM_USE_HOST_PTR) != 0;
    model_.create({.type = ObjectType::memory,
                   .handle = memory,
                   .parent = &context,
                   .whole = memory,
                   .bytes = bytes,
                   .flags = flags,
                   .host_memory = uses_data ? static_cast<char*>(data) : nullptr});
    if (data != nullptr) model_.recording.bytes_to_device += bytes;
    return memory;
  }

  cl_mem add_image(cl_mem image, Object& context, cl_mem_flags flags, const cl_image_desc& shape,
                   void* data) {
    add_memory(image, context, flags,
               ask<size_t>(device_, &Api::clGetMemObjectInfo, image, CL_MEM_SIZE), data);
    model_.objects.look_up(image)->image_type = shape.image_type;
    return image;
  }

  cl_sampler add_sampler(cl_sampler sampler, Object& context) {
    model_.create({.type = ObjectType::sampler, .handle = sampler, .parent = &context});
    return sampler;
  }
};

}  // namespace

void track_buffers(LayerStack& stack, Api& device) {
  stack.push<BufferTracker>(device);
}

}  // namespace workbook::trace
