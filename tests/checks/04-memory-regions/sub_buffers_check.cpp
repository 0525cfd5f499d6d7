#include "sub_buffers.hpp"

#include "check/check.hpp"

namespace workbook::check {
namespace {

class SubBuffers : public Check {
 protected:
  // The sizes of the cases follow from the alignment, so the checks play other devices themselves.
  SubBuffers() { keep_device(); }

  // How many floats apart sub-buffers may start.
  static int grain_of(const cl::Device& on) {
    return static_cast<int>(on.getInfo<CL_DEVICE_MEM_BASE_ADDR_ALIGN>() / 32);
  }

  static int piece_length(int grain, int wanted) { return (wanted + grain - 1) / grain * grain; }

  static testing::AssertionResult is_part_of(const cl::Buffer& whole, const cl::Buffer& piece,
                                             int number) {
    cl_mem parent = nullptr;
    if (piece() != nullptr) piece.getInfo(CL_MEM_ASSOCIATED_MEMOBJECT, &parent);
    auto shares =
        that(parent == whole(), Kind::task_not_done,
             "pieces[{}] is not a sub-buffer of whole\n"
             "A piece must be another name for the same memory. createSubBuffer makes one.",
             number);
    if (!shares) return shares;
    const cl_mem_flags flags = piece.getInfo<CL_MEM_FLAGS>();
    return that((flags & (CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY)) == 0, Kind::access_flags,
                "pieces[{}] is {}, but kernels must be able to read and write it", number,
                (flags & CL_MEM_READ_ONLY) != 0 ? "CL_MEM_READ_ONLY" : "CL_MEM_WRITE_ONLY");
  }

  static testing::AssertionResult cuts(const cl::Device& on, cl::Buffer& whole, int wanted,
                                       std::vector<cl::Buffer>& pieces) {
    const int grain = grain_of(on);
    const int n = static_cast<int>(whole.getInfo<CL_MEM_SIZE>() / sizeof(float));
    describe("{} floats, wanted = {}, an alignment of {} bits", n, wanted, grain * 32);
    const int length = piece_length(grain, wanted);
    const int count = (n + length - 1) / length;

    read_only("whole", whole);
    pieces = call([&] { return cut_into_pieces(on, whole, wanted); });
    for (int i = 0; i < std::min(count, static_cast<int>(pieces.size())); ++i) {
      if (auto part = is_part_of(whole, pieces[i], i); !part) return part;
      const std::size_t origin = pieces[i].getInfo<CL_MEM_OFFSET>();
      const std::size_t bytes = pieces[i].getInfo<CL_MEM_SIZE>();
      const std::size_t right_origin = sizeof(float) * i * length;
      const std::size_t right_bytes = sizeof(float) * std::min(length, n - i * length);
      if (origin == right_origin && bytes == right_bytes) continue;
      return failure(
          {Kind::wrong_value,
           fmt::format("pieces[{}] has {} bytes from byte {}, expected {} from byte {}\n"
                       "On this device a piece may start every {} bits, which is {} bytes "
                       "or {} floats.",
                       i, bytes, origin, right_bytes, right_origin, grain * 32, grain * 4, grain)});
    }
    return same_value("the number of pieces", pieces.size(), count);
  }

  static testing::AssertionResult cuts(const cl::Device& on, const cl::Context& within, int n,
                                       int wanted) {
    cl::Buffer whole(within, CL_MEM_READ_WRITE, n * sizeof(float));
    std::vector<cl::Buffer> pieces;
    return cuts(on, whole, wanted, pieces);
  }

  const int grain_ = grain_of(device());
};

TEST_F(SubBuffers, CutsEqualPieces) {
  EXPECT_TRUE(cuts(device(), context(), 3 * grain_, grain_));
  EXPECT_TRUE(cuts(device(), context(), 8 * grain_, 2 * grain_));
  EXPECT_TRUE(cuts(device(), context(), 2 * grain_, 2 * grain_));
}

TEST_F(SubBuffers, RoundsUpAndKeepsTheRest) {
  EXPECT_TRUE(cuts(device(), context(), 4 * grain_, grain_ + 1));
  EXPECT_TRUE(cuts(device(), context(), 2 * grain_ + 5, grain_ - 1));
  EXPECT_TRUE(cuts(device(), context(), 3 * grain_ + 1, 1));
  EXPECT_TRUE(cuts(device(), context(), 7 * grain_ - 1, 2 * grain_ + 7));
  EXPECT_TRUE(cuts(device(), context(), 1, 1));
  EXPECT_TRUE(cuts(device(), context(), 5, 1000));
  for (const int wanted : cases({}, {999, 1'000'000}))
    EXPECT_TRUE(cuts(device(), context(), 300'007, wanted));
  for (const int wanted : {1, grain_ + 1}) EXPECT_TRUE(cuts(device(), context(), grain_, wanted));
}

TEST_F(SubBuffers, AsksTheDeviceForItsAlignment) {
  for (const int factor : {2, 8}) {
    const int grain = std::max(grain_, 128) * factor;
    trace::PlayedDevice strict{"A strict GPU", CL_DEVICE_TYPE_GPU};
    strict.base_alignment_bits = grain * 32;
    const cl::Device played(trace::play({{"Graphics", {strict}}}).front().devices.front().id);
    const cl::Context own_context(played);
    EXPECT_TRUE(cuts(played, own_context, 2 * grain + 100, 100));
    EXPECT_TRUE(cuts(played, own_context, 5 * grain, grain + 1));
  }
}

TEST_F(SubBuffers, LetsKernelsWorkOnThePieces) {
  const std::vector<float> before = random_vector(2 * grain_ + 3);
  cl::Buffer whole = buffer_of(before);
  std::vector<cl::Buffer> pieces;
  ASSERT_TRUE(cuts(device(), whole, grain_, pieces));

  const cl::CommandQueue queue = make_queue();
  cl::Kernel add_number = given_kernel("04-memory-regions/given.cl", "add_number");
  std::vector<float> expected = before;
  for (int i = 0; i < std::ssize(pieces); ++i) {
    const int length = std::min(grain_, static_cast<int>(before.size()) - i * grain_);
    const auto number = static_cast<float>(100 * (i + 1));
    add_number.setArg(0, pieces[i]);
    add_number.setArg(1, number);
    queue.enqueueNDRangeKernel(add_number, cl::NullRange, cl::NDRange(length));
    for (int k = 0; k < length; ++k) expected[i * grain_ + k] += number;
  }
  EXPECT_TRUE(same_values("whole", contents_of(queue, whole), expected));
}

}  // namespace
}  // namespace workbook::check
