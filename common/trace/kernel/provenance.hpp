/// \file
/// Which inputs a value that a launch has written was made from, also by way of local memory.
///
/// A trace has the loads and the stores, but not what happens between them in private variables. So a
/// store is taken to be a copy of a load with the same bits, or else to be made from the loads of its
/// work-item since the store before. Earlier loads may have gone into it too.
#pragma once

#include <cstdint>
#include <vector>

#include "trace/kernel/trace.hpp"

namespace workbook::trace {

/// Some of the bytes that one access has read.
struct ReadBytes {
  const Access* read = nullptr;
  std::int64_t address = 0;
  int size = 0;
};

struct Provenance {
  std::vector<ReadBytes> inputs{};    ///< Global memory that the launch had not written.
  std::vector<ReadBytes> possible{};  ///< Further inputs that a private variable may have kept.
  std::vector<ReadBytes> local{};     ///< What the store's own work-item took from local memory.
  /// Stores to local memory on the way, into which no load has gone.
  std::vector<const Access*> fillers{};
  bool is_shared = false;  ///< The inputs are those of several outputs together.
};

/// Of `size` bytes at `address`, which `write` covers. The trace must be whole, and without group
/// functions.
Provenance provenance_of(const Trace& trace, const Access& write, std::int64_t address, int size);

}  // namespace workbook::trace
