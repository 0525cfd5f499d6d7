// From 2-tile, for a CPU: the tile is 16 vectors in one work-item's registers, not local memory.
#define SIDE 16
// Long runs, on few enough pages for the core to remember them all.
#define BLOCK 1024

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

// Dealing the even lanes of each pair of rows to the upper half, and the odd lanes to the lower,
// moves one bit of a float's column number into its row number. Four deals move all four.
void transpose_tile(global const float* in, int width, float16* rows) {
#pragma unroll
  for (int j = 0; j < SIDE; ++j) rows[j] = vload16(0, in + j * width);
#pragma unroll
  for (int deal = 0; deal < 4; ++deal) {
    float16 dealt[SIDE];
#pragma unroll
    for (int j = 0; j < SIDE / 2; ++j) {
      dealt[j] = (float16)(rows[2 * j].even, rows[2 * j + 1].even);
      dealt[j + SIDE / 2] = (float16)(rows[2 * j].odd, rows[2 * j + 1].odd);
    }
#pragma unroll
    for (int j = 0; j < SIDE; ++j) rows[j] = dealt[j];
  }
#if defined(__clang__) && defined(__x86_64__)
  // These are more rows than a core fetches ahead by itself. PoCL ignores OpenCL's own prefetch().
  for (int j = 0; j < SIDE; ++j) __builtin_prefetch(in + j * width + 2 * SIDE, 0, 2);
#endif
}

// A work-item for each BLOCK × BLOCK floats.
kernel void transpose(global const float* in, global float* out, int width, int height) {
  const int left = get_global_id(0) * BLOCK;
  const int top = get_global_id(1) * BLOCK;
  for (int y = top; y < min(top + BLOCK, height); y += 2 * SIDE) {
    for (int x = left; x < min(left + BLOCK, width); x += SIDE) {
      if (x + SIDE <= width && y + 2 * SIDE <= height) {
        // With two tiles, a row of out gets 128 bytes at once. Memory takes that faster than 64.
        float16 upper[SIDE], lower[SIDE];
        transpose_tile(in + y * width + x, width, upper);
        transpose_tile(in + (y + SIDE) * width + x, width, lower);
        for (int i = 0; i < SIDE; ++i) {
          stream16(upper[i], out + (x + i) * height + y);
          stream16(lower[i], out + (x + i) * height + y + SIDE);
        }
        continue;
      }
      for (int i = x; i < min(x + SIDE, width); ++i) {
        for (int j = y; j < min(y + 2 * SIDE, height); ++j) out[i * height + j] = in[j * width + i];
      }
    }
  }
}
