#include "reduce_full.hpp"

#include <numeric>

#include "check/check.hpp"
#include "passes.hpp"
#include "trees.hpp"

namespace workbook::check::trees {
namespace {

class ReduceFull : public Check {
 protected:
  ReduceFull() {
    leave_out_small_devices();
    advise_against_atomics();
  }

  static cl::Kernel answers() {
    return answer_kernel(
        "reduce_full", "sum_groups",
        "global const float* in, global float* partial, local float* scratch, int n");
  }

  // Single digits, or their halves if there are many. Every order of adding them is exact, so even
  // in a long array one lost value shows.
  static std::vector<float> exact_values(int n) {
    std::vector<float> values = random_vector<float>(n, -9, 9);
    for (float& value : values) {
      value = (value < 0 ? std::floor(value) : std::max(std::ceil(value), 1.F)) / (n > 20 ? 2 : 1);
    }
    return values;
  }

  static testing::AssertionResult sums_groups(const std::vector<float>& in, Split split) {
    describe("sum_groups alone, n = {}", split.n);
    const Launched run = launch(
        answers(), {{split.n}, {split.group}},
        {input("in", in), output("partial", {split.groups()}), local(split.group), value(split.n)});
    if (auto right = has_group_sums(run, "partial", in, split); !right) return right;
    return within_depth_budget(run);
  }

  // `seen` is what the kernel makes of `values`.
  static std::string cause_of(float actual, const std::vector<float>& values,
                              const std::vector<float>& seen, int group) {
    if (seen != values && actual == std::accumulate(values.begin(), values.end(), 0.F))
      return "\nThis check's kernel ignores signs, so this sum did not come from the device.";
    float so_far = 0;
    for (int count = 1; count < std::ssize(seen); ++count) {
      so_far += seen[count - 1];
      if (so_far != actual || count % group != 0) continue;
      return fmt::format(
          "\n"
          "That is the sum of the first {} values alone. Is the number of groups rounded up, and "
          "do the passes continue until one value is left?",
          count);
    }
    return actual == seen.front() ? "\nThat is just the first value. Which buffer do you read?"
                                  : "";
  }

  static testing::AssertionResult sums_all(Kernels kernels, Split split) {
    const bool given = kernels == Kernels::given;
    describe("your host code with {}, n = {}, group_size = {}",
             given ? "a kernel that ignores signs" : "your kernel", split.n, split.group);
    cl::Kernel kernel = given ? stand_in("sum_groups") : answers();
    const cl::Context own_context = context();
    cl::CommandQueue queue = make_queue();
    // A single value needs no launch, so its sign must not matter.
    const std::vector<float> values = split.n == 1 ? std::vector{2.5F} : exact_values(split.n);
    read_only("values", values);
    const float actual =
        call([&] { return reduce_full(own_context, queue, kernel, values, split.group); });
    show_output("the sum", actual);
    if (split.n > 1) {
      if (auto ran = launched("sum_groups"); !ran) return ran;
    }
    if (auto kept = keeps_to_group_size(split.group); !kept) return kept;
    if (auto little = reads_back_at_most(1,
                                         "Leave the partial sums on the device, and launch the "
                                         "kernel on them until one is left.");
        !little) {
      return little;
    }

    const std::vector<float> seen = given ? without_signs(values) : values;
    const float expected = std::accumulate(seen.begin(), seen.end(), 0.F);
    if (actual == expected) return testing::AssertionSuccess();
    return failure(
        {Kind::wrong_value,
         fmt::format("the sum is {}, expected {}\n    its terms: {}{}", actual, expected,
                     show_sum(seen, 0, split.n), cause_of(actual, values, seen, split.group))});
  }
};

TEST_F(ReduceFull, SumsGroupsOfAnySize) {
  for (const Split split :
       cases<Split>({{8, 4}, {10, 5}, {15, 6}, {1, 3}, {3, 1}, {5, 2}, {17, 7}, {30, 13}, {45, 22}},
                    {{1'000, 100}, {1'000, 129}, {100'003, 255}})) {
    EXPECT_TRUE(sums_groups(exact_values(split.n), split));
  }
  EXPECT_TRUE(sums_groups(random_vector(20, -1e6F, 1e6F), {20, 12}));
  EXPECT_TRUE(sums_groups({0, 0, 0, 2, -5, 3, 0, 4}, {8, 3}));
  EXPECT_TRUE(sums_groups(nearly_zero_grid({7}).values, {7, 4}));
}

TEST_F(ReduceFull, SumsInATree) {
  for (const Split split : {Split{256, 256}, Split{400, 201}})
    EXPECT_TRUE(sums_groups(random_vector(split.n), split));
}

TEST_F(ReduceFull, RepeatsUntilOneValueIsLeft) {
  for (const Split split :
       cases<Split>({{4, 4}, {8, 4}, {11, 4}, {17, 4}, {1, 4}, {2, 5}, {25, 5}, {70, 4}},
                    {{65'536, 256}, {70'001, 256}, {300'007, 4}})) {
    EXPECT_TRUE(sums_all(Kernels::given, split));
  }
}

// The kernel goes first, so that a mistake in it is not laid at the host code's door.
TEST_F(ReduceFull, SumsAnArray) {
  EXPECT_TRUE(sums_groups(exact_values(14), {14, 5}));
  for (const Split split : cases<Split>({{14, 5}, {50, 6}}, {{100'003, 100}}))
    EXPECT_TRUE(sums_all(Kernels::answers, split));
}

}  // namespace
}  // namespace workbook::check::trees
