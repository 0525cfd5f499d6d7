#include "trace/recorder/contents.hpp"

#include "trace/recorder/state.hpp"

namespace workbook::trace {
namespace {

constexpr std::size_t kMostKeptBytes = 16 << 10;

void describe_image(ArgumentState& state, cl_mem image) {
  const auto format = ask<cl_image_format>(DRIVER(clGetImageInfo), image, CL_IMAGE_FORMAT);
  if (format.image_channel_order != CL_RGBA || format.image_channel_data_type != CL_UNORM_INT8)
    return;
  state.parameter.type = "uchar4";
  state.row_length = static_cast<int>(ask<size_t>(DRIVER(clGetImageInfo), image, CL_IMAGE_WIDTH));
  state.rows = static_cast<int>(ask<size_t>(DRIVER(clGetImageInfo), image, CL_IMAGE_HEIGHT));
}

}  // namespace

std::vector<ArgumentState> argument_states(const Object& kernel) {
  std::vector<ArgumentState> states;
  for (std::size_t i = 0; i < kernel.arguments.size(); ++i) {
    const Argument& argument = kernel.arguments[i];
    const Object* memory = look_up(argument.memory);
    ArgumentState& state = states.emplace_back(ArgumentState{
        .parameter = kernel.parameters[i],
        .bytes = memory != nullptr ? memory->bytes : argument.local_bytes + argument.value.size(),
        .before = argument.value});
    if (memory != nullptr && state.parameter.passing == Passing::image)
      describe_image(state, argument.memory);
  }
  return states;
}

void read_contents(Command& launch, std::string ArgumentState::*moment) {
  // The launch's own queue may be held up by a user event.
  cl_command_queue queue =
      create(DRIVER(clCreateCommandQueue), look_up(launch.queue)->context, settings().device, 0);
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
    ok(is_image ? DRIVER(clEnqueueReadImage)(queue, launch.buffers[i], CL_TRUE, origin.data(),
                                             region.data(), 0, 0, bytes.data(), 0, nullptr, nullptr)
                : DRIVER(clEnqueueReadBuffer)(queue, launch.buffers[i], CL_TRUE, 0, bytes.size(),
                                              bytes.data(), 0, nullptr, nullptr));
  }
  ok(DRIVER(clReleaseCommandQueue)(queue));
}

}  // namespace workbook::trace
