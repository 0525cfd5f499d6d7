// Follows devices, contexts and queues.
#include "trace/intercept/tracker.hpp"

namespace workbook::trace {
namespace {

class ContextTracker : public Tracker {
 public:
  using Tracker::Tracker;

  void clGetPlatformInfo(cl_platform_id platform, cl_platform_info what, size_t room, void* value,
                         size_t* size_out) override {
    Reply{room, value, size_out}.from(device_, &Api::clGetPlatformInfo, platform, what);
  }

  void clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t room, void* value,
                       size_t* size_out) override {
    const Reply reply{room, value, size_out};
    const int references = is_part(device) ? model_.use(device, ObjectType::device).references : 1;
    if (what == CL_DEVICE_REFERENCE_COUNT) return reply.with<cl_uint>(references);
    reply.from(device_, &Api::clGetDeviceInfo, device, what);
  }

  void clCreateSubDevices(cl_device_id device, const cl_device_partition_property* properties,
                          cl_uint room, cl_device_id* list, cl_uint* count_out) override {
    if (is_part(device)) model_.use(device, ObjectType::device);
    cl_uint count = 0;
    device_.clCreateSubDevices(device, properties, room, list, &count);
    if (count_out != nullptr) *count_out = count;
    for (cl_uint i = 0; list != nullptr && i < count; ++i) {
      model_.create({.type = ObjectType::device,
                     .handle = list[i],
                     .root_device = model_.objects.root_of(device)});
    }
  }

  void clRetainDevice(cl_device_id device) override {
    if (is_part(device)) model_.retain(device, ObjectType::device);
    device_.clRetainDevice(device);
  }

  void clReleaseDevice(cl_device_id device) override {
    if (!is_part(device) || model_.release(device, ObjectType::device))
      device_.clReleaseDevice(device);
  }

  cl_context clCreateContext(const cl_context_properties* properties, cl_uint count,
                             const cl_device_id* devices, ContextCallback notify,
                             void* data) override {
    for (cl_uint i = 0; devices != nullptr && i < count; ++i) {
      if (is_part(devices[i])) model_.use(devices[i], ObjectType::device);
    }
    return add_context(device_.clCreateContext(properties, count, devices, notify, data));
  }

  cl_context clCreateContextFromType(const cl_context_properties* properties, cl_device_type type,
                                     ContextCallback notify, void* data) override {
    return add_context(device_.clCreateContextFromType(properties, type, notify, data));
  }

  void clRetainContext(cl_context context) override {
    retain(context, ObjectType::context, &Api::clRetainContext);
  }

  void clReleaseContext(cl_context context) override {
    release(context, ObjectType::context, &Api::clReleaseContext);
  }

  void clGetContextInfo(cl_context context, cl_context_info what, size_t room, void* value,
                        size_t* size_out) override {
    const Object& object = model_.use(context, ObjectType::context);
    const Reply reply{room, value, size_out};
    if (what == CL_CONTEXT_DEVICES) return reply.list(object.devices);
    if (what == CL_CONTEXT_NUM_DEVICES) return reply.with<cl_uint>(object.devices.size());
    if (what == CL_CONTEXT_REFERENCE_COUNT) return reply.with<cl_uint>(object.references);
    reply.from(device_, &Api::clGetContextInfo, context, what);
  }

  cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device,
                                        cl_command_queue_properties bits) override {
    Object& parent = model_.use(context, ObjectType::context);
    return add_queue(device_.clCreateCommandQueue(context, device, bits), parent, device, bits);
  }

#ifdef CL_VERSION_2_0
  cl_command_queue clCreateCommandQueueWithProperties(
      cl_context context, cl_device_id device, const cl_queue_properties* properties) override {
    Object& parent = model_.use(context, ObjectType::context);
    return add_queue(device_.clCreateCommandQueueWithProperties(context, device, properties),
                     parent, device, queue_bits_in(properties));
  }
#endif

#ifdef CL_VERSION_3_0
  void clSetContextDestructorCallback(cl_context context,
                                      void(CL_CALLBACK* function)(cl_context, void*),
                                      void* data) override {
    model_.use(context, ObjectType::context);
    add_destructor(context, function, data, &Api::clSetContextDestructorCallback);
  }
#endif

  void clRetainCommandQueue(cl_command_queue queue) override {
    retain(queue, ObjectType::queue, &Api::clRetainCommandQueue);
  }

  void clReleaseCommandQueue(cl_command_queue queue) override {
    const bool released = model_.release(queue, ObjectType::queue);
    flush(queue);  // The specification has every release flush.
    if (released) device_.clReleaseCommandQueue(queue);
  }

  void clGetCommandQueueInfo(cl_command_queue queue, cl_command_queue_info what, size_t room,
                             void* value, size_t* size_out) override {
    const Object& object = model_.use(queue, ObjectType::queue);
    const Reply reply{room, value, size_out};
    if (what == CL_QUEUE_DEVICE) return reply.with(object.devices.front());
    if (what == CL_QUEUE_REFERENCE_COUNT) return reply.with<cl_uint>(object.references);
    reply.from(device_, &Api::clGetCommandQueueInfo, queue, what);
  }

  void clFlush(cl_command_queue queue) override {
    model_.use(queue, ObjectType::queue);
    flush(queue);
  }

  void clFinish(cl_command_queue queue) override {
    model_.use(queue, ObjectType::queue);
    model_.call.blocked = true;
    std::vector<CommandNode*> own = model_.commands.unseen();
    std::erase_if(own, [&](const CommandNode* command) { return command->queue != queue; });
    if (!own.empty()) flush(queue);
    // Where no wait can go wrong, the last command of an in-order queue stands for all.
    if (const CommandNode* last = own.empty() ? nullptr : own.back();
        last != nullptr && last->in_order && last->ran && last->error == CL_SUCCESS &&
        model_.commands.first_unflushed(*last) == nullptr)
      own = {own.back()};
    for (CommandNode* command : own) {
      command->error != CL_SUCCESS ? model_.see(*command) : wait_for(*command);
    }
  }

 private:
  bool is_part(cl_device_id device) const {
    return model_.objects.root_of(device) != device;
  }

  cl_context add_context(cl_context context) {
    model_.create({.type = ObjectType::context,
                   .handle = context,
                   .devices = ask_list<cl_device_id>(device_, &Api::clGetContextInfo, context,
                                                     CL_CONTEXT_DEVICES)});
    return context;
  }

  cl_command_queue add_queue(cl_command_queue queue, Object& context, cl_device_id device,
                             cl_command_queue_properties bits) {
    model_.create({.type = ObjectType::queue,
                   .handle = queue,
                   .parent = &context,
                   .devices = {device},
                   .properties = bits});
    return queue;
  }
};

}  // namespace

void track_contexts(LayerStack& stack, Api& device) {
  stack.push<ContextTracker>(device);
}

}  // namespace workbook::trace
