#include "program_binary.hpp"

cl::Program load_or_build(const cl::Context& context, const cl::Device& device,
                          const std::string& source, const std::string& options,
                          SavedProgram& saved) {
  // SOLUTION
  // The driver cannot know that a binary is of an older source, so that test is ours.
  if (!saved.binary.empty() && saved.source == source && saved.options == options) {
    try {
      cl::Program loaded(context, {device}, cl::Program::Binaries{saved.binary});
      loaded.build(options.c_str());
      return loaded;
    } catch (const cl::Error&) {
      // Either call may refuse it. The source is still there.
    }
  }

  cl::Program program(context, source);
  program.build(options.c_str());
  saved = {source, options, program.getInfo<CL_PROGRAM_BINARIES>().front()};
  return program;
  // SKELETON
  //: // TODO: if what was saved is still good, make the program from that.
  //:
  //: cl::Program program(context, source);
  //: program.build(options.c_str());
  //: // TODO: save it for the next time.
  //: return program;
  // END
}
