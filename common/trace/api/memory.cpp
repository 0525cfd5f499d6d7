// OpenCL's entry points that create and describe buffers, images and samplers.
#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "trace/kernel/runtime/records.hpp"
#include "trace/recorder/heap.hpp"
#include "trace/recorder/machine.hpp"
#include "trace/recorder/objects.hpp"
#include "trace/recorder/state.hpp"

using namespace workbook::trace;
using workbook::kLargestBuffer;

namespace {

constexpr cl_mem_flags kKernelAccess = CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY;
constexpr cl_mem_flags kHostAccess =
    CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS;
constexpr cl_mem_flags kWithData = CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR;
constexpr size_t kLeastPadding = 4 << 10;
constexpr size_t kMostPadding = 4 << 20;

void require_valid_flags(cl_mem_flags flags, const void* data) {
  if (std::popcount(flags & kKernelAccess) > 1 || std::popcount(flags & kHostAccess) > 1 ||
      ((flags & CL_MEM_USE_HOST_PTR) != 0 &&
       (flags & (CL_MEM_COPY_HOST_PTR | CL_MEM_ALLOC_HOST_PTR)) != 0)) {
    refuse(CL_INVALID_VALUE, "Two of the flags contradict each other.");
  }
  if (((flags & kWithData) != 0) != (data != nullptr)) refuse(CL_INVALID_HOST_PTR);
}

// The driver gets a copy of the host's data, as a GPU would, and the recorder enforces the flags
// for the host itself, since it reads and writes to play a map.
cl_mem_flags driver_flags(cl_mem_flags flags, const void* data) {
  const bool shared = (flags & CL_MEM_USE_HOST_PTR) != 0 && forgiven(workbook::Kind::mapping);
  if (data == nullptr) return flags & kKernelAccess;
  return (flags & kKernelAccess) | (shared ? CL_MEM_USE_HOST_PTR : CL_MEM_COPY_HOST_PTR);
}

// Fresh memory is often zero by luck, so it is poisoned. Where no tracer stops a stray write, an
// answer's buffer on a CPU also gets room behind it, as much as a count of elements for one of bytes
// would miss: the write must not damage the check's heap.
cl_mem new_buffer(cl_context context, cl_mem_flags flags, size_t bytes, void* data) {
  if (plain() || (data != nullptr && (!in_answer() || forgiven(workbook::Kind::mapping)))) {
    return create(DRIVER(clCreateBuffer), context, driver_flags(flags, data), bytes, data);
  }
  const bool padded =
      in_answer() && !traced() && device_of(settings().device).type == CL_DEVICE_TYPE_CPU;
  std::vector<char> contents(bytes +
                             (padded ? std::min(3 * bytes + kLeastPadding, kMostPadding) : 0));
  static unsigned buffers = 0;
  poison(contents.data(), contents.size(), ++buffers);
  if (data != nullptr) std::memcpy(contents.data(), data, bytes);
  return create(DRIVER(clCreateBuffer), context, (flags & kKernelAccess) | CL_MEM_COPY_HOST_PTR,
                contents.size(), contents.data());
}

cl_mem add_memory(cl_mem memory, cl_context context, cl_mem_flags flags, size_t bytes, void* data) {
  Object& object = add_object(memory, Type::memory, context);
  object.whole = memory;
  object.bytes = bytes;
  object.flags = flags;
  if ((flags & CL_MEM_USE_HOST_PTR) != 0) object.host_memory = static_cast<char*>(data);
  if (data == nullptr && traced()) object.states.assign(bytes, runtime::WB_NEVER_WRITTEN);
  if (data != nullptr) recording().bytes_to_device += bytes;
  return memory;
}

void require_aligned(const Object& parent, size_t origin) {
  const PlayedDevice& device = device_of(look_up(parent.context)->devices.front());
  const cl_uint bits =
      device.base_alignment_bits != 0
          ? device.base_alignment_bits
          : ask<cl_uint>(DRIVER(clGetDeviceInfo), settings().device, CL_DEVICE_MEM_BASE_ADDR_ALIGN);
  if (origin % (bits / 8) == 0) return;
  refuse(CL_MISALIGNED_SUB_BUFFER_OFFSET,
         fmt::format("The origin, {} bytes, is not a multiple of this device's {}. Ask for "
                     "CL_DEVICE_MEM_BASE_ADDR_ALIGN, which is in bits.",
                     origin, bits / 8));
}

}  // namespace

cl_mem CL_API_CALL clCreateBuffer(cl_context context, cl_mem_flags flags, size_t bytes, void* data,
                                  cl_int* code) {
  return serve(__func__, code, [&] {
    use(context, Type::context);
    require_valid_flags(flags, data);
    if (bytes == 0 || bytes > kLargestBuffer) {
      refuse(CL_INVALID_BUFFER_SIZE, fmt::format("The size is {} bytes.", bytes));
    }
    if (data != nullptr && !plain()) require_host_memory(data, bytes);
    return add_memory(new_buffer(context, flags, bytes, data), context, flags, bytes, data);
  });
}

cl_mem CL_API_CALL clCreateSubBuffer(cl_mem buffer, cl_mem_flags flags, cl_buffer_create_type type,
                                     const void* info, cl_int* code) {
  return serve(__func__, code, [&] {
    const Object& parent = use(buffer, Type::memory);
    if (parent.whole != buffer)
      refuse(CL_INVALID_MEM_OBJECT, "A sub-buffer cannot be divided again.");
    if (info == nullptr || type != CL_BUFFER_CREATE_TYPE_REGION) refuse(CL_INVALID_VALUE);
    const auto region = *static_cast<const cl_buffer_region*>(info);
    if (region.size == 0) refuse(CL_INVALID_BUFFER_SIZE, "The region is empty.");
    if (region.origin > parent.bytes || region.size > parent.bytes - region.origin) {
      refuse(CL_INVALID_VALUE, fmt::format("{} bytes from byte {} do not fit a buffer of {}.",
                                           region.size, region.origin, parent.bytes));
    }
    require_aligned(parent, region.origin);
    cl_mem part = create(DRIVER(clCreateSubBuffer), buffer, flags & ~kHostAccess, type, info);
    Object& object = add_object(part, Type::memory, buffer);
    object.whole = buffer;
    object.origin = region.origin;
    object.bytes = region.size;
    object.flags = flags | (parent.flags & ((flags & kKernelAccess) != 0 ? ~kKernelAccess : ~0ULL));
    if (parent.host_memory != nullptr) object.host_memory = parent.host_memory + region.origin;
    return part;
  });
}

cl_mem CL_API_CALL clCreateImage(cl_context context, cl_mem_flags flags,
                                 const cl_image_format* format, const cl_image_desc* shape,
                                 void* data, cl_int* code) {
  return serve(__func__, code, [&] {
    use(context, Type::context);
    require_valid_flags(flags, data);
    cl_mem image =
        create(DRIVER(clCreateImage), context, driver_flags(flags, data), format, shape, data);
    return add_memory(image, context, flags,
                      ask<size_t>(DRIVER(clGetMemObjectInfo), image, CL_MEM_SIZE), data);
  });
}

cl_int CL_API_CALL clRetainMemObject(cl_mem memory) {
  return serve(__func__, [&] { retain(memory, Type::memory); });
}

cl_int CL_API_CALL clReleaseMemObject(cl_mem memory) {
  return serve(__func__, [&] { release(memory, Type::memory); });
}

cl_int CL_API_CALL clGetMemObjectInfo(cl_mem memory, cl_mem_info what, size_t room, void* value,
                                      size_t* size) {
  return serve(__func__, [&] {
    const Object& object = use(memory, Type::memory);
    const Reply reply{room, value, size};
    if (what == CL_MEM_SIZE) return reply.with(object.bytes);
    if (what == CL_MEM_FLAGS) return reply.with(object.flags);
    if (what == CL_MEM_HOST_PTR) return reply.with(object.host_memory);
    if (what == CL_MEM_REFERENCE_COUNT) return reply.with<cl_uint>(object.references);
    reply.from(DRIVER(clGetMemObjectInfo), memory, what);
  });
}

cl_int CL_API_CALL clGetImageInfo(cl_mem image, cl_image_info what, size_t room, void* value,
                                  size_t* size) {
  return serve(__func__, [&] {
    use(image, Type::memory);
    Reply{room, value, size}.from(DRIVER(clGetImageInfo), image, what);
  });
}

cl_sampler CL_API_CALL clCreateSampler(cl_context context, cl_bool normalised,
                                       cl_addressing_mode addressing, cl_filter_mode filter,
                                       cl_int* code) {
  return serve(__func__, code, [&] {
    use(context, Type::context);
    // Some drivers refuse this, and on the others it is undefined which pixel is read.
    if (normalised == CL_FALSE &&
        (addressing == CL_ADDRESS_REPEAT || addressing == CL_ADDRESS_MIRRORED_REPEAT)) {
      forbid(CL_INVALID_VALUE, workbook::Kind::wrong_argument,
             fmt::format("the sampler has {}, which works only with normalised coordinates\n"
                         "That mode lays copies of the whole image side by side. The one that "
                         "gives the nearest pixel of the edge is CL_ADDRESS_CLAMP_TO_EDGE.",
                         addressing == CL_ADDRESS_REPEAT ? "CL_ADDRESS_REPEAT"
                                                         : "CL_ADDRESS_MIRRORED_REPEAT"));
    }
    cl_sampler sampler = create(DRIVER(clCreateSampler), context, normalised, addressing, filter);
    add_object(sampler, Type::sampler, context);
    return sampler;
  });
}

cl_int CL_API_CALL clRetainSampler(cl_sampler sampler) {
  return serve(__func__, [&] { retain(sampler, Type::sampler); });
}

cl_int CL_API_CALL clReleaseSampler(cl_sampler sampler) {
  return serve(__func__, [&] { release(sampler, Type::sampler); });
}
