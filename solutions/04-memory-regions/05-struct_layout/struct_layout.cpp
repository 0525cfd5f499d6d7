#include "struct_layout.hpp"

namespace {

// These must match the kernel's types byte for byte:
//
//   float3
//   typedef struct { float mass; float3 velocity; int kicks; } Body;

// SOLUTION
using DeviceVector = cl_float3;

struct DeviceBody {
  cl_float mass;
  alignas(16) DeviceVector velocity;  // Not every compiler aligns a cl_float3 by itself.
  cl_int kicks;
};

static_assert(sizeof(DeviceVector) == 16);
static_assert(offsetof(DeviceBody, velocity) == 16 && offsetof(DeviceBody, kicks) == 32);
static_assert(sizeof(DeviceBody) == 48);
// SKELETON
//: // TODO: the members are the same as the kernel's, but their offsets and sizes are not.
//: struct DeviceVector {
//:   cl_float s[3];
//: };
//:
//: struct DeviceBody {
//:   cl_float mass;
//:   DeviceVector velocity;
//:   cl_int kicks;
//: };
// END

DeviceVector to_device(const Vector3& v) {
  return {{v.x, v.y, v.z}};
}

DeviceBody to_device(const Body& body) {
  DeviceBody twin{};
  twin.mass = body.mass;
  twin.velocity = to_device(body.velocity);
  twin.kicks = body.kicks;
  return twin;
}

Body from_device(const DeviceBody& twin) {
  return {twin.mass, {twin.velocity.s[0], twin.velocity.s[1], twin.velocity.s[2]}, twin.kicks};
}

}  // namespace

cl::Buffer upload_bodies(cl::Context& context, const std::vector<Body>& bodies) {
  std::vector<DeviceBody> twins(bodies.size());
  for (std::size_t i = 0; i < bodies.size(); ++i) twins[i] = to_device(bodies[i]);
  const std::size_t bytes = twins.size() * sizeof(DeviceBody);
  return {context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, bytes, twins.data()};
}

cl::Buffer upload_impulses(cl::Context& context, const std::vector<Vector3>& impulses) {
  std::vector<DeviceVector> vectors(impulses.size());
  for (std::size_t i = 0; i < impulses.size(); ++i) vectors[i] = to_device(impulses[i]);
  // SOLUTION
  const std::size_t bytes = vectors.size() * sizeof(DeviceVector);
  // SKELETON
  //: const std::size_t bytes = vectors.size() * 3 * sizeof(float);
  // END
  return {context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, bytes, vectors.data()};
}

std::vector<Body> download_bodies(cl::CommandQueue& queue, cl::Buffer& buffer, std::size_t count) {
  std::vector<DeviceBody> twins(count);
  // SOLUTION
  queue.enqueueReadBuffer(buffer, CL_TRUE, 0, count * sizeof(DeviceBody), twins.data());
  // SKELETON
  //: queue.enqueueReadBuffer(buffer, CL_TRUE, 0, count * sizeof(Body), twins.data());
  // END
  std::vector<Body> bodies(count);
  for (std::size_t i = 0; i < count; ++i) bodies[i] = from_device(twins[i]);
  return bodies;
}
