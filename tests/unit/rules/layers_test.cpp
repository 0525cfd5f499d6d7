// What the strict device and the other layers do, beside what the rules report.
#include "host.hpp"

namespace workbook::trace::tests {
namespace {

bool holds_poison(const void* memory) {
  std::uint32_t word = 0;
  std::memcpy(&word, memory, sizeof word);
  return is_poison(word);
}

auto calls_of(const Host& host, std::string_view function) {
  return std::count(host.driver.calls.begin(), host.driver.calls.end(), function);
}

TEST(StrictDevice, DeliversAReadOnlyAtItsWaitUnlessLenient) {
  for (const bool lenient : {false, true}) {
    Host host({.lenient = lenient});
    host.data.fill(5);
    host.write(CL_TRUE);
    host.data.fill(0);
    host.read(CL_FALSE);
    EXPECT_EQ(holds_poison(host.data.data()), !lenient);
    EXPECT_EQ(host.data[0] == 5, lenient);
    clFinish(host.queue);
    EXPECT_EQ(host.data[0], 5);
  }
}

TEST(StrictDevice, PoisonsUnmappedMemoryUnlessLenient) {
  for (const bool lenient : {false, true}) {
    Host host({.lenient = lenient});
    char* pointer = host.map(CL_MAP_WRITE);
    EXPECT_TRUE(holds_poison(pointer)) << "a new buffer";
    std::fill_n(pointer, Host::kBytes, 5);
    host.unmap(pointer);
    EXPECT_EQ(holds_poison(pointer), !lenient);
    host.read(CL_TRUE);
    EXPECT_EQ(host.data.back(), 5);
  }
}

TEST(StrictDevice, ShowsSharedMemoryOnlyWithinAMapUnlessLenient) {
  for (const bool lenient : {false, true}) {
    const Host host({.lenient = lenient});
    auto* start = static_cast<char*>(clSVMAlloc(host.context, CL_MEM_READ_WRITE, 8, 0));
    const char pattern = 5;
    clEnqueueSVMMemFill(host.queue, start, &pattern, 1, 8, 0, nullptr, nullptr);
    EXPECT_EQ(holds_poison(start), !lenient);
    clEnqueueSVMMap(host.queue, CL_TRUE, CL_MAP_READ, start, 8, 0, nullptr, nullptr);
    EXPECT_EQ(start[7], 5);
  }
}

TEST(Lenient, ReportsALimitOrAStaleHandleAndGoesOn) {
  for (const bool lenient : {false, true}) {
    Host host({.lenient = lenient});
    EXPECT_EQ(host.launch(host.new_kernel(""), 512, 512) != nullptr, lenient);
    clReleaseMemObject(host.buffer = host.new_buffer());
    EXPECT_EQ(host.read(CL_TRUE) != nullptr, lenient);
    const std::vector<std::string> found = host.mistakes();
    for (const char* rule : {"group-too-large", "use-after-release"})
      EXPECT_EQ(std::count(found.begin(), found.end(), rule), 1) << rule;
  }
}

TEST(Releases, ReachTheDriverOnlyWithoutTheStrictDevice) {
  for (const Strictness strictness : {Strictness::full, Strictness::none}) {
    const Host host({.strictness = strictness});
    clReleaseMemObject(host.new_buffer());
    EXPECT_EQ(calls_of(host, "clReleaseMemObject"), strictness == Strictness::none ? 1 : 0);
  }
}

TEST(Releases, OfEventsBalanceWithoutTheStrictDevice) {
  Host host({.strictness = Strictness::none});
  clReleaseEvent(host.fill(host.queue));
  clEnqueueBarrierWithWaitList(host.queue, 0, nullptr, nullptr);
  clFinish(host.queue);
  EXPECT_EQ(calls_of(host, "clReleaseEvent"), 2 + calls_of(host, "clRetainEvent"));
}

TEST(Releases, CallADestructorOnceNoCommandUsesTheBuffer) {
  Host host;
  int calls = 0;
  const auto count = [](cl_mem /*buffer*/, void* counter) { ++*static_cast<int*>(counter); };
  clSetMemObjectDestructorCallback(host.buffer = host.new_buffer(), count, &calls);
  host.fill(host.queue);
  clReleaseMemObject(host.buffer);
  EXPECT_EQ(calls, 0);
  clFinish(host.queue);
  EXPECT_EQ(calls, 1);
}

TEST(EntryPoints, PassAnUnmodelledCallThroughAndRecordIt) {
  Host host;
  cl_ulong now = 0;
  EXPECT_EQ(clGetHostTimer(host.devices[0], &now), CL_SUCCESS);
  EXPECT_EQ(calls_of(host, "clGetHostTimer"), 1);
  EXPECT_EQ(end_answer(false).count("clGetHostTimer"), 1);
}

TEST(EntryPoints, FollowClonedKernelsAndTheCommandsOnImages) {
  Host host;
  cl_kernel clone = Host::kept(clCloneKernel(host.kernel_on(host.buffer), nullptr));
  EXPECT_EQ(command_of(host.launch(clone))->buffers, std::vector{host.buffer});
  cl_mem image = host.new_image();
  const Ids origin{};
  const Ids region{4, 4, 1};
  clEnqueueFillImage(host.queue, image, host.data.data(), origin.data(), region.data(), 0, nullptr,
                     nullptr);
  clEnqueueCopyImage(host.new_queue(), image, host.new_image(), origin.data(), origin.data(),
                     region.data(), 0, nullptr, nullptr);
  EXPECT_EQ(host.mistakes(), std::vector<std::string>{"missing-dependency-across-queues"});
}

TEST(PlayedFailure, IsNotTheAnswersMistakeAndEndsWithTheCheck) {
  Host host;
  fail_call("clFlush", 2, CL_OUT_OF_HOST_MEMORY);
  EXPECT_EQ(clFlush(host.queue), CL_SUCCESS);
  EXPECT_EQ(clFlush(host.queue), CL_OUT_OF_HOST_MEMORY);
  EXPECT_EQ(host.mistakes(), std::vector<std::string>{});
  fail_call("clFlush", 1, CL_OUT_OF_HOST_MEMORY);
  host.end();
  begin_answer();
  EXPECT_EQ(clFlush(host.queue), CL_SUCCESS);
}

}  // namespace
}  // namespace workbook::trace::tests
