#include "ndrange_size.hpp"

#include "check/check.hpp"
#include "ranges.hpp"

namespace workbook::check {
namespace {

class NdrangeSize : public Check {
 protected:
  NdrangeSize() { leave_out_small_devices(); }

  static Grid<float> pixelate_on_host(const Grid<float>& in, Shape tile) {
    Grid<float> out(in.shape);
    for (int y = 0; y < in.height(); ++y) {
      for (int x = 0; x < in.width(); ++x) out(x, y) = in(x - x % tile.width, y - y % tile.height);
    }
    return out;
  }

  static testing::AssertionResult has_a_group_per_tile(const Command& launch, Shape tile) {
    if (launch.local == sides_of(tile)) return testing::AssertionSuccess();
    const std::string groups = launch.local == trace::Ids{}
                                   ? "the driver is left to choose the groups"
                                   : "the groups are " + show_sides(launch.local, launch);
    return wrong_range(launch, fmt::format("{}, but the tiles are {}\nThe kernel paints one tile "
                                           "per group, so the local size has to stay. Change the "
                                           "global size instead.",
                                           groups, tile));
  }

  static testing::AssertionResult pixelates(Shape image, Shape tile) {
    describe("image {}, tiles of {}", image, tile);
    cl::CommandQueue queue = make_queue();
    cl::Kernel kernel = given_kernel("05-work-items/given.cl", "pixelate");
    const Grid<float> pixels = random_grid(image);
    const cl::Buffer in = buffer_of(pixels.values, CL_MEM_READ_ONLY);
    const cl::Buffer out(context(), CL_MEM_WRITE_ONLY, sizeof(float) * pixels.values.size());

    read_only("in", in);
    call([&] {
      launch_pixelate(queue, kernel, in, out, image.width, image.height, tile.width, tile.height);
    });
    if (auto once = launched("pixelate", 1); !once) return once;
    const Command made = last_call().launches("pixelate").front();
    if (auto tiled = has_a_group_per_tile(made, tile); !tiled) return tiled;
    if (auto covered = just_covers(made, image, "image"); !covered) return covered;
    return same_grid(Grid<float>(image, contents_of(queue, out)), pixelate_on_host(pixels, tile));
  }
};

TEST_F(NdrangeSize, CoversTilesThatAreCutShort) {
  for (const int side : cases({6, 1, 9, 7}, {301})) EXPECT_TRUE(pixelates({side, side}, {4, 4}));
}

TEST_F(NdrangeSize, TellsWidthFromHeight) {
  for (const Shape image : cases<Shape>({{10, 3}, {2, 13}}, {{641, 301}})) {
    EXPECT_TRUE(pixelates(image, {4, 4}));
  }
}

TEST_F(NdrangeSize, AddsNoNeedlessGroups) {
  for (const Shape image : {Shape{8, 8}, Shape{8, 5}, Shape{5, 12}}) {
    EXPECT_TRUE(pixelates(image, {4, 4}));
  }
  EXPECT_TRUE(pixelates({10, 9}, {5, 3}));
}

TEST_F(NdrangeSize, WorksWithAnyTile) {
  for (const Shape tile : cases<Shape>({{5, 3}, {2, 7}, {1, 1}}, {{16, 16}, {256, 1}, {1, 256}})) {
    EXPECT_TRUE(pixelates({17, 10}, tile));
  }
}

}  // namespace
}  // namespace workbook::check
