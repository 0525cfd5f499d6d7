#include "check/check.hpp"
#include "check/session.hpp"
#include "irregular.hpp"
#include "sparse.hpp"

namespace workbook::check::irregular {
namespace {

class SpmvCsr : public Check {
 protected:
  SpmvCsr() { reword_findings(explain_stray_read); }

  static void explain_stray_read(Finding& finding) {
    const std::string array = finding.field("array");
    if (!is_stray_read(finding) || array == "row_start" || array == "y") return;
    advise_on_stray_read(
        finding, array == "x" ? "The index into x is the entry's column, which is in columns[k]."
                              : "A row's entries end just before row_start[row + 1]. The same k is "
                                "the index into values and into columns.");
  }

  static std::string cause_of(const std::vector<float>& y, const Product& product,
                              const std::vector<Index>& wrong) {
    const auto all_rows = [&](const auto& holds) {
      return std::all_of(wrong.begin(), wrong.end(), [&](Index at) { return holds(at.x); });
    };
    if (all_rows([&](int row) { return product.length_of(row) == 0; }))
      return "Only empty rows are wrong. Their loop must not run at all.";
    if (all_rows([&](int row) {
          return product.length_of(row) > 1 &&
                 y[row] == product.term(product.row_start[row + 1] - 1);
        }))
      return "Each wrong row has only its last term. Add the terms up.";
    return "";
  }

  static testing::AssertionResult multiplies(const Product& product, int group) {
    describe("{}", product.name());
    const cl::Kernel kernel = answer_kernel(
        "spmv_csr", "spmv_csr",
        "global const int* row_start, global const int* columns, global const float* values, "
        "global const float* x, global float* y, int rows");
    const int rows = product.rows();
    const std::vector<float> y =
        launch(kernel, {{rows}, {group}},
               {input("row_start", product.row_start), input("columns", product.columns),
                input("values", product.values), input("x", product.x), output_each("y", {rows}),
                value(rows)})
            .result("y")
            .values;
    return is_product(y, product,
                      [&](const std::vector<Index>& wrong) { return cause_of(y, product, wrong); });
  }
};

TEST_F(SpmvCsr, MultipliesEachRow) {
  EXPECT_TRUE(multiplies(product_with({2, 1, 3, 2}, 9), 4));
  EXPECT_TRUE(multiplies(product_with({1}, 1), 1));
  EXPECT_TRUE(multiplies(product_with({1, 2, 2, 1, 2, 1, 1}, 2), 4));
  EXPECT_TRUE(multiplies(product_with_zeros(), 4));
  for (const float most : {1e6F, 1e-6F})
    EXPECT_TRUE(multiplies(with_values_up_to(most, product_with({3, 5, 2}, 7)), 1));
}

TEST_F(SpmvCsr, WritesZeroForAnEmptyRow) {
  EXPECT_TRUE(multiplies(small_product(), 4));
  EXPECT_TRUE(multiplies(product_with({0, 0, 3, 0, 1, 0, 0}, 5), 4));
}

TEST_F(SpmvCsr, WorksWithUnevenRows) {
  EXPECT_TRUE(multiplies(product_with({1, 2, 37, 1, 0, 3, 1, 1, 11, 2, 1}, 41), 4));
  for (const int group : cases({}, {256})) EXPECT_TRUE(multiplies(largest_product(), group));
}

}  // namespace
}  // namespace workbook::check::irregular
