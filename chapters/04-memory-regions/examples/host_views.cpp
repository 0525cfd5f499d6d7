// Global memory as the host sees it: through a map, as structs, as a rectangle, as a sub-buffer.
#include <cstddef>
#include <exception>
#include <iostream>
#include <numeric>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "ocl/bindings.hpp"
#include "ocl/device.hpp"
#include "ocl/program.hpp"

namespace {

struct Marker {
  cl_uchar kind;
  alignas(8) cl_float2 place;
  cl_short height;
};
static_assert(offsetof(Marker, place) == 8 && sizeof(Marker) == 24);

template <typename T>
void show(const std::string& label, const std::vector<T>& actual, const std::vector<T>& expected) {
  std::cout << label << ':';
  for (const T value : actual) std::cout << ' ' << value;
  std::cout << '\n';
  if (actual != expected) throw std::runtime_error("that is not what was expected");
}

// A buffer that holds 0, 1, 2, …
cl::Buffer numbered(const cl::Context& context, std::size_t n) {
  std::vector<float> values(n);
  std::iota(values.begin(), values.end(), 0.0F);
  return {context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, n * sizeof(float), values.data()};
}

std::vector<float> first_floats(const cl::CommandQueue& queue, const cl::Buffer& buffer,
                                std::size_t n) {
  std::vector<float> values(n);
  queue.enqueueReadBuffer(buffer, CL_TRUE, 0, n * sizeof(float), values.data());
  return values;
}

void swap_through_a_map(const cl::Context& context, const cl::CommandQueue& queue) {
  const cl::Buffer buffer = numbered(context, 8);
  void* mapped = queue.enqueueMapBuffer(buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                                        5 * sizeof(float), 2 * sizeof(float));
  auto* pair = static_cast<float*>(mapped);
  std::swap(pair[0], pair[1]);  // Elements 5 and 6 of the buffer.
  queue.enqueueUnmapMemObject(buffer, mapped);
  show("after the map", first_floats(queue, buffer, 8), {0, 1, 2, 3, 4, 6, 5, 7});
}

void measure_a_struct(const cl::Context& context, const cl::Device& device,
                      const cl::CommandQueue& queue) {
  const std::string source = ocl::read_source(EXAMPLES_FOLDER "/marker.cl");
  const cl::Program program(ocl::build_program(context(), device(), source));
  std::vector<int> bytes(3);
  const cl::Buffer out(context, CL_MEM_WRITE_ONLY, bytes.size() * sizeof(int));
  cl::Kernel measure(program, "measure");
  measure.setArg(0, out);
  queue.enqueueNDRangeKernel(measure, cl::NullRange, cl::NDRange(1));
  queue.enqueueReadBuffer(out, CL_TRUE, 0, bytes.size() * sizeof(int), bytes.data());
  show("the device has place, height and the next marker at bytes", bytes,
       {offsetof(Marker, place), offsetof(Marker, height), sizeof(Marker)});
}

void write_a_rectangle(const cl::Context& context, const cl::CommandQueue& queue) {
  const cl::Buffer picture = numbered(context, 20);  // 5 wide and 4 high.
  const std::vector<float> patch = {-1, -2, -3, -4, -5, -6};
  const cl::array<std::size_t, 3> buffer_origin = {1 * sizeof(float), 2, 0};
  const cl::array<std::size_t, 3> host_origin = {0, 0, 0};
  const cl::array<std::size_t, 3> region = {3 * sizeof(float), 2, 1};
  const std::size_t buffer_pitch = 5 * sizeof(float);
  const std::size_t host_pitch = 3 * sizeof(float);
  queue.enqueueWriteBufferRect(picture, CL_TRUE, buffer_origin, host_origin, region, buffer_pitch,
                               0, host_pitch, 0, patch.data());
  show("after the rectangle", first_floats(queue, picture, 20),
       {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, -1, -2, -3, 14, 15, -4, -5, -6, 19});
}

void name_a_part(const cl::Context& context, const cl::Device& device,
                 const cl::CommandQueue& queue) {
  cl::Buffer whole = numbered(context, 100'000);
  const std::size_t alignment = device.getInfo<CL_DEVICE_MEM_BASE_ADDR_ALIGN>() / 8;
  const cl_buffer_region region{2 * alignment, 3 * sizeof(float)};
  const cl::Buffer part =
      whole.createSubBuffer(CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &region);
  const std::size_t skipped = region.origin / sizeof(float);
  const auto first = static_cast<float>(skipped);
  show("a sub-buffer from byte " + std::to_string(region.origin), first_floats(queue, part, 3),
       {first, first + 1, first + 2});
}

}  // namespace

int main() {
  try {
    const cl::Device device(ocl::choose_device());
    const cl::Context context(device);
    const cl::CommandQueue queue(context, device);
    swap_through_a_map(context, queue);
    measure_a_struct(context, device, queue);
    write_a_rectangle(context, queue);
    name_a_part(context, device, queue);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
