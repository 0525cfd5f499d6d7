// The check program of `workbook try`: it launches any kernel once, with every detector.
#include "verdict/playground.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <sstream>
#include <utility>

#include "check/case_record_json.hpp"
#include "check/check.hpp"
#include "check/playground/arguments.hpp"
#include "check/playground/response.hpp"
#include "check/session.hpp"
#include "text/text.hpp"

namespace workbook::playground {
namespace {

using Json = nlohmann::json;

constexpr int kMostWorkItems = 1 << 24;

// PoCL gives a prefix to a kernel that has the name of a built-in function, such as `dot`.
std::string name_of_kernel(const cl::Kernel& kernel) {
  const std::string name = kernel.getInfo<CL_KERNEL_FUNCTION_NAME>();
  return name.substr(name.starts_with("_cl_") ? 4 : 0);
}

// On a line of its own, and indented.
std::string signature_of(const cl::Kernel& kernel) {
  std::string list;
  for (const trace::Parameter& parameter : trace::parameters_of(kernel()))
    list += (list.empty() ? "" : ", ") + trace::declaration_of(parameter);
  return fmt::format("\n    kernel void {}({})", name_of_kernel(kernel), list);
}

cl::Kernel chosen_kernel(const cl::Program& program, const std::string& wanted) {
  std::vector<cl::Kernel> kernels;
  std::string signatures;
  std::istringstream names(program.getInfo<CL_PROGRAM_KERNEL_NAMES>());
  for (std::string name; std::getline(names, name, ';');) {
    const cl::Kernel& kernel = kernels.emplace_back(program, name.c_str());
    if (name_of_kernel(kernel) == wanted) return kernel;
    signatures += signature_of(kernel);
  }
  if (kernels.empty())
    throw WrongCall(
        "the file has no kernel\nA kernel is a function that starts with `kernel void`.");
  if (!wanted.empty())
    throw WrongCall(fmt::format("the file has no kernel {}. It has:{}", wanted, signatures));
  if (kernels.size() == 1) return kernels.front();
  throw WrongCall("the file has several kernels. Choose one with --kernel NAME:" + signatures);
}

std::array<std::size_t, 3> sides_of(check::Shape shape) {
  const auto side = [](int length) { return static_cast<std::size_t>(std::max(length, 1)); };
  return {side(shape.width), side(shape.height), side(shape.depth)};
}

cl::NDRange range_of(check::Shape shape) {
  const auto [x, y, z] = sides_of(shape);
  if (shape.count() == 0) return cl::NullRange;
  if (shape.dimensions() == 1) return {x};
  return shape.dimensions() == 2 ? cl::NDRange(x, y) : cl::NDRange(x, y, z);
}

check::Shape size_option(const Json& request, const char* name) {
  const std::string text = request.at(name);
  try {
    return text.empty() ? check::Shape{} : parse_shape(text, kMostWorkItems);
  } catch (const WrongCall& error) {
    throw WrongCall(fmt::format("--{} is wrong: {}", name, error.what()));
  }
}

struct Sizes {
  check::Shape global{};
  check::Shape local{};  // Empty if the driver is to choose.
};

Sizes sizes_for(const cl::Kernel& kernel, const Json& request) {
  Sizes sizes{size_option(request, "global"), size_option(request, "local")};
  if (sizes.global.count() == 0) {
    throw WrongCall(
        "--global is missing\nGive the number of work-items, as in --global 8, or --global 4,4 for "
        "two dimensions.");
  }
  const int dimensions = sizes.global.dimensions();
  if (sizes.local.count() == 0) {
    const auto required =
        kernel.getWorkGroupInfo<CL_KERNEL_COMPILE_WORK_GROUP_SIZE>(check::device());
    const auto side = [&](int d) { return d < dimensions ? static_cast<int>(required[d]) : 0; };
    sizes.local = {side(0), side(1), side(2)};
    if (sizes.local.count() == 0) return sizes;
  }
  if (sizes.local.dimensions() != dimensions) {
    throw WrongCall(fmt::format("--global has {}, but --local has {}",
                                count_of(dimensions, "dimension"), sizes.local.dimensions()));
  }
  for (int d = 0; d < dimensions; ++d) {
    const std::size_t items = sides_of(sizes.global)[d];
    const std::size_t group = sides_of(sizes.local)[d];
    if (items % group == 0) continue;
    throw WrongCall(fmt::format(
        "the global size {} is not a multiple of the group size {}\nA launch consists of whole "
        "work-groups. Round --global up to {}, and let the extra work-items do nothing.",
        items, group, (items / group + 1) * group));
  }
  return sizes;
}

// A launch, with the objects that its arguments need.
class KernelRun {
 public:
  KernelRun(cl::Kernel kernel, std::vector<GivenArgument> arguments)
      : kernel_(std::move(kernel)), arguments_(std::move(arguments)) {}

  Json response(const Sizes& sizes) {
    std::vector<check::Shape> shapes;
    for (cl_uint i = 0; i < arguments_.size(); ++i) {
      set_argument(i);
      shapes.push_back(arguments_[i].shape);
    }
    check::case_record::expect_shapes(shapes);
    cl::Event done;
    queue_.enqueueNDRangeKernel(kernel_, cl::NullRange, range_of(sizes.global),
                                range_of(sizes.local), nullptr, &done);
    queue_.finish();
    std::vector<std::string> after(arguments_.size());
    for (std::size_t i = 0; i < arguments_.size(); ++i) after[i] = contents_of(i);

    using check::case_record::shape_json;
    Json response = {{"notes", Json::array()}};
    response["launch"] = {{"kernel", name_of_kernel(kernel_)},
                          {"global", shape_json(sizes.global)},
                          {"local", sizes.local.count() > 0 ? shape_json(sizes.local) : Json()},
                          {"offset", Json::array()}};
    const auto trace = trace::command_of(done())->trace;
    add_arguments(arguments_, after, trace.get(), response);
    if (!trace)
      response["notes"].push_back(
          "This launch is large, so races were looked for only in some of its groups.");
    const auto is_local = [](const trace::Array& array) {
      return array.space == trace::Space::local;
    };
    if (trace && sizes.local.count() == 0 &&
        std::any_of(trace->arrays.begin(), trace->arrays.end(), is_local)) {
      response["notes"].push_back(
          "Without --local, a group may have only one work-item, which hides races in local "
          "memory.");
    }
    return response;
  }

 private:
  void set_argument(cl_uint index) {
    GivenArgument& argument = arguments_[index];
    void* values = argument.bytes.empty() ? nullptr : argument.bytes.data();
    const cl_mem_flags flags = CL_MEM_READ_WRITE | (values != nullptr ? CL_MEM_COPY_HOST_PTR : 0);
    const auto sides = sides_of(argument.shape);
    if (argument.parameter.passing == trace::Passing::image) {
      check::require_images();
      images_[index] = cl::Image2D(check::context(), flags, {CL_RGBA, CL_UNORM_INT8}, sides[0],
                                   sides[1], 0, values);
      kernel_.setArg(index, images_[index]);
    } else if (argument.parameter.passing == trace::Passing::sampler) {
      samplers_[index] =
          cl::Sampler(check::context(), CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE,
                      argument.bytes == "linear" ? CL_FILTER_LINEAR : CL_FILTER_NEAREST);
      kernel_.setArg(index, samplers_[index]);
    } else if (argument.is_memory_object()) {
      buffers_[index] = cl::Buffer(check::context(), flags, argument.size(), values);
      kernel_.setArg(index, buffers_[index]);
    } else {
      kernel_.setArg(index, argument.size(), values);
    }
  }

  std::string contents_of(std::size_t index) {
    const GivenArgument& argument = arguments_[index];
    std::string bytes(argument.is_memory_object() ? argument.size() : 0, '\0');
    if (buffers_.contains(index))
      queue_.enqueueReadBuffer(buffers_[index], CL_TRUE, 0, bytes.size(), bytes.data());
    if (images_.contains(index)) {
      queue_.enqueueReadImage(images_[index], CL_TRUE, std::array<std::size_t, 3>{},
                              sides_of(argument.shape), 0, 0, bytes.data());
    }
    return bytes;
  }

  cl::Kernel kernel_;
  std::vector<GivenArgument> arguments_;
  cl::CommandQueue queue_ = check::make_queue();
  std::map<std::size_t, cl::Buffer> buffers_;
  std::map<std::size_t, cl::Image2D> images_;
  std::map<std::size_t, cl::Sampler> samplers_;
};

Json run_kernel(const cl::Kernel& kernel, const Json& request) {
  std::vector<GivenArgument> arguments =
      parse_arguments(trace::parameters_of(kernel()), request.at("arguments"));
  const Sizes sizes = sizes_for(kernel, request);
  infer_shapes(arguments, sizes.global, sizes.local);
  check::describe("global size {}{}", sizes.global,
                  sizes.local.count() > 0 ? fmt::format(", groups of {}", sizes.local) : "");
  try {
    return KernelRun(kernel, std::move(arguments)).response(sizes);
  } catch (const cl::Error& error) {
    const ocl::Error cause(error.err(), error.what(), ocl::usual_cause(error.err()));
    check::stop(
        finding_for("launch-refused", {{"error", cause.what()}}, trace::answer_file_of(kernel())));
  }
}

Json response_to(const Json& request) {
  const cl::Program program = check::answer_program(request.at("stem").get<std::string>(),
                                                    {request.at("options").get<std::string>()});
  std::string signature;
  try {
    const cl::Kernel kernel = chosen_kernel(program, request.at("kernel").get<std::string>());
    signature = "\nThe kernel is:" + signature_of(kernel);
    return run_kernel(kernel, request);
  } catch (const WrongCall& error) {
    return {{"wrong_call", error.what() + signature}};
  }
}

using Playground = check::Check;

TEST_F(Playground, RunsTheKernel) {
  const fs::path folder = check::answers_folder();
  const Json response = response_to(Json::parse(read_file(folder / kRequestFile)));
  write_file(folder / kResponseFile, response.dump(-1, ' ', false, Json::error_handler_t::replace));
}

}  // namespace
}  // namespace workbook::playground
