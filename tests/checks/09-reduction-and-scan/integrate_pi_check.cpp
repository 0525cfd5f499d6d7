#include <numeric>
#include <set>

#include "check/check.hpp"
#include "trees.hpp"

namespace workbook::check::trees {
namespace {

// No work-item gets more than a hundred strips, so a plain float sum stays within the tolerance.
struct Strips {
  int count = 0;
  int groups = 0;
  int group = 0;

  [[nodiscard]] int items() const { return groups * group; }
};

class IntegratePi : public Check {
 protected:
  IntegratePi() { advise_against_atomics(); }

  // Each group's area, if a height is taken at the share `where` of its strip's width, and only the
  // strips below `end` count.
  static std::vector<Sum> areas(Strips strips, double where, int end) {
    std::vector<Sum> sums(strips.groups);
    for (int k = 0; k < std::min(strips.count, end); ++k) {
      const double x = (k + where) / strips.count;
      sums[k % strips.items() / strips.group] += 4 / (1 + x * x) / strips.count;
    }
    return sums;
  }

  static std::string cause_of(const std::vector<float>& actual, Strips strips) {
    std::vector<Sum> heights = areas(strips, 0.5, strips.count);
    for (Sum& sum : heights) sum = sum.times(strips.count);
    if (all_fit(actual, heights))
      return "Each value is a sum of heights. A strip's area is its height times its width.";
    if (all_fit(actual, areas(strips, 0, strips.count)))
      return "Each value is what you would get with heights taken at the strips' left edges. Take "
             "them in the middle.";
    if (all_fit(actual, areas(strips, 0.5, strips.items()))) {
      return "Each value is what you would get with one strip for each work-item. There are more "
             "strips than work-items, so each must loop.";
    }
    if (all_fit(actual, std::vector<Sum>(actual.size())))
      return "Every area is 0. Dividing an int by an int gives an int: 1 / 4 is 0.";
    const double total = std::accumulate(actual.begin(), actual.end(), 0.0);
    if (fits(total, areas({strips.count, 1, 1}, 0.5, strips.count).front())) {
      return "The total is right, but the groups have other strips than the task gives them. Step "
             "by the global size.";
    }
    return "";
  }

  // The strips come from no array, so the depth budget cannot see a work-item that computes those
  // of its whole group. One work-item may keep its own sum private.
  static testing::AssertionResult all_take_part(const Launched& run, Strips strips) {
    if (!run.trace) return testing::AssertionSuccess();
    std::set<int> writers;
    for (const trace::Access& access : run.trace->accesses) {
      if (access.op == trace::Op::write && access.space == trace::Space::local &&
          access.item != trace::Access::kWholeGroup && run.trace->items[access.item].group[0] == 0)
        writers.insert(access.item);
    }
    const int with_strips = std::min(strips.count, strips.group);
    return that(std::ssize(writers) >= with_strips - 1, Kind::task_not_done,
                "{} work-items of group 0 have strips, but {} of them put a sum into local memory\n"
                "Each adds up its own strips, and stores the sum in scratch for its group.",
                with_strips, writers.size());
  }

  static testing::AssertionResult integrates(Strips strips) {
    describe("{} strips, {} work-items", strips.count, strips.items());
    const cl::Kernel kernel = answer_kernel(
        "integrate_pi", "integrate_pi", "global float* partial, local float* scratch, int strips");
    const Launched run =
        launch(kernel, {{strips.items()}, {strips.group}},
               {output("partial", {strips.groups}), local(strips.group), value(strips.count)});
    const std::vector<float> actual = run.result("partial").values;
    if (std::all_of(actual.begin(), actual.end(), [](float area) { return std::abs(area) < 1e6; }))
      show_output("their sum, which should be near π",
                  std::accumulate(actual.begin(), actual.end(), 0.F));

    const auto which = [&](Index at) -> std::string {
      const int first = at.x * strips.group;
      if (first >= strips.count) return "its group has no strips";
      return fmt::format("its group has strips {} to {}{}", first,
                         std::min(first + strips.group, strips.count) - 1,
                         first + strips.items() < strips.count
                             ? fmt::format(", then those {} further on, and so on", strips.items())
                             : "");
    };
    const auto cause = [&](const std::vector<Index>& /*wrong*/) {
      return cause_of(actual, strips);
    };
    const std::vector<Sum> expected = areas(strips, 0.5, strips.count);
    if (auto right = same_values("partial", actual, expected, {which, cause}); !right) return right;
    if (auto shallow = within_depth_budget(run); !shallow) return shallow;
    return all_take_part(run, strips);
  }
};

TEST_F(IntegratePi, AddsAStripForEachWorkItem) {
  for (const Strips strips : {Strips{4, 1, 4}, Strips{24, 3, 8}}) EXPECT_TRUE(integrates(strips));
}

TEST_F(IntegratePi, AddsManyStripsForEachWorkItem) {
  for (const Strips strips :
       cases<Strips>({{16, 2, 4}, {50, 3, 4}, {7, 1, 1}, {23, 5, 2}, {311, 2, 16}},
                     {{10'007, 7, 32}, {300'007, 17, 256}, {300, 3, 1}})) {
    EXPECT_TRUE(integrates(strips));
  }
}

TEST_F(IntegratePi, TakesFewerStripsThanWorkItems) {
  for (const Strips strips : {Strips{7, 2, 4}, Strips{1, 1, 4}, Strips{10, 3, 8}})
    EXPECT_TRUE(integrates(strips));
}

TEST_F(IntegratePi, SumsInATree) {
  for (const Strips strips : cases<Strips>({{200, 2, 64}, {600, 1, 256}}, {{5'003, 3, 128}}))
    EXPECT_TRUE(integrates(strips));
}

}  // namespace
}  // namespace workbook::check::trees
