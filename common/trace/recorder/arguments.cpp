#include <fmt/format.h>

#include "text/text.hpp"
#include "trace/recorder/launch.hpp"
#include "trace/recorder/state.hpp"
#include "trace/recorder/svm.hpp"

namespace workbook::trace {
namespace {

constexpr cl_bitfield kPipeQualifier = 1 << 3;  // OpenCL 2.0's CL_KERNEL_ARG_TYPE_PIPE.

template <typename Function, typename... Arguments>
std::string ask_text(Function function, Arguments... arguments) {
  std::array<char, 1024> text{};
  ok(function(arguments..., text.size() - 1, text.data(), nullptr));
  return text.data();
}

Parameter parameter_at(cl_kernel kernel, cl_uint index) {
  const auto query = DRIVER(clGetKernelArgInfo);
  Parameter parameter{.name = ask_text(query, kernel, index, CL_KERNEL_ARG_NAME),
                      .type = ask_text(query, kernel, index, CL_KERNEL_ARG_TYPE_NAME)};
  parameter.type = trim(parameter.type.substr(0, parameter.type.find('*')));
  const auto space = ask<cl_uint>(query, kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER);
  const auto access = ask<cl_uint>(query, kernel, index, CL_KERNEL_ARG_ACCESS_QUALIFIER);
  const auto qualifiers = ask<cl_bitfield>(query, kernel, index, CL_KERNEL_ARG_TYPE_QUALIFIER);
  if (space == CL_KERNEL_ARG_ADDRESS_GLOBAL) parameter.passing = Passing::global;
  if (space == CL_KERNEL_ARG_ADDRESS_CONSTANT) parameter.passing = Passing::constant;
  if (space == CL_KERNEL_ARG_ADDRESS_LOCAL) parameter.passing = Passing::local;
  if (access != CL_KERNEL_ARG_ACCESS_NONE) parameter.passing = Passing::image;
  if ((qualifiers & kPipeQualifier) != 0) parameter.passing = Passing::pipe;
  if (parameter.type == "sampler_t") parameter.passing = Passing::sampler;
  parameter.read_only = (qualifiers & CL_KERNEL_ARG_TYPE_CONST) != 0 ||
                        parameter.passing == Passing::constant ||
                        access == CL_KERNEL_ARG_ACCESS_READ_ONLY;
  return parameter;
}

class ArgumentSetter {
 public:
  ArgumentSetter(const Object& kernel, cl_uint index, std::size_t size, const void* value)
      : kernel_(kernel),
        parameter_(kernel.parameters[index]),
        index_(index),
        size_(size),
        value_(value) {}

  [[nodiscard]] Argument checked() const {
    if (parameter_.passing == Passing::local) {
      if (value_ != nullptr || size_ == 0) {
        reject(value_ != nullptr ? CL_INVALID_ARG_VALUE : CL_INVALID_ARG_SIZE,
               value_ != nullptr ? "a value" : "a size of 0",
               "Local memory takes its size in bytes and a null pointer, or cl::Local(bytes).");
      }
      return {.set = true, .local_bytes = size_};
    }
    if (parameter_.passing != Passing::value) {
      cl_mem memory = handle();
      if (parameter_.passing != Passing::sampler) return {.set = true, .memory = memory};
    }
    const std::size_t size = size_of_type(parameter_.type);
    if (size != 0 && size != size_) {
      reject(CL_INVALID_ARG_SIZE, fmt::format("{} instead of {}", count_of(size_, "byte"), size),
             fmt::format("Nothing converts an argument for you. Pass a cl_{}.", parameter_.type));
    }
    if (value_ == nullptr) return {.set = true};
    return {.set = true, .value = {static_cast<const char*>(value_), size_}};
  }

 private:
  // Null for a sampler, and for the null buffer that OpenCL allows.
  [[nodiscard]] cl_mem handle() const {
    const char* advice =
        parameter_.passing == Passing::sampler
            ? "To setArg, pass the cl::Sampler. To clSetKernelArg, pass sizeof(cl_sampler) and the "
              "address of the cl_sampler."
        : parameter_.passing == Passing::image
            ? "A kernel cannot reach the host's pixels, only an image. To setArg, pass the "
              "cl::Image2D. To clSetKernelArg, pass sizeof(cl_mem) and the address of the cl_mem."
            : "A kernel cannot reach the host's vector or array, only a buffer. To clSetKernelArg, "
              "pass sizeof(cl_mem) and the address of the cl_mem, as in &buffer. To the setArg of "
              "opencl.hpp, pass the cl::Buffer itself.";
    if (size_ != sizeof(void*)) reject(CL_INVALID_ARG_SIZE, count_of(size_, "byte"), advice);
    void* given = value_ != nullptr ? *static_cast<void* const*>(value_) : nullptr;
    if (parameter_.passing == Passing::sampler) {
      use(given, Type::sampler);
      return nullptr;
    }
    if (given == nullptr) return nullptr;
    if (is_svm(given) || is_svm(value_)) {
      reject(CL_INVALID_MEM_OBJECT, "shared memory as if that were a buffer",
             "A shared pointer has a call of its own, clSetKernelArgSVMPointer.");
    }
    if (parameter_.passing == Passing::pipe) require_pipe(look_up(given));
    if (look_up(given) == nullptr)
      reject(CL_INVALID_MEM_OBJECT, "something that is no buffer", advice);
    require_same_context(kernel_, use(given, Type::memory));
    return static_cast<cl_mem>(given);
  }

  void require_pipe(const Object* given) const {
    if (given == nullptr || given->packet_bytes == 0) {
      reject(CL_INVALID_MEM_OBJECT, "something that is no pipe",
             "Pass the cl_mem that clCreatePipe returns, or a cl::Memory that holds it.");
    }
    const std::size_t size = size_of_type(parameter_.type);
    if (size == 0 || size == given->packet_bytes) return;
    reject(CL_INVALID_ARG_VALUE, "a pipe for packets of " + count_of(given->packet_bytes, "byte"),
           fmt::format("Such a packet has {}. clCreatePipe takes the bytes of one packet, and then "
                       "a number of packets.",
                       size));
  }

  [[noreturn]] void reject(cl_int code, const std::string& given, const std::string& advice) const {
    forbid(code, Kind::wrong_argument,
           fmt::format("argument {} of {} is `{}`, but it is given {}\n{}", index_,
                       kernel_.kernel_name, declaration_of(parameter_), given, advice));
  }

  const Object& kernel_;
  const Parameter& parameter_;
  cl_uint index_;
  std::size_t size_;
  const void* value_;
};

}  // namespace

void add_kernel(cl_kernel kernel, cl_program program) {
  Object& object = add_object(kernel, Type::kernel, program);
  object.answer_file = look_up(program)->answer_file;
  object.kernel_name = ask_text(DRIVER(clGetKernelInfo), kernel, CL_KERNEL_FUNCTION_NAME);
  const auto count = ask<cl_uint>(DRIVER(clGetKernelInfo), kernel, CL_KERNEL_NUM_ARGS);
  for (cl_uint index = 0; index < count; ++index) {
    object.parameters.push_back(parameter_at(kernel, index));
  }
  object.arguments.resize(count);
}

void set_argument(cl_kernel kernel, cl_uint index, std::size_t size, const void* value) {
  Object& object = use(kernel, Type::kernel);
  if (index >= object.parameters.size()) {
    refuse(CL_INVALID_ARG_INDEX,
           fmt::format("{} has {}, counted from 0, so there is no number {}.", object.kernel_name,
                       count_of(object.parameters.size(), "parameter"), index));
  }
  const Argument argument = ArgumentSetter(object, index, size, value).checked();
  ok(DRIVER(clSetKernelArg)(kernel, index, size, value));
  object.arguments[index] = argument;
}

std::vector<Parameter> parameters_of(cl_kernel kernel) {
  return look_up(kernel)->parameters;
}

std::string answer_file_of(cl_kernel kernel) {
  return look_up(kernel)->answer_file;
}

void set_answer_file(cl_program program, const std::string& file) {
  look_up(program)->answer_file = file;
}

}  // namespace workbook::trace
