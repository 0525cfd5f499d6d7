#include <numeric>
#include <utility>

#include "check/check.hpp"
#include "check/idle_lanes.hpp"

namespace workbook::check {
namespace {

class LessDivergence : public Check {
 protected:
  using Cells = std::vector<int>;
  static constexpr int kGone = -1;
  static constexpr int kMostCells = 4093;

  struct Case {
    int n = 0;
    int moves = 0;
    int group = 0;
  };

  // One cycle through all cells, so that a wrong start or number of moves always shows.
  static Cells random_map(int cells) {
    Cells next(cells);
    std::iota(next.begin(), next.end(), 0);
    for (int i = cells - 1; i > 0; --i) std::swap(next[i], next[random_int(0, i - 1)]);
    return next;
  }

  static Cells particles(int n, int on_the_map, int cells) {
    Cells in(n, kGone);
    for (int i = 0; i < n; ++i) {
      if (i < on_the_map) in[i] = random_int(0, cells - 1);
      std::swap(in[i], in[random_int(0, i)]);
    }
    return in;
  }

  static Launched move_on_device(const Cells& in, const Cells& next, int moves, int group) {
    const auto n = static_cast<int>(in.size());
    describe("n = {}, moves = {}", n, moves);
    const cl::Kernel kernel = answer_kernel("less_divergence", "less_divergence",
                                            "global const int* in, global const int* next, "
                                            "global int* out, int n, int moves, local int* list");
    return launch(kernel, {{n}, {group}},
                  {input("in", in), input("next", next), output<int>("out", {n}), value(n),
                   value(moves), local<int>(group)});
  }

  static testing::AssertionResult has_moved(const Launched& launched, const Cells& in,
                                            const Cells& next, int moves) {
    Cells expected = in;
    for (int& cell : expected) {
      for (int move = 0; cell != kGone && move < moves; ++move) cell = next[cell];
    }
    const auto path = [&](Index at) -> std::string {
      constexpr int kMostShown = 6;
      int cell = in[at.x];
      if (cell == kGone) return fmt::format("particle {} has left the map, so it stays -1", at.x);
      std::string text = fmt::format("the path of particle {} is {}", at.x, cell);
      for (int move = 0; move < std::min(moves, kMostShown); ++move) {
        cell = next[cell];
        text += fmt::format(" → {}", cell);
      }
      return moves > kMostShown ? text + " → …" : text;
    };
    return same_values("out", launched.result<int>("out").values, expected, {path});
  }

  static testing::AssertionResult moves_all(const Cells& in, const Cells& next, int moves,
                                            int group) {
    return has_moved(move_on_device(in, next, moves, group), in, next, moves);
  }
};

TEST_F(LessDivergence, MovesEveryParticle) {
  const Cells next{2, 0, 3, 4, 1};
  const Cells in{-1, 0, -1, -1, 3, -1, 2, -1};
  for (const int moves : {2, 1, 0}) EXPECT_TRUE(moves_all(in, next, moves, 8));
  for (const int on_the_map : {0, 16, 9})
    EXPECT_TRUE(moves_all(particles(16, on_the_map, 11), random_map(11), 3, 8));
  EXPECT_TRUE(moves_all({0, -1}, {0}, 200, 8));
}

TEST_F(LessDivergence, WorksWithAnyLengthAndGroupSize) {
  for (const auto& [n, moves, group] : cases<Case>(
           {{5, 2, 8}, {1, 1, 8}, {7, 3, 1}, {23, 4, 8}, {101, 5, 40}}, {{100'003, 2, 256}})) {
    EXPECT_TRUE(moves_all(particles(n, (n + 1) / 2, 13), random_map(13), moves, group));
  }
  EXPECT_TRUE(moves_all(particles(259, 259, kMostCells), random_map(kMostCells), 2, 256));
}

// The map is so large that a copy of it, or a table of several moves, costs more than it saves.
TEST_F(LessDivergence, LeavesFewLanesIdle) {
  constexpr int kGroup = 256;
  constexpr int kMoves = 200;
  const Cells next = random_map(kMostCells);
  Cells in = particles(kGroup, 50, kMostCells);
  const Cells second = particles(kGroup, 70, kMostCells);
  in.insert(in.end(), second.begin(), second.end());
  const Launched launched = move_on_device(in, next, kMoves, kGroup);
  ASSERT_TRUE(has_moved(launched, in, next, kMoves));
  EXPECT_TRUE(within_lane_budget(launched, {.idle = 16'000, .busy = 48'000}));
}

}  // namespace
}  // namespace workbook::check
