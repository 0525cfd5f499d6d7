// How the strict device follows its traits, and which releases it passes on.
#include "host.hpp"

namespace workbook::trace::tests {
namespace {

std::size_t limit_of(cl_kernel kernel) {
  std::size_t limit = 0;
  clGetKernelWorkGroupInfo(kernel, nullptr, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit,
                           nullptr);
  return limit;
}

template <typename T>
T stated_by(const Host& host, cl_device_info what) {
  T value{};
  clGetDeviceInfo(host.devices[0], what, sizeof value, &value, nullptr);
  return value;
}

auto passed_on(const Host& host, std::string_view function) {
  return std::count(host.driver.calls.begin(), host.driver.calls.end(), function);
}

TEST(Traits, GiveEachKernelItsOwnLimit) {
  Host host;
  play_traits({.group_items = 512, .kernel_items = {448, 320}});
  cl_kernel first = host.new_kernel("", "first");
  cl_kernel second = host.new_kernel("", "second");
  EXPECT_EQ(limit_of(first), 448U);
  EXPECT_NE(host.launch(first, 448, 448), nullptr);
  EXPECT_EQ(host.launch(second, 320, 320), nullptr) << "it has not been asked";
  EXPECT_EQ(host.mistakes().front(), "group-too-large-for-kernel");
  EXPECT_EQ(limit_of(second), 320U);
  EXPECT_NE(host.launch(second, 320, 320), nullptr);
  EXPECT_EQ(host.launch(second, 448, 448), nullptr);
  EXPECT_EQ(limit_of(host.new_kernel("", "first")), 448U);
}

TEST(Traits, NeverExceedTheRealDevice) {
  const Host host;
  play_traits({.group_items = 1024, .kernel_items = {768}, .base_alignment_bits = 32});
  EXPECT_EQ(stated_by<std::size_t>(host, CL_DEVICE_MAX_WORK_GROUP_SIZE), 512U);
  EXPECT_EQ(limit_of(host.new_kernel("")), 512U);
  EXPECT_EQ(stated_by<cl_uint>(host, CL_DEVICE_MEM_BASE_ADDR_ALIGN), 128U);
}

TEST(Traits, StateASmallLimitButAcceptThePromisedGroup) {
  const Host host;
  std::set<std::string> shown;
  play_traits({.group_items = 128, .kernel_items = {32}, .on_shown = [&](const ShownTrait& trait) {
                 shown.insert(trait.query + " " + std::to_string(trait.value));
               }});
  cl_kernel kernel = host.new_kernel("");
  EXPECT_EQ(limit_of(kernel), 32U);
  EXPECT_NE(host.launch(kernel, 256, 256), nullptr);
  EXPECT_EQ(shown, std::set<std::string>{"CL_KERNEL_WORK_GROUP_SIZE 32"});
  EXPECT_EQ(stated_by<Ids>(host, CL_DEVICE_MAX_WORK_ITEM_SIZES), (Ids{128, 128, 64}));
}

TEST(Traits, CallBackAtOnceOnlyForACommandThatCanRun) {
  const auto count = [](cl_event /*event*/, cl_int /*status*/, void* calls) {
    ++*static_cast<int*>(calls);
  };
  for (const bool at_once : {false, true}) {
    int calls = 0;
    Host host;
    play_traits({.calls_back_at_once = at_once});
    clSetEventCallback(host.fill(host.queue), CL_COMPLETE, count, &calls);
    cl_event gate = host.new_gate();
    clSetEventCallback(host.fill(host.queue, {gate}), CL_COMPLETE, count, &calls);
    EXPECT_EQ(calls, at_once ? 1 : 0);
    end_answer(true);
    clSetUserEventStatus(gate, CL_COMPLETE);
    clFinish(host.queue);
    EXPECT_EQ(calls, 2);
    end_check();
  }
}

TEST(Releases, OfItsKernelsReachTheDriverBeforeAProgramIsBuiltAgain) {
  const Host host;
  cl_program program = host.new_program("");
  clBuildProgram(program, 0, nullptr, "", nullptr, nullptr);
  clReleaseKernel(clCreateKernel(program, "k", nullptr));
  clReleaseKernel(host.new_kernel(""));
  EXPECT_EQ(passed_on(host, "clReleaseKernel"), 0);
  clBuildProgram(program, 0, nullptr, "", nullptr, nullptr);
  EXPECT_EQ(passed_on(host, "clReleaseKernel"), 1);
}

TEST(Releases, OfTheOldestBuffersReachTheDriverOnceTheyTakeMuchMemory) {
  const Host host({.strictness = Strictness::handles_only});
  const auto make_and_release = [&] { clReleaseMemObject(host.new_buffer(0, 64 << 20)); };
  for (int i = 0; i < 3; ++i) make_and_release();
  EXPECT_EQ(passed_on(host, "clReleaseMemObject"), 0);
  make_and_release();
  EXPECT_EQ(passed_on(host, "clReleaseMemObject"), 3);
}

}  // namespace
}  // namespace workbook::trace::tests
