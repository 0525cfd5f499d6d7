#include <array>
#include <map>
#include <utility>

#include "check/check.hpp"
#include "check/session.hpp"
#include "check/suspects.hpp"

namespace workbook::check {
namespace {

class Stencil3d : public Check {
 protected:
  struct Case {
    Shape shape{};
    int layers = 1;
    Shape group{4, 2, 1};
    float centre = 0.5F;
    float side = 0.25F;
  };

  static std::array<Index, 6> neighbours_of(Index at) {
    const auto [x, y, z] = at;
    return {
        {{x - 1, y, z}, {x + 1, y, z}, {x, y - 1, z}, {x, y + 1, z}, {x, y, z - 1}, {x, y, z + 1}}};
  }

  static bool on_border(Index at, Shape shape) {
    return at.x == 0 || at.x == shape.width - 1 || at.y == 0 || at.y == shape.height - 1 ||
           at.z == 0 || at.z == shape.depth - 1;
  }

  static Grid<Sum> step_on_host(const Grid<float>& in, const Case& terms) {
    Grid<Sum> out(in.shape);
    const int width = in.width();
    const int area = width * in.height();
    for (int i = 0; i < in.shape.count(); ++i) {
      Sum& sum = out.values[i];
      const float* own = &in.values[i];
      if (on_border(in.shape.index_at(i), in.shape)) {
        sum.value = *own;
        continue;
      }
      sum += double{terms.centre} * *own;
      for (const int offset : {-1, 1, -width, width, -area, area})
        sum += double{terms.side} * own[offset];
    }
    return out;
  }

  static Launched step_on_device(const Grid<float>& in, const Case& terms) {
    describe("input {}, layers = {}", in.shape, terms.layers);
    const cl::Kernel kernel =
        answer_kernel("stencil_3d", "stencil_3d",
                      "global const float* in, global float* out, int width, int height, "
                      "int depth, int layers, float centre, float side");
    const Shape items{in.width(), in.height(), (in.depth() + terms.layers - 1) / terms.layers};
    return launch(kernel, {items, terms.group},
                  {input("in", in), output("out", in.shape), value(in.width()), value(in.height()),
                   value(in.depth()), value(terms.layers), value(terms.centre), value(terms.side)});
  }

  static std::string terms_of(const Grid<float>& in, Index at, const Case& terms) {
    if (on_border(at, in.shape)) return "That point is on the border, so it is copied.";
    std::string text = fmt::format("{:g} * {:g} + {:g} * (", terms.centre, in(at), terms.side);
    for (const Index other : neighbours_of(at))
      text += fmt::format("{}{:g}", text.back() == '(' ? "" : " + ", in(other));
    return text + ")";
  }

  static testing::AssertionResult has_stepped(const Launched& launched, const Grid<float>& in,
                                              const Case& terms) {
    const auto source = [&](Index at) { return terms_of(in, at, terms); };
    const auto cause = [&](const std::vector<Index>& wrong) {
      const auto is_first = [&](Index at) { return at.z % terms.layers == 0; };
      const auto is_inner = [&](Index at) { return !on_border(at, in.shape); };
      if (terms.layers > 1 && std::none_of(wrong.begin(), wrong.end(), is_first)) {
        return "The first point of each work-item is right. Do your private variables all move "
               "along by one layer after every point, and in the right order?";
      }
      return terms.layers > 1 && std::all_of(wrong.begin(), wrong.end(), is_first) &&
                     std::all_of(wrong.begin(), wrong.end(), is_inner)
                 ? "Only the first point of a work-item is wrong. What do your private variables "
                   "hold before the loop?"
                 : "";
    };
    const auto uses = [&](Index at) {
      std::vector<Part> parts{{"in", at}};
      // A right answer may read ahead on the border too.
      for (const Index other : neighbours_of(at))
        parts.push_back({"in", other, {1}, on_border(at, in.shape)});
      return parts;
    };
    return same_grid(launched.result("out"), step_on_host(in, terms), {source, cause, uses});
  }

  static testing::AssertionResult steps(const Grid<float>& in, const Case& terms) {
    return has_stepped(step_on_device(in, terms), in, terms);
  }

  // The usual advice is a tile, but these reads repeat within one work-item.
  static void advise_registers(const Launched& launched) {
    reword_findings([seen = launched.trace](Finding& finding) {
      if (finding.rule != "read-budget") return;
      finding.message = fmt::format("a group reads {} elements of in, and may read {}\n",
                                    finding.field("count"), finding.field("allowed"));
      std::map<std::pair<int, std::int64_t>, int> reads;
      for (const trace::Access& access : seen->accesses) {
        if (access.op != trace::Op::read || seen->arrays[access.array].argument != 0 ||
            ++reads[{access.item, access.address}] < 2)
          continue;
        finding.line = access.line;
        finding.message += fmt::format("On this line, {} reads {} for the second time. ",
                                       seen->who(access), seen->where(access));
        break;
      }
      finding.message +=
          "The value in the next layer is needed for three points. Read it once, and keep it in a "
          "private variable.";
    });
  }
};

TEST_F(Stencil3d, ComputesInnerPointsAndCopiesTheBorder) {
  for (const Case& terms : {Case{{4, 3, 4}, 2}, Case{{3, 3, 3}, 1}, Case{{5, 6, 12}, 4}})
    EXPECT_TRUE(steps(whole_numbers(terms.shape, 10), terms));
  const Case other_weights{.shape = {7, 4, 6}, .layers = 3, .centre = -6, .side = 1.1F};
  EXPECT_TRUE(steps(random_grid(other_weights.shape), other_weights));
  for (const Grid<float>& in : grids_with_zeros(other_weights.shape))
    EXPECT_TRUE(steps(in, other_weights));
  // The point's own value has no weight, so it must not cost its small neighbours their digits.
  const Case no_centre{.shape = {3, 3, 3}, .centre = 0, .side = -1.1F};
  Grid<float> spike = random_grid(no_centre.shape, 1e-7F, 1e-6F);
  spike.values[spike.values.size() / 2] = 9.7F;
  EXPECT_TRUE(steps(spike, no_centre));
  const Case no_side{.shape = {3, 3, 3}, .centre = 10, .side = 0};
  EXPECT_TRUE(steps(random_grid(no_side.shape), no_side));
}

TEST_F(Stencil3d, WorksWithAnyShapeAndNumberOfLayers) {
  const Shape large_group{32, 8, 1};
  for (const Case& terms :
       cases<Case>({{{6, 3, 7}, 3},
                    {{1, 1, 1}, 1},
                    {{3, 5, 4}, 64},
                    {{2, 3, 3}, 2},
                    {{3, 1, 5}, 2},
                    {{4, 4, 2}, 1},
                    {{7, 5, 11}, 5, {1, 1, 1}}},
                   {{{300, 11, 21}, 8, large_group}, {{3, 300, 3}, 2}, {{3, 4, 300}, 64}})) {
    EXPECT_TRUE(steps(random_grid(terms.shape), terms));
  }
}

// The group in the middle has no point on the border.
TEST_F(Stencil3d, StaysWithinTheReadBudget) {
  for (const Case& terms : {Case{{12, 6, 12}, 4}, Case{{12, 6, 33}, 16}}) {
    const Grid<float> in = whole_numbers(terms.shape, 10);
    const Launched launched = step_on_device(in, terms);
    ASSERT_TRUE(has_stepped(launched, in, terms));
    advise_registers(launched);
    EXPECT_TRUE(within_read_budget(launched, "in", terms.group.count() * (5 * terms.layers + 4)));
  }
}

}  // namespace
}  // namespace workbook::check
