// Put before every kernel file that a check builds.

#if !WORKBOOK_PLAIN
// Play a device without double precision. An answer that asks for it first still builds.
#undef cl_khr_fp64
#undef __opencl_c_fp64
#define double double_is_optional
#define double2 double_is_optional
#define double3 double_is_optional
#define double4 double_is_optional
#define double8 double_is_optional
#define double16 double_is_optional
#endif

#ifdef __clang__
// `>= 0` is always true of a size_t, which the compiler does not mention unless it is asked to.
#pragma clang diagnostic warning "-Wtautological-unsigned-zero-compare"
#endif

#ifdef POCL_DEVICE_ADDRESS_BITS
// PoCL warns of each call with a vector wider than the CPU's registers, which is no mistake.
#pragma clang diagnostic ignored "-Wpsabi"
// PoCL 5 cannot link wait_group_events in OpenCL C 1.2. PoCL copies at once, so the wait is a barrier.
#undef wait_group_events
#define wait_group_events(count, events) \
  ((void)(count), (void)(events), barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE))
#endif

#if WORKBOOK_SIMULATED
// Oclgrind 21.10 does not widen the scalar in max(int2, int) and the like, and reads garbage for
// the other lanes. Its compiler puts vectors in no class of type.
#define WORKBOOK_IS_VECTOR(v) (__builtin_classify_type(v) == -1)
#define WORKBOOK_WIDEN(v, s) \
  __builtin_choose_expr(WORKBOOK_IS_VECTOR(v), (__typeof__(+(v)))(s), (s))
#define min(v, s) min(v, WORKBOOK_WIDEN(v, s))
#define max(v, s) max(v, WORKBOOK_WIDEN(v, s))
#define clamp(v, low, high) clamp(v, WORKBOOK_WIDEN(v, low), WORKBOOK_WIDEN(v, high))
#endif
