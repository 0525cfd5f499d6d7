// Kernel arguments, launches and native kernels.
#include "host.hpp"

namespace workbook::trace::tests {
namespace {

RULE("argument-index") {
  clSetKernelArg(new_kernel("int"), wrong ? 1 : 0, 4, data.data());
}

RULE("argument-size") {
  clSetKernelArg(new_kernel("float"), 0, wrong ? 8 : 4, data.data());
}

RULE("argument-not-set") {
  cl_kernel kernel = new_kernel("int,int");
  clSetKernelArg(kernel, 0, 4, data.data());
  clSetKernelArg(kernel, wrong ? 0 : 1, 4, data.data());
  launch(kernel);
}

RULE("local-argument-has-value") {
  clSetKernelArg(new_kernel("local int"), 0, 16, wrong ? data.data() : nullptr);
}

RULE("local-argument-size-zero") {
  clSetKernelArg(new_kernel("local int"), 0, wrong ? 0 : 16, nullptr);
}

RULE("argument-not-a-buffer") {
  kernel_on(wrong ? reinterpret_cast<cl_mem>(data.data()) : buffer);
}

RULE("argument-not-an-image") {
  cl_mem image = new_image();
  clSetKernelArg(new_kernel("image2d_t"), 0, wrong ? 4 : sizeof(cl_mem), &image);
}

RULE("argument-not-a-sampler") {
  cl_sampler sampler =
      kept(clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST, nullptr));
  clSetKernelArg(new_kernel("sampler_t"), 0, wrong ? 4 : sizeof(cl_sampler), &sampler);
}

RULE("argument-not-a-pipe") {
  kernel_on(wrong ? buffer : kept(clCreatePipe(context, 0, 4, 8, nullptr, nullptr)), "pipe int");
}

RULE("pipe-packet-size") {
  kernel_on(kept(clCreatePipe(context, 0, wrong ? 8 : 4, 8, nullptr, nullptr)), "pipe int");
}

RULE("sampler-repeat-not-normalised") {
  kept(clCreateSampler(context, wrong ? CL_FALSE : CL_TRUE, CL_ADDRESS_REPEAT, CL_FILTER_NEAREST,
                       nullptr));
}

RULE("program-not-built-for-device") {
  move_to({{}, {}});
  cl_program program = new_program("");
  clBuildProgram(program, 1, &devices[wrong ? 1 : 0], "", nullptr, nullptr);
  launch(kept(clCreateKernel(program, "k", nullptr)));
}

RULE("global-size") {
  launch(new_kernel(""), wrong ? 0 : 1);
}

RULE("local-size-does-not-divide") {
  launch(new_kernel(""), wrong ? 10 : 12, 4);
}

RULE("required-group-size") {
  launch(new_kernel("", "pairs"), 16, wrong ? 4 : 2);
}

RULE("group-too-large") {
  launch(new_kernel(""), 1024, wrong ? 1024 : 256);
}

RULE("group-larger-than-launch") {
  launch(new_kernel(""), wrong ? 64 : 1024, wrong ? 1024 : 64);
}

RULE("group-too-large-for-kernel") {
  cl_kernel kernel = new_kernel("");
  play_kernel(kernel, {.group_items = 16});
  launch(kernel, 64, wrong ? 32 : 16);
}

STRICT_RULE("group-side-too-large") {
  const Ids sides = wrong ? Ids{1, 1, 128} : Ids{128, 1, 1};
  clEnqueueNDRangeKernel(queue, new_kernel(""), 3, nullptr, sides.data(), sides.data(), 0, nullptr,
                         nullptr);
}

RULE("local-memory-limit") {
  cl_kernel kernel = new_kernel("local int");
  clSetKernelArg(kernel, 0, wrong ? 64 << 10 : kMostLocalBytes, nullptr);
  launch(kernel);
}

RULE("constant-memory-limit") {
  launch(kernel_on(new_buffer(0, kMostConstantBytes + (wrong ? 1 : 0)), "constant float"));
}

struct NativeArguments {
  void* first = nullptr;
  void* second = nullptr;
};

// A right call, of which each test spoils one part.
struct NativeCall {
  explicit NativeCall(Host& on) : host(on), arguments{on.buffer} {}

  void enqueue(const Host::Events& after = {}) {
    clEnqueueNativeKernel(host.queue, function, &arguments, bytes, 1, &host.buffer,
                          place != nullptr ? &place : nullptr, static_cast<cl_uint>(after.size()),
                          after.empty() ? nullptr : after.data(), nullptr);
  }

  Host& host;
  NativeArguments arguments;
  void(CL_CALLBACK* function)(void*) = [](void* block) {
    static_cast<char*>(static_cast<NativeArguments*>(block)->first)[Host::kBytes - 1] = 1;
  };
  std::size_t bytes = sizeof(NativeArguments);
  const void* place = &arguments.first;
};

RULE("no-native-kernels") {
  move_to({{.native_kernels = !wrong}});
  NativeCall(*this).enqueue();
}

RULE("native-function-null") {
  NativeCall call(*this);
  if (wrong) call.function = nullptr;
  call.enqueue();
}

RULE("native-arguments-missing") {
  NativeCall call(*this);
  if (wrong) call.bytes = 0;
  call.enqueue();
}

RULE("native-lists-differ") {
  NativeCall call(*this);
  if (wrong) call.place = nullptr;
  call.enqueue();
}

RULE("native-place-outside") {
  NativeCall call(*this);
  if (wrong) call.place = &buffer;
  call.enqueue();
}

RULE("native-place-mismatch") {
  NativeCall call(*this);
  if (wrong) call.place = &call.arguments.second;
  call.enqueue();
}

RULE("native-buffer-not-listed") {
  NativeCall call(*this);
  if (wrong) call.arguments.second = new_buffer();
  call.enqueue();
}

RULE("native-dangling-pointer") {
  NativeCall call(*this);
  cl_event gate = new_gate();
  std::vector<int> values(4);
  call.arguments.second = values.data();
  call.enqueue({gate});
  if (wrong) values = std::vector<int>(8);
  clSetUserEventStatus(gate, CL_COMPLETE);
}

STRICT_RULE("native-calls-opencl") {
  NativeCall call(*this);
  if (wrong) call.function = [](void* /*block*/) { clFinish(nullptr); };
  call.enqueue();
}

STRICT_RULE("native-throws") {
  NativeCall call(*this);
  if (wrong) call.function = [](void* /*block*/) { throw std::exception(); };
  call.enqueue();
}

STRICT_RULE("native-overrun") {
  buffer = new_buffer(0, wrong ? kBytes - 1 : kBytes);
  NativeCall(*this).enqueue();
}

RULE("argument-released") {
  cl_sampler sampler =
      clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST, nullptr);
  cl_kernel kernel = new_kernel("sampler_t");
  clSetKernelArg(kernel, 0, sizeof(cl_sampler), &sampler);
  if (wrong) clReleaseSampler(sampler);
  launch(kernel);
  if (!wrong) clReleaseSampler(sampler);
}

RULE("image-read-and-written") {
  cl_kernel kernel = new_kernel("image2d_t,write_only image2d_t");
  const std::array images{new_image(), new_image()};
  clSetKernelArg(kernel, 0, sizeof(cl_mem), &images.front());
  clSetKernelArg(kernel, 1, sizeof(cl_mem), wrong ? &images.front() : &images.back());
  launch(kernel);
}

TEST(KernelArgument, TellsAnImageFromABuffer) {
  const Host host;
  host.kernel_on(host.new_image());
  host.kernel_on(host.buffer, "image2d_t");
  EXPECT_EQ(host.mistakes(), (std::vector<std::string>{"argument-not-a-buffer", "call-failed",
                                                       "argument-not-an-image", "call-failed"}));
}

RULE("global-offset") {
  const size_t offset = wrong ? ~size_t{0} : 1;
  const size_t items = 4;
  clEnqueueNDRangeKernel(queue, new_kernel(""), 1, &offset, &items, nullptr, 0, nullptr, nullptr);
}

}  // namespace
}  // namespace workbook::trace::tests
