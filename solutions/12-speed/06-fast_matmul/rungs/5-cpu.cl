// From 3-registers, for a CPU: a group is one work-item, whose block of 8 × 32 outputs fills half of
// a core's vector registers. Its tile of b, copied into one piece, stays in the fastest cache.
#define ROWS 8
#define DEPTH 208  // A tile of all the 32 KiB that is portable leaves a driver none for itself.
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

// Asks for 32 floats that will be needed later. PoCL ignores OpenCL's own prefetch().
void fetch_ahead(global const float* from) {
#if defined(__clang__) && defined(__x86_64__)
  for (int i = 0; i <= 32; i += 16) __builtin_prefetch(from + i);
#endif
}

// A work-item for each BLOCK × BLOCK outputs.
kernel void multiply(global const float* a, global const float* b, global float* c, int m, int n,
                     int k) {
  local float16 tile[DEPTH][2];
  const int left = get_global_id(0) * BLOCK;
  const int top = get_global_id(1) * BLOCK;

  for (int start = 0; start < k; start += DEPTH) {
    const int depth = min(DEPTH, k - start);
    for (int x = left; x < min(left + BLOCK, n); x += 32) {
      for (int i = 0; i < depth; ++i) {
        tile[i][0] = load_some(b + (start + i) * n + x, n - x);
        tile[i][1] = load_some(b + (start + i) * n + x + 16, n - x - 16);
      }
      for (int y = top; y < min(top + BLOCK, m); y += ROWS) {
        global const float* rows[ROWS];
        float16 sums[ROWS][2];
#pragma unroll
        for (int r = 0; r < ROWS; ++r) {
          // Below the last row, that row is computed again, and not stored.
          rows[r] = a + min(y + r, m - 1) * k + start;
          sums[r][0] = sums[r][1] = 0.0f;
          fetch_ahead(c + min(y + r, m - 1) * n + x);
        }
#pragma unroll 4
        for (int i = 0; i < depth; ++i) {
          const float16 low = tile[i][0];
          const float16 high = tile[i][1];
#pragma unroll
          for (int r = 0; r < ROWS; ++r) {
            const float from_a = rows[r][i];
            sums[r][0] += from_a * low;
            sums[r][1] += from_a * high;
          }
        }
#pragma unroll
        for (int r = 0; r < ROWS; ++r) {
#pragma unroll
          for (int half_row = 0; half_row < 2; ++half_row) {
            global float* at = c + (y + r) * n + x + 16 * half_row;
            const int count = y + r < m ? n - x - 16 * half_row : 0;
            store_some(sums[r][half_row] + load_some(at, start > 0 ? count : 0), at, count);
          }
        }
      }
    }
  }
}
