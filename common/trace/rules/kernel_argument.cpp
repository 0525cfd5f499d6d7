// An argument does not fit its parameter.
#include <utility>

#include "text/text.hpp"
#include "trace/rules/rule.hpp"

namespace workbook::trace {
namespace {

class KernelArgument : public HostRule {
 public:
  using HostRule::HostRule;

  void before_clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size,
                             const void* value) override {
    const Object& object = model_.objects.get(kernel, ObjectType::kernel);
    if (index >= object.parameters.size()) {
      return_error(CL_INVALID_ARG_INDEX, "argument-index",
                   {{"kernel", object.kernel_name},
                    {"parameters", count_of(object.parameters.size(), "parameter")},
                    {"index", index}});
    }
    if (!object.parameters[index].is_known) return;
    const Given given{object, object.parameters[index], index, size, value};
    if (given.parameter.passing == Passing::local) return check_local(given);
    if (given.parameter.passing == Passing::value) return check_value(given);
    check_handle(given);
  }

  void on_enqueue(CommandNode& launch) override {
    if (launch.kernel == nullptr) return;
    const std::vector<Parameter>& parameters = launch.details.kernel->parameters;
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      for (std::size_t j = 0; j < parameters.size(); ++j) {
        if (parameters[i].passing != Passing::image || launch.buffers[i] == nullptr ||
            launch.buffers[i] != launch.buffers[j] || !parameters[i].read_only ||
            parameters[j].read_only)
          continue;
        return report("image-read-and-written", {{"kernel", launch.kernel_name},
                                                 {"source", parameters[i].name},
                                                 {"target", parameters[j].name}});
      }
    }
  }

 private:
  struct Given {
    const Object& kernel;
    const Parameter& parameter;
    cl_uint index;
    std::size_t size;
    const void* value;
  };

  [[noreturn]] void misfit(const Given& given, cl_int code, std::string_view rule,
                           Fields fields = {}) const {
    fields.emplace_back("index", given.index);
    fields.emplace_back("kernel", given.kernel.kernel_name);
    fields.emplace_back("parameter", declaration_of(given.parameter));
    reject(code, rule, std::move(fields));
  }

  void check_local(const Given& given) const {
    if (given.value != nullptr) misfit(given, CL_INVALID_ARG_VALUE, "local-argument-has-value");
    if (given.size == 0) misfit(given, CL_INVALID_ARG_SIZE, "local-argument-size-zero");
  }

  void check_value(const Given& given) const {
    const std::size_t size = size_of_type(given.parameter.type);
    if (size == 0 || size == given.size) return;
    misfit(
        given, CL_INVALID_ARG_SIZE, "argument-size",
        {{"given", count_of(given.size, "byte")}, {"size", size}, {"type", given.parameter.type}});
  }

  void check_handle(const Given& given) const {
    const Passing passing = given.parameter.passing;
    const char* rule = passing == Passing::sampler ? "argument-not-a-sampler"
                       : passing == Passing::image ? "argument-not-an-image"
                                                   : "argument-not-a-buffer";
    if (given.size != sizeof(void*))
      misfit(given, CL_INVALID_ARG_SIZE, rule, {{"given", count_of(given.size, "byte")}});
    const void* handle = given.value != nullptr ? *static_cast<void* const*>(given.value) : nullptr;
    if (passing == Passing::sampler || handle == nullptr) return;
    if (model_.memory.allocation_at(handle) != nullptr ||
        model_.memory.allocation_at(given.value) != nullptr)
      misfit(given, CL_INVALID_MEM_OBJECT, "argument-svm-as-buffer");
    const Object* object = model_.objects.look_up(handle);
    if (passing == Passing::pipe) check_pipe(given, object);
    if (object == nullptr) misfit(given, CL_INVALID_MEM_OBJECT, rule, {{"unknown_handle", ""}});
    if (object->type != ObjectType::memory)
      misfit(given, CL_INVALID_MEM_OBJECT, rule, {{"given", facts_of(object->type).one}});
    const bool is_image = object->image_type != 0;
    if (is_image != (passing == Passing::image))
      misfit(given, CL_INVALID_MEM_OBJECT, rule, {{"given", is_image ? "an image" : "a buffer"}});
  }

  void check_pipe(const Given& given, const Object* pipe) const {
    if (pipe == nullptr || pipe->packet_bytes == 0)
      misfit(given, CL_INVALID_MEM_OBJECT, "argument-not-a-pipe");
    const std::size_t size = size_of_type(given.parameter.type);
    if (size == 0 || size == pipe->packet_bytes) return;
    misfit(given, CL_INVALID_ARG_VALUE, "pipe-packet-size",
           {{"given", count_of(pipe->packet_bytes, "byte")}, {"size", size}});
  }
};

}  // namespace

HostRule* new_kernel_argument_rule(const RuleContext& context) {
  return new KernelArgument(context);
}

}  // namespace workbook::trace
