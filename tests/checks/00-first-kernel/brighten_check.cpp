#include <numeric>

#include "check/check.hpp"
#include "check/whole_photograph.hpp"

namespace workbook::check {
namespace {

class Brighten : public Check {
 protected:
  using Levels = std::vector<cl_uchar>;

  static constexpr int kWhite = 255;

  static Levels brighten_on_device(const Levels& in, int amount, int group) {
    const int n = static_cast<int>(in.size());
    const cl::Kernel kernel = answer_kernel(
        "brighten", "brighten", "global const uchar* in, global uchar* out, int amount");
    return launch(kernel, {{n}, {group}},
                  {input("in", in), output_each<cl_uchar>("out", {n}), value(amount)})
        .result<cl_uchar>("out")
        .values;
  }

  static std::string cause_of(const Levels& in, const Levels& out, int amount) {
    const auto all_are = [&](const auto& formula) {
      return std::equal(in.begin(), in.end(), out.begin(),
                        [&](int before, int after) { return after == formula(before); });
    };
    if (in == out) return "out is only a copy of in. Add amount to each value.";
    if (all_are([&](int level) { return (level + amount) % 256; })) {
      return "A uchar holds only 0 to 255, so a larger sum starts again from 0. Store the sum or "
             "255, whichever is smaller: min(a, b) gives the smaller of a and b.";
    }
    if (all_are([](int /*level*/) { return kWhite; }))
      return "Every value is 255. min gives the smaller of two numbers, and max the larger.";
    const int added = out[0] - in[0];
    if (in.size() > 1 && added != amount &&
        all_are([&](int level) { return std::clamp(level + added, 0, kWhite); }))
      return fmt::format("Your kernel adds {}, but amount is {}.", added, amount);
    return "";
  }

  static testing::AssertionResult brightens(const Levels& in, int amount, int group = 1) {
    describe("{} value{}, amount {}", in.size(), in.size() == 1 ? "" : "s", amount);
    const Levels out = brighten_on_device(in, amount, group);
    Levels expected = in;
    for (cl_uchar& level : expected)
      level = static_cast<cl_uchar>(std::min(level + amount, kWhite));
    const auto source = [&](Index at) {
      const int level = in[at.x];
      return fmt::format("in[{}] + amount = {} + {} = {}", at.x, level, amount, level + amount);
    };
    const auto cause = [&](const std::vector<Index>& /*wrong*/) {
      return cause_of(in, out, amount);
    };
    return same_values("out", out, expected, {source, cause});
  }
};

TEST_F(Brighten, AddsTheAmount) {
  EXPECT_TRUE(brightens({0, 40, 100}, 60));
  for (const int amount : {1, 0, 155}) EXPECT_TRUE(brightens({100, 7, 0, 31}, amount));
}

TEST_F(Brighten, StopsAtWhite) {
  EXPECT_TRUE(brightens({0, 40, 100, 195, 200, 255}, 60));
  Levels every_level(kWhite + 1);
  std::iota(every_level.begin(), every_level.end(), cl_uchar{0});
  for (const int amount : {1, 0, 128, kWhite}) EXPECT_TRUE(brightens(every_level, amount, 64));
}

TEST_F(Brighten, WorksForAnyPicture) {
  EXPECT_TRUE(brightens({17}, 25));
  for (const int n : cases({35}, {70'000}))
    EXPECT_TRUE(brightens(random_vector<cl_uchar>(n, 0, kWhite), random_int(20, 200), 7));
}

// A piece at a time, so that a photograph of any size stays within the limit of memory.
TEST_F(Brighten, OnAPhotograph) {
  constexpr int kAmount = 60;
  constexpr std::ptrdiff_t kPiece = 3'000'000;
  Grid<unsigned char> picture = whole_photograph();
  describe("amount {}", kAmount);
  for (auto start = picture.values.begin(); start != picture.values.end();) {
    const Levels piece(start, start + std::min(kPiece, picture.values.end() - start));
    const Levels out = brighten_on_device(piece, kAmount, 3);
    start = std::copy(out.begin(), out.end(), start);
  }
  show_whole_photograph(picture);
}

}  // namespace
}  // namespace workbook::check
