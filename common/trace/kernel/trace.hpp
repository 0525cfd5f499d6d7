/// \file
/// The accesses of one launch, in terms of the kernel's own arrays, and the detectors that read them.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "verdict/finding.hpp"

namespace workbook::trace {

using Ids = std::array<std::size_t, 3>;

enum class Space : std::uint8_t { global, local };  ///< Constant memory counts as global.
enum class Op : std::uint8_t { read, write, atomic };

/// In which order a traced launch runs its work-items. A device may choose any of them.
enum class RunOrder : std::uint8_t {
  forwards,     ///< Groups, and a group's work-items, start in the order of their ids.
  backwards,    ///< Both start in the reverse order.
  overlapping,  ///< Another group runs after each atomic function on global memory.
  in_step,      ///< A group's work-items take turns, with one atomic function each, as in a warp.
};

struct Item {
  Ids global{};
  Ids local{};
  Ids group{};
};

/// One load or store outside private memory.
struct Access {
  static constexpr int kWholeGroup = -1;  ///< The `item` of an asynchronous copy.

  int item = 0;   ///< An index into the trace's items.
  int group = 0;  ///< Groups are numbered in the order in which they started.
  Space space = Space::global;
  Op op = Op::read;
  bool missed = false;          ///< A compare-and-swap that stored nothing.
  bool replaces = false;        ///< An atomic function that stores, whatever it finds.
  bool swaps = false;           ///< A compare-and-swap.
  bool ignores_result = false;  ///< An atomic function whose result is thrown away.
  int block = 0;                ///< As its array's.
  std::int64_t address = 0;     ///< In bytes from the block's start.
  int size = 0;                 ///< In bytes.
  int phase = 0;                ///< How many barriers of the group have fenced this space so far.
  int barriers = 0;             ///< How many barriers the group has passed, whatever they fenced.
  int line = 0;
  /// The bits that it read or wrote, or a hash of them if they do not fit. An atomic function has
  /// those that it found.
  std::size_t value = 0;
  int array = 0;               ///< An index into the trace's arrays.
  int instruction = 0;         ///< The number of its place in the source.
  std::uint32_t round = 0;     ///< A hash of which turn of each loop, and which call, this lies in.
  std::uint32_t bytes_at = 0;  ///< For Trace::bytes_of().
  int sub_group = 0;
  int sub_group_phase = 0;  ///< As `phase`, for the barriers of the sub-group.
  int barrier_line = 0;     ///< Of the group's latest barrier; 0 if there was none.
  int fence_line = 0;       ///< Of the work-item's latest fence since then; likewise.
};

/// A buffer, an image or a variable outside private memory, as the kernel sees it.
struct Array {
  std::string name{};  ///< Empty for a string literal, and for memory that no argument leads to.
  int argument = -1;   ///< The parameter's position, or -1.
  Space space = Space::global;
  int block = 0;           ///< Arrays that are parts of one allocation have the same.
  std::size_t origin = 0;  ///< Where a sub-buffer starts in its block.
  std::size_t bytes = 0;
  std::size_t element = 0;  ///< The size of one element; 0 if not known.
  bool is_image = false;
  bool may_read = true;
  bool may_write = true;
  bool is_constant = false;
  bool is_declared = false;            ///< It is a variable of the source.
  std::vector<std::size_t> lengths{};  ///< Of a declared array, in each dimension.
  std::string type{};                  ///< Of a declared array's elements, if they are numbers.
};

/// A mistake that the kernel noticed as it ran. runtime/records.h has the kinds and their numbers.
struct Fault {
  int kind = 0;
  int item = 0;
  int line = 0;
  std::string name{};  ///< Of the array that it concerns.
  std::int64_t a = 0;
  std::int64_t b = 0;
  int last_line = 0;  ///< As its SourceSite has it.
  std::optional<Access> access{};
};

class Ordering;

struct Trace {
  unsigned dimensions = 1;
  std::vector<Array> arrays{};
  std::vector<Item> items{};
  std::map<int, Ids> groups{};     ///< The ids of those that were logged, by Access::group.
  std::vector<Access> accesses{};  ///< In the order in which they were made.
  std::vector<Fault> faults{};
  /// False if it has only a sample of the accesses. It then still has those that are out of bounds.
  bool is_whole = true;
  RunOrder order = RunOrder::forwards;
  std::uint64_t steps = 0;  ///< Of all work-items, up to the first mistake.
  /// Values have passed between work-items through a group or sub-group function, and not memory.
  bool has_group_functions = false;
  std::shared_ptr<const Ordering> ordering{};  ///< Null unless the kernel used C11's atomics.
  std::string log{};                           ///< Holds the values.

  /// "work-item (3, 1)".
  [[nodiscard]] std::string who(const Access& access) const;
  /// "in[12]".
  [[nodiscard]] std::string where(const Access& access) const;
  [[nodiscard]] bool is_stray(const Access& access) const;
  /// The last access that changes this byte of the array's block, or null.
  [[nodiscard]] const Access* last_write_to(int array, std::int64_t address) const;
  /// What the access read or wrote, up to 128 bytes. A pixel has no value here.
  [[nodiscard]] std::string_view bytes_of(const Access& access) const;
};

/// "5" or "(5, 2)".
std::string describe(const Ids& ids, unsigned dimensions);

/// An access outside its array, or against its buffer's flags.
std::optional<Finding> find_stray_access(const Trace& trace);
/// Whether both are of one group, and a barrier, a wait or their work-item's own order is between them.
bool in_order_within_group(const Access& earlier, const Access& later);
/// Two accesses that nothing orders, one of them a write. Writes of the same value do not race.
using Race = std::pair<const Access*, const Access*>;
/// The first `most` accesses that race with an earlier one.
std::vector<Race> races_in(const Trace& trace, std::size_t most);
/// The first `most` races that have different pairs of lines.
std::vector<Finding> find_races(const Trace& trace, std::size_t most);
/// The first fault of this kind.
std::optional<Finding> find_fault(const Trace& trace, int kind);

/// The first `most` findings of the detectors above, from cause to consequence.
std::vector<Finding> find_mistakes(const Trace& trace, std::size_t most);
/// The first of them.
std::optional<Finding> find_mistake(const Trace& trace);

}  // namespace workbook::trace
