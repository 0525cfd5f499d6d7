#include <array>

#include "check/check.hpp"
#include "check/traffic.hpp"

namespace workbook::check {
namespace {

class StructOfArrays : public Check {
 protected:
  // A row for each particle.
  using Particles = Grid<float>;
  static constexpr int kFields = 8;
  static constexpr int kX = 0;
  static constexpr int kVx = 3;
  static constexpr int kCharge = 7;
  static constexpr std::array<const char*, kFields> kNames{"x",  "y",  "z",    "vx",
                                                           "vy", "vz", "mass", "charge"};

  struct Case {
    int n = 0;
    int group = 0;
  };

  static cl::Kernel kernel_named(const char* name, const char* signature) {
    return answer_kernel("struct_of_arrays", name, signature);
  }

  static Grid<Sum> pushed_on_host(const Particles& start, const std::vector<float>& forces) {
    Grid<Sum> end(start.shape);
    for (std::size_t i = 0; i < start.values.size(); ++i) end.values[i].value = start.values[i];
    for (int i = 0; i < start.height() && !forces.empty(); ++i) {
      Sum x;
      Sum vx;
      x += start(kX, i);
      vx += start(kVx, i);
      for (const float force : forces) {
        vx += double{force} * start(kCharge, i);
        x = {x.value + vx.value, x.magnitude + vx.magnitude};
      }
      end(kX, i) = x;
      end(kVx, i) = vx;
    }
    return end;
  }

  static std::string field_at(const Particles& start, Index at, const std::vector<float>& forces) {
    const std::string field = fmt::format("the {} of particle {}", kNames.at(at.x), at.y);
    if (forces.empty() || (at.x != kX && at.x != kVx))
      return fmt::format("That is {}, which nothing should change.", field);
    std::string text =
        fmt::format("That is {}, which starts with x = {:g}, vx = {:g} and charge = {:g}.", field,
                    start(kX, at.y), start(kVx, at.y), start(kCharge, at.y));
    for (const float force : forces) text += fmt::format("\nA push has the force {:g}.", force);
    return text;
  }

  // Without forces, it only packs and unpacks. The latest launch of push is kept.
  testing::AssertionResult simulates(const Particles& start, const std::vector<float>& forces,
                                     int group) {
    const int n = start.height();
    const Range range{{n}, {group}};
    describe("pack{} and unpack, n = {}", forces.empty() ? "" : ", push", n);
    Grid<float> table =
        launch(kernel_named("pack", "global const float* particles, global float* table, int n"),
               range, {input("particles", start), output("table", {kFields * n}), value(n)})
            .result("table");
    for (const float force : forces) {
      push_ = launch(kernel_named("push", "global float* table, int n, float force"), range,
                     {in_out("table", table), value(n), value(force)});
      table = push_.result("table");
    }
    const Particles end =
        launch(kernel_named("unpack", "global const float* table, global float* particles, int n"),
               range, {input("table", table), output("particles", start.shape), value(n)})
            .result("particles");
    const auto source = [&](Index at) { return field_at(start, at, forces); };
    const auto cause = [&](const std::vector<Index>& wrong) {
      if (forces.empty())
        return "push has not run. Does unpack fetch each field from where pack has stored it?";
      const auto has_old_step = [&](Index at) {
        return at.x == kX && end(at) == start(at) + start(kVx, at.y);
      };
      return std::all_of(wrong.begin(), wrong.end(), has_old_step)
                 ? "Every particle has moved by its old vx. Add the new vx to x."
                 : "Does push look for x, vx and charge where pack has stored them, and store both "
                   "results?";
    };
    return same_grid(end, pushed_on_host(start, forces), {source, cause});
  }

  Launched push_;
};

TEST_F(StructOfArrays, KeepsEveryField) {
  for (const auto& [n, group] :
       cases<Case>({{4, 4}, {1, 4}, {3, 1}, {11, 4}, {67, 4}}, {{20'011, 256}})) {
    EXPECT_TRUE(simulates(random_grid({kFields, n}), {}, group));
  }
}

TEST_F(StructOfArrays, PushesTheParticles) {
  for (const auto& [n, group] : cases<Case>({{4, 4}, {1, 4}, {6, 1}, {11, 4}}, {{1009, 256}}))
    EXPECT_TRUE(simulates(random_grid({kFields, n}), {2}, group));
  EXPECT_TRUE(simulates(random_grid({kFields, 37}), {-2.5F, 0, 10}, 4));
  for (const Particles& start : grids_with_zeros({kFields, 11}))
    EXPECT_TRUE(simulates(start, {1}, 4));
}

TEST_F(StructOfArrays, UsesWholeSectors) {
  constexpr int kParticles = 1000;
  constexpr std::size_t kBytesForEach = 32;
  ASSERT_TRUE(simulates(random_grid({kFields, kParticles}), {0.5F}, 256));
  EXPECT_TRUE(within_sector_budget(
      push_, kBytesForEach * kParticles,
      "A whole sector is moved, with the fields that this request does not want. Store the same "
      "field of neighbouring particles side by side, and let push touch only the three fields "
      "that it needs."));
}

}  // namespace
}  // namespace workbook::check
