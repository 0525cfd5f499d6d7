// Prints the ids of every work-item of a 1-D launch.
//
//   id_table [GLOBAL_SIZE [LOCAL_SIZE [OFFSET]]]
#include <cstddef>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "ocl/bindings.hpp"
#include "ocl/device.hpp"
#include "ocl/errors.hpp"
#include "ocl/program.hpp"

namespace {

int parse_size(const std::string& text, int least) {
  constexpr int kMost = 10000;
  std::istringstream stream(text);
  int size = 0;
  if (stream >> size && stream.eof() && size >= least && size <= kMost) return size;
  throw std::invalid_argument(text + " is not a whole number from " + std::to_string(least) +
                              " to " + std::to_string(kMost) +
                              "\nusage: id_table [GLOBAL_SIZE [LOCAL_SIZE [OFFSET]]]");
}

std::vector<cl_int4> call_the_roll(int global_size, int local_size, int offset) {
  const cl::Device device(ocl::choose_device());
  const cl::Context context(device);
  const cl::CommandQueue queue(context, device);
  const std::string source = ocl::read_source(EXAMPLES_FOLDER "/roll_call.cl");
  const cl::Program program(ocl::build_program(context(), device(), source));
  cl::Kernel kernel(program, "roll_call");

  std::vector<cl_int4> roll(global_size);
  const std::size_t bytes = roll.size() * sizeof(cl_int4);
  const cl::Buffer buffer(context, CL_MEM_WRITE_ONLY, bytes);
  kernel.setArg(0, buffer);
  queue.enqueueNDRangeKernel(kernel, cl::NDRange(offset), cl::NDRange(global_size),
                             cl::NDRange(local_size));
  queue.enqueueReadBuffer(buffer, CL_TRUE, 0, bytes, roll.data());
  return roll;
}

// Returns whether every line matches the formula that relates the three ids.
bool print_table(const std::vector<cl_int4>& roll, int offset) {
  bool right = true;
  int expected_id = offset;
  std::cout << "global  group  local\n";
  for (const cl_int4& line : roll) {
    const int id = line.s[0];
    const int group = line.s[1];
    const int item = line.s[2];
    const int local_size = line.s[3];
    if (item == 0 && group > 0) std::cout << '\n';
    std::cout << std::setw(6) << id << std::setw(7) << group << std::setw(7) << item << '\n';
    right = right && id == expected_id && id == offset + group * local_size + item;
    ++expected_id;
  }
  return right;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    const int global_size = argc > 1 ? parse_size(argv[1], 1) : 12;
    const int local_size = argc > 2 ? parse_size(argv[2], 1) : 4;
    const int offset = argc > 3 ? parse_size(argv[3], 0) : 0;
    return print_table(call_the_roll(global_size, local_size, offset), offset) ? 0 : 1;
  } catch (const cl::Error& error) {
    std::cerr << error.what() << " failed with " << ocl::error_name(error.err()) << '\n'
              << ocl::usual_cause(error.err()) << '\n';
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
  }
  return 1;
}
