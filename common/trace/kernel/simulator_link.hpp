/// \file
/// What the Oclgrind plugin hands to the check process that it is loaded into. The plugin only
/// collects; the judging happens outside it, where it can be tested without Oclgrind.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace workbook::trace {

using Ids = std::array<std::size_t, 3>;

enum class Space : std::uint8_t { global, local };  ///< Constant memory counts as global.
enum class Op : std::uint8_t { read, write, atomic };

struct Item {
  Ids global{};
  Ids local{};
  Ids group{};
};

/// One load or store outside private memory.
struct Access {
  static constexpr int kWholeGroup = -1;  ///< The `item` of an asynchronous copy.

  int item = 0;   ///< An index into the launch's items.
  int group = 0;  ///< Groups are numbered in the order in which they ran.
  Space space = Space::global;
  Op op = Op::read;
  int block = 0;               ///< Oclgrind's number for the allocation, within its space.
  std::size_t block_size = 0;  ///< 0 if there is no such allocation.
  std::int64_t address = 0;    ///< In bytes from the block's start.
  int size = 0;                ///< In bytes.
  int phase = 0;               ///< How many barriers of the group have fenced this space so far.
  int barriers = 0;            ///< How many barriers the group has passed, whatever they fenced.
  int line = 0;
  std::size_t value = 0;  ///< A hash of what a write stored, or the word that an atomic found.
  int array = 0;          ///< An index into Trace::arrays, filled in by make_trace().
  int instruction = 0;    ///< Instructions are numbered in the order in which they first ran.
  std::size_t round = 0;  ///< A hash of which turn of each loop, and which call, this lies in.
  bool missed = false;    ///< A compare-and-swap that stored nothing.
  bool replaces = false;  ///< An atomic_xchg: what it stores does not depend on what it found.
  bool waits = false;     ///< Its work-item went round a loop here until another was let run.
};

struct SimulatedLaunch {
  std::vector<Item> items{};
  std::vector<Access> accesses{};
  std::vector<std::string> diagnostics{};  ///< Oclgrind's own messages.
  bool garbage_in_doubt = false;  ///< Some about uninitialised values were dropped as unreliable.
};

struct SimulatorLink {
  SimulatedLaunch launch{};  ///< The latest one.
  int newest_block = 0;      ///< The block of the latest global allocation.
  /// Called, and must not return, when a work-item seems to run for ever.
  void (*on_runaway)(const Item& item, int line) = nullptr;
};

/// The plugin's function `SimulatorLink* ()`.
inline constexpr const char* kSimulatorLinkSymbol = "workbook_simulator_link";

}  // namespace workbook::trace
