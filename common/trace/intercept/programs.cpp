// Follows programs.
#include <algorithm>
#include <utility>

#include "trace/intercept/tracker.hpp"

namespace workbook::trace {
namespace {

class ProgramTracker : public Tracker {
 public:
  ProgramTracker(Api& next, Model& model, Api& device, const BuildOptions& options)
      : Tracker(next, model, device), options_(options) {}

  cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char** texts,
                                       const size_t* lengths) override {
    Object& parent = model_.use(context, ObjectType::context);
    cl_program program = device_.clCreateProgramWithSource(context, count, texts, lengths);
    add_program(program, parent, parent.devices).from_source = true;
    return program;
  }

  cl_program clCreateProgramWithBinary(cl_context context, cl_uint count,
                                       const cl_device_id* devices, const size_t* sizes,
                                       const unsigned char** binaries, cl_int* statuses) override {
    Object& parent = model_.use(context, ObjectType::context);
    if (count == 0 || devices == nullptr || sizes == nullptr || binaries == nullptr)
      return_error(CL_INVALID_VALUE, "binary-lists-missing");
    const Devices chosen = devices_among(parent, count, devices);
    cl_program program =
        device_.clCreateProgramWithBinary(context, count, devices, sizes, binaries, statuses);
    add_program(program, parent, chosen);
    return program;
  }

  cl_program clCreateProgramWithBuiltInKernels(cl_context context, cl_uint count,
                                               const cl_device_id* devices,
                                               const char* names) override {
    Object& parent = model_.use(context, ObjectType::context);
    const Devices chosen = devices_among(parent, count, devices);
    cl_program program = device_.clCreateProgramWithBuiltInKernels(context, count, devices, names);
    add_program(program, parent, chosen).built_for = {chosen.begin(), chosen.end()};
    return program;
  }

#ifdef CL_VERSION_2_1
  cl_program clCreateProgramWithIL(cl_context context, const void* il, size_t length) override {
    Object& parent = model_.use(context, ObjectType::context);
    cl_program program = device_.clCreateProgramWithIL(context, il, length);
    add_program(program, parent, parent.devices);
    return program;
  }
#endif

  void clRetainProgram(cl_program program) override {
    retain(program, ObjectType::program, &Api::clRetainProgram);
  }

  void clReleaseProgram(cl_program program) override {
    release(program, ObjectType::program, &Api::clReleaseProgram);
  }

  void clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices,
                      const char* options, ProgramCallback notify, void* data) override {
    Object& object = model_.use(program, ObjectType::program);
    const Devices chosen = devices_among(object, count, devices);
    if (object.played_binary.empty()) object.options = options != nullptr ? options : "";
    try {
      build_with_retries(device_, program, chosen,
                         options_.as_given ? options : full_options(object.options).c_str());
    } catch (const CallError& error) {
      if (error.code != CL_BUILD_PROGRAM_FAILURE) throw;
      object.built_for.clear();
      announce(notify, program, data);
      throw;
    }
    object.built_for.insert(chosen.begin(), chosen.end());
    if (object.from_source) ++model_.recording.compilations;
    announce(notify, program, data);
  }

  void clCompileProgram(cl_program program, cl_uint count, const cl_device_id* devices,
                        const char* options, cl_uint header_count, const cl_program* headers,
                        const char** names, ProgramCallback notify, void* data) override {
    model_.use(program, ObjectType::program);
    for (cl_uint i = 0; headers != nullptr && i < header_count; ++i)
      model_.use(headers[i], ObjectType::program);
    // A driver might call back on a thread of its own, while this call holds the model's lock.
    device_.clCompileProgram(program, count, devices,
                             full_options(options != nullptr ? options : "").c_str(), header_count,
                             headers, names, nullptr, nullptr);
    ++model_.recording.compilations;
    announce(notify, program, data);
  }

  cl_program clLinkProgram(cl_context context, cl_uint count, const cl_device_id* devices,
                           const char* options, cl_uint part_count, const cl_program* parts,
                           ProgramCallback notify, void* data) override {
    Object& parent = model_.use(context, ObjectType::context);
    const Devices chosen = devices_among(parent, count, devices);
    for (cl_uint i = 0; parts != nullptr && i < part_count; ++i)
      model_.use(parts[i], ObjectType::program);
    cl_program program = device_.clLinkProgram(context, count, devices, options, part_count, parts,
                                               nullptr, nullptr);
    add_program(program, parent, chosen).built_for = {chosen.begin(), chosen.end()};
    announce(notify, program, data);
    return program;
  }

  void clGetProgramInfo(cl_program program, cl_program_info what, size_t room, void* value,
                        size_t* size_out) override {
    const Object& object = model_.use(program, ObjectType::program);
    const Reply reply{room, value, size_out};
    if (what == CL_PROGRAM_DEVICES) return reply.list(object.devices);
    if (what == CL_PROGRAM_NUM_DEVICES) return reply.with<cl_uint>(object.devices.size());
    if (what == CL_PROGRAM_REFERENCE_COUNT) return reply.with<cl_uint>(object.references);
    device_.clGetProgramInfo(program, what, room, value, size_out);
  }

  void clGetProgramBuildInfo(cl_program program, cl_device_id device, cl_program_build_info what,
                             size_t room, void* value, size_t* size_out) override {
    model_.use(program, ObjectType::program);
    Reply{room, value, size_out}.from(device_, &Api::clGetProgramBuildInfo, program, device, what);
  }

 private:
  using Devices = std::vector<cl_device_id>;

  static void announce(ProgramCallback notify, cl_program program, void* data) {
    const CallbackScope scope;
    if (notify != nullptr) notify(program, data);
  }

  // All of the object's, if the list is empty.
  static Devices devices_among(const Object& object, cl_uint count, const cl_device_id* list) {
    if ((count == 0) != (list == nullptr)) return_error(CL_INVALID_VALUE);
    for (cl_uint i = 0; i < count; ++i) {
      if (std::count(object.devices.begin(), object.devices.end(), list[i]) == 0)
        return_error(CL_INVALID_DEVICE);
    }
    return count == 0 ? object.devices : Devices(list, list + count);
  }

  [[nodiscard]] std::string full_options(const std::string& options) const {
    if (options_.as_given) return options;
    return options_.with_defaults(options) + " -cl-kernel-arg-info" +
           (options_.unoptimised ? " -cl-opt-disable" : "");
  }

  Object& add_program(cl_program program, Object& context, Devices devices) {
    return model_.create({.type = ObjectType::program,
                          .handle = program,
                          .parent = &context,
                          .devices = std::move(devices)});
  }

  const BuildOptions& options_;
};

}  // namespace

void track_programs(LayerStack& stack, Api& device, const BuildOptions& options) {
  stack.push<ProgramTracker>(device, options);
}

}  // namespace workbook::trace
