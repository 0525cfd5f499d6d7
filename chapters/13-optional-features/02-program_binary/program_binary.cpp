#include "program_binary.hpp"

cl::Program load_or_build(const cl::Context& context, const cl::Device& device,
                          const std::string& source, const std::string& options,
                          SavedProgram& saved) {
  // TODO: if what was saved is still good, make the program from that.

  cl::Program program(context, source);
  program.build(options.c_str());
  // TODO: save it for the next time.
  return program;
}
