#include <cmath>
#include <set>

#include "accesses.hpp"
#include "check/check.hpp"

namespace workbook::check {
namespace {

class PrivateHorner : public Check {
 protected:
  struct Problem {
    std::vector<float> x;
    std::vector<float> c;
  };

  static Problem random_problem(int degree, int n) {
    describe("degree {}, n = {}", degree, n);
    return {random_vector(n, -2.F, 2.F), random_vector(degree + 1)};
  }

  static Sum value_at(double x, const std::vector<float>& c) {
    Sum sum;
    double power = 1;
    for (const float coefficient : c) {
      sum += coefficient * power;
      power *= x;
    }
    return sum;
  }

  static Launched evaluate(const Problem& problem, int group) {
    const cl::Kernel kernel = answer_kernel(
        "private_horner", "private_horner",
        "global const float* x, global const float* c, global float* y, int degree, int n");
    const int n = static_cast<int>(problem.x.size());
    const int degree = static_cast<int>(problem.c.size()) - 1;
    return launch(kernel, {{n}, {group}},
                  {input("x", problem.x), input("c", problem.c), output_each("y", {n}),
                   value(degree), value(n)});
  }

  static testing::AssertionResult has_right_values(const Problem& problem, const Launched& run) {
    const std::vector<float> y = run.result("y").values;
    std::vector<Sum> expected;
    expected.reserve(problem.x.size());
    for (const float x : problem.x) expected.push_back(value_at(x, problem.c));
    const auto operands = [&](Index at) {
      const Shape row{static_cast<int>(problem.c.size())};
      return fmt::format("x[{}] is {:g}\n{}", at.x, problem.x[at.x],
                         show_window("c", {row, problem.c}, {}, {row.width, 1}));
    };
    const auto cause = [&](const std::vector<Index>& wrong) {
      const std::vector<float> backwards(problem.c.rbegin(), problem.c.rend());
      const bool reversed = std::all_of(wrong.begin(), wrong.end(), [&](Index at) {
        const Sum other = value_at(problem.x[at.x], backwards);
        return other.accepts(y[at.x]);
      });
      return reversed ? "These are the values for c read backwards. c[0] is the term without an x."
                      : "";
    };
    const auto uses = [&](Index at) {
      // A polynomial of degree 0 needs no x.
      const auto terms = static_cast<int>(problem.c.size());
      return std::vector<Part>{{"x", at, {1}, terms == 1}, {"c", {}, {terms}}};
    };
    return same_values("y", y, expected, {operands, cause, uses});
  }

  static testing::AssertionResult evaluates(int degree, int n, int group) {
    const Problem problem = random_problem(degree, n);
    return has_right_values(problem, evaluate(problem, group));
  }

  static testing::AssertionResult touches_once(const trace::Trace& trace, const Launched& run,
                                               const std::string& name, const char* advice) {
    std::set<std::int64_t> touched;
    for (const trace::Access& access : accesses_to(trace, run, name)) {
      for (int byte = 0; byte < access.size; ++byte) {
        if (touched.insert(access.address + byte).second) continue;
        return failure_at(run, access, Kind::over_budget,
                          fmt::format("{} goes back to {}, this time to {} it\n{}",
                                      trace.who(access), trace.where(access),
                                      access.op == trace::Op::read ? "read" : "write", advice));
      }
    }
    return testing::AssertionSuccess();
  }

  static testing::AssertionResult works_in_private(int degree, int n, int group) {
    const Problem problem = random_problem(degree, n);
    const Launched run = evaluate(problem, group);
    if (auto right = has_right_values(problem, run); !right) return right;
    const trace::Trace* trace = trace_for(run, "use of private memory");
    if (trace == nullptr) return testing::AssertionSuccess();
    for (const trace::Access& access : trace->accesses) {
      if (access.space != trace::Space::local) continue;
      return failure_at(run, access, Kind::task_not_done,
                        trace->who(access) +
                            " uses local memory\nThese work-items have nothing to share. A "
                            "variable without a qualifier is private.");
    }
    auto once = touches_once(*trace, run, "x",
                             "Each x may be read once. Keep a copy in a private variable.");
    if (!once) return once;
    return touches_once(*trace, run, "y",
                        "Each y is written once and never read. Build the value in a private "
                        "variable, and store it at the end.");
  }
};

TEST_F(PrivateHorner, EvaluatesAPolynomial) {
  EXPECT_TRUE(evaluates(2, 4, 4));
  EXPECT_TRUE(evaluates(3, 8, 4));
}

TEST_F(PrivateHorner, TakesAnyDegree) {
  for (const int degree : {0, 1, 5, 7, 12, 20}) EXPECT_TRUE(evaluates(degree, 16, 8));
  EXPECT_TRUE(evaluates(20, 16, 1));
  // Zeros among the coefficients, the points and the results.
  for (const std::vector<float>& c : {std::vector<float>{5, -3, 0, 2},
                                      {0, -1, 0, 1},
                                      {1, 0, -1, 0},
                                      {0, 0, 0, 0},
                                      {kNearlyZero, -kNearlyZero, 0, 3 * kNearlyZero}}) {
    describe("degree 3, n = 8");
    const Problem problem{{2, 0, 1, -1, 0.5F, 0, -2, 1}, c};
    EXPECT_TRUE(has_right_values(problem, evaluate(problem, 4)));
  }
}

TEST_F(PrivateHorner, TakesAnyLengthAndGroupSize) {
  EXPECT_TRUE(evaluates(18, 1, 4));
  for (const int n : cases({13, 67}, {100'003})) {
    for (const int group : {1, 5, 256}) EXPECT_TRUE(evaluates(3, n, group));
  }
}

TEST_F(PrivateHorner, WorksInPrivateMemory) {
  for (const int degree : {3, 0, 1, 20}) EXPECT_TRUE(works_in_private(degree, 7, 4));
}

}  // namespace
}  // namespace workbook::check
