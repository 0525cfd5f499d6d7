/// \file
/// What a launch's accesses would cost on a GPU, by a model of its memory.
///
/// - A *warp* is 32 consecutive work-items of a group, by linear local id. Each is a *lane*.
/// - A *request* is one execution of one load or store by a warp: by those of its lanes that reach
///   it in the same turn of each loop. An asynchronous copy moves up to 32 elements to a request.
/// - Global memory moves in *sectors* of 32 bytes, and a request costs each that it touches. No
///   cache remembers a sector from one request to the next.
/// - Local memory has 32 *banks*, over which its 4-byte words are dealt in turn. In one *turn* a
///   bank serves one word, to all the lanes that want it.
///
/// The code is not optimised, so each load in the source counts. `vloadN` and `vstoreN` are one
/// access each. Reading `v[i].x` loads the whole of `v[i]`, and writing it stores the whole.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "trace/kernel/trace.hpp"

namespace workbook::trace {

inline constexpr int kWarpLanes = 32;
inline constexpr int kSectorBytes = 32;
inline constexpr int kBanks = 32;
inline constexpr int kBankBytes = 4;

enum class Memory : std::uint8_t { global, constant, local };

/// "global".
const char* name_of(Memory memory);
Memory memory_of(const Array& array);

/// What work-items asked for, with each lane counted. An atomic operation loads and stores.
struct Bytes {
  std::size_t loaded = 0;
  std::size_t stored = 0;
};

/// Sectors, or turns.
struct Cost {
  std::size_t taken = 0;
  /// If each request's distinct bytes lay side by side, from the start of a sector or of bank 0.
  std::size_t fewest = 0;

  [[nodiscard]] std::size_t excess() const { return taken - fewest; }
};

struct Traffic {
  Bytes global{};
  Bytes constant{};
  Bytes local{};
  std::size_t requests = 0;
  Cost sectors{};  ///< Constant memory and images have caches of their own, and cost none.
  Cost turns{};    ///< Their excess is the bank conflicts.

  [[nodiscard]] const Bytes& bytes_of(Memory memory) const;
  [[nodiscard]] std::size_t bytes_moved() const { return sectors.taken * kSectorBytes; }
  Traffic& operator+=(const Traffic& other);
};

struct Lane {
  int number = 0;
  const Access* access = nullptr;
};

struct Request {
  int warp = 0;  ///< Within its group.
  std::vector<Lane> lanes{};
  Traffic traffic{};
};

/// The requests that one line of source makes of one array, in one direction.
struct Site {
  int line = 0;
  int array = 0;
  Op op = Op::read;
  std::vector<Request> requests{};  ///< Warp by warp. They point into the trace.
  Traffic traffic{};
};

/// In the order of their lines. Stray accesses are left out.
std::vector<Site> sites_of(const Trace& trace);
Traffic total_of(const std::vector<Site>& sites);

/// How often one group reads the elements of one array.
struct Reuse {
  int array = 0;
  std::size_t reads = 0;     ///< Each element counts as often as it is read.
  std::size_t elements = 0;  ///< Each counts once.
  std::size_t fewest = 0;    ///< Reads of one of those elements.
  std::size_t most = 0;
};

/// For each array that the group reads, in elements of so many bytes.
std::vector<Reuse> reuse_in(const Trace& trace, int group, std::size_t element);

/// The sectors of global memory, or the words of local memory, that an access touches.
struct Units {
  std::int64_t first = 0;
  std::int64_t last = 0;
};
Units units_of(const Access& access);

/// The first of the requests that take most sectors or turns beyond their fewest.
const Request& worst_request(const Site& site);

/// Its name, or "a local array".
std::string title_of(const Array& array);
/// "warp 2 of group (1, 0)".
std::string maker_of(const Trace& trace, const Request& request);
/// The index of the first element that the access touches.
std::int64_t element_at(const Trace& trace, const Access& access);

}  // namespace workbook::trace
