// Buffers, images, transfers and maps.
#include "host.hpp"
#include "trace/model/heap.hpp"

namespace workbook::trace::tests {
namespace {

RULE("buffer-size") {
  new_buffer(0, wrong ? 0 : 1);
}

RULE("contradicting-memory-flags") {
  new_buffer(CL_MEM_READ_ONLY | (wrong ? CL_MEM_WRITE_ONLY : CL_MEM_HOST_WRITE_ONLY));
}

cl_mem part_of(cl_mem buffer, cl_buffer_region region) {
  return Host::kept(clCreateSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, nullptr));
}

RULE("sub-buffer-of-sub-buffer") {
  cl_mem part = part_of(buffer, {0, 32});
  part_of(wrong ? part : buffer, {0, 16});
}

RULE("sub-buffer-empty") {
  part_of(buffer, {16, wrong ? 0U : 1U});
}

RULE("sub-buffer-too-large") {
  part_of(buffer, {16, wrong ? 49U : 48U});
}

RULE("sub-buffer-misaligned") {
  part_of(buffer, {wrong ? 8U : 16U, 16});
}

RULE("transfer-size-zero") {
  read(CL_TRUE, nullptr, wrong ? 0 : 1);
}

RULE("transfer-beyond-buffer") {
  read(CL_TRUE, nullptr, wrong ? kBytes + 1 : kBytes);
}

RULE("null-host-pointer") {
  clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 4, wrong ? nullptr : data.data(), 0, nullptr,
                      nullptr);
}

RULE("host-access-flags") {
  buffer = new_buffer(wrong ? CL_MEM_HOST_WRITE_ONLY : CL_MEM_HOST_READ_ONLY);
  read(CL_TRUE);
}

RULE("fill-pattern") {
  clEnqueueFillBuffer(queue, buffer, data.data(), wrong ? 3 : 4, 0, 12, 0, nullptr, nullptr);
}

RULE("host-array-overrun") {
  std::vector<char> to(wrong ? kBytes - 1 : kBytes);
  read(CL_TRUE, to.data());
}

// The buffer has rows of `pitch` bytes, and the host's lie side by side.
void read_rect(Host& host, Ids region, std::size_t pitch = 16, void* to = nullptr) {
  const Ids origin{};
  clEnqueueReadBufferRect(host.queue, host.buffer, CL_TRUE, origin.data(), origin.data(),
                          region.data(), pitch, 0, 0, 0, to != nullptr ? to : host.data.data(), 0,
                          nullptr, nullptr);
}

RULE("rect-beyond-buffer") {
  read_rect(*this, {8, wrong ? 5U : 4U, 1});
}

RULE("rect-beyond-host-array") {
  std::vector<char> to(wrong ? 31 : 32);
  read_rect(*this, {8, 4, 1}, 16, to.data());
}

RULE("region-side-zero") {
  read_rect(*this, {8, 4, wrong ? 0U : 1U});
}

RULE("region-too-large") {
  read_rect(*this, {8, wrong ? ~0U : 4U, 1});
}

RULE("rect-pitch-too-short") {
  read_rect(*this, {8, 4, 1}, wrong ? 7 : 8);
}

void read_image(Host& host, Ids region, std::size_t pitch) {
  const Ids origin{};
  clEnqueueReadImage(host.queue, host.new_image(), CL_TRUE, origin.data(), region.data(), pitch, 0,
                     host.data.data(), 0, nullptr, nullptr);
}

RULE("region-beyond-image") {
  read_image(*this, {wrong ? 16U : 4U, 4, 1}, 0);
}

RULE("image-pitch-too-short") {
  read_image(*this, {4, 4, 1}, wrong ? 4 : 16);
}

RULE("read-used-before-wait") {
  read(wrong ? CL_FALSE : CL_TRUE);
  clFinish(queue);
}

RULE("return-before-transfer-ends") {
  cl_event done = read(CL_FALSE);
  if (!wrong) clWaitForEvents(1, &done);
}

RULE("write-source-changed") {
  write(CL_FALSE);
  if (!wrong) clFinish(queue);
  data.back() = 1;
  clFinish(queue);
}

RULE("transfer-memory-freed") {
  {
    const std::vector<char> from(kBytes);
    write(wrong ? CL_FALSE : CL_TRUE, from.data());
  }
  clFinish(queue);
}

RULE("transfers-share-host-memory") {
  cl_command_queue first = queue;
  data.fill(1);
  read(CL_FALSE);
  if (wrong) queue = new_queue();
  buffer = new_buffer();
  write(CL_FALSE);
  clFinish(first);
  clFinish(queue);
}

RULE("host-pointer-freed") {
  {
    std::vector<char> array(kBytes);
    buffer = new_buffer(wrong ? CL_MEM_USE_HOST_PTR : CL_MEM_COPY_HOST_PTR, kBytes, array.data());
  }
  read(CL_TRUE);
}

RULE("host-pointer-without-map") {
  launch(kernel_on(
      new_buffer(wrong ? CL_MEM_USE_HOST_PTR : CL_MEM_COPY_HOST_PTR, kBytes, data.data())));
}

RULE("contradicting-map-flags") {
  if (char* pointer = map(CL_MAP_WRITE_INVALIDATE_REGION | (wrong ? CL_MAP_READ : 0)))
    unmap(pointer);
}

RULE("unmap-of-unknown-pointer") {
  unmap(map(CL_MAP_READ) + (wrong ? 1 : 0));
}

RULE("unmap-before-wait") {
  unmap(map(CL_MAP_READ, wrong ? CL_FALSE : CL_TRUE));
  clFinish(queue);
}

RULE("map-leak") {
  char* pointer = map(CL_MAP_READ);
  if (!wrong) unmap(pointer);
}

RULE("buffer-still-mapped") {
  char* pointer = map(CL_MAP_READ);
  launch(kernel_on(buffer, wrong ? "global float" : "global const float"));
  unmap(pointer);
}

STRICT_RULE("write-outside-map") {
  char* pointer = map(CL_MAP_WRITE);
  pointer[wrong ? kBytes : kBytes - 1] = 1;
  unmap(pointer);
}

STRICT_RULE("write-after-unmap") {
  char* pointer = map(CL_MAP_WRITE);
  pointer[0] = 1;
  unmap(pointer);
  if (wrong) pointer[0] = 2;
}

// The host's own array stays readable.
STRICT_RULE("read-after-unmap") {
  if (!wrong) buffer = new_buffer(CL_MEM_USE_HOST_PTR, kBytes, data.data());
  unmap(map(CL_MAP_READ));
}

RULE("sub-buffer-flags") {
  const cl_buffer_region region{0, 16};
  kept(clCreateSubBuffer(new_buffer(CL_MEM_HOST_READ_ONLY),
                         wrong ? CL_MEM_HOST_WRITE_ONLY : CL_MEM_HOST_NO_ACCESS,
                         CL_BUFFER_CREATE_TYPE_REGION, &region, nullptr));
}

RULE("copy-overlap") {
  clEnqueueCopyBuffer(queue, buffer, part_of(buffer, {16, 32}), 0, 0, wrong ? 17 : 16, 0, nullptr,
                      nullptr);
}

STRICT_RULE("read-destination-changed") {
  read(CL_FALSE);
  if (!wrong) clFinish(queue);
  data.back() = 1;
  clFinish(queue);
}

RULE("transfer-variable-ended") {
  write(CL_FALSE);
  if (!wrong) clFinish(queue);
  workbook_variable_ends(data.data(), data.size());
  clFinish(queue);
}

RULE("held-transfer-memory-freed") {
  cl_event gate = new_gate();
  fill(queue, {gate});
  write(CL_FALSE);
  if (wrong) workbook_variable_ends(data.data(), data.size());
  clSetUserEventStatus(gate, CL_COMPLETE);
  clFinish(queue);
}

STRICT_RULE("host-pointer-changed") {
  launch(kernel_on(new_buffer(CL_MEM_USE_HOST_PTR, kBytes, data.data())));
  if (wrong) data.back() = 1;
  clFinish(queue);
}

TEST(HostPointer, MustOutliveItsCommandsAndMayBeReadIntoItself) {
  for (const bool waits : {false, true}) {
    Host host;
    host.buffer = host.new_buffer(CL_MEM_USE_HOST_PTR, Host::kBytes, host.data.data());
    host.launch(host.kernel_on(host.buffer));
    if (waits) {
      host.read(CL_FALSE);
      clFinish(host.queue);
    }
    workbook_variable_ends(host.data.data(), host.data.size());
    EXPECT_EQ(host.mistakes(), std::vector<std::string>(waits ? 0 : 1, "host-pointer-freed"));
  }
}

RULE("host-pointer-in-two-buffers") {
  new_buffer(CL_MEM_USE_HOST_PTR, wrong ? 33 : 32, data.data());
  launch(kernel_on(new_buffer(CL_MEM_USE_HOST_PTR, 32, &data[32])));
}

TEST(HostPointer, MayGoToANewBufferIfTheOldOneIsNeverUsedAgain) {
  for (const bool uses_old : {false, true}) {
    Host host;
    cl_mem old = host.new_buffer(CL_MEM_USE_HOST_PTR, Host::kBytes, host.data.data());
    host.buffer = old;
    host.launch(host.kernel_on(old));
    host.read(CL_TRUE);
    host.buffer = host.new_buffer(CL_MEM_USE_HOST_PTR, Host::kBytes, host.data.data());
    host.launch(host.kernel_on(host.buffer));
    if (uses_old) host.buffer = old;
    host.read(CL_TRUE);
    EXPECT_EQ(host.mistakes(),
              std::vector<std::string>(uses_old ? 1 : 0, "host-pointer-in-two-buffers"));
  }
}

void* map_part(const Host& host, cl_mem buffer, cl_map_flags flags, Span range) {
  return clEnqueueMapBuffer(host.queue, buffer, CL_TRUE, flags, range.begin,
                            range.end - range.begin, 0, nullptr, nullptr, nullptr);
}

RULE("overlapping-maps") {
  cl_mem part = part_of(buffer, {16, 16});
  void* first = map_part(*this, buffer, CL_MAP_WRITE, {0, wrong ? 17U : 16U});
  void* second = map_part(*this, part, CL_MAP_READ, {0, 16});
  clEnqueueUnmapMemObject(queue, part, second, 0, nullptr, nullptr);
  unmap(first);
}

TEST(MappedBuffer, MayOnlyBeReadAndOnlyWhileItIsMappedForReading) {
  for (const cl_map_flags flags : {CL_MAP_READ, CL_MAP_WRITE}) {
    for (const bool writes : {false, true}) {
      Host host;
      map_part(host, part_of(host.buffer, {32, 16}), flags, {0, 16});
      writes ? host.fill(host.queue) : host.read(CL_TRUE, nullptr, 4);
      const bool is_allowed = flags == CL_MAP_READ && !writes;
      EXPECT_EQ(host.mistakes(),
                std::vector<std::string>(is_allowed ? 0 : 1, "buffer-still-mapped"));
    }
  }
}

TEST(MappedBuffer, MayBeUsedByACommandThatComesBeforeTheMap) {
  Host host;
  cl_event gate = host.new_gate();
  host.fill(host.queue, {gate});
  char* pointer = host.map(CL_MAP_WRITE, CL_FALSE);
  clSetUserEventStatus(gate, CL_COMPLETE);
  clFinish(host.queue);
  host.unmap(pointer);
  EXPECT_EQ(host.mistakes(), std::vector<std::string>{});
}

RULE("write-through-read-map") {
  char* pointer = map(wrong ? CL_MAP_READ : CL_MAP_WRITE);
  ++pointer[5];
  unmap(pointer);
}

RULE("read-of-invalidated-map") {
  unmap(map(wrong ? CL_MAP_WRITE_INVALIDATE_REGION : CL_MAP_WRITE));
}

}  // namespace
}  // namespace workbook::trace::tests
