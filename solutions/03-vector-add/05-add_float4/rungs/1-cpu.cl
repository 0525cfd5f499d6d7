// From the solution, for a CPU: it tells the caches what is coming, and what they need not keep.
// Both hints are Clang's, whose compiler PoCL uses.
#define AHEAD 1024

kernel void add_float4(global const float* a, global const float* b, global float* c, int n) {
  const int item = get_global_id(0);
  const int first = 4 * item;
  if (first + 4 > n) {
    for (int i = first; i < n; ++i) c[i] = a[i] + b[i];
    return;
  }
  const float4 sum = vload4(item, a) + vload4(item, b);
#if defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__))
  // A prefetch past the end of a buffer does nothing.
  __builtin_prefetch(a + first + AHEAD, 0, 2);
  __builtin_prefetch(b + first + AHEAD, 0, 2);
  // A plain store would first read the cache line that it overwrites.
  __builtin_nontemporal_store(sum, (global float4*)c + item);
#else
  vstore4(sum, item, c);
#endif
}
