// What a played device says of its version and of its optional features.
#include <sstream>

#include "trace/play/play.hpp"

namespace workbook::trace {
#ifdef CL_VERSION_3_0
namespace {

// 21 for "OpenCL 2.1 …".
int version_number(const PlayedDevice& device) {
  const std::size_t point = device.version.find('.');
  return 10 * (device.version.at(point - 1) - '0') + (device.version.at(point + 1) - '0');
}

std::string version_text(int version) {
  return std::to_string(version / 10) + "." + std::to_string(version % 10);
}

// Each version has numbered its queries on from those of the one before.
int version_with(cl_device_info what) {
  if (what < CL_DEVICE_IMAGE_PITCH_ALIGNMENT || what > CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED)
    return 0;
  if (what < CL_DEVICE_IL_VERSION) return 20;
  return what < CL_DEVICE_NUMERIC_VERSION ? 21 : 30;
}

PlayedDevice with_required_features(PlayedDevice device) {
  const int version = version_number(device);
  if (version / 10 == 2) {
    device.svm |= CL_DEVICE_SVM_COARSE_GRAIN_BUFFER;
    device.pipes = device.device_enqueue = device.ordered_atomics = true;
  }
  if (version >= 21 && version != 30) device.sub_groups = true;
  return device;
}

std::vector<cl_name_version> with_versions(const std::string& names, cl_version version) {
  std::vector<cl_name_version> all;
  std::istringstream words(names);
  for (std::string name; words >> name;) {
    all.push_back({version, {}});
    name.copy(all.back().name, CL_NAME_VERSION_MAX_NAME_SIZE - 1);
  }
  return all;
}

std::string language_features(const PlayedDevice& device) {
  std::string names = "__opencl_c_int64";
  if (device.sub_groups) names += " __opencl_c_subgroups";
  if (device.pipes) names += " __opencl_c_pipes";
  if (device.pipes || device.device_enqueue) names += " __opencl_c_generic_address_space";
  if (device.device_enqueue)
    names += " __opencl_c_device_enqueue __opencl_c_program_scope_global_variables";
  if (device.ordered_atomics) {
    names +=
        " __opencl_c_atomic_order_acq_rel __opencl_c_atomic_order_seq_cst"
        " __opencl_c_atomic_scope_device";
  }
  return names;
}

template <typename T>
bool replied(const Reply& reply, bool offered, T value) {
  reply.with(offered ? value : T{});
  return true;
}

// The limits of a feature are the least that the specification allows, or 0 if it is missing.
bool reply_with_number(const PlayedDevice& device, cl_device_info what, const Reply& reply) {
  constexpr cl_bitfield kAnyAtomics =
      CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP;
  constexpr cl_bitfield kOrderedAtomics = kAnyAtomics | CL_DEVICE_ATOMIC_ORDER_ACQ_REL |
                                          CL_DEVICE_ATOMIC_ORDER_SEQ_CST |
                                          CL_DEVICE_ATOMIC_SCOPE_DEVICE;
  const cl_bitfield atomics = device.ordered_atomics ? kOrderedAtomics : kAnyAtomics;
  const int version = version_number(device);
  switch (what) {
    case CL_DEVICE_EXECUTION_CAPABILITIES:
      return replied<cl_bitfield>(
          reply, true, CL_EXEC_KERNEL | (device.native_kernels ? CL_EXEC_NATIVE_KERNEL : 0));
    case CL_DEVICE_NUMERIC_VERSION:
      return replied<cl_version>(reply, true, CL_MAKE_VERSION(version / 10, version % 10, 0));
    case CL_DEVICE_SVM_CAPABILITIES:
      return replied(reply, true, device.svm);
    case CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES:
      return replied(reply, true, atomics);
    case CL_DEVICE_ATOMIC_FENCE_CAPABILITIES:
      return replied<cl_bitfield>(reply, true, atomics | CL_DEVICE_ATOMIC_ORDER_ACQ_REL);
    case CL_DEVICE_MAX_NUM_SUB_GROUPS:
      return replied<cl_uint>(reply, device.sub_groups, 32);
    case CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS:
      return replied<cl_bool>(
          reply, device.extensions.find("cl_khr_subgroups") != std::string::npos, CL_TRUE);
    case CL_DEVICE_PIPE_SUPPORT:
    case CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS:
      return replied<cl_uint>(reply, device.pipes, 1);
    case CL_DEVICE_MAX_PIPE_ARGS:
      return replied<cl_uint>(reply, device.pipes, 16);
    case CL_DEVICE_PIPE_MAX_PACKET_SIZE:
      return replied<cl_uint>(reply, device.pipes, 1024);
    case CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT:
      return replied<cl_bool>(reply, device.pipes || device.device_enqueue, CL_TRUE);
    case CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES:
      return replied<cl_bitfield>(reply, device.device_enqueue, CL_DEVICE_QUEUE_SUPPORTED);
    case CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES:
      return replied<cl_bitfield>(
          reply, device.device_enqueue,
          CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE);
    case CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE:
    case CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE:
      return replied<cl_uint>(reply, device.device_enqueue, 256 << 10);
    case CL_DEVICE_MAX_ON_DEVICE_QUEUES:
      return replied<cl_uint>(reply, device.device_enqueue, 1);
    case CL_DEVICE_MAX_ON_DEVICE_EVENTS:
      return replied<cl_uint>(reply, device.device_enqueue, 1024);
    case CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE:
    case CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE:
      return replied<std::size_t>(reply, device.device_enqueue, 64 << 10);
    case CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT:
    case CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT:
      return replied<cl_bool>(reply, true, CL_FALSE);
    default:
      return false;
  }
}

}  // namespace

bool reply_with_features(const PlayedDevice& device, cl_device_info what, const Reply& reply) {
  const int version = version_number(device);
  if (const int since = version_with(what); since > version) {
    return_error(CL_INVALID_VALUE, "query-newer-than-device",
                 {{"since", version_text(since)}, {"version", version_text(version)}});
  }
  const PlayedDevice complete = with_required_features(device);
  if (what == CL_DEVICE_OPENCL_C_VERSION) {
    reply.text(version / 10 == 2 ? "OpenCL C 2.0 " : "OpenCL C 1.2 ");
  } else if (what == CL_DEVICE_EXTENSIONS_WITH_VERSION) {
    reply.list(with_versions(device.extensions, CL_MAKE_VERSION(1, 0, 0)));
  } else if (what == CL_DEVICE_OPENCL_C_FEATURES) {
    reply.list(with_versions(language_features(complete), CL_MAKE_VERSION(3, 0, 0)));
  } else {
    return reply_with_number(complete, what, reply);
  }
  return true;
}

#else

// Where the headers stop at 1.2, no answer can name a newer query.
bool reply_with_features(const PlayedDevice& device, cl_device_info what, const Reply& reply) {
  if (what != CL_DEVICE_EXECUTION_CAPABILITIES) return false;
  reply.with<cl_bitfield>(CL_EXEC_KERNEL | (device.native_kernels ? CL_EXEC_NATIVE_KERNEL : 0));
  return true;
}

#endif
}  // namespace workbook::trace
