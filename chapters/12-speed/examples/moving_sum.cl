// Three ways to make out[i] the sum of in[i] to in[i + 4]. `in` has four floats more than `out`,
// whose length is a multiple of STRETCH.
#define STRETCH 4096

// Where a CPU's registers hold fewer than 16 floats, PoCL warns of every vload16. It works even so.
#ifdef POCL_DEVICE_ADDRESS_BITS
#pragma clang diagnostic ignored "-Wpsabi"
#endif

kernel void one_each(global const float* in, global float* out) {
  const int i = get_global_id(0);
  out[i] = in[i] + in[i + 1] + in[i + 2] + in[i + 3] + in[i + 4];
}

kernel void four_each(global const float* in, global float* out) {
  const int first = 4 * get_global_id(0);
  const float8 v = vload8(0, in + first);
  vstore4(v.s0123 + v.s1234 + v.s2345 + v.s3456 + v.s4567, 0, out + first);
}

kernel void stretch_each(global const float* in, global float* out) {
  const int first = STRETCH * get_global_id(0);
  for (int i = first; i < first + STRETCH; i += 16) {
    float16 sum = 0.0f;
#pragma unroll
    for (int j = 0; j < 5; ++j) sum += vload16(0, in + i + j);
    vstore16(sum, 0, out + i);
  }
}
