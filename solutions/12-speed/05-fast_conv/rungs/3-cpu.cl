// From 2-rows, for a CPU: each of the outputs is a vector of 16 neighbours, and a work-item walks
// along the whole width of its rows.
#define ROWS 4
#define STRIP 512  // So many outputs of each row are collected before they are stored.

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

// Columns x to x + 15 of row y, with zeros outside the picture.
float16 sixteen_at_border(global const float* in, int x, int y, int width, int height) {
  if (y < 0 || y >= height) return 0.0f;
  if (x >= 0 && x + 16 <= width) return vload16(0, in + y * width + x);
  float pixels[16];
  for (int i = 0; i < 16; ++i) pixels[i] = x + i >= 0 && x + i < width ? in[y * width + x + i] : 0;
  return vload16(0, pixels);
}

void store_at_border(float16 values, global float* to, int count) {
  float lanes[16];
  vstore16(values, 0, lanes);
  for (int i = 0; i < count; ++i) to[i] = lanes[i];
}

// Row j of the window belongs to up to five outputs, each with another weight of the filter's column.
void add_row(float16* sums, float16 pixels, int j, constant float* column) {
#pragma unroll
  for (int y = 0; y < ROWS; ++y) {
    if (j - y >= 0 && j - y < 5) sums[y] += column[(j - y) * 5] * pixels;
  }
}

kernel void convolve(global const float* in, constant float* filter, global float* out, int width,
                     int height) {
  const int top = get_global_id(1) * ROWS;
  for (int left = 0; left < width; left += STRIP) {
    const int right = min(left + STRIP, width);
    float16 strip[ROWS][STRIP / 16];
    for (int x = left; x < right; x += 16) {
      const bool inside = x >= 2 && x + 18 <= width && top >= 2 && top + ROWS + 2 <= height;
      float16 sums[ROWS];
#pragma unroll
      for (int y = 0; y < ROWS; ++y) sums[y] = 0.0f;

#pragma unroll 1  // One column of the filter at a time: its weights and the sums fit into registers.
      for (int i = 0; i < 5; ++i) {
        if (inside) {
#pragma unroll
          for (int j = 0; j < ROWS + 4; ++j)
            add_row(sums, vload16(0, in + (top + j - 2) * width + x + i - 2), j, filter + i);
        } else {
          for (int j = 0; j < ROWS + 4; ++j)
            add_row(sums, sixteen_at_border(in, x + i - 2, top + j - 2, width, height), j,
                    filter + i);
        }
      }
#pragma unroll
      for (int y = 0; y < ROWS; ++y) strip[y][(x - left) / 16] = sums[y];
    }

    // On some CPUs, stores that bypass the caches are slow unless they come in long runs.
    for (int y = 0; y < min(ROWS, height - top); ++y) {
      for (int x = left; x < right; x += 16) {
        const float16 values = strip[y][(x - left) / 16];
        if (x + 16 <= width) {
          stream16(values, out + (top + y) * width + x);
        } else {
          store_at_border(values, out + (top + y) * width + x, width - x);
        }
      }
    }
  }
}
