// Put before every kernel file that a check builds.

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
