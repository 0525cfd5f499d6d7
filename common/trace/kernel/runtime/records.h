// What a traced kernel and the host share. This file is read as OpenCL C and as C++, and whoever
// includes it defines wb_u32, wb_u64 and wb_i64. A place in the scratch buffer is given in bytes
// from the start of the slice that uses it.

// NOLINTBEGIN(modernize-use-using): OpenCL C has only typedef.

enum { WB_GLOBAL, WB_LOCAL, WB_CONSTANT, WB_PRIVATE, WB_GENERIC };
enum { WB_READ, WB_WRITE, WB_ATOMIC, WB_FENCE };

// Beside each value, a traced kernel computes its shadow. Bit k says that lane k is unset. The
// shadow of a pointer also has the number of the region that it was derived from.
enum { WB_LANES = 0xFFFF, WB_REGION_SHIFT = 16, WB_MOST_REGIONS = 0x7FFF };

// Beside each byte of memory, it keeps one of these.
enum { WB_SET, WB_NEVER_WRITTEN, WB_WRITTEN_UNSET };

// How an access is made: its operation, the pointer's address space and the flags below.
enum {
  WB_OP_MASK = 3,
  WB_SPACE_SHIFT = 2,
  WB_STRUCT = 1 << 5,    // It may have padding, so storing unset bytes is no mistake.
  WB_REPLACES = 1 << 6,  // An atomic function whose result does not depend on the old value.
  WB_ONLY_LOADS = 1 << 7,
  WB_MISSED = 1 << 8,  // A compare-and-swap that stored nothing.
  WB_C11 = 1 << 9,     // It has an order and a scope, numbered as in ordering.hpp.
  WB_ORDER_SHIFT = 10,
  WB_SCOPE_SHIFT = 13,
  WB_LANE_SHIFT = 16,  // The size of a lane, or 0 if it has only one.
  WB_ALIGNMENT_SHIFT = 20,
  WB_ONLY_STORES = 1 << 30
};

// A buffer, an image, or a variable that is used through pointers. Region 0 is empty.
// From WB_ALIGNMENT_SHIFT up, its flags have the alignment that every device gives it, or 0 if that
// is enough for any type.
enum { WB_NO_READ = 1, WB_NO_WRITE = 2, WB_IMAGE = 4 };
typedef struct {
  wb_u64 base;
  wb_u64 size;
  wb_u64 states;  // Where the states of its bytes are; 0 if all are set.
  wb_u32 space;
  wb_u32 flags;
} wb_region;

// One access in the log. The first bytes of its value follow it, padded to a multiple of 8.
enum { WB_WHOLE_GROUP = 0xFFFF, WB_MOST_VALUE_BYTES = 128 };
typedef struct {
  wb_i64 offset;
  wb_u32 size;
  wb_u32 region;
  wb_u32 site;
  wb_u32 how;
  wb_u32 group;  // Groups are numbered in the order in which they run.
  wb_u32 item;   // Its linear local id.
  wb_u32 round;
  wb_u32 phase;
  wb_u32 sub_group_phase;
  wb_u32 barriers;
  // One more than the site of the group's latest barrier, and of the work-item's latest fence since.
  wb_u32 barrier_site;
  wb_u32 fence_site;
} wb_entry;

// The mistakes that the kernel notices itself. It keeps the first of each kind.
enum {
  WB_BAD_INDEX,         // `a` is the index, and `b` the array's length.
  WB_OUTSIDE_PRIVATE,   // `a` is the region.
  WB_BARRIER_MISSED,    // `a` of `b` work-items reach it. `access` shows an early `return`.
  WB_BARRIER_DIFFERS,   // `a` says whether they meet at one place, in different turns or calls.
  WB_COPY_DIFFERS,      // Of an asynchronous copy.
  WB_COPY_NOT_AWAITED,  //
  WB_NO_SUCH_COPY,      //
  WB_WAITED,            // `access` shows for what.
  WB_MISALIGNED,        // `a` is the alignment that it needs. `b` is 1 if it has that by luck.
  WB_UNSET_USED,        // `a` is the use. `access` read the value, unless its size is 0.
  WB_DIVIDED_BY_ZERO,   //
  WB_ENDLESS,           // `a` is how often the loop has turned, and `b` what it repeats.
  WB_OUT_OF_ROOM,       // No mistake, but the trace cannot be completed.
  WB_FAULT_KINDS
};
enum { WB_AS_STORED, WB_AS_CONDITION, WB_AS_INDEX };
enum { WB_REPEATS_NO_ATOMIC, WB_REPEATS_AN_ATOMIC, WB_REPEATS_A_MISS };
typedef struct {
  wb_u32 happened;
  wb_u32 site;
  wb_u32 group;
  wb_u32 item;
  wb_i64 a;
  wb_i64 b;
  wb_entry access;
} wb_fault;

// In which order the work-items run. RunOrder in trace.hpp describes them.
enum { WB_FORWARDS, WB_BACKWARDS, WB_OVERLAPPING, WB_IN_STEP };

// The start of a slice. Each real work-item has one, and runs its own share of the groups. The slices
// lie at the start of the scratch buffer, and the first runs the groups that are logged.
typedef struct {
  // The host fills these in.
  wb_u64 global_size[3];
  wb_u64 local_size[3];
  wb_u64 global_offset[3];
  wb_u64 first_group;
  wb_u64 steps_per_item;
  wb_u64 pauses_per_group;
  wb_u64 entries_of_a_sample;
  wb_u64 entries_before_thinning;
  // A launch with more than both of these is logged in a sample of its groups.
  wb_u64 entries_of_a_whole_log;
  wb_u64 groups_always_logged;
  wb_u64 slice;
  wb_u64 slices;
  wb_u64 slice_bytes;
  wb_u64 regions;
  wb_u64 free;  // From here to `end`, the kernel may take what it needs.
  wb_u64 end;
  wb_u64 log;
  wb_u64 log_end;
  wb_u64 local_bytes;  // For the local variables of the source.
  wb_u32 dimensions;
  wb_u32 sub_group_size;
  wb_u32 region_count;
  wb_u32 site_count;
  wb_u32 has_atomics;
  wb_u32 order;
  wb_u32 is_repeat;  // It then prints nothing.

  // The host asks for the whole trace with 1. The kernel sets 0 if it has left anything out.
  wb_u32 whole;

  // The kernel fills these in. If it has too little of either memory, it does nothing else.
  wb_u64 local_used;
  wb_u64 local_declared;  // The same, without the gaps between the variables.
  wb_u64 log_used;
  wb_u64 entries;
  wb_u64 steps_used;
  wb_u64 used_group_functions;
  wb_fault faults[WB_FAULT_KINDS];
} wb_header;

// The header and the kernel's own state, which follows it, end before this place.
enum { WB_STATE_BYTES = 4096 };

// NOLINTEND(modernize-use-using)
