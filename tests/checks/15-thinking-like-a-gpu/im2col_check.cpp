#include "im2col.hpp"

#include <utility>

#include "check/check.hpp"
#include "check/session.hpp"

namespace workbook::check {
namespace {

class Im2col : public Check {
 protected:
  static constexpr const char* kGiven = "15-thinking-like-a-gpu/given.cl";

  enum class Unfold { given, answers };

  static cl::Kernel answers_unfold() {
    return answer_kernel("im2col", "unfold",
                         "global const float* in, global float* columns, int width, int height, "
                         "int channels, int radius");
  }

  static int side_for(int radius) { return 2 * radius + 1; }

  static Shape columns_for(Shape in, int radius) {
    return {in.width * in.height, in.depth * side_for(radius) * side_for(radius)};
  }

  // 1, 2, 3 and so on, so that a value tells where it came from.
  static Grid<float> numbered(Shape shape) {
    Grid<float> grid(shape);
    for (int i = 0; i < shape.count(); ++i) grid.values[i] = static_cast<float>(i + 1);
    return grid;
  }

  // The place in the input for an element of the matrix. It may be outside its plane.
  static Index origin_of(Index at, int width, int radius) {
    const int side = side_for(radius);
    const Index place = Shape{side, side}.index_at(at.y);
    return {at.x % width + place.x - radius, at.x / width + place.y - radius, place.z};
  }

  static Grid<float> unfolded(const Grid<float>& in, int radius, Unfold kernel) {
    Grid<float> columns(columns_for(in.shape, radius));
    for (int i = 0; i < columns.shape.count(); ++i) {
      const Index at = columns.shape.index_at(i);
      const Index from = origin_of(at, in.width(), radius);
      if (kernel == Unfold::given) {
        columns.values[i] =
            in.values[from.z * columns.width() + at.x] + static_cast<float>(at.y + in.width());
      } else if (in.contains(from.x, from.y)) {
        columns.values[i] = in(from);
      }
    }
    return columns;
  }

  static testing::AssertionResult unfolds(const Grid<float>& in, int radius, Shape group) {
    describe("unfold alone, input {}, radius {}", in.shape, radius);
    const Shape shape = columns_for(in.shape, radius);
    const Launched launched =
        launch(answers_unfold(), {shape, group},
               {input("in", in), output_each("columns", shape), value(in.width()),
                value(in.height()), value(in.depth()), value(radius)});
    const auto source = [&](Index at) {
      const Index from = origin_of(at, in.width(), radius);
      return fmt::format("For the pixel ({}, {}), this row should hold ({}, {}) of channel {}{}.",
                         at.x % in.width(), at.x / in.width(), from.x, from.y, from.z,
                         in.contains(from.x, from.y) ? "" : ", which is outside the plane");
    };
    const auto uses = [&](Index at) {
      return std::vector<Part>{{"in", origin_of(at, in.width(), radius)}};
    };
    return same_grid(launched.result("columns"), unfolded(in, radius, Unfold::answers),
                     {.source = source, .uses = uses});
  }

  static Grid<Sum> product_of(const Grid<float>& filters, const Grid<float>& columns, Shape out) {
    Grid<Sum> product(out);
    const int pixels = columns.width();
    for (int channel = 0; channel < filters.height(); ++channel) {
      Sum* sums = &product(0, 0, channel);
      for (int term = 0; term < filters.width(); ++term) {
        const double weight = filters(term, channel);
        const float* row = &columns(0, term);
        for (int pixel = 0; pixel < pixels; ++pixel) sums[pixel] += weight * row[pixel];
      }
    }
    return product;
  }

  // What the tracer sees in a given kernel follows from its arguments, so say what they should be.
  static std::string shapes_of(Shape columns, int out_channels) {
    return fmt::format(
        "Here filters is {0} × {1}, columns is {1} × {2}, and out is {0} × {2}, with the rows "
        "first. So the product is filters times columns, with m = {0}, n = {2} and k = {1}.",
        out_channels, columns.height, columns.width);
  }

  static testing::AssertionResult launched_over(const char* name, Shape needed) {
    if (auto once = launched(name, 1); !once) return once;
    const Command command = last_call().launches(name).front();
    const Shape items{static_cast<int>(command.global[0]), static_cast<int>(command.global[1])};
    if (items.width >= needed.width && items.height >= needed.height)
      return testing::AssertionSuccess();
    return failure({.kind = Kind::task_not_done,
                    .message = fmt::format("{} is launched with {} work-items, and needs {}\n"
                                           "Dimension 0 counts the columns of the matrix that it "
                                           "writes, and dimension 1 the rows.",
                                           name, items, needed),
                    .frames = command.frames});
  }

  static testing::AssertionResult computes(const LayerShape& layer, Unfold which) {
    const Grid<float> in = random_grid({layer.width, layer.height, layer.in_channels});
    describe("your host code with {} unfold, input {}, radius {}, out_channels = {}",
             which == Unfold::given ? "another" : "your", in.shape, layer.radius,
             layer.out_channels);
    const Grid<float> columns = unfolded(in, layer.radius, which);
    const Grid<float> filters = random_grid({columns.height(), layer.out_channels});
    const Shape out{layer.width, layer.height, layer.out_channels};
    reword_findings([shapes = shapes_of(columns.shape, layer.out_channels)](Finding& finding) {
      if (finding.rule == "given-kernel-out-of-bounds" ||
          finding.rule == "given-kernel-unset-input")
        finding.message += "\n" + shapes;
    });

    const cl::Context own_context = context();
    cl::CommandQueue queue = make_queue();
    cl::Kernel unfold = which == Unfold::given ? given_kernel(kGiven, "unfold") : answers_unfold();
    cl::Kernel gemm = given_kernel(kGiven, "gemm");
    const Launched result = with_guarded_buffers(
        "im2col.cl", {input("in", in), input("filters", filters), output("out", out)},
        [&](const std::vector<cl::Buffer>& of) {
          call([&] { im2col(own_context, queue, unfold, gemm, layer, of[0], of[1], of[2]); });
          queue.finish();
        });
    if (auto ran = launched_over("unfold", columns.shape); !ran) return ran;
    if (auto ran = launched_over("gemm", {columns.width(), layer.out_channels}); !ran) return ran;
    if (last_call().bytes_to_host > 0) {
      return that(false, Kind::task_not_done,
                  "the host reads from a buffer\nThe data stays on the device: gemm can read the "
                  "buffer that unfold has written.");
    }
    return same_grid(result.result("out"), product_of(filters, columns, out),
                     {[&](Index /*at*/) { return shapes_of(columns.shape, layer.out_channels); }});
  }
};

TEST_F(Im2col, UnfoldsOneChannel) {
  EXPECT_TRUE(unfolds(numbered({3, 2, 1}), 1, {2, 3}));
  EXPECT_TRUE(unfolds(numbered({1, 1, 1}), 0, {1, 1}));
  EXPECT_TRUE(unfolds(numbered({2, 5, 1}), 2, {2, 3}));
  for (const Grid<float>& in : grids_with_zeros({4, 3, 1})) EXPECT_TRUE(unfolds(in, 1, {2, 3}));
}

TEST_F(Im2col, UnfoldsAnyShape) {
  using Case = std::pair<Shape, int>;
  for (const auto& [shape, radius] : cases<Case>({{{3, 3, 2}, 1},
                                                  {{5, 3, 3}, 0},
                                                  {{1, 2, 2}, 3},
                                                  {{7, 5, 3}, 2},
                                                  {{kInexactDivisor, 2, 1}, 1}},
                                                 {{{64, 19, 8}, 1}, {{3, 64, 2}, 3}})) {
    EXPECT_TRUE(
        unfolds(random_grid(shape), radius, shape.count() > 200 ? Shape{32, 8} : Shape{2, 3}));
  }
}

// A layer is its width, its height, its channels in and out, and its radius.

TEST_F(Im2col, LaunchesBothKernels) {
  for (const LayerShape& layer : cases<LayerShape>(
           {{3, 2, 1, 2, 1}, {1, 1, 1, 1, 0}, {5, 7, 2, 3, 2}}, {{23, 64, 3, 8, 1}})) {
    EXPECT_TRUE(computes(layer, Unfold::given));
  }
}

// The kernel goes first, so that the host code is not blamed for a mistake in it.
TEST_F(Im2col, ComputesTheLayer) {
  EXPECT_TRUE(unfolds(random_grid({4, 3, 2}), 1, {2, 3}));
  for (const LayerShape& layer :
       cases<LayerShape>({{4, 3, 2, 3, 1}, {1, 5, 8, 1, 3}}, {{37, 11, 8, 5, 1}}))
    EXPECT_TRUE(computes(layer, Unfold::answers));
}

}  // namespace
}  // namespace workbook::check
