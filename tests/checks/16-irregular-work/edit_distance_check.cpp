#include "edit_distance.hpp"

#include "check/check.hpp"
#include "check/read_back.hpp"
#include "check/session.hpp"
#include "irregular.hpp"
#include "text/text.hpp"

namespace workbook::check::irregular {
namespace {

class EditDistance : public Check {
 protected:
  EditDistance() {
    leave_out_small_devices();
    reword_findings(add_advice);
  }

  // What a launch of the kernel alone finds in the cells of its own diagonal and of later ones.
  static constexpr int kUnfilled = -9;

  struct Pair {
    std::string a{};
    std::string b{};
    int side = 1;

    [[nodiscard]] int m() const { return static_cast<int>(a.size()); }
    [[nodiscard]] int n() const { return static_cast<int>(b.size()); }
    [[nodiscard]] int tile_rows() const { return m() / side + 1; }
    [[nodiscard]] int tile_columns() const { return n() / side + 1; }
    [[nodiscard]] int diagonals() const { return tile_rows() + tile_columns() - 1; }
    [[nodiscard]] int diagonal_of(Index at) const { return at.x / side + at.y / side; }
    [[nodiscard]] std::string name() const {
      return fmt::format(R"("{}" and "{}", side = {})", shorten(a, 20), shorten(b, 20), side);
    }
  };

  static void add_advice(Finding& finding) {
    if (finding.kind == Kind::data_race && !finding.field("first").empty()) {
      advise_on_race(finding,
                     "A work-item may write only the cells of its own tile, and read only those "
                     "and the cells of earlier diagonals.");
    } else if (is_stray_read(finding)) {
      advise_on_stray_read(
          finding,
          "Is this cell inside the table, with a column from 0 to n and a row from 0 to m? A tile "
          "column can be negative, and a tile can extend beyond the edge. Row 0 and column 0 read "
          "nothing, and any other cell has the letters a[row - 1] and b[column - 1].");
    }
  }

  static cl::Kernel answers() {
    return answer_kernel("edit_distance", "fill_tiles",
                         "global const char* a, global const char* b, global int* table, int m, "
                         "int n, int side, int diagonal");
  }

  static std::vector<char> letters_of(const std::string& text) {
    return {text.begin(), text.end()};
  }

  // The table after so many diagonals.
  static Grid<int> table_after(const Pair& pair, int diagonals) {
    Grid<int> table({pair.n() + 1, pair.m() + 1}, kUnfilled);
    for (int y = 0; y <= pair.m(); ++y) {
      for (int x = 0; x <= pair.n() && pair.diagonal_of({x, y}) < diagonals; ++x) {
        table(x, y) =
            x == 0 || y == 0
                ? x + y
                : std::min({table(x, y - 1) + 1, table(x - 1, y) + 1,
                            table(x - 1, y - 1) + (pair.a[y - 1] == pair.b[x - 1] ? 0 : 1)});
      }
    }
    return table;
  }

  static std::string source_of(const Pair& pair, const Grid<int>& right, int diagonal, Index at) {
    if (pair.diagonal_of(at) != diagonal) {
      return fmt::format("its tile is on diagonal {}, so this launch must not change it",
                         pair.diagonal_of(at));
    }
    if (at.y == 0) return "a cell in row 0 holds its column";
    if (at.x == 0) return "a cell in column 0 holds its row";
    return fmt::format(
        "above it is {}, to its left is {}, and above and to the left is {}\n"
        "its letters are a[{}] = '{}' and b[{}] = '{}'",
        right(at.x, at.y - 1), right(at.x - 1, at.y), right(at.x - 1, at.y - 1), at.y - 1,
        pair.a[at.y - 1], at.x - 1, pair.b[at.x - 1]);
  }

  static std::string cause_of(const Pair& pair, const Grid<int>& actual, int diagonal, Index at) {
    if (pair.diagonal_of(at) != diagonal)
      return "Does a loop go beyond the edge of its tile, or of the table?";
    if (actual(at) == kUnfilled) {
      return fmt::format(
          "The check put {} there, and the kernel has not changed it. This cell belongs to "
          "work-item {}. The table has m + 1 rows and n + 1 columns.",
          kUnfilled, at.y / pair.side);
    }
    if (actual(at) < 0) {
      return fmt::format(
          "The check put {} into the cells that are not filled yet, and this value was made from "
          "one of them. Fill a tile row by row, from left to right.",
          kUnfilled);
    }
    if (at.x == 0 || at.y == 0) return "";
    return "Take the smallest of: above + 1, left + 1, and the third cell, plus 1 only if the "
           "letters differ.";
  }

  static testing::AssertionResult fills(const Pair& pair, int diagonal, int group) {
    describe("fill_tiles alone, {}, diagonal = {}", pair.name(), diagonal);
    const Launched run = launch(answers(), {{pair.tile_rows()}, {group}},
                                {input("a", letters_of(pair.a)), input("b", letters_of(pair.b)),
                                 in_out("table", table_after(pair, diagonal)), value(pair.m()),
                                 value(pair.n()), value(pair.side), value(diagonal)});
    const Grid<int> actual = run.result<int>("table");
    const Grid<int> expected = table_after(pair, diagonal + 1);
    const auto source = [&](Index at) { return source_of(pair, expected, diagonal, at); };
    const auto cause = [&](const std::vector<Index>& wrong) {
      return cause_of(pair, actual, diagonal, wrong.front());
    };
    if (auto right = same_grid(actual, expected, {source, cause}); !right) return right;
    return only_by_owner(
        run, "table", trace::Op::write, [&](int cell) { return cell / (pair.n() + 1) / pair.side; },
        "Work-item t fills only the tile in tile row t.");
  }

  static testing::AssertionResult launches_each_diagonal(const Pair& pair, Kind otherwise) {
    const std::vector<Command> launches = last_call().launches();
    return that(std::ssize(launches) == pair.diagonals(), otherwise,
                "fill_tiles is launched {}, expected {}\n"
                "The table has {} rows and {} columns, which make {} and {} of tiles. The number "
                "of diagonals is their sum minus 1.",
                count_of(launches.size(), "time"), pair.diagonals(), pair.m() + 1, pair.n() + 1,
                count_of(pair.tile_rows(), "row"), count_of(pair.tile_columns(), "column"));
  }

  static testing::AssertionResult compares(const Pair& pair) {
    describe("your host code with your kernel, {}", pair.name());
    cl::Kernel kernel = answers();
    const cl::Context own_context = context();
    cl::CommandQueue queue = make_queue();
    const Text a{buffer_of(letters_of(pair.a), CL_MEM_READ_ONLY), pair.m()};
    const Text b{buffer_of(letters_of(pair.b), CL_MEM_READ_ONLY), pair.n()};
    const int actual =
        call([&] { return edit_distance(own_context, queue, kernel, a, b, pair.side); });
    show_output("the distance", actual);
    if (auto kept = only_kernels_use("a text", {a.letters, b.letters}); !kept) return kept;

    const int expected = table_after(pair, pair.diagonals()).values.back();
    const Kind kind = actual == expected ? Kind::task_not_done : Kind::wrong_value;
    if (auto each = launches_each_diagonal(pair, kind); !each) return each;
    if (actual != expected) {
      const std::size_t last = (pair.a.size() + 1) * (pair.b.size() + 1) - 1;
      return failure(
          {Kind::wrong_value,
           fmt::format("the distance is {}, expected {}\nIt is the table's last cell, number {}. "
                       "The offset of a read counts bytes, so here it is {}. Do the launches fill "
                       "that cell, and do you read it?",
                       actual, expected, last, last * sizeof(cl_int))});
    }
    return reads_back_at_most(1, "Read only the last cell, by giving the read an offset.");
  }
};

TEST_F(EditDistance, FillsOneDiagonalOfCells) {
  for (const int diagonal : {0, 1, 3, 4, 6, 7}) EXPECT_TRUE(fills({"bus", "busy", 1}, diagonal, 4));
  EXPECT_TRUE(fills({"queue", "que", 1}, 7, 1));
}

TEST_F(EditDistance, FillsOneDiagonalOfTiles) {
  for (const int diagonal : {0, 1, 2, 3, 4})
    EXPECT_TRUE(fills({"kernel", "colonel", 3}, diagonal, 4));
  EXPECT_TRUE(fills({"Work-items", "work item", 4}, 2, 1));
  EXPECT_TRUE(fills({"a", "A", 32}, 0, 256));
}

TEST_F(EditDistance, ComparesWords) {
  EXPECT_TRUE(compares({"kernel", "colonel", 3}));
  EXPECT_TRUE(compares({"x", "x", 1}));
  EXPECT_TRUE(compares({"synchronise", "sync", 4}));
  const std::vector<char> letters = random_vector<char>(13, 'a', 'c');
  EXPECT_TRUE(compares({"cab", {letters.begin(), letters.end()}, 5}));
}

TEST_F(EditDistance, ComparesSentences) {
  const Pair typed{"A group can do this in local memory.", "A groop can do it in local memmory", 8};
  const Pair reworded{
      "A tree can combine only the values of one group, because a barrier works only within a "
      "group. One launch therefore leaves a partial sum for each group. But those are just a "
      "shorter array to be summed.",
      "A barrier works only within one group, so a tree can combine only that group's values. A "
      "launch therefore leaves one partial sum for each group. Those sums are a shorter array.",
      32};
  // The most rows of tiles, and a distance that does not fit into a char.
  const Pair tall{std::string(199, 'a') + 'b', "b", 1};
  for (const Pair& pair : cases<Pair>({typed}, {reworded, tall})) EXPECT_TRUE(compares(pair));
}

}  // namespace
}  // namespace workbook::check::irregular
