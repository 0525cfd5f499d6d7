// The page of `workbook show`, in a real browser.
#include "ocl/picture.hpp"
#include "installed.hpp"
#include "page_driver.hpp"

namespace workbook {
namespace {

constexpr const char* kGuard = "  if (x >= out_width || y >= height / 2) return;\n";

// An exercise's page has one place in the cache, so each test has an installation of its own.
class Picture : public Installed {
 protected:
  void show(const std::string& file, const std::string& text) {
    write_file(own(file), text);
    const std::string id = file.substr(0, file.find('.'));
    const Outcome outcome = run({.command = {to_text(prefix() / "bin/workbook"), "show", id},
                                 .folder = folder(),
                                 .environment = {{"XDG_CACHE_HOME", to_text(folder())}}});
    if (!outcome.succeeded()) throw std::runtime_error(outcome.output);
    page_ = read_file(folder() / "opencl-workbook/pictures" / (id + ".html"));
  }

  [[nodiscard]] Json seen(const Steps& steps = {}) const { return report_on(page_, steps); }

  [[nodiscard]] const std::string& page() const { return page_; }

 private:
  std::string page_;
};

// The story without the values, which depend on the seed.
Texts story_of(const Json& report) {
  Texts story = report.at("story");
  for (std::string& line : story) {
    for (std::size_t at = line.find(" = "); at != std::string::npos; at = line.find(" = "))
      line.erase(at, line.find(';', at) - at);
  }
  return story;
}

Texts boards_that_are(const char* state, const Json& boards) {
  Texts titles;
  for (const auto& [title, board] : boards.items()) {
    if (board.at(state)) titles.push_back(title);
  }
  return titles;
}

TEST_F(Picture, SlowTellsWhatAWorkItemReadAndWrote) {
  show("max_pool.cl", solution("max_pool.cl"));
  const Texts square{"choose", "input 8×8, groups of 2×2"};
  const Json item = seen({square, {"point", "Work-items", "Work-item (1, 2)"}});
  EXPECT_EQ(story_of(item),
            (Texts{"reads; in[34]; in[35]", "reads; in[42]; in[43]", "writes; out[9]"}));
  EXPECT_EQ(boards_that_are("read", item.at("boards")), Texts{"in"});
  EXPECT_EQ(boards_that_are("written", item.at("boards")), Texts{"out"});
  EXPECT_EQ(boards_that_are("marked", item.at("boards")), Texts{});

  const Json cell = seen({square, {"point", "in", "in[43]"}});
  EXPECT_EQ(story_of(cell), Texts{"read by; work-item (1, 2)"});

  const Json moved = seen({square,
                           {"point", "Work-items", "Work-item (1, 2)"},
                           {"click", "Work-items"},
                           {"leave", "Work-items"},
                           {"key", "Work-items", "ArrowUp"}});
  EXPECT_EQ(moved.at("heading"), "Work-item (1, 1)");
}

TEST_F(Picture, SlowTellsItBarrierByBarrier) {
  show("fix_barrier.cl", solution("fix_barrier.cl"));
  Steps steps{{"choose", "n = 4, rounds = 1, groups of 4"}, {"point", "Work-items", "Work-item 1"}};
  const Json whole = seen(steps);
  EXPECT_EQ(story_of(whole),
            (Texts{"Before barrier 1", "reads; in[1]", "writes; tile[1]", "After barrier 1",
                   "reads; tile[0]; tile[1]; tile[2]", "After barrier 2", "writes; tile[1]",
                   "After barrier 3", "reads; tile[1]", "writes; out[1]"}));
  EXPECT_EQ(boards_that_are("marked", whole.at("boards")), Texts{});
  EXPECT_EQ(whole.at("warnings"), "");

  steps.push_back({"choose", "After barrier 1"});
  const Json phase = seen(steps);
  EXPECT_EQ(boards_that_are("read", phase.at("boards")), Texts{"tile"});
  EXPECT_EQ(boards_that_are("written", phase.at("boards")), Texts{});
}

TEST_F(Picture, SlowOpensOnAStrayAccess) {
  const std::string answer = solution("max_pool.cl", kGuard, "");
  show("max_pool.cl", answer);
  const Json report = seen();
  EXPECT_EQ(report.at("view"), "Who touched what");
  EXPECT_EQ(report.at("heading"), "Work-item (2, 0)");
  EXPECT_TRUE(has(report.at("warnings"), "There is no in[10]"));
  EXPECT_EQ(boards_that_are("marked", report.at("boards")), (Texts{"Work-items", "in", "out"}));
  EXPECT_EQ(report.at("faulty_lines").at(0), line_with(answer, "const float bottom"));
}

TEST_F(Picture, SlowOpensOnARaceWithBothWorkItems) {
  show("fix_barrier.cl", solution("fix_barrier.cl", "CLK_LOCAL_MEM_FENCE", "CLK_GLOBAL_MEM_FENCE"));
  const Json report = seen();
  EXPECT_EQ(report.at("heading"), "Work-item 1");
  EXPECT_TRUE(has(report.at("warnings"), "A race on tile[1]: work-item 1 writes it on line"));
  EXPECT_TRUE(has(report.at("warnings"), "work-item 0 reads it on line"));
  EXPECT_EQ(boards_that_are("marked", report.at("boards")), (Texts{"Work-items", "tile"}));
  EXPECT_EQ(report.at("wires"), 2);
}

TEST_F(Picture, SlowNamesAnElementOfADeclaredArrayAsTheFindingDoes) {
  show("transpose_tiled.cl", solution("transpose_tiled.cl", "barrier(CLK_LOCAL_MEM_FENCE);", ""));
  const Json report = seen();
  EXPECT_TRUE(has(report.at("text"), "a race on tile[1][1]"));
  EXPECT_TRUE(has(report.at("warnings"), "A race on tile[1][1]"));
}

TEST_F(Picture, SlowMarksWrongValuesAlsoOnThePhotograph) {
  show("max_pool.cl", solution("max_pool.cl", "fmax(top, bottom)", "top"));
  const Json report = seen({{"press", "The result"}});
  EXPECT_EQ(boards_that_are("marked", report.at("boards")), (Texts{"Difference", "Yours"}));
  const Json& photograph = report.at("photograph");
  EXPECT_EQ(boards_that_are("marked", photograph), Texts{"Difference"});
  for (const char* picture : {"the photograph", "Expected", "Yours"})
    EXPECT_GT(photograph.at(picture).at("shades"), 100) << picture;
}

TEST_F(Picture, SlowMarksAMissingOrNeedlessEdge) {
  show("diamond.cpp", solution("diamond.cpp"));
  const Json right = seen();
  EXPECT_EQ(right.at("view"), "The commands");
  EXPECT_EQ(right.at("edges"), Texts(4, "event"));
  EXPECT_EQ(right.at("overlapping"), Texts{"left right"});

  show("diamond.cpp", solution("diamond.cpp", "{left_done, right_done}", "{right_done}"));
  const Json missing = seen();
  EXPECT_EQ(missing.at("edges"), (Texts{"event", "event", "event", "missing"}));
  EXPECT_EQ(missing.at("overlapping"), (Texts{"left right", "left join"}));

  show("diamond.cpp", solution("diamond.cpp", "right, {source_done}", "right, {left_done}"));
  const Json needless = seen();
  EXPECT_EQ(needless.at("edges"), (Texts{"event", "event", "event", "needless"}));
  EXPECT_EQ(needless.at("overlapping"), Texts{});
}

TEST_F(Picture, SlowNamesACommandInFullWhereThereIsRoom) {
  show("diamond.cpp", solution("diamond.cpp"));
  std::string renamed = page();
  for (std::size_t at = 0; (at = renamed.find("kernel join", at)) != std::string::npos; ++at)
    renamed.insert(at + 7, "a_long_name_for_the_");
  const Json report = report_on(renamed, {{"widen", "1400"}});
  EXPECT_TRUE(has(report.at("nodes").dump(), "kernel a_long_name_for_the_join"));
}

TEST_F(Picture, OpensOnThePhotographBeforeAndAfterTheFirstExercise) {
  show("brighten.cl", solution("brighten.cl"));
  EXPECT_EQ(seen().at("images"), 2);
  const auto levels = [&](const char* file) {
    const fs::path png = folder() / "opencl-workbook/pictures" / file;
    return ocl::read_colour_png(to_text(png), [](std::size_t, std::size_t) {}).pixels;
  };
  std::vector<unsigned char> expected = levels("brighten-before.png");
  for (unsigned char& level : expected) level = std::min(level + 60, 255);
  EXPECT_TRUE(levels("brighten.png") == expected);
}

TEST_F(Picture, SlowDrawsTheSectorsOfARequest) {
  show("transpose.cl", solution("transpose.cl"));
  Steps steps{{"choose", "input 8×8, groups of 8×4"}, {"press", "Memory traffic"}};
  const Json writes = seen(steps).at("traffic");
  EXPECT_EQ(writes.at("totals"),
            (Texts{"Asked of global memory: 512 bytes", "Moved in sectors: 768 bytes"}));
  EXPECT_EQ(writes.at("sites"),
            (Texts{"reads in: 8 sectors", "writes out: 16 sectors, where 8 would be enough"}));
  EXPECT_EQ(writes.at("sectors").size(), 8U);
  EXPECT_EQ(writes.at("sectors").at(1), "1 9 17 25 · · · ·");

  steps.insert(steps.end(), {{"keyOnPage", "ArrowRight"}, {"pointAtLane", "9"}});
  const Json next = seen(steps).at("traffic");
  EXPECT_TRUE(has(next.at("request"), "warp 0 of group (0, 1)"));
  EXPECT_EQ(next.at("sectors").at(1), "· · · · 1 9 17 25");
  EXPECT_EQ(next.at("lit"), Texts{"9"});

  steps.push_back({"press", "reads in"});
  const Json reads = seen(steps).at("traffic");
  EXPECT_EQ(reads.at("sectors").size(), 4U);
  EXPECT_EQ(reads.at("sectors").at(1), "8 9 10 11 12 13 14 15");
}

TEST_F(Picture, SlowOpensOnABankConflict) {
  const std::string answer =
      solution("transpose_tiled.cl", "tile[TILE][TILE]", "tile[TILE][2 * TILE]");
  show("transpose_tiled.cl", answer);
  const Json report = seen();
  EXPECT_EQ(report.at("view"), "Memory traffic");
  EXPECT_EQ(report.at("faulty_lines"), std::vector{line_with(answer, "tile[local_y][rotated]")});
  // Both rows of the warp lie in the first 16 banks, and the second is rotated by one.
  const Json& traffic = report.at("traffic");
  EXPECT_TRUE(has(traffic.at("request"), "takes 2 turns, where 1 would be enough"));
  EXPECT_EQ(traffic.at("banks").size(), 16U);
  EXPECT_EQ(traffic.at("banks").at(1), "1 16");
  EXPECT_EQ(traffic.at("late"), 16);
}

Texts accesses_in(const Json& traffic) {
  Texts accesses = traffic.at("sites");
  for (std::string& access : accesses) access.erase(access.find(':'));
  return accesses;
}

TEST_F(Picture, SlowNamesTwoTilesAndDrawsABroadcast) {
  show("matmul_tiled.cl", solution("matmul_tiled.cl"));
  const Json boards = seen().at("boards");
  EXPECT_TRUE(boards.contains("a_tile") && boards.contains("b_tile")) << boards;

  const Json traffic = seen({{"press", "Memory traffic"}, {"press", "reads a_tile"}}).at("traffic");
  EXPECT_EQ(accesses_in(traffic), (Texts{"reads a", "writes a_tile", "reads b", "writes b_tile",
                                         "reads a_tile", "reads b_tile", "writes c"}));
  EXPECT_TRUE(has(traffic.at("request"), "No bank conflict"));
  EXPECT_EQ(traffic.at("banks"), (Texts{"×16", "×16"}));
}

TEST_F(Picture, SlowCountsRepeatedReadsAndLeavesCoalescingOut) {
  const std::string answer = solution("matmul.cl", "void matmul(", "void matmul_tiled(");
  show("matmul_tiled.cl", answer);
  const Json report = seen();
  EXPECT_EQ(report.at("view"), "Memory traffic");
  EXPECT_EQ(report.at("faulty_lines"), std::vector{line_with(answer, "sum += a[")});
  EXPECT_EQ(report.at("traffic").at("totals").at(0),
            "a: 8192 reads of 512 elements, each 16 times");
  EXPECT_TRUE(has(report.at("text"), "local memory"));
  EXPECT_EQ(report.at("traffic").at("request"), "");
  EXPECT_FALSE(has(report.at("text"), "sector"));
}

TEST_F(Picture, SlowCountsTheTrafficOfTheHostsLaunches) {
  write_file(own("saxpy.cpp"), solution("saxpy.cpp"));
  show("saxpy.cl", solution("saxpy.cl"));
  const Json traffic =
      seen({{"choose", "saxpy.cpp with saxpy.cl, n = 131"}, {"press", "Memory traffic"}})
          .at("traffic");
  EXPECT_EQ(traffic.at("totals").at(0), "Asked of global memory: 1,572 bytes");
  EXPECT_EQ(accesses_in(traffic), (Texts{"reads x", "reads y", "writes y"}));
  EXPECT_EQ(traffic.at("sectors").at(0), "0 1 2 3 4 5 6 7");
}

TEST_F(Picture, SlowKeepsTheStudentsTextAsText) {
  const std::string markup = "</script><img src=x onerror=document.body.remove()>";
  show("max_pool.cl", solution("max_pool.cl", "fmax(top, bottom);",
                               "fmax(top, bottom);  // noted " + markup + "\n  printf(\"%s" +
                                   markup + R"(\n", "said ");)"));
  const Json report = seen();
  EXPECT_TRUE(has(report.at("text"), "noted " + markup));
  EXPECT_TRUE(has(report.at("text"), "said " + markup));
  EXPECT_EQ(report.at("images"), 0);
}

TEST_F(Picture, SlowShowsTheLineOfABuildError) {
  const std::string answer = solution("max_pool.cl", "fmax(top, bottom)", "fmax(top, botom)");
  show("max_pool.cl", answer);
  const Json report = seen();
  EXPECT_TRUE(has(report.at("text"), "undeclared identifier 'botom'"));
  EXPECT_TRUE(has(report.at("text"), "nothing to draw until your code builds"));
  EXPECT_EQ(report.at("faulty_lines"), std::vector{line_with(answer, "botom")});
}

TEST_F(Picture, SlowStaysSmallAndFetchesNothing) {
  // So many reads that their traces alone would be too large.
  show("max_pool.cl",
       solution("max_pool.cl", "  const int corner",
                "  for (int i = 0; i < 300; ++i) out[y * out_width + x] = in[i % width];\n"
                "  const int corner"));
  EXPECT_GT(page().size(), 1'000'000U);
  EXPECT_LT(page().size(), 2'000'000U);
  const Json report = seen();
  EXPECT_EQ(report.at("links"), 0);
  EXPECT_EQ(report.at("fetched"), Texts{});
  for (const char* way : {"@import", "url(", "fetch("}) EXPECT_FALSE(contains(page(), way)) << way;
}

}  // namespace
}  // namespace workbook
