// Times an upload from pageable and from pinned memory, in small pieces and in large ones.
// An argument picks the device by a part of its name.
#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <numeric>
#include <stdexcept>
#include <vector>

#include "ocl/bindings.hpp"
#include "ocl/device.hpp"

namespace {

constexpr size_t kCount = size_t{1} << 20;
constexpr size_t kBytes = kCount * sizeof(float);

// The median speed in GB/s, with a blocking write for each piece of so many floats.
double upload_speed(const cl::CommandQueue& queue, const cl::Buffer& on_device, const float* values,
                    size_t piece) {
  queue.enqueueFillBuffer(on_device, -1.0F, 0, kBytes);
  queue.finish();
  std::array<double, 5> times{};
  for (double& time : times) {
    const auto start = std::chrono::steady_clock::now();
    for (size_t first = 0; first < kCount; first += piece) {
      queue.enqueueWriteBuffer(on_device, CL_TRUE, first * sizeof(float), piece * sizeof(float),
                               values + first);
    }
    queue.finish();
    time = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }
  std::vector<float> arrived(kCount);
  queue.enqueueReadBuffer(on_device, CL_TRUE, 0, kBytes, arrived.data());
  if (!std::equal(arrived.begin(), arrived.end(), values))
    throw std::runtime_error("the buffer holds other values");
  std::sort(times.begin(), times.end());
  return kBytes / times[times.size() / 2] / 1e9;
}

void compare(const cl::Device& device) {
  const cl::Context context(device);
  const cl::CommandQueue queue(context, device);
  const cl::Buffer on_device(context, CL_MEM_READ_ONLY, kBytes);
  std::vector<float> pageable(kCount);
  std::iota(pageable.begin(), pageable.end(), 0.0F);

  const cl::Buffer pinned(context, CL_MEM_ALLOC_HOST_PTR, kBytes);
  auto* staging = static_cast<float*>(
      queue.enqueueMapBuffer(pinned, CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION, 0, kBytes));
  std::iota(staging, staging + kCount, 0.0F);
  queue.enqueueWriteBuffer(on_device, CL_TRUE, 0, kBytes, staging);

  std::printf("GB/s to %s\n", ocl::device_name(device()).c_str());
  std::printf("%-16s%10s%10s\n", "in pieces of", "pageable", "pinned");
  for (const size_t piece : {kCount / 256, kCount / 16, kCount}) {
    const double from_pageable = upload_speed(queue, on_device, pageable.data(), piece);
    const double from_pinned = upload_speed(queue, on_device, staging, piece);
    std::printf("%8zu KiB    %10.1f%10.1f\n", piece * sizeof(float) / 1024, from_pageable,
                from_pinned);
  }
  queue.enqueueUnmapMemObject(pinned, staging);
  queue.finish();
}

}  // namespace

int main(int argc, char** argv) {
  try {
    compare(cl::Device(ocl::choose_device(argc > 1 ? argv[1] : "")));
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
