#include "query_features.hpp"

// Helper functions can go here.

bool has_extension(const cl::Device& device, const std::string& name) {
  // TODO: look for the name among the words of CL_DEVICE_EXTENSIONS.
  return false;
}

Features query_features(const cl::Device& device) {
  Features features;
  // TODO: read the version first. Then ask only what that version knows.
  return features;
}
