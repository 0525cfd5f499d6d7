// From 3-registers, for a CPU: a group is one work-item, whose ROWS × WIDE vectors of outputs stay in
// a core's registers. Its tile of b, copied into one piece, stays in the fastest cache.
#if defined(__AVX2__) && !defined(__AVX512F__)  // The registers hold 128 floats, and not 512.
#define ROWS 6
#define WIDE 1
#else
#define ROWS 8
#define WIDE 2
#endif
// A tile of all the 32 KiB that is portable leaves a driver none for itself.
#define DEPTH (WIDE == 1 ? 344 : 208)
#define BLOCK 256

// The first `count` of 16 floats, and zeros after them.
float16 load_some(global const float* from, int count) {
  if (count >= 16) return vload16(0, from);
  float lanes[16];
  for (int i = 0; i < 16; ++i) lanes[i] = i < count ? from[i] : 0.0f;
  return vload16(0, lanes);
}

void store_some(float16 values, global float* to, int count) {
  if (count >= 16) {
    vstore16(values, 0, to);
    return;
  }
  float lanes[16];
  vstore16(values, 0, lanes);
  for (int i = 0; i < count; ++i) to[i] = lanes[i];
}

// Asks for WIDE vectors that will be needed later. PoCL ignores OpenCL's own prefetch().
void fetch_ahead(global const float* from) {
#if defined(__clang__) && defined(__x86_64__)
  for (int i = 0; i <= 16 * WIDE; i += 16) __builtin_prefetch(from + i);
#endif
}

// A work-item for each BLOCK × BLOCK outputs.
kernel void multiply(global const float* a, global const float* b, global float* c, int m, int n,
                     int k) {
  local float16 tile[DEPTH][WIDE];
  const int left = get_global_id(0) * BLOCK;
  const int top = get_global_id(1) * BLOCK;
  const int bottom = min(top + BLOCK, m);

  for (int start = 0; start < k; start += DEPTH) {
    const int depth = min(DEPTH, k - start);
    for (int x = left; x < min(left + BLOCK, n); x += 16 * WIDE) {
      for (int i = 0; i < depth; ++i) {
        fetch_ahead(b + min(start + i + 12, k - 1) * n + x);
#pragma unroll
        for (int v = 0; v < WIDE; ++v)
          tile[i][v] = load_some(b + (start + i) * n + x + 16 * v, n - x - 16 * v);
      }
      for (int y = top; y < bottom; y += ROWS) {
        global const float* rows[ROWS];
        float16 sums[ROWS][WIDE];
#pragma unroll
        for (int r = 0; r < ROWS; ++r) {
          // Below the last row, that row is computed again, and not stored.
          rows[r] = a + min(y + r, m - 1) * k + start;
#pragma unroll
          for (int v = 0; v < WIDE; ++v) sums[r][v] = 0.0f;
          fetch_ahead(c + min(y + r, m - 1) * n + x);
        }
#pragma unroll 4
        for (int i = 0; i < depth; ++i) {
          float16 from_b[WIDE];
#pragma unroll
          for (int v = 0; v < WIDE; ++v) from_b[v] = tile[i][v];
#pragma unroll
          for (int r = 0; r < ROWS; ++r) {
            const float from_a = rows[r][i];
#pragma unroll
            for (int v = 0; v < WIDE; ++v) sums[r][v] += from_a * from_b[v];
          }
        }
#pragma unroll
        for (int r = 0; r < ROWS; ++r) {
#pragma unroll
          for (int v = 0; v < WIDE; ++v) {
            global float* at = c + (y + r) * n + x + 16 * v;
            const int count = y + r < bottom ? n - x - 16 * v : 0;
            store_some(sums[r][v] + load_some(at, start > 0 ? count : 0), at, count);
          }
        }
      }
    }
  }
}
