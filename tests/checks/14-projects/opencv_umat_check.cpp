#include "opencv_umat.hpp"

#include <array>
#include <utility>

#include "check/check.hpp"
#include "check/whole_photograph.hpp"
#include "opencv_bridge.hpp"

namespace workbook::check::umat {
namespace {

using Bytes = Grid<cl_uchar>;
using Formula = int (*)(int level, int x, int y);

int threshold_at(int x, int y) {
  constexpr std::array kOrder = {0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
  return 16 * kOrder.at(y % 4 * 4 + x % 4) + 8;
}

int dithered(int level, int x, int y) {
  return level > threshold_at(x, y) ? 255 : 0;
}

int as_given(int level, int x, int y) {
  return level + x + 10 * y + 1;
}

// Where an image lies in a buffer, in bytes.
struct Place {
  int step = 0;
  int offset = 0;

  [[nodiscard]] std::size_t byte(int channel, int x, int y) const {
    return offset + y * step + 3 * x + channel;
  }
};

// An image, and the rows of bytes that it is a part of.
struct Image {
  Shape size{};
  Place place{};
  Bytes buffer{};

  // None of its bytes is 0 or 255, so one that dither has written stands out.
  static Image random(Shape size, Place place) {
    const int rows =
        (static_cast<int>(place.byte(2, size.width - 1, size.height - 1))) / place.step;
    return {size, place, random_grid<cl_uchar>({place.step, rows + 1}, 1, 254)};
  }

  // A region with `margin` pixels to its left, twice as many above it, and as many to its right.
  static Image region(Shape size, int margin) {
    const int step = 3 * (size.width + 2 * margin);
    return random(size, {step, 2 * margin * step + 3 * margin});
  }

  template <typename Visit>
  void for_each_byte(const Visit& visit) const {
    for (int i = 0; i < 3 * size.count(); ++i) visit(i % 3, i / 3 % size.width, i / 3 / size.width);
  }

  [[nodiscard]] Bytes pixels(std::string name) const {
    Bytes grid({3, size.width, size.height});
    grid.name = std::move(name);
    grid.pixels = true;
    for_each_byte([&](int c, int x, int y) { grid(c, x, y) = buffer.values[place.byte(c, x, y)]; });
    return grid;
  }
};

// `dst` after the formula has been applied to each block × block square's first pixel in `src`.
Image applied(Formula formula, const Image& src, Image dst, int block = 1) {
  dst.for_each_byte([&](int c, int x, int y) {
    const std::size_t from = src.place.byte(c, x - x % block, y - y % block);
    const std::size_t to = dst.place.byte(c, x, y);
    // A theory about a mistake may lead outside the buffers.
    if (from < src.buffer.values.size() && to < dst.buffer.values.size())
      dst.buffer.values[to] = formula(src.buffer.values[from], x / block, y / block);
  });
  return dst;
}

// The image's pixels are compared first, and then all that lies around them.
testing::AssertionResult same_image(const std::string& name, const Image& actual,
                                    const Image& expected, const Explain& explain) {
  if (auto right = same_grid(actual.pixels(name), expected.pixels(name), explain); !right)
    return right;
  const std::vector<cl_uchar>& bytes = actual.buffer.values;
  const auto stray =
      std::mismatch(bytes.begin(), bytes.end(), expected.buffer.values.begin()).first;
  return that(stray == bytes.end(), Kind::out_of_bounds,
              "byte {} of the buffer has changed, though it lies outside the region of {}\n"
              "It belongs to the picture around the region. A row has only 3 * cols bytes of its "
              "own, however long the step is.",
              stray - bytes.begin(), name);
}

// An image in OpenCV's hands. `part` is what the answer gets.
struct OnDevice {
  Image image;
  cv::UMat whole;
  cv::UMat part;

  explicit OnDevice(Image from) : image(std::move(from)) {
    on_host(image).copyTo(whole);
    const auto [step, offset] = image.place;
    part = whole(cv::Rect(offset % step / 3, offset / step, image.size.width, image.size.height));
  }

  [[nodiscard]] Image fetched() const {
    Image now = image;
    whole.copyTo(on_host(now));
    return now;
  }

  static cv::Mat on_host(Image& held) {
    return {held.buffer.height(), held.place.step / 3, CV_8UC3, held.buffer.values.data()};
  }
};

class OpencvUmat : public Check {
 protected:
  OpencvUmat() { start_opencv(); }

  static cl::Kernel answers() {
    return answer_kernel("opencv_umat", "dither",
                         "global const uchar* src, int src_step, int src_offset, global uchar* "
                         "dst, int dst_step, int dst_offset, int rows, int cols");
  }

  static cl::Kernel given() { return given_kernel("14-projects/opencv_umat_given.cl", "dither"); }

  static std::string kernels_mistake(const Image& src, const Image& dst, const Image& actual) {
    const auto fits = [&](Place from, Place to, Formula formula = dithered) {
      return applied(formula, {src.size, from, src.buffer}, {dst.size, to, dst.buffer})
                 .buffer.values == actual.buffer.values;
    };
    const Place from = src.place;
    const Place to = dst.place;
    const int tight = 3 * src.size.width;
    if (fits({tight, from.offset}, {tight, to.offset}) || fits({tight, 0}, {tight, 0}))
      return "Every byte is what you would get with rows that follow each other without a gap. In "
             "a region, the next row starts `step` bytes later, which is more than 3 * cols.";
    if (fits({from.step, 0}, {to.step, 0}) || fits({from.step, 0}, to) || fits(from, {to.step, 0}))
      return "Every byte is what you would get with an image that starts where its buffer does. "
             "Add both offsets.";
    if (fits(from, {from.step, to.offset}) || fits(from, {to.step, from.offset}) ||
        fits(from, from) || fits(to, to))
      return "Every byte is what you would get with one step or offset for both images. Each has "
             "its own.";
    if (fits(from, to, [](int level, int x, int y) { return dithered(level + 1, x, y); }))
      return "Every wrong byte was equal to its threshold. Only a greater one becomes 255.";
    if (fits(from, to, [](int level, int x, int y) { return dithered(level, y, x); }))
      return "Every byte is what you would get with THRESHOLDS[x % 4][y % 4]. The row comes first.";
    return "";
  }

  static testing::AssertionResult dithers(Shape size, Place from, Place to, Shape group) {
    Image src = Image::random(size, from);
    src.for_each_byte([&](int c, int x, int y) {
      if (random_int(0, 2) == 0)
        src.buffer.values[from.byte(c, x, y)] = threshold_at(x, y) + random_int(0, 1);
    });
    const Image dst = Image::random(size, to);
    const Launched launched = launch(
        answers(), {size, group},
        {input("src", src.buffer), value(from.step), value(from.offset), in_out("dst", dst.buffer),
         value(to.step), value(to.offset), value(size.height), value(size.width)});
    if (launched.trace && to.offset % 3 == 0 && to.step % 3 == 0)
      require_one_output_each(*launched.trace, launched.position_of("dst"), 3, launched.file);
    const Image actual{size, to, launched.result<cl_uchar>("dst")};
    const auto source = [&](Index at) {
      const std::size_t byte = from.byte(at.x, at.y, at.z);
      return fmt::format("row {}, column {}, channel {}: src[{}] is {}, and the threshold {}", at.z,
                         at.y, at.x, byte, src.buffer.values[byte], threshold_at(at.y, at.z));
    };
    const auto cause = [&](const std::vector<Index>& /*wrong*/) {
      return kernels_mistake(src, dst, actual);
    };
    return same_image("dst", actual, applied(dithered, src, dst), {source, cause});
  }

  // OpenCV's code for the CPU can get at a UMat's pixels only by a read or a map, as can the answer.
  static testing::AssertionResult stays_on_device() {
    for (const Command& command : last_call().commands) {
      if (command.type != CL_COMMAND_READ_BUFFER && command.type != CL_COMMAND_READ_BUFFER_RECT &&
          command.type != CL_COMMAND_MAP_BUFFER && command.type != CL_COMMAND_READ_IMAGE)
        continue;
      return failure(
          {.kind = Kind::over_budget,
           .message =
               "this line brings the pixels back to the host\n"
               "getMat does that, and so does a copy into a cv::Mat. An OpenCV function does it "
               "without a warning, and works on the CPU, if its destination is a cv::Mat, if it "
               "has no kernel for the options that you chose, or if OpenCL is turned off.",
           .frames = command.frames});
    }
    return launched("dither", 1);
  }

  static std::string too_few_items(Shape size) {
    const trace::Ids global = last_call().launches("dither").front().global;
    if (std::cmp_greater_equal(global[0], size.width) &&
        std::cmp_greater_equal(global[1], size.height))
      return "";
    return fmt::format(
        "The launch, as OpenCV has rounded it up, has {}×{} work-items, which do not cover the "
        "image of {}. The global size is the columns, and then the rows.",
        global[0], global[1], size);
  }

  static testing::AssertionResult holds(const std::string& name, const OnDevice& image,
                                        const Image& expected, int block = 1) {
    const auto cause = [&](const std::vector<Index>& /*wrong*/) {
      if (image.part.u == image.whole.u)
        return too_few_items({expected.size.width / block, expected.size.height / block});
      return fmt::format(
          "{0} is now another image, and the caller's pixels are as they were. The cause is either "
          "`{0} = …`, or a request for another size. Write into the pixels that it has.",
          name);
    };
    return same_image(name, image.fetched(), expected, {.cause = cause});
  }

  static testing::AssertionResult dithers_into_region(Shape size) {
    describe("dither with the check's kernel, from region to region, {}", size);
    const cv::ocl::Program program = opencv_program(given());
    const OnDevice src(Image::region(size, 1));
    OnDevice dst(Image::region(size, 2));
    call([&] { dither(program, src.part, dst.part); });
    if (auto stays = stays_on_device(); !stays) return stays;
    if (auto right = holds("dst", dst, applied(as_given, src.image, dst.image)); !right)
      return right;
    return that(src.fetched().buffer.values == src.image.buffer.values, Kind::input_changed,
                "src has changed, though it is an input");
  }

  static testing::AssertionResult dithers_into_new(Shape size, const cv::UMat& old) {
    describe("dither with the check's kernel, image {}, dst {}", size,
             old.empty() ? "empty" : "of another size or type");
    const cv::ocl::Program program = opencv_program(given());
    const OnDevice src(Image::region(size, 0));
    cv::UMat dst = old;  // Which keeps the buffer, so that the answer frees nothing of the check's.
    // An empty UMat has no buffer, so OpenCV would only say that the kernel did not start.
    const auto fits = [&] { return dst.size() == src.part.size() && dst.type() == CV_8UC3; };
    call([&] {
      try {
        dither(program, src.part, dst);
      } catch (const std::exception&) {
        if (fits()) throw;
      }
    });
    if (!fits()) {
      return failure({Kind::wrong_argument,
                      fmt::format("dst has {}×{} pixels of type {}, expected {} of type CV_8UC3\n"
                                  "A kernel cannot allocate its output. UMat::create does.",
                                  dst.cols, dst.rows, cv::typeToString(dst.type()), size)});
    }
    if (auto stays = stays_on_device(); !stays) return stays;
    Image actual = src.image;
    dst.copyTo(OnDevice::on_host(actual));
    const auto cause = [&](const std::vector<Index>& /*wrong*/) { return too_few_items(size); };
    return same_image("dst", actual, applied(as_given, src.image, src.image), {.cause = cause});
  }

  static testing::AssertionResult makes_art(const cl::Kernel& kernel, Formula formula, Shape size,
                                            int margin, int block) {
    describe("pixel_art with {} kernel, {} {}, block {}",
             formula == dithered ? "your" : "the check's", margin > 0 ? "region" : "image", size,
             block);
    const cv::ocl::Program program = opencv_program(kernel);
    OnDevice picture(Image::region(size, margin));
    call([&] { pixel_art(program, picture.part, block); });
    if (auto stays = stays_on_device(); !stays) return stays;
    return holds("picture", picture, applied(formula, picture.image, picture.image, block), block);
  }
};

TEST_F(OpencvUmat, DithersAnImage) {
  for (const auto& [size, group] : cases<std::pair<Shape, Shape>>(
           {{{4, 4}, {2, 2}}, {{1, 1}, {4, 4}}, {{7, 5}, {4, 2}}, {{2, 9}, {3, 5}}},
           {{{131, 67}, {16, 16}}})) {
    describe("the kernel alone, image {}", size);
    EXPECT_TRUE(dithers(size, {3 * size.width, 0}, {3 * size.width, 0}, group));
  }
}

TEST_F(OpencvUmat, FollowsStepsAndOffsets) {
  struct Case {
    Shape size;
    Place from;
    Place to;
    Shape group;
  };
  for (const auto& [size, from, to, group] :
       cases<Case>({{{3, 2}, {12, 15}, {15, 18}, {2, 2}},
                    {{1, 1}, {7, 4}, {5, 2}, {2, 2}},
                    {{5, 6}, {32, 0}, {16, 1}, {4, 4}}},
                   {{{101, 53}, {320, 647}, {512, 1030}, {32, 8}}})) {
    describe("the kernel alone, region {}, steps {} and {}, offsets {} and {}", size, from.step,
             to.step, from.offset, to.offset);
    EXPECT_TRUE(dithers(size, from, to, group));
  }
}

// OpenCV rounds a launch up to 256×8, so only the large cases have sizes
// that the rounding does not cover.
TEST_F(OpencvUmat, LaunchesOnUMats) {
  EXPECT_TRUE(dithers_into_region({3, 2}));
  EXPECT_TRUE(dithers_into_new({5, 1}, {}));
  for (const Shape size : cases<Shape>({}, {{1, 1}, {11, 3}, {257, 9}, {2, 257}})) {
    EXPECT_TRUE(dithers_into_region(size));
    EXPECT_TRUE(dithers_into_new(size, cv::UMat(4, 4, CV_8UC3)));
    EXPECT_TRUE(dithers_into_new(size, cv::UMat(size.height, size.width, CV_8UC4)));
  }
}

// cv::resize takes any image with a side under 11 to the CPU.
TEST_F(OpencvUmat, KeepsThePipelineOnTheDevice) {
  EXPECT_TRUE(makes_art(given(), as_given, {24, 22}, 1, 2));
  for (const int block : cases({}, {1, 3, 4})) {
    EXPECT_TRUE(makes_art(given(), as_given, {11 * block, 13 * block}, 0, block));
    EXPECT_TRUE(makes_art(given(), as_given, {67 * block, 11 * block}, 5, block));
  }
}

TEST_F(OpencvUmat, MakesPixelArt) {
  for (const int block : cases({1}, {3}))
    EXPECT_TRUE(makes_art(answers(), dithered, {13 * block, 11 * block}, block, block));
}

// The left third stays as it is, for comparison.
TEST_F(OpencvUmat, OnAPhotograph) {
  Bytes photograph = whole_photograph();
  const cv::Mat on_host(photograph.depth(), photograph.height(), CV_8UC3, photograph.values.data());
  const int block = std::clamp(std::max(on_host.cols, on_host.rows) / 256, 1,
                               std::min(on_host.cols, on_host.rows));
  const int width = std::max(2 * on_host.cols / 3 / block, 1) * block;
  describe("pixel_art on the right two thirds, block {}", block);
  const cv::ocl::Program program = opencv_program(answers());
  cv::UMat whole;
  on_host.copyTo(whole);
  cv::UMat part = whole(cv::Rect(on_host.cols - width, 0, width, on_host.rows / block * block));
  call([&] { pixel_art(program, part, block); });
  whole.copyTo(on_host);
  show_whole_photograph(photograph);
  EXPECT_TRUE(launched("dither", 1));
}

}  // namespace
}  // namespace workbook::check::umat
