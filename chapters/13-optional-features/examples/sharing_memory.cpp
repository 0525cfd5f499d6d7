// Passes a kernel a pointer inside a struct, and lets one group pass a result to another.
#include "ocl/api3.hpp"
// That header comes first: it chooses the version for the other headers.
#include <exception>
#include <iostream>

#include "ocl/bindings.hpp"
#include "ocl/device.hpp"
#include "ocl/errors.hpp"
#include "ocl/program.hpp"

namespace {

struct Order {
  const cl_int* price;
  cl_int amount;
  cl_int cost;
};

void map(const cl::CommandQueue& queue, cl_map_flags flags, void* memory, std::size_t bytes) {
  ocl::check(clEnqueueSVMMap(queue(), CL_TRUE, flags, memory, bytes, 0, nullptr, nullptr), "map");
}

void unmap(const cl::CommandQueue& queue, void* memory) {
  ocl::check(clEnqueueSVMUnmap(queue(), memory, 0, nullptr, nullptr), "unmap");
}

cl_int cost_of_three(const cl::CommandQueue& queue, const cl::Kernel& kernel, Order* order,
                     cl_int* price) {
  map(queue, CL_MAP_WRITE, price, sizeof(cl_int));
  map(queue, CL_MAP_WRITE, order, sizeof(Order));
  *price = 20;
  *order = {price, 3, 0};
  unmap(queue, price);
  unmap(queue, order);

  const void* reached[] = {price};
  ocl::check(clSetKernelArgSVMPointer(kernel(), 0, order), "clSetKernelArgSVMPointer");
  ocl::check(clSetKernelExecInfo(kernel(), CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof(reached), reached),
             "clSetKernelExecInfo");
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(1));

  map(queue, CL_MAP_READ, order, sizeof(Order));
  const cl_int cost = order->cost;
  unmap(queue, order);
  return cost;
}

// It would leak if a call threw. The exercise wraps each allocation in a class, which does not.
bool share_pointers(const cl::Context& context, const cl::Program& program) {
  const cl::CommandQueue queue(context);
  auto* price = static_cast<cl_int*>(clSVMAlloc(context(), CL_MEM_READ_WRITE, sizeof(cl_int), 0));
  auto* order = static_cast<Order*>(clSVMAlloc(context(), CL_MEM_READ_WRITE, sizeof(Order), 0));
  if (price == nullptr || order == nullptr)
    throw ocl::Error(CL_MEM_OBJECT_ALLOCATION_FAILURE, "clSVMAlloc");

  const cl_int cost = cost_of_three(queue, cl::Kernel(program, "work_out_cost"), order, price);
  std::cout << "Three at 20 each cost " << cost << ".\n";

  queue.finish();
  clSVMFree(context(), order);
  clSVMFree(context(), price);
  return cost == 60;
}

bool hand_over(const cl::Context& context, const cl::Program& program) {
  cl_int value = 0;
  const cl::Buffer parts(context, CL_MEM_READ_WRITE, 2 * sizeof(cl_int));
  const cl::Buffer arrived(context, CL_MEM_COPY_HOST_PTR, sizeof(value), &value);
  const cl::Buffer total(context, CL_MEM_WRITE_ONLY, sizeof(value));
  cl::Kernel add(program, "add_parts");
  add.setArg(0, parts);
  add.setArg(1, arrived);
  add.setArg(2, total);
  const cl::CommandQueue queue(context);
  queue.enqueueNDRangeKernel(add, cl::NullRange, cl::NDRange(2), cl::NDRange(1));
  queue.enqueueReadBuffer(total, CL_TRUE, 0, sizeof(value), &value);
  std::cout << "The group that came second has found " << value << ".\n";
  return value == 42;
}

bool offers(const cl::Device& device, cl_device_info query, cl_bitfield needed,
            const char* feature) {
  cl_bitfield bits = 0;
  device.getInfo(query, &bits);
  if ((bits & needed) != needed) std::cout << "The device lacks " << feature << ".\n";
  return (bits & needed) == needed;
}

}  // namespace

int main() {
  try {
    const cl::Device device(ocl::choose_device());
    if (device.getInfo<CL_DEVICE_VERSION>().at(7) < '3') {
      std::cout << "The device lacks OpenCL 3.0, for which this example is written.\n";
      return 0;
    }
    const cl::Context context(device);
    const cl::Program program(context, ocl::read_source(EXAMPLES_FOLDER "/sharing_memory.cl"));
    program.build("-cl-std=CL3.0");

    bool right = true;
    if (offers(device, CL_DEVICE_SVM_CAPABILITIES, CL_DEVICE_SVM_COARSE_GRAIN_BUFFER,
               "shared virtual memory"))
      right &= share_pointers(context, program);
    if (offers(device, CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES,
               CL_DEVICE_ATOMIC_ORDER_ACQ_REL | CL_DEVICE_ATOMIC_SCOPE_DEVICE,
               "atomics that acquire and release across groups"))
      right &= hand_over(context, program);
    return right ? 0 : 1;
  } catch (const cl::Error& error) {
    std::cerr << error.what() << " failed with " << ocl::error_name(error.err()) << '\n';
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
  }
  return 1;
}
