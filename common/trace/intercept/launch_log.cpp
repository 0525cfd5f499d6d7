#include "trace/intercept/launches.hpp"

namespace workbook::trace {
namespace {

class LaunchLog : public Layer {
 public:
  LaunchLog(Api& next, Model& model, Api& driver, const RecorderSettings& settings)
      : Layer(next, model), driver_(driver), settings_(settings) {}

  void clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t* offset, const size_t* global, const size_t* local,
                              cl_uint waits, const cl_event* wait_list, cl_event* event) override {
    if (settings_.skips_launches && settings_.skips_launches())
      return next_.clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
    next_.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, waits, wait_list,
                                 event);
  }

  void on_enqueue(CommandNode& launch) override {
    if (launch.kernel != nullptr && settings_.after_launch)
      launch.arguments = argument_states(*launch.details.kernel);
  }

  void on_start(CommandNode& launch) override {
    if (launch.kernel == nullptr) return;
    // A launch that a user event held back starts before the commands ahead of it have run.
    if (&launch == &model_.commands.issuing()) read_contents(launch, &ArgumentState::before);
    settings_.report(
        {.type = ReportEntry::Type::launching,
         .finding = {.file = launch.details.kernel->answer_file, .frames = launch.frames}});
  }

  void on_ran(CommandNode& launch) override {
    if (launch.kernel == nullptr) return;
    settings_.report({ReportEntry::Type::launched});
    read_contents(launch, &ArgumentState::after);
    if (settings_.after_launch) settings_.after_launch(launch);
  }

 private:
  static constexpr std::size_t kMostKeptBytes = 16 << 10;

  void describe_image(ArgumentState& state, cl_mem image) {
    const auto query = &Api::clGetImageInfo;
    const auto format = ask<cl_image_format>(driver_, query, image, CL_IMAGE_FORMAT);
    if (format.image_channel_order != CL_RGBA || format.image_channel_data_type != CL_UNORM_INT8)
      return;
    state.parameter.type = "uchar4";
    state.row_length = static_cast<int>(ask<size_t>(driver_, query, image, CL_IMAGE_WIDTH));
    state.rows = static_cast<int>(ask<size_t>(driver_, query, image, CL_IMAGE_HEIGHT));
  }

  // With their values, but without the contents of their buffers.
  std::vector<ArgumentState> argument_states(const Object& kernel) {
    std::vector<ArgumentState> states;
    for (std::size_t i = 0; i < kernel.arguments.size(); ++i) {
      const Argument& argument = kernel.arguments[i];
      const Object* memory = model_.objects.look_up(argument.memory);
      ArgumentState& state = states.emplace_back(ArgumentState{
          .parameter = kernel.parameters[i],
          .bytes = memory != nullptr ? memory->bytes : argument.local_bytes + argument.value.size(),
          .before = argument.value});
      if (memory != nullptr && state.parameter.passing == Passing::image)
        describe_image(state, argument.memory);
    }
    return states;
  }

  // Reads each buffer that is small enough into `before` or `after`.
  void read_contents(CommandNode& launch, std::string ArgumentState::*moment) {
    if (launch.arguments.empty()) return;
    const auto queue = private_queue(driver_, launch.details.kernel->context, settings_.device);
    for (std::size_t i = 0; i < launch.arguments.size(); ++i) {
      ArgumentState& state = launch.arguments[i];
      const bool is_image = state.parameter.passing == Passing::image;
      if (launch.buffers[i] == nullptr || state.parameter.passing == Passing::pipe ||
          state.bytes > kMostKeptBytes || (is_image && state.rows == 0))
        continue;
      std::string& bytes = state.*moment;
      bytes.resize(state.bytes);
      const Ids origin{};
      const Ids region{static_cast<size_t>(state.row_length), static_cast<size_t>(state.rows), 1};
      if (is_image) {
        driver_.clEnqueueReadImage(queue.get(), launch.buffers[i], CL_TRUE, origin.data(),
                                   region.data(), 0, 0, bytes.data(), 0, nullptr, nullptr);
      } else {
        driver_.clEnqueueReadBuffer(queue.get(), launch.buffers[i], CL_TRUE, 0, bytes.size(),
                                    bytes.data(), 0, nullptr, nullptr);
      }
    }
  }

  Api& driver_;
  const RecorderSettings& settings_;
};

}  // namespace

void add_launch_log(LayerStack& stack, Api& driver, const RecorderSettings& settings) {
  stack.push<LaunchLog>(driver, settings);
}

std::shared_ptr<std::remove_pointer_t<cl_command_queue>> private_queue(Api& driver,
                                                                       cl_context context,
                                                                       cl_device_id device) {
  return owned(driver, driver.clCreateCommandQueue(context, device, 0),
               &Api::clReleaseCommandQueue);
}

}  // namespace workbook::trace
