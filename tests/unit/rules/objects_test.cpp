// References, platforms, devices, contexts, queues and programs.
#include "host.hpp"

namespace workbook::trace::tests {
namespace {

RULE("use-after-release") {
  buffer = clCreateBuffer(context, 0, kBytes, nullptr, nullptr);
  if (wrong) clReleaseMemObject(buffer);
  read(CL_TRUE);
  if (!wrong) clReleaseMemObject(buffer);
}

RULE("unknown-handle") {
  int no_queue = 0;
  clFlush(wrong ? reinterpret_cast<cl_command_queue>(&no_queue) : queue);
}

RULE("double-release") {
  cl_mem own = clCreateBuffer(context, 0, kBytes, nullptr, nullptr);
  if (!wrong) clRetainMemObject(own);
  clReleaseMemObject(own);
  clReleaseMemObject(own);
}

RULE("release-of-borrowed-object") {
  if (!wrong) clRetainCommandQueue(queue);
  clReleaseCommandQueue(queue);
}

RULE("object-leak") {
  clRetainContext(context);
  if (!wrong) clReleaseContext(context);
}

RULE("call-failed") {
  clFlush(wrong ? nullptr : queue);
}

RULE("query-room-too-small") {
  cl_ulong bytes = 0;
  clGetDeviceInfo(devices[0], CL_DEVICE_LOCAL_MEM_SIZE, wrong ? 4 : 8, &bytes, nullptr);
}

RULE("query-newer-than-device") {
  move_to({{.version = wrong ? "OpenCL 1.2" : "OpenCL 2.0"}});
  clGetDeviceInfo(devices[0], CL_DEVICE_SVM_CAPABILITIES, kBytes, data.data(), nullptr);
}

RULE("no-list-and-no-count") {
  cl_uint count = 0;
  clGetPlatformIDs(0, nullptr, wrong ? nullptr : &count);
}

RULE("context-without-device") {
  kept(clCreateContext(nullptr, wrong ? 0 : 1, devices.data(), nullptr, nullptr, nullptr));
}

RULE("context-across-platforms") {
  const PlayedMachine two = play({{.devices = {{}, {}}}, {.devices = {{}}}});
  devices = {two[0].devices[0].id, wrong ? two[1].devices[0].id : two[0].devices[1].id};
  kept(clCreateContext(nullptr, 2, devices.data(), nullptr, nullptr, nullptr));
}

RULE("different-contexts") {
  cl_command_queue earlier = queue;
  move_to({{}});
  fill(wrong ? earlier : queue);
}

// Returns the first part.
cl_device_id split(cl_device_id device, const std::vector<cl_device_partition_property>& properties,
                   cl_uint room = 4) {
  std::array<cl_device_id, 4> parts{};
  clCreateSubDevices(device, properties.data(), room, parts.data(), nullptr);
  for (cl_device_id part : parts) Host::kept(part);
  return parts[0];
}

RULE("no-sub-devices") {
  move_to({{}, {.partitions = {CL_DEVICE_PARTITION_EQUALLY}}});
  split(devices[wrong ? 0 : 1], {CL_DEVICE_PARTITION_EQUALLY, 2, 0});
}

RULE("no-partition-scheme") {
  split(devices[0],
        {wrong ? CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN : CL_DEVICE_PARTITION_EQUALLY, 2, 0});
}

RULE("partition-without-scheme") {
  split(devices[0], {wrong ? 2 : CL_DEVICE_PARTITION_EQUALLY, 2, 0});
}

RULE("partition-without-units") {
  split(devices[0], {CL_DEVICE_PARTITION_EQUALLY, wrong ? 0 : 1, 0});
}

RULE("partition-too-large") {
  split(devices[0], {CL_DEVICE_PARTITION_EQUALLY, wrong ? 5 : 4, 0});
}

RULE("partition-without-counts") {
  split(devices[0], {CL_DEVICE_PARTITION_BY_COUNTS, wrong ? 0 : 3, 0, 0});
}

RULE("partition-without-end") {
  split(devices[0], {CL_DEVICE_PARTITION_EQUALLY, 2, wrong ? 1 : 0});
}

RULE("sub-device-list-too-short") {
  split(devices[0], {CL_DEVICE_PARTITION_EQUALLY, 2, 0}, wrong ? 1 : 2);
}

RULE("sub-device-not-in-context") {
  devices = {split(devices[0], {CL_DEVICE_PARTITION_EQUALLY, 2, 0})};
  if (!wrong)
    context = kept(clCreateContext(nullptr, 1, devices.data(), nullptr, nullptr, nullptr));
  new_queue();
}

void queue_with(Host& host, const std::vector<cl_queue_properties>& properties) {
  Host::kept(clCreateCommandQueueWithProperties(host.context, host.devices[0], properties.data(),
                                                nullptr));
}

constexpr cl_queue_properties kOutOfOrder = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;

RULE("queue-property-name") {
  queue_with(*this, {wrong ? kOutOfOrder : CL_QUEUE_PROPERTIES, 0, 0});
}

RULE("no-device-enqueue") {
  move_to({{.version = "OpenCL 3.0", .device_enqueue = !wrong}});
  queue_with(*this, {CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE | kOutOfOrder, 0});
}

RULE("default-queue-not-on-device") {
  const cl_queue_properties bits = CL_QUEUE_ON_DEVICE_DEFAULT | kOutOfOrder;
  queue_with(*this, {CL_QUEUE_PROPERTIES, wrong ? bits : bits | CL_QUEUE_ON_DEVICE, 0});
}

RULE("device-queue-in-order") {
  queue_with(*this, {CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE | (wrong ? 0 : kOutOfOrder), 0});
}

RULE("program-build-failed") {
  clBuildProgram(new_program(wrong ? "error" : "int"), 0, nullptr, "", nullptr, nullptr);
}

// That of the first device, which is the only one that the program is built for.
std::vector<unsigned char> binary_on(Host& host, std::size_t room = 2 * sizeof(void*)) {
  cl_program program = host.new_program("int");
  clBuildProgram(program, 1, host.devices.data(), "", nullptr, nullptr);
  std::array<std::size_t, 2> sizes{};
  clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof sizes, sizes.data(), nullptr);
  std::vector<unsigned char> binary(sizes[0]);
  std::array<unsigned char*, 2> places{binary.data()};
  clGetProgramInfo(program, CL_PROGRAM_BINARIES, room, places.data(), nullptr);
  return binary;
}

void load(Host& host, const std::vector<unsigned char>& binary, cl_uint count = 1) {
  const unsigned char* start = binary.data();
  const std::size_t size = binary.size();
  cl_program program = Host::kept(clCreateProgramWithBinary(
      host.context, count, &host.devices.back(), &size, &start, nullptr, nullptr));
  if (program != nullptr) clBuildProgram(program, 0, nullptr, "", nullptr, nullptr);
}

RULE("binaries-need-pointers") {
  binary_on(*this, wrong ? 1 : sizeof(void*));
}

RULE("binary-lists-missing") {
  load(*this, binary_on(*this), wrong ? 0 : 1);
}

RULE("binary-empty") {
  load(*this, wrong ? std::vector<unsigned char>{} : binary_on(*this));
}

RULE("binary-damaged") {
  std::vector<unsigned char> binary = binary_on(*this);
  if (wrong) binary.pop_back();
  load(*this, binary);
}

RULE("binary-of-other-device") {
  move_to({{.name = "one"}, {.name = wrong ? "other" : "one"}});
  load(*this, binary_on(*this));
}

RULE("binary-of-other-driver") {
  move_to({{}, {.driver_version = wrong ? "2.0" : "1.0"}});
  load(*this, binary_on(*this));
}

RULE("program-has-kernels") {
  cl_program program = new_program("");
  clBuildProgram(program, 0, nullptr, "", nullptr, nullptr);
  cl_kernel kernel = kept(clCreateKernel(program, "k", nullptr));
  if (!wrong) clReleaseKernel(kernel);
  clBuildProgram(program, 0, nullptr, "", nullptr, nullptr);
}

TEST(ReleasedParent, IsOutOfReachUnlessAQueryReturnsIt) {
  for (const bool asks : {false, true}) {
    const Host host({.lenient = true});
    cl_program program = host.new_program("");
    clBuildProgram(program, 0, nullptr, "", nullptr, nullptr);
    cl_kernel kernel = clCreateKernel(program, "k", nullptr);
    clReleaseProgram(program);
    if (asks) clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof(cl_program), &program, nullptr);
    clRetainProgram(program);
    EXPECT_EQ(host.mistakes(), std::vector<std::string>(asks ? 0 : 1, "use-after-release"));
  }
}

TEST(Leak, IsPlacedAtTheRetainIfThereIsOne) {
  for (const bool retains : {false, true}) {
    Host host;
    cl_mem own = clCreateBuffer(host.context, 0, 4, nullptr, nullptr);
    if (retains) {
      clRetainMemObject(own);
      clReleaseMemObject(own);
    }
    const Recording recording = end_answer(false);
    end_check();
    EXPECT_EQ(host.entries.back().finding.frames, recording.calls[retains ? 1 : 0].frames);
  }
}

}  // namespace
}  // namespace workbook::trace::tests
