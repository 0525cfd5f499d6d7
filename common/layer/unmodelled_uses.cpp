// What real programs do and the model does not follow. It reaches the driver all the same, and the
// model drops whatever could lead to a false finding.
#include "layer/parts.hpp"
#include "verdict/wording/program.hpp"

namespace workbook::layer {
namespace {

class UnmodelledUses : public Part {
 public:
  using Part::Part;

  void* clGetExtensionFunctionAddress(const char* name) override {
    return note_extension(name, next_.clGetExtensionFunctionAddress(name));
  }

  void* clGetExtensionFunctionAddressForPlatform(cl_platform_id platform,
                                                 const char* name) override {
    return note_extension(name, next_.clGetExtensionFunctionAddressForPlatform(platform, name));
  }

  cl_context clCreateContext(const cl_context_properties* properties, cl_uint count,
                             const cl_device_id* devices, trace::ContextCallback notify,
                             void* data) override {
    return note_sharing(properties,
                        next_.clCreateContext(properties, count, devices, notify, data));
  }

  cl_context clCreateContextFromType(const cl_context_properties* properties, cl_device_type type,
                                     trace::ContextCallback notify, void* data) override {
    return note_sharing(properties, next_.clCreateContextFromType(properties, type, notify, data));
  }

  // An image may be another view of a buffer.
  cl_mem clCreateImage(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                       const cl_image_desc* shape, void* data) override {
    cl_mem image = next_.clCreateImage(context, flags, format, shape, data);
    if (const trace::Object* buffer = model_.objects.look_up(shape->buffer)) {
      for (cl_mem view : {image, buffer->whole}) model_.objects.look_up(view)->states.clear();
    }
    return image;
  }

  void clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void* value) override {
    forget_argument_if_refused(kernel, index,
                               [&] { next_.clSetKernelArg(kernel, index, size, value); });
  }

  void clSetKernelArgSVMPointer(cl_kernel kernel, cl_uint index, const void* pointer) override {
    forget_argument_if_refused(kernel, index,
                               [&] { next_.clSetKernelArgSVMPointer(kernel, index, pointer); });
  }

  // The queue may have commands that the model knows nothing of.
  void clFlush(cl_command_queue queue) override {
    next_.clFlush(queue);
    shared_.loader.clFlush(queue);
  }

  void clFinish(cl_command_queue queue) override {
    next_.clFinish(queue);
    if (shared_.settings.strict) return;
    const trace::Unlocked unlocked(model_);
    shared_.loader.clFinish(queue);
  }

  // The trackers keep a failure from the driver.
  void clSetUserEventStatus(cl_event event, cl_int status) override {
    next_.clSetUserEventStatus(event, status);
    if (status < 0 && !shared_.settings.strict) shared_.loader.clSetUserEventStatus(event, status);
  }

  // A driver may hold locks of its own while it makes these callbacks, so they must not need ours.
  void clSetEventCallback(cl_event event, cl_int status,
                          void(CL_CALLBACK* function)(cl_event, cl_int, void*),
                          void* data) override {
    const bool is_followed = status == CL_COMPLETE || shared_.settings.strict;
    (is_followed ? next_ : shared_.loader).clSetEventCallback(event, status, function, data);
  }

  // The model may have forgotten the object by the time of these.
  void clSetMemObjectDestructorCallback(cl_mem memory, void(CL_CALLBACK* function)(cl_mem, void*),
                                        void* data) override {
    keeper_of_destructors().clSetMemObjectDestructorCallback(memory, function, data);
  }

  void clSetContextDestructorCallback(cl_context context,
                                      void(CL_CALLBACK* function)(cl_context, void*),
                                      void* data) override {
    keeper_of_destructors().clSetContextDestructorCallback(context, function, data);
  }

 private:
  Api& keeper_of_destructors() { return shared_.settings.strict ? next_ : shared_.loader; }

  void note_gap(const std::string& text) {
    shared_.uses_extensions = true;
    forget_unset_bytes(model_);
    shared_.log.add(LogRecord::Type::unchecked, text);
  }

  void* note_extension(const char* name, void* function) {
    if (function != nullptr && !std::string_view(name).starts_with("clGet") &&
        !std::string_view(name).starts_with("clIcd"))
      note_gap(unchecked_text(Gap::extension, name));
    return function;
  }

  cl_context note_sharing(const cl_context_properties* properties, cl_context context) {
    for (; properties != nullptr && *properties != 0; properties += 2) {
      if (*properties != CL_CONTEXT_PLATFORM) note_gap(unchecked_text(Gap::shared_context));
    }
    return context;
  }

  // If the driver then accepts the argument, the model must not keep the one before.
  void forget_argument_if_refused(cl_kernel kernel, cl_uint index,
                                  const std::function<void()>& set) const {
    try {
      set();
    } catch (const trace::CallError& error) {
      trace::Object* object = model_.objects.look_up(kernel);
      if (!error.is_final && object != nullptr && index < object->arguments.size())
        object->arguments[index] = {};
      throw;
    }
  }
};

}  // namespace

void forget_unset_bytes(trace::Model& model) {
  for (trace::Object& object : model.objects.all()) {
    if (!object.states.empty()) std::string().swap(object.states);
  }
}

void add_unmodelled_uses(trace::LayerStack& stack, Shared& shared) {
  stack.push<UnmodelledUses>(shared);
}

}  // namespace workbook::layer
