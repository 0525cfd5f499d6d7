#include "life.hpp"

#include "check/animation.hpp"
#include "check/check.hpp"
#include "simulations.hpp"

namespace workbook::check::simulations {
namespace {

class Life : public Check {
 protected:
  using Board = Grid<int>;
  using Pattern = std::vector<std::string_view>;

  // The task's rules, and the ways in which an answer may misread them.
  struct Rules {
    enum class Border { wraps, dead, clamped, runs_on };

    Border border = Border::wraps;
    bool counts_itself = false;
    bool born_of_two = false;
    bool dies_of_two = false;
  };
  using Border = Rules::Border;

  static inline const Pattern kGlider{".#.", "..#", "###"};

  static cl::Kernel answers() {
    return answer_kernel("life", "life_step",
                         "global const int* in, global int* out, int width, int height");
  }

  static int wrapped(int at, int side) { return (at % side + side) % side; }

  static Board with(Board board, const Pattern& pattern, Index corner) {
    for (int y = 0; y < std::ssize(pattern); ++y) {
      for (int x = 0; x < std::ssize(pattern[y]); ++x) {
        board(wrapped(corner.x + x, board.width()), wrapped(corner.y + y, board.height())) =
            pattern[y][x] == '#' ? 1 : 0;
      }
    }
    return board;
  }

  // Cells within `margin` of an edge are dead.
  static Board random_board(Shape shape, int margin = 0) {
    Board board(shape);
    for (int y = margin; y < shape.height - margin; ++y) {
      for (int x = margin; x < shape.width - margin; ++x)
        board(x, y) = random_int(0, 4) < 2 ? 1 : 0;
    }
    return board;
  }

  static int cell(const Board& board, int x, int y, Border border = Border::wraps) {
    const int width = board.width();
    const int height = board.height();
    if (border == Border::dead) return board.contains(x, y) ? board(x, y) : 0;
    if (border == Border::clamped)
      return board(std::clamp(x, 0, width - 1), std::clamp(y, 0, height - 1));
    if (border == Border::runs_on) return board.values[wrapped(y * width + x, width * height)];
    return board(wrapped(x, width), wrapped(y, height));
  }

  static int neighbours(const Board& board, Index at, Border border = Border::wraps) {
    int count = -board(at);
    for (int dy = -1; dy <= 1; ++dy) {
      for (int dx = -1; dx <= 1; ++dx) count += cell(board, at.x + dx, at.y + dy, border);
    }
    return count;
  }

  static Board step_by(const Board& in, Rules rules) {
    Board out(in.shape);
    for (int y = 0; y < in.height(); ++y) {
      for (int x = 0; x < in.width(); ++x) {
        const int count =
            neighbours(in, {x, y}, rules.border) + (rules.counts_itself ? in(x, y) : 0);
        const bool two_do = in(x, y) == 1 ? !rules.dies_of_two : rules.born_of_two;
        out(x, y) = count == 3 || (count == 2 && two_do) ? 1 : 0;
      }
    }
    return out;
  }

  static Board slid(const Board& in) {
    Board out(in.shape);
    for (int y = 0; y < in.height(); ++y) {
      for (int x = 0; x < in.width(); ++x) out(x, y) = cell(in, x + 1, y + 1);
    }
    return out;
  }

  // The start, and the board after each step.
  static std::vector<Board> history(const Board& start, int steps, Kernel kernel) {
    std::vector<Board> boards{start};
    for (int step = 0; step < steps; ++step)
      boards.push_back(kernel == Kernel::given ? slid(boards.back()) : step_by(boards.back(), {}));
    return boards;
  }

  static std::string surroundings(const Board& in, Index at) {
    std::string text = fmt::format("it was {}, with {}:", in(at) == 1 ? "alive" : "dead",
                                   count_of(neighbours(in, at), "live neighbour"));
    for (int y = at.y - 1; y <= at.y + 1; ++y) {
      text += fmt::format("\n  {} {} {}", cell(in, at.x - 1, y), cell(in, at.x, y),
                          cell(in, at.x + 1, y));
    }
    return text;
  }

  static std::string cause_of(const Board& in, const Board& out, const std::vector<Index>& wrong) {
    const std::vector<std::pair<Rules, const char*>> misreadings{
        {{.counts_itself = true},
         "Your board is what you would get by counting a cell as its own neighbour."},
        {{.born_of_two = true},
         "Two neighbours keep a live cell alive, but do not make a dead cell alive."},
        {{.dies_of_two = true}, "A live cell with two live neighbours stays alive."},
        {{.border = Border::dead},
         "Your board is what you would get by treating all cells beyond the edge as dead. This "
         "board wraps around."},
        {{.border = Border::clamped},
         "Your board is what you would get by clamping at the edge. This board wraps around."},
        {{.border = Border::runs_on},
         "In your board, the end of a row continues into the next row. Wrap the column and the row "
         "separately, not the index."}};
    for (const auto& [rules, cause] : misreadings) {
      if (step_by(in, rules).values == out.values) return cause;
    }
    const bool at_edges = std::ranges::all_of(wrong, [&](Index at) {
      return at.x % (in.width() - 1) == 0 || at.y % (in.height() - 1) == 0;
    });
    return at_edges ? "Every wrong cell is at an edge. Does -1 become the last column or row? An "
                      "unsigned number, such as a size_t, cannot hold -1."
                    : "";
  }

  // The usual advice is to leave a stray read out, but here every cell has eight neighbours.
  static void advise_wrapping(Finding& finding) {
    const bool negative = finding.rule == "negative-index-read";
    if ((!negative && finding.rule != "out-of-bounds-read") || finding.field("array") != "in")
      return;
    finding.message =
        fmt::format("{} reads {}, but in has only {}\n{}", finding.field("who"),
                    finding.field("element"), finding.field("length"),
                    negative ? "Column -1 must become the last column, and row -1 the last row. "
                               "The remainder alone does not do that: -1 % 5 is -1."
                             : "A neighbour beyond the last column or row is in the first. And a "
                               "work-item beyond the board has no cell, so it must do nothing.");
  }

  static testing::AssertionResult takes_a_step(const char* what, const Board& in, Shape group) {
    describe("life_step alone, {} on a {} board", what, in.shape);
    reword_findings(advise_wrapping);
    const Board out = launch(answers(), {in.shape, group},
                             {input("in", in), output_each<int>("out", in.shape), value(in.width()),
                              value(in.height())})
                          .result<int>("out");
    return same_grid(
        out, step_by(in, {}),
        {.source = [&](Index at) { return surroundings(in, at); },
         .cause = [&](const std::vector<Index>& wrong) { return cause_of(in, out, wrong); }});
  }

  static std::vector<std::vector<int>> film_of(Kernel which, const Board& start, Film film) {
    cl::Kernel kernel = which == Kernel::given ? given_kernel(kGiven, "life_step") : answers();
    const cl::Context own_context = context();
    cl::CommandQueue queue = make_queue();
    blame_races_on_shared_buffers(which);
    const Game game{start.width(), start.height(), start.values};
    read_only("game.cells", game.cells);
    return call([&] { return life(own_context, queue, kernel, game, film.frames, film.steps); });
  }

  static testing::AssertionResult covers(Shape board) {
    for (const Command& step : last_call().launches()) {
      const Shape items{static_cast<int>(step.global[0]), static_cast<int>(step.global[1])};
      if (items.width >= board.width && items.height >= board.height) continue;
      return fault_of(step, Kind::task_not_done,
                      fmt::format("a launch of {} work-items does not cover the {} board\nIt needs "
                                  "two dimensions: the width first, and then the height.",
                                  items, board));
    }
    return testing::AssertionSuccess();
  }

  static testing::AssertionResult makes_film(Kernel kernel, const Board& start, Film film) {
    describe("your host code with {}, a {} board, frames = {}, steps = {}",
             kernel == Kernel::given ? "a kernel that slides the board" : "your kernel",
             start.shape, film.frames, film.steps);
    show_input("game.cells", start);
    const auto frames = film_of(kernel, start, film);
    if (auto follow = steps_follow_on("life_step", film); !follow) return follow;
    if (auto covered = covers(start.shape); !covered) return covered;
    if (auto all = has_all_frames(frames.size(), film); !all) return all;

    const std::vector<Board> boards = history(start, film.all_steps(), kernel);
    for (int i = 0; i < film.frames; ++i) {
      Board frame(start.shape, frames[i]);
      frame.name = fmt::format("film[{}]", i);
      const auto cause = [&](const std::vector<Index>&) {
        return mistimed(i, film, [&](int steps) { return boards[steps].values == frames[i]; });
      };
      const int due = (i + 1) * film.steps;
      if (auto right = same_grid(frame, boards[due], {.cause = cause}); !right) return right;
    }
    return stays_on_the_device(film, start.values.size() * sizeof(int), 2);
  }
};

TEST_F(Life, FollowsTheRules) {
  EXPECT_TRUE(takes_a_step("a glider", with(Board({6, 5}), kGlider, {1, 1}), {3, 5}));
  // A cell of either kind, with each number of live neighbours. They stay clear of the edges.
  Board counts({29, 8});
  for (int count = 0; count <= 8; ++count) {
    for (int alive = 0; alive <= 1; ++alive) {
      const Index corner{1 + 3 * count, 1 + 3 * alive};
      counts(corner.x + 1, corner.y + 1) = alive;
      for (int k = 0; k < count; ++k) {
        const int place = k < 4 ? k : k + 1;
        counts(corner.x + place % 3, corner.y + place / 3) = 1;
      }
    }
  }
  EXPECT_TRUE(takes_a_step("every number of neighbours", counts, {8, 4}));
  EXPECT_TRUE(takes_a_step("no live cell", Board({4, 3}), {1, 1}));
  for (const Shape shape : cases<Shape>({{9, 11}}, {{211, 97}}))
    EXPECT_TRUE(takes_a_step("random cells", random_board(shape, 2), {4, 4}));
}

TEST_F(Life, WrapsAroundTheEdges) {
  EXPECT_TRUE(
      takes_a_step("a line across the edge", with(Board({5, 5}), {"#", "#", "#"}, {2, 3}), {5, 1}));
  for (const Index corner :
       {Index{-1, 1}, Index{-1, -1}, Index{-2, -2}, Index{-2, -1}, Index{-1, -2}})
    EXPECT_TRUE(takes_a_step("a glider at the edge", with(Board({7, 5}), kGlider, corner), {4, 2}));
  for (const Shape shape :
       cases<Shape>({{3, 3}, {3, 7}, {11, 3}}, {{64, 64}, {3, 401}, {331, 203}}))
    EXPECT_TRUE(takes_a_step("random cells", random_board(shape), {shape.width > 50 ? 16 : 2, 4}));
}

TEST_F(Life, KeepsTheBoardOnTheDevice) {
  // A glider looks different after each slide, which random cells need not.
  const Board start = with(Board({5, 4}), kGlider, {1, 0});
  for (const Film film : {Film{1, 1}, Film{1, 2}, Film{3, 1}, Film{2, 2}, Film{3, 3}})
    EXPECT_TRUE(makes_film(Kernel::given, start, film));
  EXPECT_TRUE(makes_film(Kernel::given, Board({3, 3}), {2, 2}));
  for (const Shape shape : cases<Shape>({{3, 7}}, {{263, 25}, {19, 300}}))
    EXPECT_TRUE(makes_film(Kernel::given, random_board(shape), {2, shape.width > 3 ? 21 : 2}));
  // Some answers use a frame's memory again after 8 or 64 frames.
  for (const Film film : cases<Film>({}, {{65, 1}}))
    EXPECT_TRUE(makes_film(Kernel::given, start, film));
}

// The kernel goes first, so that a mistake in it is not laid at the host code's door.
TEST_F(Life, PlaysTheGame) {
  const Board glider = with(Board({6, 5}), kGlider, {3, 2});
  EXPECT_TRUE(takes_a_step("a glider in the corner", glider, {2, 2}));
  EXPECT_TRUE(takes_a_step("a glider in the corner", glider, {1, 1}));
  EXPECT_TRUE(makes_film(Kernel::answers, glider, {2, 3}));
  if (runs_large_cases()) {
    EXPECT_TRUE(makes_film(Kernel::answers, random_board({47, 31}), {4, 5}));
  }
}

TEST_F(Life, AsAnAnimation) {
  const Pattern gun{"........................#...........", "......................#.#...........",
                    "............##......##............##", "...........#...#....##............##",
                    "##........#.....#...##..............", "##........#...#.##....#.#...........",
                    "..........#.....#.......#...........", "...........#...#....................",
                    "............##......................"};
  const Pattern spaceship{".#..#", "#....", "#...#", "####."};
  const Board start = with(with(Board({64, 36}), gun, {6, 7}), spaceship, {10, 0});
  const Film film{150, 1};
  describe("Gosper's glider gun and a spaceship, on a {} board", start.shape);
  std::vector<std::vector<int>> frames = film_of(Kernel::answers, start, film);
  frames.insert(frames.begin(), start.values);
  animate_cells(frames, history(start, film.all_steps(), Kernel::answers), film.steps);
}

}  // namespace
}  // namespace workbook::check::simulations
