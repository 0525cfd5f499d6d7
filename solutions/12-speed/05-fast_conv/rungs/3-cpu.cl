// From 2-rows, for a CPU: each of the outputs is a vector of 16 neighbours, and a work-item walks
// along the whole width of its rows.
#define ROWS 4

// Four pixels of a row from column x on, with zeros outside the picture.
float4 four_at(global const float* row, int x, int width) {
  if (x >= 0 && x + 4 <= width) return vload4(0, row + x);
  float pixels[4];
  for (int i = 0; i < 4; ++i) pixels[i] = x + i >= 0 && x + i < width ? row[x + i] : 0.0f;
  return vload4(0, pixels);
}

float16 sixteen_at(global const float* row, int x, int width) {
  if (x >= 0 && x + 16 <= width) return vload16(0, row + x);
  return (float16)(four_at(row, x, width), four_at(row, x + 4, width), four_at(row, x + 8, width),
                   four_at(row, x + 12, width));
}

kernel void convolve(global const float* in, constant float* filter, global float* out, int width,
                     int height) {
  const int top = get_global_id(1) * ROWS;
  for (int x = 0; x < width; x += 16) {
    float16 sums[ROWS];
#pragma unroll
    for (int y = 0; y < ROWS; ++y) sums[y] = 0.0f;
#pragma unroll
    for (int j = 0; j < ROWS + 4; ++j) {
      if (top + j < 2 || top + j - 2 >= height) continue;
      global const float* row = in + (top + j - 2) * width;
      // The two loads overlap, and the three shifts between them are made of their lanes.
      const float16 a = sixteen_at(row, x - 2, width);
      const float16 e = sixteen_at(row, x + 2, width);
      const float16 b = (float16)(a.s12345678, a.s9abc, a.sdef, e.sc);
      const float16 c = (float16)(a.s23456789, a.sabcd, a.sef, e.scd);
      const float16 d = (float16)(a.s3456789a, a.sbcde, a.sf, e.scde);
#pragma unroll
      for (int y = 0; y < ROWS; ++y) {
        if (j < y || j - y >= 5) continue;
        constant float* w = filter + (j - y) * 5;
        sums[y] = sums[y] + w[0] * a + w[1] * b + w[2] * c + w[3] * d + w[4] * e;
      }
    }
#pragma unroll
    for (int y = 0; y < ROWS; ++y) {
      if (top + y >= height) continue;
      global float* target = out + (top + y) * width + x;
      if (x + 16 <= width) {
        vstore16(sums[y], 0, target);
      } else {
        float lanes[16];
        vstore16(sums[y], 0, lanes);
        for (int i = 0; i < width - x; ++i) target[i] = lanes[i];
      }
    }
  }
}
