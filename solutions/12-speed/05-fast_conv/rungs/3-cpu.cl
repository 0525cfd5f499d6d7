// From 2-rows, for a CPU: each of the outputs is a vector of 16 neighbours, and a work-item walks
// along the whole width of its rows.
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

kernel void convolve(global const float* in, constant float* filter, global float* out, int width,
                     int height) {
  const int top = get_global_id(1) * ROWS;
  for (int x = 0; x < width; x += 16) {
    // Each row of the window is two loads that overlap: from x - 2 on, and from x + 2 on.
    float16 first[ROWS + 4];
    float16 last[ROWS + 4];
    if (x >= 2 && x + 18 <= width && top >= 2 && top + ROWS + 2 <= height) {
#pragma unroll
      for (int j = 0; j < ROWS + 4; ++j) {
        first[j] = vload16(0, in + (top + j - 2) * width + x - 2);
        last[j] = vload16(0, in + (top + j - 2) * width + x + 2);
      }
    } else {
#pragma unroll
      for (int j = 0; j < ROWS + 4; ++j) {
        first[j] = sixteen_at_border(in, x - 2, top + j - 2, width, height);
        last[j] = sixteen_at_border(in, x + 2, top + j - 2, width, height);
      }
    }

#pragma unroll
    for (int y = 0; y < ROWS; ++y) {
      float16 sum = 0.0f;
#pragma unroll
      for (int j = 0; j < 5; ++j) {
        // The three shifts between the two loads are made of their lanes.
        const float16 a = first[y + j];
        const float16 e = last[y + j];
        const float16 b = (float16)(a.s1234, a.s5678, a.s9abc, e.s9abc);
        const float16 c = (float16)(a.s2345, a.s6789, a.sabcd, e.sabcd);
        const float16 d = (float16)(a.s3456, a.s789a, a.sbcde, e.sbcde);
        constant float* w = filter + j * 5;
        sum = sum + w[0] * a + w[1] * b + w[2] * c + w[3] * d + w[4] * e;
      }
      if (top + y >= height) break;
      if (x + 16 <= width) {
        stream16(sum, out + (top + y) * width + x);
      } else {
        store_at_border(sum, out + (top + y) * width + x, width - x);
      }
    }
  }
}
