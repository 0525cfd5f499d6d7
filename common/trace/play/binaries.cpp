// Real drivers may crash on a damaged binary, and need not say what parameters a loaded kernel has.
// So a played binary only stands for its source and options, which the driver builds again.
#include <algorithm>
#include <random>
#include <utility>

#include "trace/play/play.hpp"

namespace workbook::trace {
namespace {

class PlayedPrograms : public PlayLayer {
 public:
  PlayedPrograms(Api& next, Model& model, Script& script, PlayedBinaries& binaries)
      : PlayLayer(next, model, script), binaries_(binaries) {}

  cl_program clCreateProgramWithBinary(cl_context context, cl_uint count,
                                       const cl_device_id* devices, const size_t* sizes,
                                       const unsigned char** binaries, cl_int* statuses) override {
    CallError first;
    for (cl_uint i = 0; i < count; ++i) {
      const CallError fault = fault_in(binaries[i], sizes[i], devices[i]);
      if (statuses != nullptr) statuses[i] = fault.code;
      if (first.code == CL_SUCCESS) first = fault;
    }
    if (first.code != CL_SUCCESS) return_error(first.code, first.rule);
    std::string bytes(binaries[0], binaries[0] + sizes[0]);
    const char* text = binaries_.at(bytes).source.c_str();
    cl_program program = next_.clCreateProgramWithSource(context, 1, &text, nullptr);
    just_loaded_ = std::move(bytes);
    return program;
  }

  void on_create(Object& program) override {
    if (just_loaded_.empty()) return;
    program.options = binaries_.at(just_loaded_).options;
    program.played_binary = std::exchange(just_loaded_, {});
  }

  void clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices,
                      const char* options, ProgramCallback notify, void* data) override {
    const Object& object = *model_.objects.look_up(program);
    if (!object.played_binary.empty() && binaries_.at(object.played_binary).driver !=
                                             script_.device_of(object.devices[0]).driver_version)
      return_error(CL_INVALID_BINARY, "binary-of-other-driver");
    next_.clBuildProgram(program, count, devices, options, notify, data);
  }

  void clGetProgramInfo(cl_program program, cl_program_info what, size_t room, void* value,
                        size_t* size_out) override {
    const Object& object = *model_.objects.look_up(program);
    const Reply reply{room, value, size_out};
    if (what == CL_PROGRAM_SOURCE && !object.played_binary.empty()) return reply.text("");
    if (what == CL_PROGRAM_BINARIES) return reply_with_binaries(object, reply);
    if (what != CL_PROGRAM_BINARY_SIZES)
      return next_.clGetProgramInfo(program, what, room, value, size_out);
    std::vector<std::size_t> sizes;
    sizes.reserve(object.devices.size());
    for (cl_device_id device : object.devices) sizes.push_back(binary_for(object, device).size());
    reply.list(sizes);
  }

  void clGetProgramBuildInfo(cl_program program, cl_device_id device, cl_program_build_info what,
                             size_t room, void* value, size_t* size_out) override {
    // The driver has no log of a build that this layer has refused.
    if (what == CL_PROGRAM_BUILD_LOG && !model_.objects.look_up(program)->played_binary.empty())
      return Reply{room, value, size_out}.text("");
    next_.clGetProgramBuildInfo(program, device, what, room, value, size_out);
  }

 private:
  // Like a real one, it has zero bytes in its midst. It is empty if the device has none yet.
  std::string binary_for(const Object& program, cl_device_id device) {
    if (!program.built_for.contains(device)) return program.played_binary;
    const PlayedDevice& played = script_.device_of(device);
    Compiled compiled{ask_text(next_, &Api::clGetProgramInfo,
                               static_cast<cl_program>(program.handle), CL_PROGRAM_SOURCE),
                      program.options, played.name, played.driver_version};
    const std::string all =
        compiled.device + '\n' + compiled.driver + '\n' + compiled.options + '\n' + compiled.source;
    std::seed_seq seed(all.begin(), all.end());
    std::mt19937 random(seed);
    std::string bytes("binary\0\0", 8);
    std::generate_n(std::back_inserter(bytes), 1024 + random() % 512,
                    [&] { return static_cast<char>(random()); });
    binaries_.emplace(bytes, std::move(compiled));
    return bytes;
  }

  // Why the device cannot load it. The code is CL_SUCCESS if it can.
  CallError fault_in(const unsigned char* binary, std::size_t size, cl_device_id device) {
    if (binary == nullptr || size == 0) return {CL_INVALID_VALUE, "binary-empty"};
    model_.use_host(binary, size);
    const auto found = binaries_.find({binary, binary + size});
    if (found == binaries_.end()) return {CL_INVALID_BINARY, "binary-damaged"};
    if (found->second.device != script_.device_of(device).name)
      return {CL_INVALID_BINARY, "binary-of-other-device"};
    return {};
  }

  void reply_with_binaries(const Object& program, const Reply& reply) {
    const std::size_t room = program.devices.size() * sizeof(char*);
    if (reply.size_out != nullptr) *reply.size_out = room;
    if (reply.value == nullptr) return;
    if (reply.room < room) return_error(CL_INVALID_VALUE, "binaries-need-pointers");
    for (std::size_t i = 0; i < program.devices.size(); ++i) {
      char* place = static_cast<char**>(reply.value)[i];
      if (place == nullptr) continue;
      const std::string binary = binary_for(program, program.devices[i]);
      model_.use_host(place, binary.size());
      binary.copy(place, binary.size());
    }
  }

  PlayedBinaries& binaries_;
  std::string just_loaded_;  // Until the model has its program.
};

}  // namespace

void add_played_binaries(LayerStack& stack, Script& script, PlayedBinaries& binaries) {
  stack.push<PlayedPrograms>(script, binaries);
}

}  // namespace workbook::trace
