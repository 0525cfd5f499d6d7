#include "separable_blur.hpp"

#include "check/check.hpp"
#include "convolution.hpp"

namespace workbook::check::convolution {
namespace {

class SeparableBlur : public Check {
 protected:
  static cl::Kernel answers(const std::string& name) {
    return answer_kernel("separable_blur", name,
                         "global const float* in, constant float* weights, global float* out, "
                         "int width, int height, int radius");
  }

  static testing::AssertionResult makes_pass(const std::string& name, const Conv2dCase& next,
                                             float limit = 10) {
    describe("{} alone, input {}, radius {}", name, next.image, next.radius);
    const bool rows = name == "blur_rows";
    const Grid<float> in = random_grid(next.image, -limit, limit);
    const Grid<float> weights = random_grid({2 * next.radius + 1, 1}, -limit, limit);
    const Grid<float> filter = rows ? weights : transposed(weights);
    const Grid<float> actual =
        launch(answers(name), {in.shape, next.group},
               {input("in", in), input("weights", weights), output_each("out", in.shape),
                value(in.width()), value(in.height()), value(next.radius)})
            .result("out");
    const auto terms = [&](Index at) {
      const Grid<float> values = window(in, at, filter.shape, Border::clamped);
      return show_terms(rows ? values : transposed(values), weights);
    };
    const auto cause = [&](const std::vector<Index>& /*wrong*/) {
      return diagnose(
          actual,
          {{correlate(in, transposed(filter), Border::clamped),
            fmt::format(
                "Every output of {} is what you would get with weights that lie along a {}.", name,
                rows ? "column" : "row")},
           {correlate(in, flipped(filter), Border::clamped),
            fmt::format(
                "Every output of {} is what you would get with the weights in reverse order.",
                name)},
           {correlate(in, filter, Border::zeros),
            fmt::format("Every output of {} is what you would get with zeros outside the image. "
                        "Here the edge pixels repeat.",
                        name)}});
    };
    return same_grid(actual, correlate(in, filter, Border::clamped), {terms, cause});
  }

  static std::vector<Conv2dCase> pass_cases() {
    return cases<Conv2dCase>({{{4, 4}, 1, {2, 2}},
                              {{1, 1}, 1, {4, 4}},
                              {{7, 3}, 0, {2, 4}},
                              {{9, 5}, 2, {5, 3}},
                              {{3, 10}, 3, {1, 7}},
                              {{3, 2}, 7, {4, 4}},
                              {{5, 4}, 3, {2, 2}},
                              {{4, 3}, 2, {1, 1}}},
                             {{{70, 29}, 5, {32, 8}},
                              {{67, 101}, 7, {16, 16}},
                              {{211, 331}, 1, {8, 8}},
                              {{1031, 2}, 4, {256, 1}},
                              {{2, 1031}, 6, {1, 256}}});
  }

  // The square filter that the two passes amount to.
  static Grid<float> outer_product(const std::vector<float>& weights, float factor) {
    const auto side = static_cast<int>(weights.size());
    return tabulate({side, side}, [&](int i, int j) { return factor * weights[i] * weights[j]; });
  }

  // A map between the passes may also be a way to fill another buffer, such as the weights.
  static testing::AssertionResult stays_on_device() {
    const std::vector<Command> passes = last_call().launches();
    for (const Command& command : last_call().commands) {
      if (command.id < passes.front().id || command.id > passes.back().id) continue;
      const bool fetches = command.type == CL_COMMAND_READ_BUFFER ||
                           command.type == CL_COMMAND_READ_BUFFER_RECT ||
                           (command.type == CL_COMMAND_MAP_BUFFER &&
                            command.buffers.front() == passes.front().buffers[2]);
      if (!fetches) continue;
      return failure(
          {.kind = Kind::over_budget,
           .message =
               "data comes back to the host between the two passes\n"
               "Leave the first pass's output on the device, and pass its buffer to the second.",
           .frames = command.frames});
    }
    return testing::AssertionSuccess();
  }

  // Each of the two kernels multiplies its sums by `gain`.
  static testing::AssertionResult blurs(cl::Kernel rows, cl::Kernel columns, float gain,
                                        Shape shape, int radius) {
    const Grid<float> in = random_grid(shape);
    return blurs(std::move(rows), std::move(columns), gain, in, random_vector(2 * radius + 1));
  }

  static testing::AssertionResult blurs(cl::Kernel rows, cl::Kernel columns, float gain,
                                        const Grid<float>& in, const std::vector<float>& weights) {
    const cl::Context own_context = context();
    cl::CommandQueue queue = make_queue();
    const int radius = static_cast<int>(weights.size()) / 2;
    show_input("image", in);
    read_only("image", in.values);
    read_only("weights", weights);
    Grid<float> actual(in.shape, call([&] {
                         return separable_blur(own_context, queue, rows, columns, in.values,
                                               in.width(), in.height(), weights);
                       }));
    actual.name = "result";
    if (auto once = launched("blur_rows", 1); !once) return once;
    if (auto once = launched("blur_columns", 1); !once) return once;

    const auto cause = [&](const std::vector<Index>& /*wrong*/) {
      const Grid<float> one_row =
          tabulate({2 * radius + 1, 1}, [&](int i, int /*j*/) { return gain * weights[i]; });
      const char* one_pass =
          "Every value has been through one pass only. The second must read what the first wrote, "
          "and the result is what the second wrote.";
      return diagnose(actual, {{correlate(in, one_row, Border::clamped), one_pass},
                               {correlate(in, transposed(one_row), Border::clamped), one_pass},
                               {correlate(in, outer_product(weights, 1), Border::clamped),
                                "This check's kernels double their sums, so these values did not "
                                "come from the device."}});
    };
    const Grid<Sum> expected = correlate(in, outer_product(weights, gain * gain), Border::clamped);
    if (auto right = same_grid(actual, expected, {.cause = cause}); !right) return right;
    return stays_on_device();
  }
};

TEST_F(SeparableBlur, BlursAlongRows) {
  for (const Conv2dCase& next : pass_cases()) EXPECT_TRUE(makes_pass("blur_rows", next));
  for (const float limit : {kLarge, 0.F, 1e-12F})
    EXPECT_TRUE(makes_pass("blur_rows", {{4, 4}, 1, {2, 2}}, limit));
}

TEST_F(SeparableBlur, BlursAlongColumns) {
  for (const Conv2dCase& next : pass_cases()) EXPECT_TRUE(makes_pass("blur_columns", next));
  for (const float limit : {kLarge, 0.F, 1e-12F})
    EXPECT_TRUE(makes_pass("blur_columns", {{4, 4}, 1, {2, 2}}, limit));
}

TEST_F(SeparableBlur, ChainsTwoPassesOnTheDevice) {
  const std::string given = "07-convolution/separable_blur_given.cl";
  for (const Conv2dCase& next :
       cases<Conv2dCase>({{{4, 4}, 1}, {{7, 3}, 2}, {{1, 1}, 0}, {{2, 17}, 7}},
                         {{{331, 211}, 2}, {{1031, 3}, 1}, {{3, 1031}, 1}})) {
    describe("your host code with the check's kernels, image {}, radius {}", next.image,
             next.radius);
    EXPECT_TRUE(blurs(given_kernel(given, "blur_rows"), given_kernel(given, "blur_columns"), 2,
                      next.image, next.radius));
  }
}

TEST_F(SeparableBlur, BlursAnImage) {
  for (const Conv2dCase& next : cases<Conv2dCase>({{{5, 7}, 2}}, {{{67, 41}, 6}})) {
    describe("your host code with your kernels, image {}, radius {}", next.image, next.radius);
    EXPECT_TRUE(blurs(answers("blur_rows"), answers("blur_columns"), 1, next.image, next.radius));
  }
}

TEST_F(SeparableBlur, OnAPhotograph) {
  describe("your host code with your kernels, radius 2");
  EXPECT_TRUE(blurs(answers("blur_rows"), answers("blur_columns"), 1, photograph(),
                    {0.1F, 0.2F, 0.4F, 0.2F, 0.1F}));
}

}  // namespace
}  // namespace workbook::check::convolution
