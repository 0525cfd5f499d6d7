#include "tiny_gpt.hpp"

#include "check/check.hpp"
#include "tiny_gpt_files.hpp"
#include "tiny_gpt_session.hpp"
#include "tiny_gpt_writing.hpp"
#include "trace/recorder/script.hpp"

namespace workbook::check::language {
namespace {

class TinyGpt : public Check {
 protected:
  static constexpr double kError = 1e-3;

  static Grid<Sum> roughly(const std::vector<double>& values) {
    return give_or_take({static_cast<int>(values.size())}, values, kError);
  }

  static Grid<Sum> roughly(const std::vector<float>& values) {
    return roughly(std::vector<double>(values.begin(), values.end()));
  }

  static testing::AssertionResult embeds(int width, int letter, int position, int group) {
    describe("embed alone, width {}, letter {} at position {}", width, letter, position);
    const Grid<cl_half> letters = as_halves(random_grid({width, letter + 2}));
    const Grid<cl_half> positions = as_halves(random_grid({width, position + 1}));
    const auto uses = [&](Index at) {
      return std::vector<Part>{{"letters", {at.x, letter}}, {"positions", {at.x, position}}};
    };
    return same_grid_or_slip<Slip>(
        launch(gpt_kernel("embed"), {{width}, {group}},
               {input("letters", letters), input("positions", positions), output_each("x", {width}),
                value(letter), value(position), value(width)})
            .result("x"),
        [&](Slip slip) { return roughly(embedded(letters, positions, letter, position, slip)); },
        {{Slip::no_position, "Every output lacks the row of the position."}}, {.uses = uses});
  }

  static testing::AssertionResult normalises(const std::vector<float>& x, int group) {
    const auto width = static_cast<int>(x.size());
    describe("normalise alone, width {}", width);
    const std::vector<float> gain = random_vector(width, -2.F, 2.F);
    return same_grid_or_slip<Slip>(
        launch(gpt_kernel("normalise"), group_for_each(1, group),
               {input("x", x), input("gain", gain), output("out", {width}), value(width),
                local(group)})
            .result("out"),
        [&](Slip slip) {
          return roughly(normalised({x.begin(), x.end()}, gain, slip));
        },
        suspects_of_a_norm());
  }

  static testing::AssertionResult multiplies(const Quantised& matrix, const std::vector<float>& in,
                                             int first, cl_int ending, int group) {
    describe("multiply alone, {}, blocks of {}, first = {}, ending {}",
             rows_of(matrix.weights.shape), matrix.block(), first,
             ending == kStore  ? "STORE"
             : ending == kRelu ? "RELU"
                               : "ADD");
    const std::vector<int> digits = random_vector<int>(first + matrix.rows() + 1, 1, 9);
    const std::vector<float> before(digits.begin(), digits.end());
    const auto on_host = [&](Slip slip) {
      Grid<Sum> out(Shape{static_cast<int>(before.size())});
      for (int i = 0; i < out.width(); ++i) out(i) += before[i];
      int at = first;
      for (Sum sum : product(matrix, in, slip)) {
        if (ending == kRelu && slip != Slip::no_relu) sum.value = std::max(sum.value, 0.0);
        if (ending == kAdd && slip != Slip::no_residual) sum += before[at];
        out(at++) = sum;
      }
      return out;
    };
    std::vector<Suspect> suspects = suspects_of_a_product();
    suspects.push_back({Slip::no_relu, "With RELU, a negative sum becomes 0."});
    suspects.push_back({Slip::no_residual, "With ADD, the sum is added to what out holds."});
    const auto source = [&](Index at) {
      if (at.x < first || at.x >= first + matrix.rows())
        return std::string("it must stay unchanged, since a row's result goes to out[first + row]");
      return fmt::format("it held {:g}\n{}", before[at.x], terms_of(matrix, in, at.x - first));
    };
    return same_grid_or_slip<Slip>(
        launch(gpt_kernel("multiply"), group_for_each(matrix.rows(), group),
               {input("weights", matrix.weights), input("scales", matrix.scales), input("in", in),
                in_out("out", before), value(matrix.columns()), value(matrix.block()), value(first),
                value(ending), local(group)})
            .result("out"),
        on_host, suspects, {source});
  }

  static testing::AssertionResult attends(const std::vector<float>& query, const Cache& cache,
                                          int heads, int group) {
    const auto width = static_cast<int>(query.size());
    const Shape shape{width, static_cast<int>(cache.keys.size()) / width};
    const int size = width / heads;
    describe("attend alone, {}, {}", rows_of(shape), count_of(heads, "head"));
    const Grid<float> actual =
        launch(gpt_kernel("attend"), group_for_each(heads, group),
               {input("query", query), input("keys", Grid<float>(shape, cache.keys)),
                input("values", Grid<float>(shape, cache.values)), output("out", {width}),
                value(shape.height), value(width), value(size), local(shape.height)})
            .result("out");
    const auto scores_for = [&](Index at) {
      return scores_of(&query[at.x - at.x % size], cache.visible_to(at.x / size, heads, width));
    };
    const auto source = [&](Index at) {
      std::string text = fmt::format("it belongs to head {}", at.x / size);
      if (shape.height > 6) return text;
      text += ", whose scores are";
      for (const double score : scores_for(at)) text += fmt::format("  {:.4g}", score);
      return text;
    };
    const auto cause = [&](const std::vector<Index>& wrong) {
      const std::vector<double> scores = scores_for(wrong.front());
      return std::isfinite(actual(wrong.front()))
                 ? ""
                 : cause_of_overflow(*std::max_element(scores.begin(), scores.end()));
    };
    return same_grid_or_slip<Slip>(
        actual, [&](Slip slip) { return roughly(cache.attended(query, heads, slip)); },
        {kWithoutTheRoot,
         kWithoutTheTotal,
         {Slip::first_head,
          "Every output is what you would get with the keys and the values of head 0. Head h has "
          "the columns from h * head_size on."}},
        {source, cause});
  }

  // `shape` is the width and the count.
  static testing::AssertionResult attends(Shape shape, int heads, int group) {
    const std::vector<float> query = random_vector(shape.width, -2.F, 2.F);
    return attends(query, {random_vector(shape.count(), -2.F, 2.F), random_vector(shape.count())},
                   heads, group);
  }

  // In a chain, an output that one kernel leaves unwritten would be blamed on the one that reads it.
  static void try_each_kernel_alone() {
    EXPECT_TRUE(embeds(4, 1, 1, 4));
    EXPECT_TRUE(normalises(random_vector(4), 32));
    EXPECT_TRUE(multiplies(simple_matrix({4, 2}, 2), {1, 2, -1, 3}, 1, kAdd, 32));
    EXPECT_TRUE(attends({4, 2}, 2, 32));
  }

  // The caches show in which layer a mistake first appears.
  static testing::AssertionResult takes_last_letter(GptSession& session, const ModelWeights& model,
                                                    const std::vector<int>& text) {
    const int position = static_cast<int>(text.size()) - 1;
    describe("your host code, {}, width {}, {}, letter {} at position {}",
             count_of(model.layers.size(), "layer"), model.sizes.width,
             count_of(model.sizes.heads, "head"), text.back(), position);
    const std::vector<float> logits = session.logits_after(text.back(), position);
    const std::vector<std::vector<float>> expected = state_after(model, text, Slip::none).results;
    for (std::size_t i = 0; i < expected.size(); ++i) {
      const bool is_last = i + 1 == expected.size();
      const std::vector<float> found =
          is_last ? logits : session.cached(i / 2, i % 2 == 0, position);
      Grid<float> actual({static_cast<int>(found.size())}, found);
      actual.name = is_last ? "logits"
                            : fmt::format("layers[{}].{}[{}]", i / 2,
                                          i % 2 == 0 ? "keys" : "values", position);
      const auto on_host = [&](Slip slip) {
        return roughly(slip == Slip::none ? expected[i]
                                          : state_after(model, text, slip).results[i]);
      };
      const auto cause = [&](const std::vector<Index>& /*wrong*/) {
        return i < 2 ? "Only embed, normalise and one multiply come before it. Compare their "
                       "arguments with the task's table."
                     : "The keys and the values before it are right. Compare the arguments of the "
                       "launches since then with the task's table.";
      };
      auto right = same_grid_or_slip<Slip>(
          actual, on_host,
          {{Slip::no_residual,
            "It is what you would get if mix and down replaced x. Their results are added to it, "
            "with kAdd."},
           {Slip::no_relu, "It is what you would get without ReLU. The ending of up is kRelu."},
           {Slip::same_gain,
            "It is what you would get with attention_gain in both of a layer's norms. The second "
            "has dense_gain."}},
          {.cause = cause});
      if (!right) return right;
    }
    return testing::AssertionSuccess();
  }

  static testing::AssertionResult runs(const ModelSizes& sizes, const std::vector<int>& lengths) {
    RandomArrays arrays;
    const ModelWeights model = weights_from(arrays, sizes);
    GptSession session(model);
    for (const int length : lengths) {
      std::vector<int> text;
      while (std::ssize(text) < length) {
        text.push_back(random_int(0, sizes.alphabet - 1));
        if (auto right = takes_last_letter(session, model, text); !right) return right;
      }
    }
    return testing::AssertionSuccess();
  }

  static testing::AssertionResult fills_the_context(const ModelSizes& sizes) {
    RandomArrays arrays;
    const ModelWeights model = weights_from(arrays, sizes);
    GptSession session(model);
    std::vector<int> text = random_vector<int>(sizes.context - 1, 0, sizes.alphabet - 1);
    session.fill_caches(state_after(model, text, Slip::none).caches);
    text.push_back(0);
    return takes_last_letter(session, model, text);
  }

  static testing::AssertionResult agrees_with_pytorch(GptSession& session,
                                                      const TrainedModel& model, int letters) {
    for (int position = 0; position < letters; ++position) {
      describe("your host code, the trained model, after \"{}\"",
               model.known_text.substr(0, position + 1));
      const auto letter = static_cast<int>(model.alphabet.find(model.known_text[position]));
      auto right = same_values("logits", session.logits_after(letter, position),
                               roughly(model.known_logits[position]).values);
      if (!right) return right;
    }
    return testing::AssertionSuccess();
  }
};

TEST_F(TinyGpt, EmbedsALetter) {
  EXPECT_TRUE(embeds(3, 2, 1, 4));
  EXPECT_TRUE(embeds(1, 0, 0, 1));
  EXPECT_TRUE(embeds(37, 5, 11, 4));
}

TEST_F(TinyGpt, NormalisesAVector) {
  EXPECT_TRUE(normalises({3, -1, 5, -1}, 4));
  EXPECT_TRUE(normalises(random_vector(3, -0.002F, 0.002F), 4));
  EXPECT_TRUE(normalises({0}, 1));
  EXPECT_TRUE(normalises(random_vector(131), 4));
  for (const int group : cases({256}, {1})) EXPECT_TRUE(normalises(random_vector(384), group));
}

TEST_F(TinyGpt, MultipliesWithEachEnding) {
  // The two rows have opposite signs.
  const Quantised matrix{{{4, 2}, {3, -1, 2, 5, -4, 1, 7, -2}},
                         as_halves({{2, 2}, {0.5F, 2, 0.25F, 3}})};
  for (const cl_int ending : {kStore, kRelu, kAdd}) {
    EXPECT_TRUE(multiplies(matrix, {1, 2, -1, 3}, 0, ending, 4));
    EXPECT_TRUE(multiplies(random_matrix({21, 5}, 7, 1), random_vector(21), 3, ending, 4));
  }
  EXPECT_TRUE(multiplies(random_matrix({24, 2}, 6, 1), random_vector(24), 0, kStore, 4));
  EXPECT_TRUE(multiplies(random_matrix({1, 1}, 1, 1), {2}, 1, kAdd, 1));
  EXPECT_TRUE(multiplies(random_matrix({2 * kInexactDivisor, 2}, kInexactDivisor, 1),
                         random_vector(2 * kInexactDivisor), 0, kStore, 4));
  EXPECT_TRUE(multiplies(random_matrix({384, 3}, 32, 1), random_vector(384), 0, kStore, 256));
  for (const int block : cases({}, {1}))
    EXPECT_TRUE(multiplies(random_matrix({384, 1}, block, 1), random_vector(384), 0, kStore, 1));
}

TEST_F(TinyGpt, AttendsToTheCache) {
  EXPECT_TRUE(attends(
      {1, 0, 1, -1},
      {{1, 2, 0, 1, 0, 1, 2, 0, 2, -1, 1, 1}, {4, 0, 1, 2, 0, 8, 3, -2, 2, 2, -5, 6}}, 2, 4));
  EXPECT_TRUE(attends({1, 1}, 1, 4));
  EXPECT_TRUE(attends({15, 7}, 3, 4));
  EXPECT_TRUE(attends({6, 5}, 2, 1));
  EXPECT_TRUE(
      attends({8, -8}, {{-2, 16, 16, 15.875F, 15.875F, 16.125F}, {1, 2, 3, 4, 5, 6}}, 2, 4));
  // The largest score is far above both the first and the last.
  EXPECT_TRUE(attends({8}, {{-16, 16, 1}, {1, 2, 3}}, 1, 4));
  for (const int group : cases({}, {32, 256})) EXPECT_TRUE(attends({64, 256}, 2, group));
  // One work-item has the longest head, or all the rows.
  for (const Shape shape : cases<Shape>({}, {{384, 2}, {1, 256}}))
    EXPECT_TRUE(attends(shape, 1, 1));
}

// The sizes are the alphabet, the context, the width, the heads, the hidden floats, the layers, the
// block, and the growth of the hidden floats.
TEST_F(TinyGpt, RunsSmallModels) {
  try_each_kernel_alone();
  EXPECT_TRUE(runs({3, 3, 4, 2, 8, 1, 2}, {3}));
  // A second text starts at position 0 again.
  for (const ModelSizes& sizes : cases<ModelSizes>({}, {{7, 2, 9, 3, 6, 2, 3, 6}}))
    EXPECT_TRUE(runs(sizes, {2, 1}));
  // More positions, or more columns, than a small group has work-items.
  for (const ModelSizes& sizes :
       cases<ModelSizes>({}, {{3, 256, 4, 1, 4, 1, 2}, {2, 2, 66, 1, 3, 1, 3}}))
    EXPECT_TRUE(fills_the_context(sizes));
}

TEST_F(TinyGpt, AgreesWithPyTorch) {
  try_each_kernel_alone();
  for (const int letters : cases({}, {2})) {
    const TrainedModel model = read_trained_model();
    GptSession session(model.weights);
    EXPECT_TRUE(agrees_with_pytorch(session, model, letters));
  }
}

// Never graded. It is `workbook write`.
TEST_F(TinyGpt, AsACommand) {
  trace::leave_untraced("a whole text");
  const TrainedModel model = read_trained_model();
  const WritingOptions options = writing_options(model.alphabet, model.weights.sizes.context);
  GptSession session(model.weights);
  ASSERT_TRUE(agrees_with_pytorch(session, model, static_cast<int>(model.known_text.size())));

  describe("your host code, the trained model, writing a text");
  std::mt19937 bits(options.seed);
  std::string text = options.prompt;
  for (std::size_t at = 0; text.size() < options.prompt.size() + options.letters; ++at) {
    const std::vector<float> logits =
        session.logits_after(static_cast<int>(model.alphabet.find(text[at])), static_cast<int>(at));
    ASSERT_TRUE(same_value("the number of logits", logits.size(), model.alphabet.size()));
    if (at + 1 == text.size())
      text += model.alphabet[draw_letter(logits, options.temperature, bits)];
  }
  command::finish(in_lines(text), true);
}

}  // namespace
}  // namespace workbook::check::language
