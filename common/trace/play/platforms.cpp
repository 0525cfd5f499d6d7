// Lists and describes the played platforms and devices, and puts the real device in their place in
// every call that reaches the driver.
#include <algorithm>

#include "trace/play/play.hpp"

namespace workbook::trace {
namespace {

class PlayedPlatforms : public PlayLayer {
 public:
  using PlayLayer::PlayLayer;

  void clGetPlatformIDs(cl_uint room, cl_platform_id* list, cl_uint* count) override {
    require_somewhere_to_list(room, list, count);
    std::vector<cl_platform_id> all;
    for (const PlayedPlatform& platform : script_.machine) all.push_back(platform.id);
    list_handles(all, room, list, count);
    if (all.empty()) return_error(CL_PLATFORM_NOT_FOUND_KHR);
  }

  void clGetPlatformInfo(cl_platform_id platform, cl_platform_info what, size_t room, void* value,
                         size_t* size_out) override {
    const Reply reply{room, value, size_out};
    if (platform != script_.real.id) {
      const PlayedPlatform& played = script_.platform_of(platform);
      if (what == CL_PLATFORM_NAME || what == CL_PLATFORM_VENDOR) return reply.text(played.name);
      std::string newest = "OpenCL 1.2";
      for (const PlayedDevice& device : played.devices) newest = std::max(newest, device.version);
      if (what == CL_PLATFORM_VERSION) return reply.text(newest);
    }
    reply.from(next_, &Api::clGetPlatformInfo, script_.real.id, what);
  }

  void clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint room,
                      cl_device_id* list, cl_uint* count) override {
    // Debian's loader would pick a platform for a null one, and so hide the mistake.
    const PlayedPlatform& played = script_.platform_of(platform);
    require_somewhere_to_list(room, list, count);
    if (count != nullptr) *count = 0;
    list_handles(devices_of_type(played, type), room, list, count);
  }

  void clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t room, void* value,
                       size_t* size_out) override {
    const Reply reply{room, value, size_out};
    const PlayedDevice& played = script_.device_of(device);
    if (what == CL_DEVICE_TYPE) return reply.with(played.type);
    if (what == CL_DEVICE_PLATFORM) return reply.with(script_.platform_of(device).id);
    if (played.id == real()) return next_.clGetDeviceInfo(real(), what, room, value, size_out);
    reply_as_played(played, what, reply);
  }

  void clRetainDevice(cl_device_id device) override { real_for(1, &device); }
  void clReleaseDevice(cl_device_id device) override { real_for(1, &device); }
  void clUnloadPlatformCompiler(cl_platform_id /*platform*/) override {}

  // An extension's functions would go round the recorder.
  void* clGetExtensionFunctionAddress(const char* /*name*/) override { return nullptr; }
  void* clGetExtensionFunctionAddressForPlatform(cl_platform_id /*platform*/,
                                                 const char* /*name*/) override {
    return nullptr;
  }

  cl_context clCreateContext(const cl_context_properties* properties, cl_uint count,
                             const cl_device_id* devices, ContextCallback /*notify*/,
                             void* /*data*/) override {
    if (count == 0 || devices == nullptr) return_error(CL_INVALID_VALUE, "context-without-device");
    cl_platform_id platform = platform_in(properties);
    if (platform == nullptr) platform = script_.platform_of(devices[0]).id;
    for (cl_uint i = 0; i < count; ++i) {
      if (script_.platform_of(devices[i]).id != platform)
        return_error(CL_INVALID_DEVICE, "context-across-platforms");
    }
    return new_context({devices, devices + count});
  }

  cl_context clCreateContextFromType(const cl_context_properties* properties, cl_device_type type,
                                     ContextCallback /*notify*/, void* /*data*/) override {
    return new_context(devices_of_type(script_.platform_of(platform_in(properties)), type));
  }

  void clGetContextInfo(cl_context context, cl_context_info what, size_t room, void* value,
                        size_t* size_out) override {
    if (what == CL_CONTEXT_DEVICES && contexts_.contains(context))
      return Reply{room, value, size_out}.list(contexts_.at(context));
    next_.clGetContextInfo(context, what, room, value, size_out);
  }

  cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device,
                                        cl_command_queue_properties bits) override {
    return next_.clCreateCommandQueue(context, script_.real_for(device), bits);
  }

  void clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices,
                      const char* options, ProgramCallback notify, void* data) override {
    next_.clBuildProgram(program, 1, real_for(count, devices), options, notify, data);
  }

  void clCompileProgram(cl_program program, cl_uint count, const cl_device_id* devices,
                        const char* options, cl_uint header_count, const cl_program* headers,
                        const char** names, ProgramCallback notify, void* data) override {
    next_.clCompileProgram(program, 1, real_for(count, devices), options, header_count, headers,
                           names, notify, data);
  }

  cl_program clLinkProgram(cl_context context, cl_uint count, const cl_device_id* devices,
                           const char* options, cl_uint part_count, const cl_program* parts,
                           ProgramCallback notify, void* data) override {
    return next_.clLinkProgram(context, 1, real_for(count, devices), options, part_count, parts,
                               notify, data);
  }

  cl_program clCreateProgramWithBuiltInKernels(cl_context context, cl_uint count,
                                               const cl_device_id* devices,
                                               const char* names) override {
    return next_.clCreateProgramWithBuiltInKernels(context, 1, real_for(count, devices), names);
  }

  void clGetProgramBuildInfo(cl_program program, cl_device_id device, cl_program_build_info what,
                             size_t room, void* value, size_t* size_out) override {
    next_.clGetProgramBuildInfo(program, script_.real_for(device), what, room, value, size_out);
  }

  void clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info what, size_t room, void* value,
                                size_t* size_out) override {
    next_.clGetKernelWorkGroupInfo(kernel, script_.real_for(device), what, room, value, size_out);
  }

#ifdef CL_VERSION_2_0
  cl_command_queue clCreateCommandQueueWithProperties(
      cl_context context, cl_device_id device, const cl_queue_properties* properties) override {
    // The real device may be older than the played one.
    const cl_command_queue_properties bits = queue_bits_in(properties);
    if (!is_device_queue(bits)) return clCreateCommandQueue(context, device, bits);
    return next_.clCreateCommandQueueWithProperties(context, script_.real_for(device), properties);
  }
#endif

#ifdef CL_VERSION_2_1
  void clSetDefaultDeviceCommandQueue(cl_context context, cl_device_id device,
                                      cl_command_queue queue) override {
    next_.clSetDefaultDeviceCommandQueue(context, script_.real_for(device), queue);
  }

  void clGetDeviceAndHostTimer(cl_device_id device, cl_ulong* on_device,
                               cl_ulong* on_host) override {
    next_.clGetDeviceAndHostTimer(script_.real_for(device), on_device, on_host);
  }

  void clGetHostTimer(cl_device_id device, cl_ulong* on_host) override {
    next_.clGetHostTimer(script_.real_for(device), on_host);
  }

  void clGetKernelSubGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_sub_group_info what,
                               size_t input_size, const void* input, size_t room, void* value,
                               size_t* size_out) override {
    next_.clGetKernelSubGroupInfo(kernel, *real_for(device != nullptr ? 1 : 0, &device), what,
                                  input_size, input, room, value, size_out);
  }
#endif

 private:
  [[nodiscard]] cl_device_id real() const {
    return script_.real.devices.front().id;
  }

  // A list of just the real device, in place of these.
  const cl_device_id* real_for(cl_uint count, const cl_device_id* devices) const {
    if (count > 0 && devices == nullptr) return_error(CL_INVALID_VALUE);
    for (cl_uint i = 0; i < count; ++i) static_cast<void>(script_.platform_of(devices[i]));
    return &script_.real.devices.front().id;
  }

  static void require_somewhere_to_list(cl_uint room, const void* list, const cl_uint* count) {
    if ((room == 0 && list != nullptr) || (list == nullptr && count == nullptr))
      return_error(CL_INVALID_VALUE, "no-list-and-no-count");
  }

  template <typename Handle>
  static void list_handles(const std::vector<Handle>& all, cl_uint room, Handle* list,
                           cl_uint* count) {
    if (list != nullptr) std::copy_n(all.begin(), std::min<std::size_t>(room, all.size()), list);
    if (count != nullptr) *count = static_cast<cl_uint>(all.size());
  }

  static std::vector<cl_device_id> devices_of_type(const PlayedPlatform& platform,
                                                   cl_device_type type) {
    constexpr cl_device_type kKnownTypes = 2 * CL_DEVICE_TYPE_CUSTOM - 1;
    if (type != CL_DEVICE_TYPE_ALL && (type == 0 || (type & ~kKnownTypes) != 0))
      return_error(CL_INVALID_DEVICE_TYPE);
    std::vector<cl_device_id> found;
    for (const PlayedDevice& device : platform.devices) {
      const bool is_default = &device == platform.devices.data();
      if ((type & (device.type | (is_default ? CL_DEVICE_TYPE_DEFAULT : 0))) != 0)
        found.push_back(device.id);
    }
    if (found.empty()) return_error(CL_DEVICE_NOT_FOUND);
    return found;
  }

  void reply_as_played(const PlayedDevice& device, cl_device_info what, const Reply& reply) {
    const std::size_t items = device.group_items;
    if (what == CL_DEVICE_MAX_WORK_GROUP_SIZE) return reply.with(items);
    if (what == CL_DEVICE_MAX_WORK_ITEM_SIZES) return reply.with(Ids{items, items, items});
    if (what == CL_DEVICE_LOCAL_MEM_SIZE) return reply.with(device.local_bytes);
    if (what == CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE) return reply.with(kMostConstantBytes);
    if (what == CL_DEVICE_NAME) return reply.text(device.name);
    if (what == CL_DEVICE_VENDOR) return reply.text(device.vendor);
    if (what == CL_DEVICE_VERSION) return reply.text(device.version);
    if (what == CL_DEVICE_EXTENSIONS) return reply.text(device.extensions);
    if (what == CL_DRIVER_VERSION) return reply.text(device.driver_version);
    if (what == CL_DEVICE_GLOBAL_MEM_SIZE) return reply.with(device.global_bytes);
    if (what == CL_DEVICE_MAX_MEM_ALLOC_SIZE) return reply.with(device.global_bytes / 4);
    if (what == CL_DEVICE_MEM_BASE_ADDR_ALIGN && device.base_alignment_bits != 0)
      return reply.with(device.base_alignment_bits);
    if (what == CL_DEVICE_DOUBLE_FP_CONFIG &&
        device.extensions.find("cl_khr_fp64") == std::string::npos)
      return reply.with(cl_device_fp_config{0});
    if (!reply_with_features(device, what, reply))
      reply.from(next_, &Api::clGetDeviceInfo, real(), what);
  }

  [[nodiscard]] cl_platform_id platform_in(const cl_context_properties* properties) const {
    for (; properties != nullptr && properties[0] != 0; properties += 2) {
      if (properties[0] == CL_CONTEXT_INTEROP_USER_SYNC) continue;
      if (properties[0] != CL_CONTEXT_PLATFORM) return_error(CL_INVALID_PROPERTY);
      // NOLINTNEXTLINE(performance-no-int-to-ptr): this is how OpenCL passes it
      return script_.platform_of(reinterpret_cast<cl_platform_id>(properties[1])).id;
    }
    return nullptr;
  }

  cl_context new_context(const std::vector<cl_device_id>& devices) {
    cl_context context = next_.clCreateContext(nullptr, 1, real_for(0, nullptr), nullptr, nullptr);
    contexts_[context] = devices;
    return context;
  }

  std::map<cl_context, std::vector<cl_device_id>> contexts_;
};

}  // namespace

void add_played_platforms(LayerStack& stack, Script& script) {
  stack.push<PlayedPlatforms>(script);
}

}  // namespace workbook::trace
