// The functions that are special cases of others, so that no rule and no layer has to know them.
// Older books still teach those that OpenCL 1.2 has replaced.
#include "trace/intercept/tracker.hpp"

namespace workbook::trace {
namespace {

class Synonyms : public Layer {
 public:
  using Layer::Layer;

  void clEnqueueBarrier(cl_command_queue queue) override {
    next_.clEnqueueBarrierWithWaitList(queue, 0, nullptr, nullptr);
  }

  void clEnqueueMarker(cl_command_queue queue, cl_event* event) override {
    if (event == nullptr) return_error(CL_INVALID_VALUE);
    next_.clEnqueueMarkerWithWaitList(queue, 0, nullptr, event);
  }

  void clEnqueueWaitForEvents(cl_command_queue queue, cl_uint count,
                              const cl_event* list) override {
    if (count == 0) return_error(CL_INVALID_VALUE, "empty-event-list");
    next_.clEnqueueBarrierWithWaitList(queue, count, list, nullptr);
  }

  void clEnqueueTask(cl_command_queue queue, cl_kernel kernel, cl_uint waits,
                     const cl_event* wait_list, cl_event* event) override {
    const size_t one = 1;
    next_.clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &one, &one, waits, wait_list, event);
  }

  cl_mem clCreateImage2D(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                         size_t width, size_t height, size_t row, void* data) override {
    const cl_image_desc shape = shape_of(CL_MEM_OBJECT_IMAGE2D, {width, height, 0}, row, 0);
    return next_.clCreateImage(context, flags, format, &shape, data);
  }

  cl_mem clCreateImage3D(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                         size_t width, size_t height, size_t depth, size_t row, size_t slice,
                         void* data) override {
    const cl_image_desc shape = shape_of(CL_MEM_OBJECT_IMAGE3D, {width, height, depth}, row, slice);
    return next_.clCreateImage(context, flags, format, &shape, data);
  }

#ifdef CL_VERSION_2_0
  cl_sampler clCreateSamplerWithProperties(cl_context context,
                                           const cl_sampler_properties* properties) override {
    cl_bool normalised = CL_TRUE;
    cl_addressing_mode addressing = CL_ADDRESS_CLAMP;
    cl_filter_mode filter = CL_FILTER_NEAREST;
    for (const auto* entry = properties; entry != nullptr && *entry != 0; entry += 2) {
      cl_uint* value = *entry == CL_SAMPLER_NORMALIZED_COORDS ? &normalised
                       : *entry == CL_SAMPLER_ADDRESSING_MODE ? &addressing
                       : *entry == CL_SAMPLER_FILTER_MODE     ? &filter
                                                              : nullptr;
      if (value == nullptr) return next_.clCreateSamplerWithProperties(context, properties);
      *value = static_cast<cl_uint>(entry[1]);
    }
    return next_.clCreateSampler(context, normalised, addressing, filter);
  }
#endif

#ifdef CL_VERSION_3_0
  cl_mem clCreateBufferWithProperties(cl_context context, const cl_mem_properties* properties,
                                      cl_mem_flags flags, size_t bytes, void* data) override {
    if (properties == nullptr || *properties == 0)
      return next_.clCreateBuffer(context, flags, bytes, data);
    return next_.clCreateBufferWithProperties(context, properties, flags, bytes, data);
  }

  cl_mem clCreateImageWithProperties(cl_context context, const cl_mem_properties* properties,
                                     cl_mem_flags flags, const cl_image_format* format,
                                     const cl_image_desc* shape, void* data) override {
    if (properties == nullptr || *properties == 0)
      return next_.clCreateImage(context, flags, format, shape, data);
    return next_.clCreateImageWithProperties(context, properties, flags, format, shape, data);
  }
#endif

 private:
  static cl_image_desc shape_of(cl_mem_object_type type, Ids sides, size_t row, size_t slice) {
    cl_image_desc shape{};
    shape.image_type = type;
    shape.image_width = sides[0];
    shape.image_height = sides[1];
    shape.image_depth = sides[2];
    shape.image_row_pitch = row;
    shape.image_slice_pitch = slice;
    return shape;
  }
};

}  // namespace

void add_synonyms(LayerStack& stack) {
  stack.push<Synonyms>();
}

}  // namespace workbook::trace
