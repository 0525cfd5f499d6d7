/// \file
/// Budgets for what launches ask of a GPU's memory. trace/kernel/traffic.hpp describes the model.
///
/// Each predicate holds where there is no whole trace, as trace_for() says. A finding names the line
/// that costs most. For a budget of loads, it says how often a group reads each element, and `advice`
/// follows its own. For any other, it shows one warp's request, and `advice` replaces its own.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

#include "check/launch.hpp"
#include "trace/kernel/traffic.hpp"

namespace workbook::check {

using trace::Memory;
using trace::Traffic;

/// The counted requests of one launch or of several. The predicates take a Launched, or
/// `last_call().launches()`, in its place; make one yourself to count only once for several.
class Counted {
 public:
  struct Launch {
    std::shared_ptr<const trace::Trace> trace{};
    std::string file{};
    std::vector<trace::Site> sites{};
  };

  Counted(const Launched& launched);
  Counted(const std::vector<trace::Command>& launches);

  /// None on a device.
  [[nodiscard]] const std::vector<Launch>& launches() const { return launches_; }
  /// The sum of all the launches, and so zeros on a device.
  [[nodiscard]] Traffic total() const;

 private:
  void add(const Launched& launched);

  std::vector<Launch> launches_;
};

/// Whether all work-items together load at most `bytes` from this memory. Every load counts, also
/// one that another lane makes too.
testing::AssertionResult within_load_budget(const Counted& counted, Memory memory,
                                            std::size_t bytes, std::string_view advice = {});

/// Whether no group loads more than this many floats from all of global memory.
testing::AssertionResult within_group_budget(const Counted& counted, std::size_t floats,
                                             std::string_view advice = {});

/// Whether the sectors that loads and stores move hold at most `bytes`. Unlike coalesced(), this
/// also objects to requests for less than a sector, and to loading the same data again.
testing::AssertionResult within_sector_budget(const Counted& counted, std::size_t bytes,
                                              std::string_view advice = {});

/// Whether the requests move at most `slack` times the fewest sectors that could serve them. Rows
/// that do not start at a multiple of 32 bytes need a slack.
testing::AssertionResult coalesced(const Counted& counted, double slack = 1,
                                   std::string_view advice = {});

/// Whether the requests take at most `slack` times the fewest turns that could serve them.
testing::AssertionResult free_of_bank_conflicts(const Counted& counted, double slack = 1,
                                                std::string_view advice = {});

}  // namespace workbook::check
