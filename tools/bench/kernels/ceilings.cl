// Kernels that do nothing but stream memory, or nothing but compute. The fastest are the device's
// ceilings. The host defines LANES, EACH (the vectors that a work-item moves) and CPU.
#define PASTE(a, b) a##b
#define VECTOR_OF(lanes) PASTE(float, lanes)
typedef VECTOR_OF(LANES) vec;

// A CPU's core walks through four stretches at once. On a GPU, neighbours touch neighbours.
size_t place(int step, int stretch) {
  const size_t first = get_group_id(0) * get_local_size(0) * EACH + get_local_id(0);
  return first + (stretch * (EACH / 4) + step) * get_local_size(0);
}

#define FOR_EACH_PLACE(statement)                                     \
  for (int step = 0; step < EACH / 4; ++step) {                       \
    _Pragma("unroll") for (int stretch = 0; stretch < 4; ++stretch) { \
      const size_t i = place(step, stretch);                          \
      statement;                                                      \
    }                                                                 \
  }

// A CPU would otherwise first read each cache line that it is about to overwrite.
#if CPU && defined(__clang__)
#define STORE(value, to) __builtin_nontemporal_store(value, to)
#else
#define STORE(value, to) *(to) = (value)
#endif

kernel void stream_read(global const vec* restrict a, global const vec* b, global vec* restrict c) {
  vec sum = 0.0f;
  FOR_EACH_PLACE(sum += a[i]);
  // Never true, but the compiler cannot know that.
  if (any(sum < 0.0f)) c[0] = sum;
}

kernel void stream_copy(global const vec* restrict a, global const vec* b, global vec* restrict c) {
  FOR_EACH_PLACE(STORE(a[i], c + i));
}

kernel void stream_add(global const vec* restrict a, global const vec* restrict b,
                       global vec* restrict c) {
  FOR_EACH_PLACE(STORE(a[i] + b[i], c + i));
}

// Chains that do not wait for each other.
#define MULTIPLY_ADD(count)                                                                  \
  const float factor = a[0].x;                                                               \
  vec chains[count];                                                                         \
  _Pragma("unroll") for (int i = 0; i < count; ++i) chains[i] = b[i + get_local_id(0)];      \
  _Pragma("unroll 8") for (int turn = 0; turn < 4096; ++turn) {                              \
    _Pragma("unroll") for (int i = 0; i < count; ++i) chains[i] = chains[i] * factor + 1.0f; \
  }                                                                                          \
  vec sum = 0.0f;                                                                            \
  _Pragma("unroll") for (int i = 0; i < count; ++i) sum += chains[i];                        \
  if (any(sum < 0.0f)) c[0] = sum

kernel void multiply_add(global const vec* a, global const vec* b, global vec* c) {
  MULTIPLY_ADD(12);
}

// For a CPU whose registers do not hold twelve vectors.
kernel void multiply_add_6(global const vec* a, global const vec* b, global vec* c) {
  MULTIPLY_ADD(6);
}
