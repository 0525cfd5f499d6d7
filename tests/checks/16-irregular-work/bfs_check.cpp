#include "bfs.hpp"

#include "check/check.hpp"
#include "check/read_back.hpp"
#include "check/session.hpp"
#include "irregular.hpp"
#include "text/text.hpp"

namespace workbook::check::irregular {
namespace {

class Bfs : public Check {
 protected:
  Bfs() {
    leave_out_small_devices();
    reword_findings(explain_race);
  }

  using Vertices = std::vector<int>;

  static constexpr int kLargestGroup = 256;

  // A graph in CSR, and the right result of searching it.
  struct Search {
    std::string name{};
    int source = 0;
    std::vector<int> edge_start{0};
    Vertices targets{};
    std::vector<int> distances{};
    Vertices parents{};
    std::vector<Vertices> frontiers{};  ///< The last one is empty.

    Search(std::string graph, const std::vector<Vertices>& neighbours, int start)
        : name(std::move(graph)),
          source(start),
          distances(neighbours.size(), -1),
          parents(neighbours.size(), -1),
          frontiers(1, Vertices{start}) {
      for (const Vertices& list : neighbours) {
        targets.insert(targets.end(), list.begin(), list.end());
        edge_start.push_back(static_cast<int>(targets.size()));
      }
      distances[source] = 0;
      while (!frontiers.back().empty()) frontiers.push_back(expanded(neighbours));
    }

    [[nodiscard]] int vertices() const { return static_cast<int>(distances.size()); }
    [[nodiscard]] int levels() const { return static_cast<int>(frontiers.size()) - 1; }

    // The distances before the launch for this level.
    [[nodiscard]] std::vector<int> before(int level) const {
      std::vector<int> known = distances;
      std::replace_if(
          known.begin(), known.end(), [&](int steps) { return steps >= level; }, -1);
      return known;
    }

    [[nodiscard]] std::string path_to(int vertex) const {
      if (vertex == source) return "it is the source";
      if (distances[vertex] < 0) return "no path leads to it";
      std::string path = std::to_string(vertex);
      for (int at = parents[vertex]; at >= 0; at = parents[at])
        path.insert(0, fmt::format("{} → ", at));
      return "a shortest path: " + path;
    }

   private:
    Vertices expanded(const std::vector<Vertices>& neighbours) {
      Vertices next;
      for (const int from : frontiers.back()) {
        for (const int to : neighbours[from]) {
          if (distances[to] >= 0) continue;
          distances[to] = distances[from] + 1;
          parents[to] = from;
          next.push_back(to);
        }
      }
      return next;
    }
  };

  static Search lessons_graph(int source) {
    return {"the lesson's graph",
            {{1, 2}, {0, 3, 4, 5}, {0, 5}, {1}, {1, 6}, {1, 2, 6}, {4, 5}, {}},
            source};
  }

  // Each new vertex is joined to the ends of two random edges. So a vertex that has many edges gets
  // more, as in a social network. The last three vertices have none.
  static Search network(int vertices) {
    std::vector<Vertices> neighbours(vertices);
    Vertices ends{0};
    for (int vertex = 1; vertex < vertices - 3; ++vertex) {
      const int last = static_cast<int>(ends.size()) - 1;
      for (const int other : {ends[random_int(0, last)], ends[random_int(0, last)]}) {
        neighbours[vertex].push_back(other);
        neighbours[other].push_back(vertex);
        ends.insert(ends.end(), {vertex, other});
      }
    }
    return {fmt::format("a network of {} vertices", vertices), neighbours, vertices / 2};
  }

  static Search chain(int vertices) {
    std::vector<Vertices> neighbours(vertices);
    for (int vertex = 1; vertex < vertices; ++vertex) neighbours[vertex] = {vertex - 1};
    return {fmt::format("a chain of {} vertices", vertices), neighbours, vertices - 1};
  }

  static Search star(int vertices) {
    std::vector<Vertices> neighbours(vertices);
    for (int vertex = 1; vertex < vertices; ++vertex) neighbours[0].push_back(vertex);
    return {fmt::format("a star of {} vertices", vertices), neighbours, 0};
  }

  // After level 1, each two neighbours in the frontier have an edge to the same vertex.
  static Search pairs() {
    return {
        "a graph whose vertices share neighbours",
        {{1, 2, 3, 4, 5, 6, 7, 8}, {9}, {9}, {10}, {10}, {11}, {11}, {12}, {12}, {}, {}, {}, {}},
        0};
  }

  static void explain_race(Finding& finding) {
    if (finding.kind != Kind::data_race || finding.field("first").empty()) return;
    advise_on_race(
        finding,
        "Several work-items can find the same vertex, and all share next_size. Use distances only "
        "through atomic_cmpxchg, also to read it, and take each index of next from atomic_inc.");
  }

  static cl::Kernel answers() {
    return answer_kernel("bfs", "expand",
                         "global const int* edge_start, global const int* targets, "
                         "global int* distances, global const int* frontier, global int* next, "
                         "global int* next_size, int size, int level");
  }

  static std::string listed(const Vertices& vertices) {
    std::string text;
    for (const int vertex : vertices) text += fmt::format(" {}", vertex);
    return text.empty() ? " nothing" : shorten(text, 60);
  }

  static testing::AssertionResult lists(const Launched& run, Vertices expected) {
    const int count = run.result<int>("next_size")(0);
    Vertices next = run.result<int>("next").values;
    next.resize(std::clamp(count, 0, static_cast<int>(next.size())));
    std::sort(next.begin(), next.end());
    std::sort(expected.begin(), expected.end());
    if (next == expected && count == std::ssize(expected)) return testing::AssertionSuccess();
    const auto twice = std::adjacent_find(next.begin(), next.end());
    std::string cause = "Add a vertex only if this work-item has changed its distance from -1.";
    if (twice != next.end() && std::binary_search(expected.begin(), expected.end(), *twice)) {
      cause = fmt::format(
          "Vertex {} is there more than once. Test and set its distance in one atomic step, and "
          "add it only if that step found -1.",
          *twice);
    } else if (count <= std::ssize(expected)) {
      cause = "Write each new vertex to next, at the index that atomic_inc(next_size) returns.";
    }
    return failure({Kind::wrong_value,
                    fmt::format("the next frontier is wrong\n"
                                "    next_size[0] is {}, and next has:{}\n"
                                "    expected {}, and in any order:{}\n{}",
                                count, listed(next), expected.size(), listed(expected), cause)});
  }

  static std::string why_other_vertices(const Launched& run) {
    if (!run.trace) return "";
    const bool reads_frontier = std::any_of(
        run.trace->accesses.begin(), run.trace->accesses.end(), [&](const trace::Access& access) {
          return run.trace->arrays[access.array].argument == run.position_of("frontier");
        });
    return reads_frontier
               ? ""
               : "The kernel never reads frontier. The vertex of work-item i is frontier[i].";
  }

  static testing::AssertionResult expands(const Search& search, int level, int group) {
    describe("expand alone, {}, level {}", search.name, level);
    const Vertices& frontier = search.frontiers[level - 1];
    const auto size = static_cast<int>(frontier.size());
    const std::vector<int> before = search.before(level);
    const Launched run =
        launch(answers(), {{size}, {group}},
               {input("edge_start", search.edge_start), input("targets", search.targets),
                in_out("distances", before), input("frontier", frontier),
                output<int>("next", {search.vertices()}), in_out("next_size", std::vector{0}),
                value(size), value(level)});
    const std::vector<int> after = search.before(level + 1);
    const auto source = [&](Index at) -> std::string {
      if (before[at.x] >= 0) return "it had its distance already, which must not change";
      if (after[at.x] < 0) return "no edge leads to it from the frontier:" + listed(frontier);
      return fmt::format("an edge leads to it from vertex {}, which is in the frontier",
                         search.parents[at.x]);
    };
    const auto cause = [&](const std::vector<Index>& /*wrong*/) { return why_other_vertices(run); };
    const std::vector<int> actual = run.result<int>("distances").values;
    if (auto right = same_values("distances", actual, after, {source, cause}); !right) return right;
    if (auto right = lists(run, search.frontiers[level]); !right) return right;
    return only_by_owner(
        run, "frontier", trace::Op::read, [](int i) { return i; },
        "Work-item i takes frontier[i], and no other vertex.");
  }

  // A loop that would never end is stopped by a launch that fails.
  static void limit_launches(const Search& search) {
    const int levels = search.levels();
    trace::fail_call("clEnqueueNDRangeKernel", levels + 2, CL_OUT_OF_HOST_MEMORY);
    reword_findings([levels](Finding& finding) {
      explain_race(finding);
      if (finding.rule == "throws" && contains(finding.field("what"), "CL_OUT_OF_HOST_MEMORY")) {
        finding = {.kind = Kind::wrong_value,
                   .message = fmt::format(
                       "the search goes on after its {}\nSet the counter to 0 before each launch, "
                       "read it afterwards, and stop when it is 0.",
                       count_of(levels, "level")),
                   .input = finding.input};
      } else if (finding.kind == Kind::uninitialised) {
        finding.message +=
            "\nBefore each launch, the host must set next_size[0] to 0, and pass the buffer that "
            "holds the frontier.";
      }
    });
  }

  static testing::AssertionResult launches_each_frontier(const Search& search) {
    const std::vector<Command> launches = last_call().launches();
    const bool reaches_all = std::count(search.distances.begin(), search.distances.end(), -1) == 0;
    const auto count = static_cast<int>(launches.size());
    if (count != search.levels() && (!reaches_all || count != search.levels() - 1)) {
      return failure({Kind::task_not_done,
                      fmt::format("expand is launched {}, expected {}\nLaunch it once for each "
                                  "frontier, until the next one is empty.",
                                  count_of(count, "time"), search.levels())});
    }
    for (int i = 0; i < count; ++i) {
      const std::size_t size = search.frontiers[i].size();
      if (launches[i].global[0] < size + kLargestGroup) continue;
      return fault_of(launches[i], Kind::over_budget,
                      fmt::format("level {} is launched with {} work-items, but its frontier has "
                                  "only {}\nLet the launch follow the size of the frontier.",
                                  i + 1, launches[i].global[0], size));
    }
    return testing::AssertionSuccess();
  }

  static std::string why_other_distances(const std::vector<int>& actual, const Search& search) {
    std::vector<int> one_less = search.distances;
    for (int& steps : one_less) steps -= steps > 0 ? 1 : 0;
    if (actual == one_less)
      return "Every distance is 1 too small. The first launch finds the vertices of level 1.";
    for (int level = 1; level < search.levels(); ++level) {
      if (actual != search.before(level)) continue;
      return fmt::format(
          "The search has found nothing from level {} on. Does each launch get the frontier that "
          "the one before it wrote, and that frontier's size?",
          level);
    }
    return "";
  }

  static testing::AssertionResult searches(const Search& search) {
    describe("your host code with your kernel, {}, source {}", search.name, search.source);
    cl::Kernel kernel = answers();
    const cl::Context own_context = context();
    cl::CommandQueue queue = make_queue();
    const Graph graph{search.vertices(), buffer_of(search.edge_start, CL_MEM_READ_ONLY),
                      buffer_of(search.targets, CL_MEM_READ_ONLY)};
    limit_launches(search);
    const std::vector<int> actual =
        call([&] { return bfs(own_context, queue, kernel, graph, search.source); });
    if (search.levels() > 1) {
      if (auto ran = launched("expand"); !ran) return ran;
    }
    if (auto kept = only_kernels_use("the graph", {graph.edge_start, graph.targets}); !kept)
      return kept;
    const auto source = [&](Index at) { return search.path_to(at.x); };
    const auto cause = [&](const std::vector<Index>& /*wrong*/) {
      return why_other_distances(actual, search);
    };
    if (auto right = same_values("result", actual, search.distances, {source, cause}); !right)
      return right;
    if (auto each = launches_each_frontier(search); !each) return each;
    return reads_back_at_most(search.vertices() + search.levels(),
                              "Between the launches, read only the size of the next frontier.");
  }
};

TEST_F(Bfs, ExpandsAFrontier) {
  EXPECT_TRUE(expands(lessons_graph(3), 2, 1));
  EXPECT_TRUE(expands(lessons_graph(0), 1, 4));
  EXPECT_TRUE(expands(lessons_graph(0), 4, 4));
  EXPECT_TRUE(expands(lessons_graph(7), 1, 4));
  for (const int vertices : cases({}, {2'003})) EXPECT_TRUE(expands(star(vertices), 1, 1));
}

TEST_F(Bfs, ClaimsEachVertexOnce) {
  EXPECT_TRUE(expands(lessons_graph(0), 2, 4));
  EXPECT_TRUE(expands(lessons_graph(0), 3, 1));
  EXPECT_TRUE(expands(pairs(), 2, 4));
  EXPECT_TRUE(expands({"a vertex with repeated edges", {{1, 0, 1, 2, 1}, {}, {0}}, 0}, 1, 4));
  for (const int vertices : cases({37}, {401}))
    EXPECT_TRUE(expands(network(vertices), 3, vertices < 256 ? 4 : 256));
}

TEST_F(Bfs, FindsEveryDistance) {
  EXPECT_TRUE(searches(lessons_graph(0)));
  EXPECT_TRUE(searches({"a single vertex", {Vertices{0}}, 0}));
  EXPECT_TRUE(searches(chain(21)));
  for (const int vertices : cases({}, {2'003})) EXPECT_TRUE(searches(network(vertices)));
}

}  // namespace
}  // namespace workbook::check::irregular
