#include "buffer_roundtrip.hpp"

#include "check/check.hpp"
#include "objects.hpp"

namespace workbook::check {
namespace {

class BufferRoundtrip : public Check {
 protected:
  static testing::AssertionResult fits(const cl::Buffer& buffer, std::size_t count) {
    if (buffer.getInfo<CL_MEM_CONTEXT>()() != context()()) {
      return that(false, Kind::task_not_done,
                  "the buffer is not in the context that you were given");
    }
    const std::size_t bytes = buffer.getInfo<CL_MEM_SIZE>();
    if (bytes != count * sizeof(float)) {
      const char* cause =
          bytes == count ? "\nOpenCL counts bytes, not elements."
          : bytes == sizeof(std::vector<float>)
              ? "\nThat is the size of a std::vector itself, whose elements lie elsewhere."
              : "";
      return that(false, Kind::wrong_value, "the buffer's size in bytes is {}, expected {}{}",
                  bytes, count * sizeof(float), cause);
    }
    const cl_mem_flags flags = buffer.getInfo<CL_MEM_FLAGS>();
    if ((flags & CL_MEM_USE_HOST_PTR) != 0) {
      return that(false, Kind::task_not_done,
                  "the buffer has no copy of its own\n"
                  "With CL_MEM_USE_HOST_PTR it continues to use the vector's memory, which the "
                  "caller may change or free.");
    }
    constexpr cl_mem_flags kLimits = CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY | CL_MEM_HOST_READ_ONLY |
                                     CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS;
    return that((flags & kLimits) == 0, Kind::access_flags,
                "the buffer's flags forbid reading or writing it\n"
                "Kernels and the host must be allowed to do both, as with CL_MEM_READ_WRITE.");
  }

  // Leaves the answer's buffer in `buffer`.
  testing::AssertionResult uploads(const std::vector<float>& values, cl::Buffer& buffer) const {
    show_input("values", values);
    read_only("values", values);
    cl_mem made = call([&] { return upload(context_(), queue_(), values); });
    if (auto exists = handed_over("the buffer", made); !exists) return exists;
    buffer = cl::Buffer(made);
    for (const Command& unmap : last_call().of_type(CL_COMMAND_UNMAP_MEM_OBJECT)) {
      if (was_waited_for(unmap)) continue;
      return failure({.kind = Kind::missing_wait,
                      .message = "upload returns while this unmap may still be running\n"
                                 "On a GPU, it is the unmap that sends the values. Wait for it.",
                      .frames = unmap.frames});
    }
    if (auto right = fits(buffer, values.size()); !right) return right;
    return same_values("buffer", contents_of(queue_, buffer), values);
  }

  // `holds` is all that the buffer has in it.
  [[nodiscard]] testing::AssertionResult downloads(const cl::Buffer& buffer,
                                                   const std::vector<float>& holds, int first,
                                                   int count) const {
    const int references = trace::references_to(buffer());
    show_input("buffer", holds);
    const auto result = call([&] { return download(queue_(), buffer(), first, count); });
    if (trace::references_to(buffer()) < references) {
      return that(false, Kind::extra_release,
                  "download releases the buffer, which belongs to the caller");
    }
    const std::size_t read = last_call().bytes_to_host;
    const auto cause = [&](const std::vector<Index>& /*wrong*/) -> std::string {
      if (read == 0)
        return "Nothing was read from the buffer, so these are not the values that it holds now.";
      if (read < count * sizeof(float)) {
        return fmt::format("Only {} of the {} bytes were read. OpenCL counts bytes, not elements.",
                           read, count * sizeof(float));
      }
      for (const Command& command : last_call().of_type(CL_COMMAND_READ_BUFFER)) {
        const std::size_t offset = command.touches.front().spans.front().begin;
        if (command.bytes != count * sizeof(float) || offset == first * sizeof(float)) continue;
        return fmt::format("The read starts at byte {}, but element {} starts at byte {}.", offset,
                           first, first * sizeof(float));
      }
      return "";
    };
    const std::vector<float> expected(holds.begin() + first, holds.begin() + first + count);
    if (auto right = same_values("result", result, expected, {.cause = cause}); !right)
      return right;
    return that(contents_of(queue_, buffer) == holds, Kind::input_changed,
                "download changes the buffer, which belongs to the caller");
  }

  [[nodiscard]] testing::AssertionResult downloads_part(int n, int first, int count) const {
    describe("download, n = {}, first = {}, count = {}", n, first, count);
    const std::vector<float> values = random_vector(n);
    return downloads(buffer_of(values), values, first, count);
  }

  void overwrite(const cl::Buffer& buffer, const std::vector<float>& values) const {
    queue_.enqueueWriteBuffer(buffer, CL_TRUE, 0, values.size() * sizeof(float), values.data());
  }

 private:
  const cl::Context context_ = context();
  const cl::CommandQueue queue_ = make_queue();
};

TEST_F(BufferRoundtrip, UploadsEveryValue) {
  for (const int n : cases({7, 1, 257}, {300'007})) {
    describe("upload, n = {}", n);
    cl::Buffer buffer;
    EXPECT_TRUE(uploads(random_vector(n), buffer));
  }
  describe("upload, three zeros");
  cl::Buffer buffer;
  EXPECT_TRUE(uploads({0, 0, 0}, buffer));
}

TEST_F(BufferRoundtrip, DownloadsAWholeBuffer) {
  for (const int n : cases({4, 1, 257}, {300'007})) EXPECT_TRUE(downloads_part(n, 0, n));
}

TEST_F(BufferRoundtrip, DownloadsAPart) {
  EXPECT_TRUE(downloads_part(8, 2, 3));
  EXPECT_TRUE(downloads_part(8, 0, 5));
  EXPECT_TRUE(downloads_part(8, 7, 1));
  EXPECT_TRUE(downloads_part(1009, 300, 701));
  describe("download, n = 5, first = 1, count = 3, with zeros");
  const std::vector<float> zeros{1, 0, 2, 0, 3};
  EXPECT_TRUE(downloads(buffer_of(zeros), zeros, 1, 3));
}

TEST_F(BufferRoundtrip, ReturnsWhatTheBufferHoldsNow) {
  constexpr int kCount = 9;
  const std::vector<float> values = random_vector(kCount);
  const std::vector<float> others = random_vector(kCount);
  cl::Buffer buffer;
  cl::Buffer other;
  describe("two uploads and a download, n = {}", kCount);
  ASSERT_TRUE(uploads(values, buffer));
  ASSERT_TRUE(uploads(others, other));
  ASSERT_TRUE(downloads(buffer, values, 0, kCount));

  describe("a download after the check has changed the buffer, n = {}", kCount);
  const std::vector<float> changed = random_vector(kCount);
  overwrite(buffer, changed);
  EXPECT_TRUE(downloads(buffer, changed, 0, kCount));
}

TEST_F(BufferRoundtrip, ThrowsIfThereIsNoBuffer) {
  const cl::Context own_context = context();
  const cl::CommandQueue queue = make_queue();
  const std::vector<float> values = random_vector(4);
  EXPECT_TRUE(
      reports_failure_of("clCreateBuffer", [&] { upload(own_context(), queue(), values); }));
}

}  // namespace
}  // namespace workbook::check
