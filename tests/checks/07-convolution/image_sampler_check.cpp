#include "image_sampler.hpp"

#include "check/check.hpp"
#include "convolution.hpp"

namespace workbook::check::convolution {
namespace {

// A picture is a grid of 4 × width × height bytes, which findings index as [row][column][channel].
class ImageSampler : public Check {
 protected:
  using Picture = Grid<cl_uchar>;

  static Picture random_picture(Shape shape, cl_uchar low, cl_uchar high) {
    return random_grid<cl_uchar>({4, shape.width, shape.height}, low, high);
  }

  static Grid<float> channel_of(const Picture& picture, int channel) {
    return tabulate({picture.height(), picture.depth()},
                    [&](int x, int y) { return static_cast<float>(picture(channel, x, y)); });
  }

  // Devices round differently when they store a byte, so each may be 1 off.
  static Grid<Sum> filtered(const Picture& picture, const Grid<float>& filter, Border border) {
    Grid<Sum> out(picture.shape);
    for (int channel = 0; channel < 4; ++channel) {
      const Grid<Sum> sums = correlate(channel_of(picture, channel), filter, border);
      for (int i = 0; i < sums.shape.count(); ++i) {
        out.values[4 * i + channel] = {std::clamp(sums.values[i].value, 0.0, 255.0),
                                       1.5 / Sum::kTolerance};
      }
    }
    return out;
  }

  static Grid<float> sharpening() { return {{3, 3}, {0, -1, 0, -1, 5, -1, 0, -1, 0}}; }

  static cl::Kernel answers() {
    return answer_kernel("image_sampler", "sharpen",
                         "read_only image2d_t in, write_only image2d_t out, sampler_t sampler");
  }

  static Picture run_kernel(Picture in, Shape group, Border border) {
    const cl::ImageFormat format(CL_RGBA, CL_UNORM_INT8);
    const auto width = static_cast<std::size_t>(in.height());
    const auto height = static_cast<std::size_t>(in.depth());
    Picture out(in.shape, kUnwritten);
    out.pixels = true;
    const cl::Image2D source(context(), CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, format, width,
                             height, 0, in.values.data());
    const cl::Image2D target(context(), CL_MEM_WRITE_ONLY | CL_MEM_COPY_HOST_PTR, format, width,
                             height, 0, out.values.data());
    const cl::Sampler sampler(context(), CL_FALSE,
                              border == Border::zeros ? CL_ADDRESS_CLAMP : CL_ADDRESS_CLAMP_TO_EDGE,
                              CL_FILTER_NEAREST);
    cl::Kernel kernel = answers();
    kernel.setArg(0, source);
    kernel.setArg(1, target);
    kernel.setArg(2, sampler);
    const auto round_up = [](std::size_t n, int step) { return (n + step - 1) / step * step; };
    const cl::CommandQueue queue = make_queue();
    cl::Event done;
    queue.enqueueNDRangeKernel(
        kernel, cl::NullRange,
        cl::NDRange(round_up(width, group.width), round_up(height, group.height)),
        cl::NDRange(group.width, group.height), nullptr, &done);
    queue.enqueueReadImage(target, CL_TRUE, {0, 0, 0}, {width, height, 1}, 0, 0, out.values.data());
    if (const auto seen = trace::command_of(done())->trace)
      require_one_output_each(*seen, 1, sizeof(cl_uchar4), "image_sampler.cl");
    return out;
  }

  static testing::AssertionResult sharpens(const Picture& in, Shape group, Border border) {
    describe("sharpen alone, image {}×{}, {}, groups of {}", in.height(), in.depth(),
             border == Border::zeros ? "CL_ADDRESS_CLAMP" : "CL_ADDRESS_CLAMP_TO_EDGE", group);
    const Picture actual = run_kernel(in, group, border);
    const auto terms = [&](Index at) {
      return show("its window", window(channel_of(in, at.x), {at.y, at.z}, {3, 3}, border));
    };
    const auto cause = [&](const std::vector<Index>& wrong) -> std::string {
      if (std::all_of(wrong.begin(), wrong.end(),
                      [&](Index at) { return unwritten(actual, at); })) {
        return "Every wrong pixel is as it was before the launch: sharpen did not write it.";
      }
      const Border other = border == Border::zeros ? Border::clamped : Border::zeros;
      return diagnose(
          actual,
          {{filtered(in, sharpening(), other),
            "Every pixel is what you would get with another border than the sampler's. Read "
            "through the sampler that sharpen is given, and let the sampler handle the border."}});
    };
    return same_grid(actual, filtered(in, sharpening(), border), {terms, cause});
  }

  // `filter` is what the kernel computes.
  static testing::AssertionResult runs(cl::Kernel kernel, const Grid<float>& filter,
                                       const Picture& in, const std::vector<Theory>& theories) {
    const cl::Context own_context = context();
    cl::CommandQueue queue = make_queue();
    read_only("pixels", in.values);
    Picture actual(in.shape, call([&] {
                     return image_sampler(own_context, queue, kernel, in.values, in.height(),
                                          in.depth());
                   }));
    actual.name = "result";
    actual.pixels = true;
    if (auto on_device = launched("sharpen"); !on_device) return on_device;
    const auto cause = [&](const std::vector<Index>& /*wrong*/) {
      const std::string found = diagnose(actual, theories);
      return !found.empty() || last_call().count("clEnqueueMapImage") == 0
                 ? found
                 : "You map an image. Its rows may have gaps between them, as they do here. Does "
                   "row y start at y times the row pitch that the map gave you?";
    };
    return same_grid(actual, filtered(in, filter, Border::clamped), {.cause = cause});
  }

  // What the check's kernel computes: with linear filtering, `share` of it comes from the pixels
  // to the left and above.
  static Grid<float> shifting(float share = 0) {
    Grid<float> filter({5, 5});
    filter(4, 1) = (1 - share) * (1 - share);
    filter(3, 1) = filter(4, 0) = share * (1 - share);
    filter(3, 0) = share * share;
    return filter;
  }

  static std::vector<Theory> host_theories(const Picture& in) {
    // Taken as normalised, every column is beyond the right edge, and row 1 is a quarter down.
    Picture stretched(in.shape);
    for (int i = 0; i < in.shape.count(); ++i) {
      const int y = i / 4 / in.height();
      const int row = y == 0 ? 0 : y == 1 ? in.depth() / 4 : in.depth() - 1;
      stretched.values[i] = in(i % 4, in.height() - 1, row);
    }
    return {{filtered(stretched, Grid<float>({1, 1}, 1), Border::zeros),
             "Every pixel is what you would get with normalised coordinates, which run from 0 to "
             "1. For coordinates in pixels, the sampler's first setting is CL_FALSE."},
            {filtered(in, shifting(), Border::zeros),
             "Every pixel is what you would get with zeros outside the image. The addressing mode "
             "that gives the nearest pixel of the edge is CL_ADDRESS_CLAMP_TO_EDGE."},
            {filtered(in, shifting(0.25F), Border::clamped),
             "Every pixel is a blend of four, as CL_FILTER_LINEAR makes it. Whole-number "
             "coordinates need CL_FILTER_NEAREST."},
            {filtered(in, sharpening(), Border::clamped),
             "This check's kernel only shifts the picture, so these pixels did not come from the "
             "device."}};
  }

 private:
  static constexpr cl_uchar kUnwritten = 77;

  static bool unwritten(const Picture& picture, Index at) {
    for (int channel = 0; channel < 4; ++channel) {
      if (picture(channel, at.y, at.z) != kUnwritten) return false;
    }
    return true;
  }
};

// A narrow range of values keeps most results between 0 and 255, where a mistake can show.
TEST_F(ImageSampler, SharpensEveryPixel) {
  require_images();
  EXPECT_TRUE(sharpens(random_picture({4, 4}, 100, 150), {2, 2}, Border::clamped));
  EXPECT_TRUE(sharpens(random_picture({6, 6}, 0, 255), {3, 3}, Border::clamped));
  EXPECT_TRUE(sharpens(Picture({4, 3, 2}), {1, 1}, Border::clamped));
  for (const Shape shape : cases<Shape>({{1, 1}, {7, 3}, {3, 10}}, {{131, 67}})) {
    for (const Shape group : cases<Shape>({{4, 4}, {5, 2}}, {{32, 8}})) {
      EXPECT_TRUE(sharpens(random_picture(shape, 100, 150), group, Border::clamped));
    }
  }
}

TEST_F(ImageSampler, LeavesTheBorderToTheSampler) {
  require_images();
  for (const Shape shape : {Shape{4, 4}, Shape{5, 3}, Shape{1, 2}}) {
    EXPECT_TRUE(sharpens(random_picture(shape, 30, 60), {1, 1}, Border::zeros));
  }
}

TEST_F(ImageSampler, MakesImagesAndASampler) {
  require_images();
  for (const Shape shape :
       cases<Shape>({{4, 4}, {7, 3}, {1, 1}, {2, 17}}, {{131, 67}, {1031, 3}, {3, 1031}})) {
    describe("your host code with the check's kernel, image {}", shape);
    const Picture in = random_picture(shape, 0, 255);
    EXPECT_TRUE(runs(given_kernel("07-convolution/image_sampler_given.cl", "sharpen"), shifting(),
                     in, host_theories(in)));
  }
}

TEST_F(ImageSampler, SharpensAPicture) {
  require_images();
  for (const Shape shape : cases<Shape>({{5, 7}}, {{67, 131}})) {
    describe("your host code with your kernel, image {}", shape);
    EXPECT_TRUE(runs(answers(), sharpening(), random_picture(shape, 90, 160), {}));
  }
}

TEST_F(ImageSampler, OnAPhotograph) {
  require_images();
  const Grid<float> grey = photograph();
  Picture in({4, grey.width(), grey.height()}, 255);
  for (int i = 0; i < in.shape.count(); ++i) {
    if (i % 4 < 3) in.values[i] = static_cast<cl_uchar>(grey.values[i / 4]);
  }
  describe("your host code with your kernel");
  EXPECT_TRUE(runs(answers(), sharpening(), in, {}));
}

}  // namespace
}  // namespace workbook::check::convolution
