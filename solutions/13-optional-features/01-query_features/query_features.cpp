#include "query_features.hpp"

// SOLUTION
namespace {

// T must be exactly the type that the specification gives for the query.
template <typename T>
T ask(const cl::Device& device, cl_device_info what) {
  T value{};
  device.getInfo(what, &value);
  return value;
}

}  // namespace
// SKELETON
//: // Helper functions can go here.
// END

bool has_extension(const cl::Device& device, const std::string& name) {
  // SOLUTION
  std::istringstream list(device.getInfo<CL_DEVICE_EXTENSIONS>());
  for (std::string word; list >> word;) {
    if (word == name) return true;
  }
  // SKELETON
  //: // TODO: look for the name among the words of CL_DEVICE_EXTENSIONS.
  // END
  return false;
}

Features query_features(const cl::Device& device) {
  Features features;
  // SOLUTION
  const std::string text = device.getInfo<CL_DEVICE_VERSION>();  // "OpenCL 3.0 ..."
  const int version = 10 * (text.at(7) - '0') + (text.at(9) - '0');
  features.version = version;

  if (version >= 20) {
    const auto svm = ask<cl_device_svm_capabilities>(device, CL_DEVICE_SVM_CAPABILITIES);
    features.svm = (svm & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER) != 0;
    features.fine_grain_svm = (svm & CL_DEVICE_SVM_FINE_GRAIN_BUFFER) != 0;
    // Every 2.x device has pipes, so the query came only with 3.0.
    features.pipes = version < 30 || ask<cl_bool>(device, CL_DEVICE_PIPE_SUPPORT) == CL_TRUE;
  }
  if (version >= 21) features.sub_groups = ask<cl_uint>(device, CL_DEVICE_MAX_NUM_SUB_GROUPS) > 0;
  if (has_extension(device, "cl_khr_subgroups")) features.sub_groups = true;
  // SKELETON
  //: // TODO: read the version first. Then ask only what that version knows.
  // END
  return features;
}
