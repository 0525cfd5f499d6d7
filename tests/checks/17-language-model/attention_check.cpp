#include "attention.hpp"

#include "attending.hpp"
#include "check/check.hpp"
#include "row_groups.hpp"

namespace workbook::check::language {
namespace {

// The shape of a case is that of q: the size of a head, n, and the number of heads.
class Attention : public Check {
 protected:
  struct Case {
    Shape shape{};
    Shape group{};
  };

  static Heads simple_heads(Shape shape) {
    return {whole_numbers(shape, 2), whole_numbers(shape, 2), whole_numbers(shape, 9)};
  }

  static Shape square_for(Shape shape) { return {shape.height, shape.height, shape.depth}; }

  static cl::Kernel score_kernel() {
    return answer_kernel("attention", "score",
                         "global const float* q, global const float* k, global float* scores, "
                         "int n, int size, int heads");
  }

  static cl::Kernel blend_kernel() {
    return answer_kernel("attention", "blend",
                         "global const float* shares, global const float* v, global float* out, "
                         "int n, int size, int heads");
  }

  static Sum score_on_host(const Heads& in, Index at, Slip slip) {
    if (at.x >= in.visible_to(at, slip).count) return {-std::numeric_limits<double>::infinity(), 0};
    const float* query = &in.q(0, at.y, at.z);
    const float* key = &in.k(0, at.x, slip == Slip::first_head ? 0 : at.z);
    Sum sum;
    for (int i = 0; i < in.size(); ++i) sum += double{query[i]} * key[i];
    return slip == Slip::no_root ? sum : sum.times(1 / std::sqrt(in.size()));
  }

  static testing::AssertionResult scores(const Heads& in, Shape group) {
    describe("score alone, {}", in.name());
    const Shape square = square_for(in.q.shape);
    const Grid<float> actual =
        launch(score_kernel(), {square, group},
               {input("q", in.q), input("k", in.k), output_each("scores", square), value(in.n()),
                value(in.size()), value(square.depth)})
            .result("scores");
    const auto on_host = [&](Slip slip) {
      Grid<Sum> grid(square);
      for (int i = 0; i < square.count(); ++i)
        grid.values[i] = score_on_host(in, square.index_at(i), slip);
      return grid;
    };
    const auto source = [&](Index at) {
      return fmt::format("it is the score of query {} for key {}, in head {}", at.y, at.x, at.z);
    };
    const auto cause = [](const std::vector<Index>& wrong) {
      return std::all_of(wrong.begin(), wrong.end(), [](Index at) { return at.x > at.y; })
                 ? "Only the scores for later keys are wrong. They must be -INFINITY, which "
                   "softmax "
                   "turns into 0. A score of 0 would get a share, since exp(0) is 1."
                 : "";
    };
    const auto uses = [&](Index at) {
      return std::vector<Part>{{"q", {0, at.y, at.z}, {in.size(), 1, 1}, at.x > at.y},
                               {"k", {0, at.x, at.z}, {in.size(), 1, 1}, at.x > at.y}};
    };
    return same_grid_or_slip<Slip>(actual, on_host, suspects_of_attention(), {source, cause, uses});
  }

  static testing::AssertionResult blends(const Grid<float>& v, Shape group) {
    const Shape shape = v.shape;
    describe("blend alone, {}", Heads{v}.name());
    Grid<float> shares(square_for(shape));
    for (int i = 0; i < shares.shape.count(); ++i) {
      const Index at = shares.shape.index_at(i);
      if (at.x <= at.y) shares.values[i] = static_cast<float>(random_int(1, 8)) / 8;
    }
    Grid<Sum> expected(shape);
    for (int i = 0; i < shape.count(); ++i) {
      const Index at = shape.index_at(i);
      const float* row = &shares(0, at.y, at.z);
      const float* column = &v(at.x, 0, at.z);
      for (std::ptrdiff_t key = 0; key <= at.y; ++key)
        expected.values[i] += double{row[key]} * column[key * shape.width];
    }
    const auto uses = [&](Index at) {
      return std::vector<Part>{{"shares", {0, at.y, at.z}, {at.y + 1, 1, 1}},
                               {"shares", {at.y + 1, at.y, at.z}, {shape.height, 1, 1}, true},
                               {"v", {at.x, 0, at.z}, {1, at.y + 1, 1}},
                               {"v", {at.x, at.y + 1, at.z}, {1, shape.height, 1}, true}};
    };
    return same_grid(launch(blend_kernel(), {shape, group},
                            {input("shares", shares), input("v", v), output_each("out", shape),
                             value(shape.height), value(shape.width), value(shape.depth)})
                         .result("out"),
                     expected, {.uses = uses});
  }

  static void watch_launches(Shape shape) {
    trace::name_commands([shape](const Command& command) {
      if (command.kernel_name == "score") demand_items(command, square_for(shape));
      if (command.kernel_name == "blend") demand_items(command, shape);
      if (command.kernel_name == "softmax") {
        demand_groups(command, static_cast<std::size_t>(shape.height) * shape.depth,
                      "each query of each head");
      }
      return command.name;
    });
  }

  static testing::AssertionResult stays_on_the_device() {
    for (const char* name : {"score", "softmax", "blend"}) {
      if (auto once = launched(name, 1); !once) return once;
    }
    return that(
        last_call().bytes_to_host == 0, Kind::task_not_done,
        "the host reads from a buffer\nThe data stays on the device: only enqueue the work.");
  }

  static testing::AssertionResult attends(const Heads& in) {
    describe("your host code, {}", in.name());
    AttentionKernels kernels{score_kernel(),
                             given_kernel("17-language-model/attention_given.cl", "softmax"),
                             blend_kernel()};
    const cl::Context own_context = context();
    cl::CommandQueue queue = make_queue();
    const Shape shape = in.q.shape;
    show_input("q", in.q);
    show_input("k", in.k);
    show_input("v", in.v);
    const Launched done = with_guarded_buffers(
        "attention.cl",
        {input("q", in.q), input("k", in.k), input("v", in.v), output("out", shape)},
        [&](const std::vector<cl::Buffer>& of) {
          watch_launches(shape);
          call([&] {
            attention(own_context, queue, kernels, of[0], of[1], of[2], of[3], in.n(), in.size(),
                      shape.depth);
          });
          queue.finish();
        });
    if (auto stays = stays_on_the_device(); !stays) return stays;
    const auto cause = [&](const std::vector<Index>& /*wrong*/) {
      return last_call().launches("blend").front().buffers[0] !=
                     last_call().launches("softmax").front().buffers[1]
                 ? "blend does not read the buffer that softmax has written."
                 : "If score and blend pass alone, look at the arguments that your host code sets. "
                   "A row of softmax has n columns.";
    };
    return same_grid(done.result("out"), in.output(Slip::none),
                     {[&](Index at) { return in.source_of(at); }, cause});
  }
};

TEST_F(Attention, ScoresEarlierKeys) {
  EXPECT_TRUE(scores(simple_heads({4, 3, 2}), {2, 2, 2}));
  for (const Case& terms : cases<Case>({{{1, 1, 1}, {2, 2, 2}},
                                        {{3, 5, 3}, {2, 2, 2}},
                                        {{7, 2, 2}, {1, 1, 1}},
                                        {{6, 6, 1}, {2, 2, 2}}},
                                       {{{64, 37, 5}, {16, 8, 2}}, {{2, 263, 1}, {16, 8, 2}}})) {
    EXPECT_TRUE(scores(random_heads(terms.shape), terms.group));
  }
  // The scores are 127, -127 and 0.
  const Shape shape{2, 2, 1};
  const Heads extreme{{shape, {10, 10, -10, -10}}, {shape, {9, 9, 9, -9}}, Grid<float>(shape)};
  EXPECT_TRUE(scores(extreme, {2, 2, 2}));
}

TEST_F(Attention, BlendsTheValues) {
  EXPECT_TRUE(blends(whole_numbers({2, 3, 2}, 9), {2, 2, 2}));
  for (const Case& terms : cases<Case>({{{1, 1, 1}, {2, 2, 2}},
                                        {{3, 5, 3}, {2, 2, 2}},
                                        {{7, 2, 2}, {1, 1, 1}},
                                        {{6, 6, 1}, {2, 2, 2}}},
                                       {{{64, 37, 5}, {16, 8, 2}}, {{2, 263, 1}, {16, 8, 2}}})) {
    EXPECT_TRUE(blends(random_grid(terms.shape), terms.group));
  }
}

TEST_F(Attention, LaunchesTheThreeSteps) {
  // First each kernel alone: in a chain, an output that one leaves unwritten would be blamed on the
  // kernel that reads it.
  EXPECT_TRUE(scores(random_heads({4, 3, 2}), {2, 2, 2}));
  EXPECT_TRUE(blends(random_grid({4, 3, 2}), {2, 2, 2}));
  EXPECT_TRUE(attends(simple_heads({4, 3, 1})));
  for (const Shape shape : cases<Shape>({{2, 5, 5}, {1, 1, 1}}, {{64, 19, 2}, {3, 263, 1}}))
    EXPECT_TRUE(attends(random_heads(shape)));
}

}  // namespace
}  // namespace workbook::check::language
