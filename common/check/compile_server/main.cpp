// The compile server of check/compile_server.hpp. Its standard input is the socket to serve, and
// POCL_CACHE_DIR is "./", so that each child builds into the folder that it has been sent.
#include <string>

#include "ocl/device.hpp"
#include "os/fork_server.hpp"

namespace {

void build(cl_context context, const char* source, const char* options) {
  cl_program program = clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);
  clBuildProgram(program, 0, nullptr, options, nullptr, nullptr);
}

}  // namespace

int main() {
  try {
    workbook::os::end_with_socket();
    cl_device_id device = ocl::choose_device();
    if (!ocl::is_pocl(device)) return 1;
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
    build(context, "kernel void first(void) {}", "");
    workbook::os::serve_in_children([&](const std::string& request) {
      const std::size_t options_end = request.find('\0');
      if (options_end != std::string::npos)
        build(context, &request[options_end + 1], request.c_str());
    });
  } catch (const std::exception&) {
    return 1;  // The checks then compile for themselves, and report what is wrong.
  }
}
