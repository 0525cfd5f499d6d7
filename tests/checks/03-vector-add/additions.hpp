// What this chapter's checks share: two vectors to add, and the ways to judge their sums.
#pragma once

#include "check/check.hpp"

namespace workbook::check {

/// A kernel of given.cl.
inline cl::Kernel chapter_kernel(const std::string& name) {
  return given_kernel("03-vector-add/given.cl", name,
                      {.prelude = "#define FACTOR 1\n#define EXTRA 0\n"});
}

// Whether the latest call launched this kernel, and not only with ids that begin above 0. That is
// what a global size in the offset's place does, and it would otherwise show only as garbage.
inline testing::AssertionResult launched_from_zero(const std::string& kernel_name) {
  if (auto ran = launched(kernel_name); !ran) return ran;
  const std::vector<Command> launches = last_call().launches(kernel_name);
  for (const Command& command : launches) {
    if (command.offset[0] == 0) return testing::AssertionSuccess();
  }
  return failure({.kind = Kind::wrong_argument,
                  .message = fmt::format("{} is launched with an offset of {}, so no work-item has "
                                         "the id 0\nThe offset comes before the global size. Pass "
                                         "nullptr for it, or cl::NullRange.",
                                         kernel_name, launches.front().offset[0]),
                  .frames = launches.front().frames});
}

struct Addition {
  // The positions of the arrays among a kernel's parameters.
  static constexpr int kA = 0;
  static constexpr int kB = 1;
  static constexpr int kC = 2;

  std::vector<float> a;
  std::vector<float> b;

  // The last sum of a vector of odd length is 0, and so is an operand in its middle.
  explicit Addition(int n) : a(random_vector(n)), b(random_vector(n)) {
    if (n < 5 || n % 2 == 0) return;
    b.back() = -a.back();
    a[n / 2] = b[n / 2 - 1] = 0;
  }

  [[nodiscard]] int size() const { return static_cast<int>(a.size()); }

  [[nodiscard]] std::string operands(Index at) const {
    return fmt::format("a[{0}] is {1:g}, and b[{0}] is {2:g}", at.x, a[at.x], b[at.x]);
  }

  // Launches the kernel of the exercise `id`, which has the parameters of vector_add.
  [[nodiscard]] Launched on_device(const std::string& id, int items, int group) const {
    const cl::Kernel kernel = answer_kernel(
        id, id, "global const float* a, global const float* b, global float* c, int n");
    return launch(kernel, {{items}, {group}},
                  {input("a", a), input("b", b), output("c", {size()}), value(size())});
  }

  [[nodiscard]] testing::AssertionResult summed_by(const Launched& run) const {
    const auto uses = [](Index at) { return std::vector<Part>{{"a", at}, {"b", at}}; };
    return same_values("c", run.result("c").values, sums(1),
                       {.source = [&](Index at) { return operands(at); }, .uses = uses});
  }

  // Judges host code that was handed a kernel which computes factor * (a + b).
  template <typename Answer>
  [[nodiscard]] testing::AssertionResult returned_by(const Answer& answer,
                                                     const std::string& kernel_name,
                                                     float factor) const {
    read_only("a", a);
    read_only("b", b);
    const std::vector<float> c = call([&] { return answer(a, b); });
    if (auto ran = launched_from_zero(kernel_name); !ran) return ran;
    const auto cause = [&](const std::vector<Index>& wrong) {
      const int i = wrong.front().x;
      return c[i] == a[i] + b[i]
                 ? "This check's kernel doubles each sum, so this one did not come from the device."
                 : "";
    };
    return same_values("result", c, sums(factor), {[&](Index at) { return operands(at); }, cause});
  }

 private:
  [[nodiscard]] std::vector<float> sums(float factor) const {
    std::vector<float> c(a.size());
    for (std::size_t i = 0; i < c.size(); ++i) c[i] = factor * (a[i] + b[i]);
    return c;
  }
};

// A load or store of `count` floats in a row.
struct FloatAccess {
  int item = 0;  // Its global id, or -1 for a copy that a whole group makes.
  int first = 0;
  int count = 0;
  int line = 0;
};

inline std::vector<FloatAccess> float_accesses(const trace::Trace& seen, int argument,
                                               trace::Op op) {
  constexpr int kBytes = sizeof(float);
  std::vector<FloatAccess> found;
  for (const trace::Access& access : seen.accesses) {
    if (access.op != op || seen.arrays[access.array].argument != argument) continue;
    const int item = access.item < 0 ? -1 : static_cast<int>(seen.items[access.item].global[0]);
    found.push_back(
        {item, static_cast<int>(access.address / kBytes), access.size / kBytes, access.line});
  }
  return found;
}

}  // namespace workbook::check
