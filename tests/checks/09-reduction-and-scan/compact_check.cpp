#include "compact.hpp"

#include "check/check.hpp"
#include "passes.hpp"
#include "trees.hpp"

namespace workbook::check::trees {
namespace {

class Compact : public Check {
 protected:
  static cl::Kernel answers_mark() {
    return answer_kernel("compact", "mark",
                         "global const float* in, global int* flags, float limit, int n");
  }

  static cl::Kernel answers_scatter() {
    return answer_kernel("compact", "scatter",
                         "global const float* in, global const int* flags, "
                         "global const int* places, global float* out, int n");
  }

  // Random values, of which the second is the limit itself, and the last is `last`.
  static std::vector<float> readings(int n, float limit, float last) {
    std::vector<float> values = random_vector(n);
    if (n > 1) values[1] = limit;
    values.back() = last;
    return values;
  }

  static std::vector<int> flags_of(const std::vector<float>& values, float limit, Kernels kernels) {
    std::vector<int> flags(values.size());
    std::transform(values.begin(), values.end(), flags.begin(), [&](float value) {
      return (kernels == Kernels::given ? value < limit : value > limit) ? 1 : 0;
    });
    return flags;
  }

  static std::vector<float> flagged(const std::vector<float>& values,
                                    const std::vector<int>& flags) {
    std::vector<float> kept;
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (flags[i] == 1) kept.push_back(values[i]);
    }
    return kept;
  }

  // Where a value of the result comes from.
  static std::string origin_of(const std::vector<int>& flags, int place) {
    int i = 0;
    for (int before = 0; flags[i] == 0 || before < place; ++i) before += flags[i];
    return fmt::format("it comes from in[{}], whose place is {}", i, place);
  }

  static testing::AssertionResult marks(Split split, float limit) {
    return marks(readings(split.n, limit, limit + 0.125F), split, limit);
  }

  static testing::AssertionResult marks(const std::vector<float>& in, Split split, float limit) {
    describe("mark alone, n = {}, limit = {}", split.n, limit);
    Argument flags = poisoned_output("flags", split.n);
    flags.one_each = true;
    const std::vector<int> actual = launch(answers_mark(), {{split.n}, {split.group}},
                                           {input("in", in), flags, value(limit), value(split.n)})
                                        .result<int>("flags")
                                        .values;
    const auto source = [&](Index at) { return fmt::format("in[{}] is {}", at.x, in[at.x]); };
    const auto cause = [&](const std::vector<Index>& wrong) {
      return std::all_of(wrong.begin(), wrong.end(), [&](Index at) { return in[at.x] == limit; })
                 ? "Only values that equal the limit are wrong. They are not greater, so they must "
                   "be removed."
                 : "";
    };
    return same_values("flags", actual, flags_of(in, limit, Kernels::answers), {source, cause});
  }

  static testing::AssertionResult scatters(Split split) {
    describe("scatter alone, n = {}", split.n);
    std::vector<float> in = random_vector(split.n);
    if (split.n > 8) in[(split.n - 1) / 2] = 0;  // It stays, like any other value.
    std::vector<int> flags = random_vector<int>(split.n, 0, 1);
    // The last element stays in every other case, and so does one in the middle.
    flags.back() = split.n % 2;
    flags[(split.n - 1) / 2] = 1;
    const std::vector<float> expected = flagged(in, flags);
    const Launched run =
        launch(answers_scatter(), {{split.n}, {split.group}},
               {input("in", in), input("flags", flags),
                input("places", scan_each(flags, split.n, Scan::exclusive)),
                output_each("out", {static_cast<int>(expected.size())}), value(split.n)});
    return same_values("out", run.result("out").values, expected,
                       {[&](Index at) { return origin_of(flags, at.x); }});
  }

  static std::string cause_of_length(const std::vector<float>& actual,
                                     const std::vector<float>& expected,
                                     const std::vector<int>& flags) {
    if (actual.size() + 1 == expected.size() && flags.back() == 1) {
      return "\nThe last element stays too, but an exclusive scan never counts the last flag. The "
             "length is the last place plus the last flag.";
    }
    if (actual.size() == expected.size() + 1 && flags.back() == 0)
      return "\nThe last element does not stay here. Add its flag to the last place, not 1.";
    if (actual.size() == flags.size())
      return "\nThat is the input's length. Return only the values that stay.";
    return "";
  }

  static testing::AssertionResult compacts(Kernels kernels, const std::vector<float>& values,
                                           float limit) {
    const bool given = kernels == Kernels::given;
    describe("your host code with {}, n = {}, limit = {}",
             given ? "a mark that flags values below the limit" : "your kernels", values.size(),
             limit);
    cl::Kernel mark = given ? stand_in("mark") : answers_mark();
    cl::Kernel scatter = given ? stand_in("scatter") : answers_scatter();
    cl::Kernel scan_kernel = stand_in("scan");
    const cl::Context own_context = context();
    cl::CommandQueue queue = make_queue();
    const ExclusiveScan scan = [&](const cl::Buffer& in, const cl::Buffer& out, size_t n) {
      scan_kernel.setArg(0, in);
      scan_kernel.setArg(1, out);
      scan_kernel.setArg(2, static_cast<cl_int>(n));
      queue.enqueueNDRangeKernel(scan_kernel, cl::NullRange, cl::NDRange(1), cl::NDRange(1));
    };
    read_only("values", values);
    const std::vector<float> actual =
        call([&] { return compact(own_context, queue, mark, scatter, scan, values, limit); });
    if (auto ran = launched("mark"); !ran) return ran;

    const std::vector<int> flags = flags_of(values, limit, kernels);
    const std::vector<float> expected = flagged(values, flags);
    if (given && actual != expected && !actual.empty() &&
        actual == flagged(values, flags_of(values, limit, Kernels::answers))) {
      return failure({Kind::task_not_done,
                      "the result has the values above the limit\nThis check's mark flags those "
                      "below it, so the result did not come from the device."});
    }
    if (actual.size() != expected.size()) {
      return failure({Kind::wrong_value,
                      fmt::format("the result's length is {}, expected {}{}", actual.size(),
                                  expected.size(), cause_of_length(actual, expected, flags))});
    }
    const auto origin = [&](Index at) { return origin_of(flags, at.x); };
    if (auto right = same_values("result", actual, expected, {origin}); !right) return right;
    return reads_back_at_most(static_cast<int>(expected.size()) + 4,
                              "Find the result's length from the last place and the last flag, and "
                              "then read only that much.");
  }
};

TEST_F(Compact, MarksWhatStays) {
  EXPECT_TRUE(marks({8, 4}, 2));
  for (const Split split : cases<Split>({{7, 4}, {1, 4}, {23, 5}}, {{100'003, 256}}))
    EXPECT_TRUE(marks(split, random_float(-5, 5)));
  EXPECT_TRUE(marks({9, 3}, -2.5F));
  EXPECT_TRUE(marks({5, 1}, 0));
  for (const float zero : {0.F, -0.F})
    EXPECT_TRUE(marks({0.F, -0.F, kNearlyZero, -kNearlyZero}, {4, 2}, zero));
  EXPECT_TRUE(marks({std::nextafter(2.F, 1.F), std::nextafter(2.F, 3.F)}, {2, 2}, 2));
}

TEST_F(Compact, ScattersToThePlaces) {
  for (const Split split :
       cases<Split>({{8, 4}, {7, 4}, {1, 4}, {22, 5}, {101, 64}, {5, 1}}, {{140'003, 256}})) {
    EXPECT_TRUE(scatters(split));
  }
}

// The last value stays in one case, and goes in the next.
TEST_F(Compact, ChainsMarkScanAndScatter) {
  for (const int n : cases({8, 21}, {70'001})) {
    for (const float last : {-7.F, 7.F})
      EXPECT_TRUE(compacts(Kernels::given, readings(n, 1.5F, last), 1.5F));
  }
}

TEST_F(Compact, KeepsAllOrNothing) {
  for (const int n : {6, 1}) {
    for (const float limit : {11.F, -11.F})
      EXPECT_TRUE(compacts(Kernels::given, random_vector(n), limit));
  }
  EXPECT_TRUE(compacts(Kernels::given, {0, 5, -3, 0, 0, 2, 0}, 1));
}

// The kernels go first, so that a mistake in them is not laid at the host code's door.
TEST_F(Compact, CompactsAnArray) {
  EXPECT_TRUE(marks({10, 4}, 4));
  EXPECT_TRUE(scatters({10, 4}));
  EXPECT_TRUE(compacts(Kernels::answers, {7, 1, 4, 9, -3, 5, 2, 0, -8, 6}, 4));
  EXPECT_TRUE(compacts(Kernels::answers, {0, -3, 0, 2, -1, 0}, -1));
  for (const int n : cases({67}, {100'003}))
    EXPECT_TRUE(compacts(Kernels::answers, readings(n, -2.5F, -9), -2.5F));
  EXPECT_TRUE(compacts(Kernels::answers, {kNearlyZero, -1, -0.F, -kNearlyZero}, -0.5F));
}

}  // namespace
}  // namespace workbook::check::trees
