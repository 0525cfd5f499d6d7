// C11 atomics for Oclgrind, built from those of OpenCL 1.2. The marks tell the trace which order and
// scope were meant: see common/trace/kernel/ordering.hpp. These are macros, so that a finding names
// the answer's line.
constant int workbook_marks[1021] = {0};

enum {
  WORKBOOK_LOAD,
  WORKBOOK_STORE,
  WORKBOOK_UPDATE,
  WORKBOOK_GLOBAL_FENCE,
  WORKBOOK_LOCAL_FENCE
};

int workbook_code(int deed, memory_order order, memory_scope scope) {
  const int strength = order == memory_order_relaxed   ? 0
                       : order == memory_order_acquire ? 1
                       : order == memory_order_release ? 2
                       : order == memory_order_acq_rel ? 3
                                                       : 4;
  const int width = scope == memory_scope_work_item         ? 0
                    : scope == memory_scope_work_group      ? 2
                    : scope == memory_scope_device          ? 3
                    : scope == memory_scope_all_svm_devices ? 4
                                                            : 1;
  return strength + 5 * width + 25 * deed;
}

#define WORKBOOK_READ_MARK(code) \
  ({ __attribute__((unused)) int workbook_read = workbook_marks[code]; })
// The scope is optional, so the callers add its default, and a 0 for the `...`.
#define WORKBOOK_MARK(deed, order, scope, ...) WORKBOOK_READ_MARK(workbook_code(deed, order, scope))
#define memory_scope_all_devices memory_scope_all_svm_devices

// Oclgrind runs the groups in the order of their ids. Here the first to run plays WORKBOOK_FIRST.
size_t workbook_group_id(uint dimension) {
  if (dimension != 0) return 0;
  const size_t id = (get_group_id(0) + WORKBOOK_FIRST) % get_num_groups(0);
  WORKBOOK_READ_MARK(125 + id);
  return id;
}
size_t workbook_global_id(uint dimension) {
  return workbook_group_id(dimension) * get_local_size(dimension) + get_local_id(dimension);
}
#define get_group_id workbook_group_id
#define get_global_id workbook_global_id
#define get_global_linear_id() workbook_global_id(0)

#define WORKBOOK_PLAIN_POINTER(space, type)                          \
  __attribute__((overloadable)) volatile space type* workbook_plain( \
      volatile space atomic_##type* p) {                             \
    return (volatile space type*)p;                                  \
  }
WORKBOOK_PLAIN_POINTER(global, int)
WORKBOOK_PLAIN_POINTER(global, uint)
WORKBOOK_PLAIN_POINTER(local, int)
WORKBOOK_PLAIN_POINTER(local, uint)

#define WORKBOOK_VALUE(p) __typeof__(*workbook_plain(p) + 0)
#define WORKBOOK_ATOMIC(function, deed, p, v, ...)                                        \
  ({                                                                                      \
    WORKBOOK_VALUE(p) workbook_old = function(workbook_plain(p), (WORKBOOK_VALUE(p))(v)); \
    WORKBOOK_MARK(deed, __VA_ARGS__, memory_scope_device, 0);                             \
    workbook_old;                                                                         \
  })

#define atomic_init(p, v) ((void)(*workbook_plain(p) = (v)))
#define atomic_load_explicit(p, ...) WORKBOOK_ATOMIC(atomic_or, WORKBOOK_LOAD, p, 0, __VA_ARGS__)
#define atomic_store_explicit(p, v, ...)                                \
  ({                                                                    \
    atomic_init(p, v);                                                  \
    WORKBOOK_MARK(WORKBOOK_STORE, __VA_ARGS__, memory_scope_device, 0); \
  })
#define atomic_exchange_explicit(...) WORKBOOK_ATOMIC(atomic_xchg, WORKBOOK_UPDATE, __VA_ARGS__)
#define atomic_fetch_add_explicit(...) WORKBOOK_ATOMIC(atomic_add, WORKBOOK_UPDATE, __VA_ARGS__)
#define atomic_fetch_sub_explicit(...) WORKBOOK_ATOMIC(atomic_sub, WORKBOOK_UPDATE, __VA_ARGS__)
#define atomic_fetch_min_explicit(...) WORKBOOK_ATOMIC(atomic_min, WORKBOOK_UPDATE, __VA_ARGS__)
#define atomic_fetch_max_explicit(...) WORKBOOK_ATOMIC(atomic_max, WORKBOOK_UPDATE, __VA_ARGS__)
#define atomic_fetch_and_explicit(...) WORKBOOK_ATOMIC(atomic_and, WORKBOOK_UPDATE, __VA_ARGS__)
#define atomic_fetch_or_explicit(...) WORKBOOK_ATOMIC(atomic_or, WORKBOOK_UPDATE, __VA_ARGS__)
#define atomic_fetch_xor_explicit(...) WORKBOOK_ATOMIC(atomic_xor, WORKBOOK_UPDATE, __VA_ARGS__)
#define atomic_compare_exchange_strong_explicit(p, expected, v, success, failure, ...)          \
  ({                                                                                            \
    __auto_type workbook_expected = (expected);                                                 \
    WORKBOOK_VALUE(p)                                                                           \
    workbook_found =                                                                            \
        atomic_cmpxchg(workbook_plain(p), *workbook_expected, (WORKBOOK_VALUE(p))(v));          \
    const bool workbook_swapped = workbook_found == *workbook_expected;                         \
    WORKBOOK_MARK(workbook_swapped ? WORKBOOK_UPDATE : WORKBOOK_LOAD,                           \
                  workbook_swapped ? (success) : (failure), ##__VA_ARGS__, memory_scope_device, \
                  0);                                                                           \
    *workbook_expected = workbook_found;                                                        \
    workbook_swapped;                                                                           \
  })
#define atomic_compare_exchange_weak_explicit atomic_compare_exchange_strong_explicit

#define atomic_load(p) atomic_load_explicit(p, memory_order_seq_cst)
#define atomic_store(p, v) atomic_store_explicit(p, v, memory_order_seq_cst)
#define atomic_exchange(p, v) atomic_exchange_explicit(p, v, memory_order_seq_cst)
#define atomic_fetch_add(p, v) atomic_fetch_add_explicit(p, v, memory_order_seq_cst)
#define atomic_fetch_sub(p, v) atomic_fetch_sub_explicit(p, v, memory_order_seq_cst)
#define atomic_fetch_min(p, v) atomic_fetch_min_explicit(p, v, memory_order_seq_cst)
#define atomic_fetch_max(p, v) atomic_fetch_max_explicit(p, v, memory_order_seq_cst)
#define atomic_fetch_and(p, v) atomic_fetch_and_explicit(p, v, memory_order_seq_cst)
#define atomic_fetch_or(p, v) atomic_fetch_or_explicit(p, v, memory_order_seq_cst)
#define atomic_fetch_xor(p, v) atomic_fetch_xor_explicit(p, v, memory_order_seq_cst)
#define atomic_compare_exchange_strong(p, expected, v)                          \
  atomic_compare_exchange_strong_explicit(p, expected, v, memory_order_seq_cst, \
                                          memory_order_seq_cst)
#define atomic_compare_exchange_weak atomic_compare_exchange_strong

#define WORKBOOK_FENCE(flags, ...)                                                       \
  ({                                                                                     \
    if ((flags)&CLK_GLOBAL_MEM_FENCE) WORKBOOK_MARK(WORKBOOK_GLOBAL_FENCE, __VA_ARGS__); \
    if ((flags)&CLK_LOCAL_MEM_FENCE) WORKBOOK_MARK(WORKBOOK_LOCAL_FENCE, __VA_ARGS__);   \
  })
#define atomic_work_item_fence(flags, order, scope) WORKBOOK_FENCE(flags, order, scope, 0)
#define mem_fence(flags) \
  atomic_work_item_fence(flags, memory_order_acq_rel, memory_scope_work_group)
#define read_mem_fence(flags) \
  atomic_work_item_fence(flags, memory_order_acquire, memory_scope_work_group)
#define write_mem_fence(flags) \
  atomic_work_item_fence(flags, memory_order_release, memory_scope_work_group)
// It releases on the way in, and acquires on the way out.
#define work_group_barrier(flags, ...)                                                      \
  ({                                                                                        \
    WORKBOOK_FENCE(flags, memory_order_release, ##__VA_ARGS__, memory_scope_work_group, 0); \
    barrier(flags);                                                                         \
    WORKBOOK_FENCE(flags, memory_order_acquire, ##__VA_ARGS__, memory_scope_work_group, 0); \
  })
