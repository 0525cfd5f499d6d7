// An optional feature is used on a device that lacks it, or one that many GPUs lack.
#include <algorithm>

#include "trace/rules/rule.hpp"

namespace workbook::trace {
namespace {

class MissingFeature : public HostRule {
 public:
  using HostRule::HostRule;

  void before_clCreateSubDevices(cl_device_id device,
                                 const cl_device_partition_property* properties, cl_uint /*room*/,
                                 cl_device_id* /*list*/, cl_uint* /*count*/) override {
    const cl_device_partition_property scheme = properties != nullptr ? *properties : 0;
    if (scheme < CL_DEVICE_PARTITION_EQUALLY || scheme > CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN)
      return;
    const auto offered = ask_list<cl_device_partition_property>(
        device_, &Api::clGetDeviceInfo, device, CL_DEVICE_PARTITION_PROPERTIES);
    if (std::count(offered.begin(), offered.end(), scheme) > 0) return;
    reject(CL_INVALID_VALUE,
           offered.empty() || offered[0] == 0 ? "no-sub-devices" : "no-partition-scheme");
  }

  void before_clEnqueueNativeKernel(cl_command_queue queue, void(CL_CALLBACK* /*function*/)(void*),
                                    void* /*arguments*/, size_t /*bytes*/, cl_uint /*count*/,
                                    const cl_mem* /*buffers*/, const void** /*places*/,
                                    cl_uint /*waits*/, const cl_event* /*wait_list*/,
                                    cl_event* /*event*/) override {
    const auto capabilities = device_info<cl_bitfield>(
        device_, model_.objects.get(queue, ObjectType::queue).devices.front(),
        CL_DEVICE_EXECUTION_CAPABILITIES);
    if ((capabilities & CL_EXEC_NATIVE_KERNEL) == 0)
      reject(CL_INVALID_OPERATION, "no-native-kernels");
  }

#ifdef CL_VERSION_2_0
  void before_clCreateCommandQueueWithProperties(cl_context /*context*/, cl_device_id device,
                                                 const cl_queue_properties* properties) override {
    if (is_device_queue(queue_bits_in(properties)) &&
        device_info<cl_uint>(device_, device, CL_DEVICE_MAX_ON_DEVICE_QUEUES) == 0)
      reject(CL_INVALID_QUEUE_PROPERTIES, "no-device-enqueue");
  }

  void before_clSVMAlloc(cl_context context, cl_svm_mem_flags flags, size_t /*bytes*/,
                         cl_uint /*alignment*/) override {
    cl_device_id device = model_.objects.get(context, ObjectType::context).devices.front();
    if (device_info<cl_bitfield>(device_, device, CL_DEVICE_SVM_CAPABILITIES) == 0)
      reject(CL_INVALID_OPERATION, "no-svm");
    if ((flags & (CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS)) != 0)
      report("fine-grained-svm");
  }

  void before_clSetKernelExecInfo(cl_kernel /*kernel*/, cl_kernel_exec_info what, size_t /*bytes*/,
                                  const void* /*value*/) override {
    if (what != CL_KERNEL_EXEC_INFO_SVM_PTRS) reject(CL_INVALID_OPERATION, "system-svm");
  }
#endif
};

}  // namespace

HostRule* new_missing_feature_rule(const RuleContext& context) {
  return new MissingFeature(context);
}

}  // namespace workbook::trace
