// Sub-groups for Oclgrind, in the two sizes at which a group's barrier can stand in for them: the
// whole group if WORKBOOK_WHOLE is 1, and otherwise one work-item. The specification allows both.
// These are macros, so that a finding names the answer's line.
#define __opencl_c_subgroups 1

#if WORKBOOK_WHOLE
#define get_sub_group_size() ((uint)get_local_size(0))
#define sub_group_barrier(flags, ...) barrier(flags)
#else
#define get_sub_group_size() 1u
#define sub_group_barrier(flags, ...) ((void)(flags))
#endif
#define get_max_sub_group_size() get_sub_group_size()
#define get_num_sub_groups() ((uint)get_local_size(0) / get_sub_group_size())
#define get_enqueued_num_sub_groups() get_num_sub_groups()
#define get_sub_group_id() ((uint)get_local_id(0) / get_sub_group_size())
#define get_sub_group_local_id() ((uint)get_local_id(0) % get_sub_group_size())

#define WORKBOOK_TYPE(x) __typeof__((x) + 0)

// Combines the values that the lanes from `first` up to `end` have for x, starting from `start`.
#if WORKBOOK_WHOLE
// A slot for each work-item of a small launch. The fences leave local memory alone, so that a race
// between two lanes still shows.
global long workbook_slots[256];
#define WORKBOOK_FOLD(x, first, end, start, combine)                                        \
  ({                                                                                        \
    global long* workbook_lanes = workbook_slots + get_group_id(0) * get_local_size(0);     \
    *(global WORKBOOK_TYPE(x)*)(workbook_lanes + get_local_id(0)) = (x);                    \
    barrier(CLK_GLOBAL_MEM_FENCE);                                                          \
    WORKBOOK_TYPE(x) workbook_all = (start);                                                \
    for (uint workbook_at = (first); workbook_at < (end); ++workbook_at) {                  \
      workbook_all =                                                                        \
          combine(workbook_all, *(global WORKBOOK_TYPE(x)*)(workbook_lanes + workbook_at)); \
    }                                                                                       \
    barrier(CLK_GLOBAL_MEM_FENCE);                                                          \
    workbook_all;                                                                           \
  })
#else
#define WORKBOOK_FOLD(x, first, end, start, combine)    \
  ({                                                    \
    WORKBOOK_TYPE(x) workbook_own = (x);                \
    (first) == 0 && (end) > 0 ? workbook_own : (start); \
  })
#endif

#define WORKBOOK_PLUS(a, b) ((a) + (b))
#define WORKBOOK_ZERO(x) ((WORKBOOK_TYPE(x))0)
#define WORKBOOK_HIGHEST(x)   \
  _Generic((x) + 0, int       \
           : INT_MAX, uint    \
           : UINT_MAX, long   \
           : LONG_MAX, ulong  \
           : ULONG_MAX, float \
           : INFINITY)
#define WORKBOOK_LOWEST(x) \
  _Generic((x) + 0, int : INT_MIN, uint : 0u, long : LONG_MIN, ulong : 0ul, float : -INFINITY)
#define WORKBOOK_ADD(x, end) WORKBOOK_FOLD(x, 0, end, WORKBOOK_ZERO(x), WORKBOOK_PLUS)
#define WORKBOOK_MIN(x, end) WORKBOOK_FOLD(x, 0, end, WORKBOOK_HIGHEST(x), min)
#define WORKBOOK_MAX(x, end) WORKBOOK_FOLD(x, 0, end, WORKBOOK_LOWEST(x), max)

#define sub_group_reduce_add(x) WORKBOOK_ADD(x, get_sub_group_size())
#define sub_group_reduce_min(x) WORKBOOK_MIN(x, get_sub_group_size())
#define sub_group_reduce_max(x) WORKBOOK_MAX(x, get_sub_group_size())
#define sub_group_scan_inclusive_add(x) WORKBOOK_ADD(x, get_sub_group_local_id() + 1)
#define sub_group_scan_inclusive_min(x) WORKBOOK_MIN(x, get_sub_group_local_id() + 1)
#define sub_group_scan_inclusive_max(x) WORKBOOK_MAX(x, get_sub_group_local_id() + 1)
#define sub_group_scan_exclusive_add(x) WORKBOOK_ADD(x, get_sub_group_local_id())
#define sub_group_scan_exclusive_min(x) WORKBOOK_MIN(x, get_sub_group_local_id())
#define sub_group_scan_exclusive_max(x) WORKBOOK_MAX(x, get_sub_group_local_id())
#define sub_group_broadcast(x, lane) \
  WORKBOOK_FOLD(x, lane, (lane) + 1, WORKBOOK_ZERO(x), WORKBOOK_PLUS)
#define sub_group_any(condition) sub_group_reduce_max((condition) != 0)
#define sub_group_all(condition) sub_group_reduce_min((condition) != 0)
