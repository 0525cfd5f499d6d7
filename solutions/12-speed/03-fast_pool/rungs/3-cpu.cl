// From 2-pairs, for a CPU: a work-item walks along whole rows, 16 outputs at a time. It takes
// a few rows, one after another, so that the core never has to jump.
#define ROWS 4

// A store first reads the cache line that it overwrites. Clang has one that bypasses the caches.
void stream16(float16 values, global float* to) {
#ifdef __clang__
  if ((size_t)to % 64 == 0) {
    __builtin_nontemporal_store(values, (global float16*)to);
    return;
  }
#endif
  vstore16(values, 0, to);
}

// fmax must also look out for NaN, which costs a CPU more instructions. The values are finite.
float16 larger(float16 a, float16 b) {
  return a > b ? a : b;
}

kernel void pool(global const float* in, global float* out, int width, int height) {
  const int first = get_global_id(1) * ROWS;
  const int end = min(first + ROWS, height / 2);
  const int outputs = width / 2;

  for (int y = first; y < end; ++y) {
    global const float* top = in + 2 * y * width;
    for (int i = 0; i < outputs / 16; ++i) {
      const float16 left = larger(vload16(2 * i, top), vload16(2 * i, top + width));
      const float16 right = larger(vload16(2 * i + 1, top), vload16(2 * i + 1, top + width));
      stream16(larger((float16)(left.even, right.even), (float16)(left.odd, right.odd)),
               out + y * outputs + 16 * i);
    }
    for (int x = outputs / 16 * 16; x < outputs; ++x) {
      const float2 pair = fmax(vload2(x, top), vload2(x, top + width));
      out[y * outputs + x] = fmax(pair.x, pair.y);
    }
  }
}
