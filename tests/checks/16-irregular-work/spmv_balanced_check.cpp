#include "spmv_balanced.hpp"

#include "check/check.hpp"
#include "check/session.hpp"
#include "irregular.hpp"
#include "sparse.hpp"

namespace workbook::check::irregular {
namespace {

class SpmvBalanced : public Check {
 protected:
  SpmvBalanced() {
    leave_out_small_devices();
    reword_findings(add_advice);
  }

  static constexpr int kLeastScratch = 1'024;
  static constexpr int kMostReads = 400;
  static constexpr std::size_t kMostItems = 8'192;
  static constexpr std::size_t kMostLaunches = 4;

  static void add_advice(Finding& finding) {
    if (finding.rule == "unset-global-memory") {
      finding.message += "\nThe host can clear a counter in scratch, or y, with enqueueFillBuffer.";
    } else if (finding.rule == "unwritten-element") {
      finding.message +=
          "\nEvery row needs a result, also an empty one. If there are more long rows than groups, "
          "a group must do several.";
    }
  }

  static Product counted_product() {
    std::vector<int> lengths(500);
    for (int row = 0; row < std::ssize(lengths); ++row) lengths[row] = row * 5 % 8;
    for (const auto& [row, length] :
         {std::pair{17, 5'000}, {18, 700}, {130, 300}, {131, 150}, {400, 80}, {499, 43}})
      lengths[row] = length;
    return product_with(lengths, 5'003);
  }

  // As large as the task allows, with 257 rows that are too long for one work-item's budget. The
  // shorter ones have every length at which an answer may draw its line.
  static Product many_long_rows() {
    constexpr int kRows = 10'007;
    constexpr int kLongRows = 257;
    constexpr int kLong = kMostReads / 3 + 1;
    std::vector<int> by_rank{6'000};
    for (int rank = 2; rank <= kLongRows; ++rank) by_rank.push_back(std::max(3'000 / rank, kLong));
    for (int length = kLong - 1; length > 0; --length) by_rank.push_back(length);
    by_rank.resize(5'000, 1);
    std::vector<int> lengths(kRows);
    for (int i = 0; i < std::ssize(by_rank); ++i) lengths[(i + 1) * 389 % kRows] = by_rank[i];
    return product_with(lengths, kRows);
  }

  static testing::AssertionResult only_enqueues(const std::vector<cl::Buffer>& inputs) {
    if (last_call().launches().empty()) {
      return failure({Kind::task_not_done,
                      "no kernel was launched\nTake one from `program`, which is spmv_balanced.cl, "
                      "and enqueue it in spmv_balanced.cpp."});
    }
    for (const Command& command : last_call().commands) {
      if (command.type == CL_COMMAND_NDRANGE_KERNEL && command.local[0] == 0) {
        return fault_of(command, Kind::task_not_done,
                        command.name +
                            " is launched without a local size\nThe counts depend on which "
                            "work-items share a group, so the driver must not pick them.");
      }
    }
    if (auto kept = only_kernels_use("the matrix or x", inputs); !kept) return kept;
    return that(last_call().bytes_to_host == 0, Kind::task_not_done,
                "the host reads from a buffer\nIt would have to wait for that. Launch a fixed "
                "number of groups, and let the kernel read how much work there is.");
  }

  static std::string cause_of(const std::vector<float>& y, const Product& product, int row) {
    const int length = product.length_of(row);
    for (int step = 16; step < length; step *= 2) {
      if (y[row] == sum_of(product, row, [&](int place) { return place < step; }).value) {
        return fmt::format(
            "That is the sum of the row's first {} entries alone. A row can have more entries "
            "than a group has work-items.",
            step);
      }
      if (y[row] == sum_of(product, row, [&](int place) { return place % step == 0; }).value)
        return "That is only the part of the row that one work-item has added up.";
    }
    return "";
  }

  static testing::AssertionResult multiplies(const Product& product) {
    describe("{}", product.name());
    const cl::Program program = answer_program("spmv_balanced");
    cl::CommandQueue queue = make_queue();
    std::vector<cl::Buffer> inputs;
    const Launched run = with_guarded_buffers(
        "spmv_balanced.cl",
        {input("row_start", product.row_start), input("columns", product.columns),
         input("values", product.values), input("x", product.x), output("y", {product.rows()}),
         output<int>("scratch", {std::max(product.entries(), kLeastScratch)})},
        [&](const std::vector<cl::Buffer>& of) {
          inputs.assign(of.begin(), of.begin() + 4);
          const SparseMatrix a{product.rows(), product.entries(), of[0], of[1], of[2]};
          call([&] { spmv_balanced(queue, program, a, of[3], of[4], of[5]); });
          queue.finish();
        });
    if (auto plain = only_enqueues(inputs); !plain) return plain;
    const std::vector<float> y = run.result("y").values;
    return is_product(y, product, [&](const std::vector<Index>& wrong) {
      return cause_of(y, product, wrong.front().x);
    });
  }

  static testing::AssertionResult is_balanced(const Command& launch) {
    const std::size_t items = launch.global[0] * launch.global[1] * launch.global[2];
    if (items > kMostItems) {
      return fault_of(launch, Kind::over_budget,
                      fmt::format("{} is launched with {} work-items, and may have {}\n"
                                  "Most rows are too short for a group. Launch a few groups, and "
                                  "let them loop over the rows that need one.",
                                  launch.name, items, kMostItems));
    }
    if (launch.trace) {
      return within_item_budget(*launch.trace, launch.kernel_file, kMostReads,
                                "The launch lasts until its busiest work-item has finished. Let "
                                "many work-items share each long row.");
    }
    if (!trace::traced()) return testing::AssertionSuccess();
    return failure(finding_for("too-many-accesses", {{"what", "balance"}}, launch.kernel_file));
  }
};

TEST_F(SpmvBalanced, MultipliesShortRows) {
  EXPECT_TRUE(multiplies(small_product()));
  EXPECT_TRUE(multiplies(product_with({1}, 1)));
  EXPECT_TRUE(multiplies(product_with_zeros()));
  EXPECT_TRUE(multiplies(with_values_up_to(1e6F, product_with({0, 0, 3, 0, 5, 2, 0}, 7))));
  // One row more than a group of 256 has work-items, and most rows are empty.
  std::vector<int> lengths(257);
  lengths[40] = lengths[256] = 2;
  EXPECT_TRUE(multiplies(product_with(lengths, 3)));
  // More rows than scratch has elements.
  lengths.resize(kLeastScratch + 7);
  lengths.back() = 1;
  EXPECT_TRUE(multiplies(product_with(lengths, 3)));
}

TEST_F(SpmvBalanced, MultipliesLongRows) {
  EXPECT_TRUE(multiplies(product_with({2, 600, 0, 1}, 601)));
  EXPECT_TRUE(multiplies(product_with({33, 32, 0, 31, 64, 65, 128, 129, 256, 257}, 263)));
  for (const auto make : cases<Product (*)()>({}, {many_long_rows}))
    EXPECT_TRUE(multiplies(make()));
  // More rows of over 32 entries than the smallest scratch has elements.
  for (const int rows : cases({}, {kLeastScratch + 7}))
    EXPECT_TRUE(multiplies(product_with(std::vector<int>(rows, 33), 37)));
}

TEST_F(SpmvBalanced, BalancesTheLoad) {
  ASSERT_TRUE(multiplies(counted_product()));
  const std::vector<Command> launches = last_call().launches();
  ASSERT_TRUE(that(launches.size() <= kMostLaunches, Kind::over_budget,
                   "there are {} launches, and there may be {}\n"
                   "Launches run one after another. Let one launch do all the long rows.",
                   launches.size(), kMostLaunches));
  for (const Command& launch : launches) ASSERT_TRUE(is_balanced(launch));
}

}  // namespace
}  // namespace workbook::check::irregular
