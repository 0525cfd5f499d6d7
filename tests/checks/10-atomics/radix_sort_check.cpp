#include "radix_sort.hpp"

#include <numeric>

#include "check/check.hpp"
#include "check/read_back.hpp"

namespace workbook::check::atomics {
namespace {

class RadixSort : public Check {
 protected:
  RadixSort() { leave_out_small_devices(); }

  using Keys = std::vector<cl_uint>;

  struct Size {
    int n = 0;
    int group = 0;
  };

  static constexpr int kPasses = kKeyBits / kDigitBits;

  static cl_uint digit_of(cl_uint key, int shift) { return (key >> shift) % kDigits; }

  // `mask` has the bits that may be set.
  static Keys random_keys(int n, cl_uint mask = ~0U) {
    const auto half = [] { return static_cast<cl_uint>(random_int(0, 0xFFFF)); };
    Keys keys(n);
    for (cl_uint& key : keys) {
      key = half() << 16;
      key = (key | half()) & mask;
    }
    return keys;
  }

  static Keys after_pass(const Keys& keys, int shift) {
    Keys moved;
    for (cl_uint digit = 0; digit < kDigits; ++digit) {
      for (const cl_uint key : keys) {
        if (digit_of(key, shift) == digit) moved.push_back(key);
      }
    }
    return moved;
  }

  static Keys starts_for(const Keys& keys, int shift, std::size_t group) {
    const std::size_t groups = (keys.size() + group - 1) / group;
    Keys table(kDigits * groups);
    for (std::size_t i = 0; i < keys.size(); ++i)
      ++table[digit_of(keys[i], shift) * groups + i / group];
    std::exclusive_scan(table.begin(), table.end(), table.begin(), 0U);
    return table;
  }

  static cl::Kernel answers_scatter() {
    return answer_kernel("radix_sort", "scatter_keys",
                         "global const uint* in, global const uint* starts, global uint* out, "
                         "local uint* digits, int n, int shift");
  }

  static cl::Kernel given(const std::string& name) {
    return given_kernel("10-atomics/radix_sort_given.cl", name, {.prelude = "#define DIGITS 16\n"});
  }

  static std::string why_misplaced(const Launched& run, const Keys& expected, int shift) {
    Keys actual = run.result<cl_uint>("out").values;
    Keys wanted = expected;
    const bool by_digit = after_pass(actual, shift) == actual;
    std::sort(actual.begin(), actual.end());
    std::sort(wanted.begin(), wanted.end());
    if (!by_digit || actual != wanted) return "";
    const bool atomic =
        run.trace && std::any_of(run.trace->accesses.begin(), run.trace->accesses.end(),
                                 [](const trace::Access& a) { return a.op == trace::Op::atomic; });
    return fmt::format(
        "The digits are in order, but keys with equal digits have changed places, which undoes the "
        "earlier passes. {}Count the keys that come before this one in its group.",
        atomic ? "An atomic counter numbers work-items as they arrive, not by their ids. " : "");
  }

  static testing::AssertionResult scatters(const Keys& keys, int shift, int group) {
    const auto n = static_cast<int>(keys.size());
    describe("scatter_keys alone, n = {}, shift {}", n, shift);
    const Keys starts = starts_for(keys, shift, group);
    const Grid<cl_uint> table({static_cast<int>(starts.size()) / kDigits, kDigits}, starts);
    const Launched run =
        launch(answers_scatter(), {{n}, {group}},
               {input("in", keys), input("starts", table), output_each<cl_uint>("out", {n}),
                local<cl_uint>(group), value(n), value(shift)});
    const Keys expected = after_pass(keys, shift);
    const auto source = [&](Index at) {
      const cl_uint key = expected[at.x];
      return fmt::format("that is in[{}], 0x{:X}, whose digit is {}",
                         std::find(keys.begin(), keys.end(), key) - keys.begin(), key,
                         digit_of(key, shift));
    };
    const auto cause = [&](const std::vector<Index>& /*wrong*/) {
      return why_misplaced(run, expected, shift);
    };
    return same_values("out", run.result<cl_uint>("out").values, expected, {source, cause});
  }

  // What passes with these shifts make of the keys. The one with a shift of 0 flips the bits `flip`.
  static Keys after_passes(Keys keys, const std::vector<int>& shifts, cl_uint flip) {
    for (const int shift : shifts) {
      keys = after_pass(keys, shift);
      for (cl_uint& key : keys) key ^= shift == 0 ? flip : 0;
    }
    return keys;
  }

  static std::string why_unsorted(const Keys& actual, const Keys& keys, cl_uint flip) {
    const auto fits = [&](const std::vector<int>& shifts) {
      return actual == after_passes(keys, shifts, flip);
    };
    if (fits({}))
      return "The keys are still in their original order. Which buffer did the last pass write?";
    if (fits({28})) {
      return "The keys are in the order of their highest digits only. Each pass must read what the "
             "one before it wrote.";
    }
    if (fits({0, 4, 8, 12, 16, 20, 24})) {
      return "These are the keys after seven passes. Which buffer did the eighth write?";
    }
    if (fits({28, 24, 20, 16, 12, 8, 4, 0})) {
      return "The result is what you would get with passes that start at the highest digit. The "
             "last pass has the greatest effect on the order, so start at the lowest.";
    }
    if (fits({0, 1, 2, 3, 4, 5, 6, 7})) {
      return "The result is what you would get with shifts from 0 to 7. A shift counts bits, and a "
             "digit has four.";
    }
    if (flip != 0 && std::is_permutation(actual.begin(), actual.end(), keys.begin(), keys.end())) {
      return "This check's scatter_keys flips each key's lowest bit in the pass with a shift of 0, "
             "so these keys have not been through that pass.";
    }
    return "";
  }

  static testing::AssertionResult sorts(const cl::Kernel& scatter, cl_uint flip, const Keys& keys,
                                        int group) {
    const cl::Context own_context = context();
    cl::CommandQueue queue = make_queue();
    SortKernels kernels{given("count_digits"), given("scan_counts"), scatter};
    show_input("keys", keys);
    read_only("keys", keys);
    const Keys actual = call([&] { return radix_sort(own_context, queue, kernels, keys, group); });
    for (const char* name : {"count_digits", "scan_counts", "scatter_keys"}) {
      if (auto each_pass = launched(name, kPasses); !each_pass) return each_pass;
    }
    for (const Command& pass : last_call().launches()) {
      if (pass.kernel_name == "scan_counts" || pass.local[0] == static_cast<std::size_t>(group))
        continue;
      return failure(
          {.kind = Kind::task_not_done,
           .message = fmt::format("{} is not launched in groups of {}\nPass group_size as "
                                  "the local size. The tables have room for those groups.",
                                  pass.name, group),
           .frames = pass.frames});
    }

    Keys expected = keys;
    std::sort(expected.begin(), expected.end());
    for (cl_uint& key : expected) key ^= flip;
    const auto cause = [&](const std::vector<Index>& /*wrong*/) {
      return why_unsorted(actual, keys, flip);
    };
    if (auto right = same_values("result", actual, expected, {.cause = cause}); !right)
      return right;
    return reads_back_at_most(static_cast<int>(keys.size()),
                              "Leave the keys and the tables on the device between the launches.");
  }
};

TEST_F(RadixSort, ScattersByDigit) {
  EXPECT_TRUE(scatters({7, 2, 15, 0}, 0, 4));
  EXPECT_TRUE(scatters({0x31, 0x1F, 0xF0, 0x22, 0x15, 0x30, 0x0A}, 4, 4));
  EXPECT_TRUE(scatters({0xF000'0001}, 28, 8));
  EXPECT_TRUE(scatters({~0U, 0, ~0U, 0, 0, ~0U}, 8, 4));
}

// The keys of a case differ in other digits than the one that counts.
TEST_F(RadixSort, KeepsEqualDigitsInOrder) {
  EXPECT_TRUE(scatters({18, 1, 34, 17, 2, 49, 16, 33}, 0, 4));
  int shift = 0;
  for (const auto [n, group] :
       cases<Size>({{3, 1}, {17, 7}, {45, 32}}, {{1009, 100}, {512, 256}, {70'001, 64}})) {
    shift += kDigitBits;
    EXPECT_TRUE(scatters(random_keys(n, n < 1000 ? ~(14U << shift) : ~0U), shift, group));
  }
  if (runs_large_cases()) {
    EXPECT_TRUE(scatters(random_keys(600, 0x0FFF'FFFF), 28, 256));
  }
}

TEST_F(RadixSort, MakesEightPassesOnTheDevice) {
  for (const auto [n, group] :
       cases<Size>({{7, 4}, {1, 2}, {3, 1}}, {{64, 64}, {5003, 100}, {300, 256}})) {
    describe("your host code with the check's kernels, n = {}, groups of {}", n, group);
    EXPECT_TRUE(sorts(given("scatter_keys"), 1, random_keys(n), group));
  }
  describe("your host code with the check's kernels, small keys that are in order, groups of 2");
  EXPECT_TRUE(sorts(given("scatter_keys"), 1, {0, 2, 4}, 2));
}

// With two values to a digit, every pass has ties to keep.
TEST_F(RadixSort, SortsKeys) {
  for (const auto [n, group] : cases<Size>({{6, 4}}, {{20'011, 64}})) {
    describe("your host code with your kernel, n = {}, groups of {}", n, group);
    EXPECT_TRUE(sorts(answers_scatter(), 0, random_keys(n, 0x8124'8181), group));
  }
  describe("your host code with your kernel, the lowest and the highest key, groups of 4");
  EXPECT_TRUE(sorts(answers_scatter(), 0, {~0U, 0, 7, ~0U, 0}, 4));
}

}  // namespace
}  // namespace workbook::check::atomics
