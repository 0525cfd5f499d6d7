#include <array>
#include <cstdint>
#include <numeric>

#include "check/check.hpp"

namespace workbook::check::irregular {
namespace {

class MonteCarlo : public Check {
 protected:
  using Pair = std::array<cl_uint, 2>;

  // The task's generator, and the ways in which an answer may differ from it.
  struct Generator {
    int rounds = 10;
    cl_uint first_key_step = 0;
    cl_uint key_step = kKeyStep;
    bool has_no_high = false;
    bool multiplies_new_x = false;
  };

  // Likewise for the darts.
  struct Method {
    bool counts_by_item = false;
    bool ignores_stream = false;
    bool takes_low_bits = false;
    bool keeps_only_last = false;
  };

  struct Throw {
    int darts = 0;
    int items = 0;
    int group = 0;
    cl_uint stream = 0;
    cl_uint seed = 0;
  };

  static constexpr cl_uint kMultiplier = 0xD256'D193;
  static constexpr cl_uint kKeyStep = 0x9E37'79B9;
  static constexpr cl_uint kRadius = 32'768;

  static cl_uint random_word() {
    const auto high = static_cast<cl_uint>(random_int(0, 0xFFFF));
    return high << 16 | static_cast<cl_uint>(random_int(0, 0xFFFF));
  }

  static Pair philox(Pair counter, cl_uint key, const Generator& generator) {
    auto [x, y] = counter;
    key += generator.first_key_step;
    for (int i = 0; i < generator.rounds; ++i) {
      const std::uint64_t product = std::uint64_t{kMultiplier} * x;
      x = (generator.has_no_high ? 0 : static_cast<cl_uint>(product >> 32)) ^ key ^ y;
      y = generator.multiplies_new_x ? kMultiplier * x : static_cast<cl_uint>(product);
      key += generator.key_step;
    }
    return {x, y};
  }

  static std::string why_other_words(Pair actual, Pair counter, cl_uint key) {
    if (actual == counter) return "That is the counter itself. Does philox return the mixed pair?";
    const std::vector<std::pair<Generator, const char*>> mistakes{
        {{.key_step = 0}, "with the same key in every round. Add KEY_STEP after each round."},
        {{.first_key_step = kKeyStep},
         "if the key changed before each round. The first round uses the key as it is given."},
        {{.multiplies_new_x = true},
         "if `low` were computed from the new x. Compute both halves before you change x."},
        {{.has_no_high = true},
         "if `high` were always 0. The product of two uints keeps only its lower 32 bits, so use "
         "mul_hi for the upper ones."}};
    for (const auto& [generator, cause] : mistakes) {
      if (actual == philox(counter, key, generator))
        return fmt::format("Your words are what you would get {}", cause);
    }
    for (int rounds = 1; rounds <= 12; ++rounds) {
      if (actual == philox(counter, key, {.rounds = rounds}))
        return fmt::format("That is the pair after round {}. There are 10 rounds.", rounds);
    }
    return "Print the pair after each round with printf and %X, and compare it with the task's "
           "example.";
  }

  static testing::AssertionResult makes_words(Pair counter, cl_uint key, Pair expected) {
    describe("random_words, counter ({}, {}), key {}", counter[0], counter[1], key);
    const cl::Kernel kernel = answer_kernel("monte_carlo", "random_words",
                                            "global uint* words, uint x, uint y, uint key");
    const std::vector<cl_uint> words =
        launch(kernel, {{1}, {1}},
               {output<cl_uint>("words", {2}), value(counter[0]), value(counter[1]), value(key)})
            .result<cl_uint>("words")
            .values;
    const auto source = [&](Index /*at*/) {
      return fmt::format("philox returns (0x{:08X}, 0x{:08X}), expected (0x{:08X}, 0x{:08X})",
                         words[0], words[1], expected[0], expected[1]);
    };
    const auto cause = [&](const std::vector<Index>& /*wrong*/) {
      return why_other_words({words[0], words[1]}, counter, key);
    };
    return same_values("words", words, std::vector{expected[0], expected[1]}, {source, cause});
  }

  static Pair point_of(const Throw& all, int dart, const Method& method) {
    const auto number = static_cast<cl_uint>(method.counts_by_item ? dart % all.items : dart);
    const auto [x, y] = philox({number, method.ignores_stream ? 0 : all.stream}, all.seed, {});
    return method.takes_low_bits ? Pair{x % kRadius, y % kRadius} : Pair{x >> 17, y >> 17};
  }

  static bool is_hit(Pair point) {
    return point[0] * point[0] + point[1] * point[1] < kRadius * kRadius;
  }

  static std::vector<int> hits_of(const Throw& all, const Method& method) {
    std::vector<int> hits(all.items);
    for (int dart = 0; dart < all.darts; ++dart) {
      int& count = hits[dart % all.items];
      count = (method.keeps_only_last ? 0 : count) + (is_hit(point_of(all, dart, method)) ? 1 : 0);
    }
    return hits;
  }

  static std::string darts_of(const Throw& all, int item) {
    if (item >= all.darts) return "this work-item has no dart";
    std::string text;
    for (int dart = item; dart < all.darts; dart += all.items) {
      if (dart >= item + 4 * all.items) return text + "and so on";
      const Pair point = point_of(all, dart, {});
      text += fmt::format("dart {} lands at ({}, {}), and {}\n", dart, point[0], point[1],
                          is_hit(point) ? "hits" : "misses");
    }
    text.pop_back();
    return text;
  }

  static std::string why_other_hits(const std::vector<int>& actual, const Throw& all) {
    if (all.darts == 1) {
      return "This dart lands very near to the circle. A float has only 24 bits, and rounds "
             "x² + y² to RADIUS². Do you compute in integers?";
    }
    const std::vector<std::pair<Method, const char*>> mistakes{
        {{.counts_by_item = true},
         "if each work-item threw its first dart again and again. The counter needs the dart's "
         "number, not the work-item's id."},
        {{.ignores_stream = true}, "with a stream of 0. The counter is (k, stream)."},
        {{.takes_low_bits = true}, "from the lowest 15 bits of each word. Take the highest 15."},
        {{.keeps_only_last = true}, "by counting only each work-item's last dart."}};
    for (const auto& [method, cause] : mistakes) {
      if (actual == hits_of(all, method))
        return fmt::format("Your counts are what you would get {}", cause);
    }
    return "";
  }

  static testing::AssertionResult throws(const Throw& all) {
    describe("throw_darts, darts = {}, stream = {}, seed = {}, global size {}", all.darts,
             all.stream, all.seed, all.items);
    const cl::Kernel kernel = answer_kernel("monte_carlo", "throw_darts",
                                            "global int* hits, int darts, uint stream, uint seed");
    const std::vector<int> hits = launch(kernel, {{all.items}, {all.group}},
                                         {output_each<int>("hits", {all.items}), value(all.darts),
                                          value(all.stream), value(all.seed)})
                                      .result<int>("hits")
                                      .values;
    const auto source = [&](Index at) { return darts_of(all, at.x); };
    const auto cause = [&](const std::vector<Index>& /*wrong*/) {
      return why_other_hits(hits, all);
    };
    auto right = same_values("hits", hits, hits_of(all, {}), {source, cause});
    if (right && all.darts > 0)
      show_output("4 × hits / darts",
                  4.0 * std::accumulate(hits.begin(), hits.end(), 0) / all.darts);
    return right;
  }
};

// The three after the task's example are the test values that Philox's authors have published.
TEST_F(MonteCarlo, ComputesPhilox) {
  EXPECT_TRUE(makes_words({1, 2}, 3, {0x72A2'363E, 0x0DF0'F2D8}));
  EXPECT_TRUE(makes_words({0, 0}, 0, {0xFF1D'AE59, 0x6CD1'0DF2}));
  EXPECT_TRUE(makes_words({~0U, ~0U}, ~0U, {0x2C3F'628B, 0xAB4F'D7AD}));
  EXPECT_TRUE(makes_words({0x243F'6A88, 0x85A3'08D3}, 0x1319'8A2E, {0xDD7C'E038, 0xF62A'4C12}));
  const Pair counter{random_word(), random_word()};
  const cl_uint key = random_word();
  EXPECT_TRUE(makes_words(counter, key, philox(counter, key, {})));
}

TEST_F(MonteCarlo, CountsTheHits) {
  EXPECT_TRUE(throws({8, 4, 4, 0, 7}));
  EXPECT_TRUE(throws({61, 8, 4, 1, 7}));
  EXPECT_TRUE(throws({3, 8, 4, 0, 7}));
  EXPECT_TRUE(throws({0, 4, 4, 0, 7}));
  // With these seeds, x² + y² is 16 more than RADIUS², and 30 less.
  EXPECT_TRUE(throws({1, 1, 1, 0, 6'988'869}));
  EXPECT_TRUE(throws({1, 1, 1, 0, 20'082'093}));
}

TEST_F(MonteCarlo, ThrowsTheSameDartsInAnyLaunch) {
  const cl_uint stream = random_word() | 1U << 31;
  const cl_uint seed = random_word() | 1U << 31;
  for (const Throw& all : cases<Throw>(
           {{101, 12, 4, stream, seed}, {101, 1, 1, stream, seed}, {101, 7, 1, stream, seed}},
           {{100'003, 1'024, 256, stream, seed}})) {
    EXPECT_TRUE(throws(all));
  }
}

}  // namespace
}  // namespace workbook::check::irregular
