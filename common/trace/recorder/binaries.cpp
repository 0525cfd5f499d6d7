#include "trace/recorder/binaries.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <random>

#include "trace/recorder/heap.hpp"
#include "trace/recorder/machine.hpp"

namespace workbook::trace {
namespace {

struct Compiled {
  std::string source;
  std::string options;
  std::string device;
  std::string driver;
};

// All that has been handed out, by its bytes.
std::map<std::string, Compiled>& known_binaries() {
  static std::map<std::string, Compiled> known;
  return known;
}

// Like a real one, it has zero bytes in its midst. It is empty if the device has none yet.
std::string binary_for(const Object& program, cl_device_id device) {
  if (!program.built_for.contains(device)) return program.binary;
  const PlayedDevice& played = device_of(device);
  Compiled compiled{source_in_driver(program), program.options, played.name, played.driver_version};
  const std::string all = fmt::format("{}\n{}\n{}\n{}", played.name, played.driver_version,
                                      compiled.options, compiled.source);
  std::seed_seq seed(all.begin(), all.end());
  std::mt19937 random(seed);
  std::string bytes("binary\0\0", 8);
  std::generate_n(std::back_inserter(bytes), 1024 + random() % 512,
                  [&] { return static_cast<char>(random()); });
  known_binaries().emplace(bytes, std::move(compiled));
  return bytes;
}

// Why the device cannot load it. The code is CL_SUCCESS if it can.
Refusal fault_in(const unsigned char* binary, std::size_t size, cl_device_id device) {
  if (binary == nullptr || size == 0) return {CL_INVALID_VALUE, "The binary is empty."};
  require_host_memory(binary, size);
  const auto found = known_binaries().find({binary, binary + size});
  if (found == known_binaries().end())
    return {CL_INVALID_BINARY,
            "The binary is damaged: these are not the bytes that a driver gave."};
  if (found->second.device != device_of(device).name)
    return {CL_INVALID_BINARY, "The binary was made for another device."};
  return {CL_SUCCESS, ""};
}

}  // namespace

std::string source_in_driver(const Object& program) {
  auto* const handle = static_cast<cl_program>(program.handle);
  std::size_t size = 0;
  ok(DRIVER(clGetProgramInfo)(handle, CL_PROGRAM_SOURCE, 0, nullptr, &size));
  std::vector<char> text(size + 1);
  ok(DRIVER(clGetProgramInfo)(handle, CL_PROGRAM_SOURCE, size, text.data(), nullptr));
  return text.data();
}

cl_program load_binaries(cl_context context, const std::vector<cl_device_id>& devices,
                         const std::size_t* sizes, const unsigned char** binaries,
                         cl_int* statuses) {
  Refusal first{CL_SUCCESS, ""};
  for (std::size_t i = 0; i < devices.size(); ++i) {
    const Refusal fault = fault_in(binaries[i], sizes[i], devices[i]);
    if (statuses != nullptr) statuses[i] = fault.code;
    if (first.code == CL_SUCCESS) first = fault;
  }
  if (first.code != CL_SUCCESS) refuse(first.code, first.why);

  const auto& [bytes, compiled] = *known_binaries().find({binaries[0], binaries[0] + sizes[0]});
  const char* text = compiled.source.c_str();
  cl_program program = create(DRIVER(clCreateProgramWithSource), context, 1, &text, nullptr);
  Object& object = add_object(program, Type::program, context);
  object.devices = devices;
  object.binary = bytes;
  object.options = compiled.options;
  return program;
}

void require_current_binary(const Object& program) {
  if (known_binaries().at(program.binary).driver == device_of(program.devices[0]).driver_version)
    return;
  refuse(CL_INVALID_BINARY, "The binary was made by another version of the driver.");
}

bool reply_with_binaries(const Object& program, cl_program_info what, const Reply& reply) {
  if (what == CL_PROGRAM_SOURCE && !program.binary.empty()) {
    reply.text("");
    return true;
  }
  if (what != CL_PROGRAM_BINARY_SIZES && what != CL_PROGRAM_BINARIES) return false;
  std::vector<std::size_t> sizes;
  for (cl_device_id device : program.devices) sizes.push_back(binary_for(program, device).size());
  if (what == CL_PROGRAM_BINARY_SIZES) {
    reply.list(sizes);
    return true;
  }

  const std::size_t room = sizes.size() * sizeof(char*);
  if (reply.size_out != nullptr) *reply.size_out = room;
  if (reply.value == nullptr) return true;
  constexpr const char* kPointers =
      "CL_PROGRAM_BINARIES takes an array with a pointer for each device. Each points to as many "
      "bytes as CL_PROGRAM_BINARY_SIZES gives.";
  if (reply.room < room) refuse(CL_INVALID_VALUE, kPointers);
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    char* place = static_cast<char**>(reply.value)[i];
    if (place == nullptr) continue;
    require_host_memory(place, sizes[i]);
    binary_for(program, program.devices[i]).copy(place, sizes[i]);
  }
  return true;
}

}  // namespace workbook::trace
