/// \file
/// Every access of one launch under Oclgrind, in terms of the kernel's own arrays.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "trace/kernel/simulator_link.hpp"
#include "verdict/finding.hpp"

namespace workbook::trace {

/// A buffer, an image or a piece of local memory, as the kernel sees it.
struct Array {
  std::string name{};  ///< The parameter's; empty for an array declared inside the source.
  int argument = -1;   ///< The parameter's position, or -1.
  Space space = Space::global;
  int block = 0;           ///< Unknown for a local argument, which is recognised by its size.
  std::size_t origin = 0;  ///< Where a sub-buffer starts in its block.
  std::size_t bytes = 0;
  std::size_t element = 0;  ///< The size of one element; 0 if not known.
  bool is_image = false;
  bool may_read = true;
  bool may_write = true;
  bool is_constant = false;  ///< Whether it is a `constant` argument.
};

class Ordering;

struct Trace {
  unsigned dimensions = 1;
  std::vector<Array> arrays{};
  std::vector<Item> items{};
  std::vector<Access> accesses{};
  std::vector<std::string> diagnostics{};
  std::shared_ptr<const Ordering> ordering{};  ///< Null unless C11 atomics were imitated.

  /// "work-item (3, 1)".
  [[nodiscard]] std::string who(const Access& access) const;
  /// "in[12]".
  [[nodiscard]] std::string where(const Access& access) const;
  [[nodiscard]] bool is_stray(const Access& access) const;
  /// Whether the access is the load that an unoptimised `v[i].x = …` makes before its store.
  [[nodiscard]] bool loads_for_lane_store(std::size_t index) const;
};

/// Attributes each access to one of `arguments`, or to an array that it adds.
Trace make_trace(SimulatedLaunch launch, std::vector<Array> arguments, unsigned dimensions);

/// "5" or "(5, 2)".
std::string describe(const Ids& ids, unsigned dimensions);

/// An access outside its array, or against its buffer's flags.
std::optional<Finding> find_stray_access(const Trace& trace);
/// Two accesses that nothing orders, one of them a write. Writes of the same value do not race.
using Race = std::pair<const Access*, const Access*>;
/// The first `most` accesses that race with an earlier one.
std::vector<Race> races_in(const Trace& trace, std::size_t most);
std::optional<Finding> find_race(const Trace& trace);
/// A work-item that went round a loop until another had run, as at a spin lock.
std::optional<Finding> find_wait(const Trace& trace);
/// What to tell of a work-item that never ends, from the launch so far.
const char* advice_for_runaway(const SimulatedLaunch& launch, const Item& item);
/// The first of Oclgrind's own messages that shows a mistake of this kind.
std::optional<Finding> find_diagnostic(const Trace& trace, Kind kind);
/// Whether Oclgrind gave up on something that it does not implement.
bool simulator_gave_up(const Trace& trace);

/// The first cause that any of the detectors above finds.
std::optional<Finding> find_mistake(const Trace& trace);

}  // namespace workbook::trace
