// From 1-naive: a work-item computes a column of 8 outputs. Their windows overlap, so it loads
// 12 × 5 pixels into registers, where 8 work-items loaded 8 × 25.
#define ROWS 8

kernel void convolve(global const float* in, constant float* filter, global float* out, int width,
                     int height) {
  const int x = get_global_id(0);
  const int top = get_global_id(1) * ROWS;
  if (x >= width) return;

  // Only when its loops are unrolled can an array live in registers.
  float window[ROWS + 4][5];
#pragma unroll
  for (int j = 0; j < ROWS + 4; ++j) {
#pragma unroll
    for (int i = 0; i < 5; ++i) {
      const int column = x + i - 2;
      const int row = top + j - 2;
      const bool inside = column >= 0 && column < width && row >= 0 && row < height;
      window[j][i] = inside ? in[row * width + column] : 0.0f;
    }
  }
#pragma unroll
  for (int y = 0; y < ROWS; ++y) {
    float sum = 0.0f;
#pragma unroll
    for (int tap = 0; tap < 25; ++tap) sum += filter[tap] * window[y + tap / 5][tap % 5];
    if (top + y < height) out[(top + y) * width + x] = sum;
  }
}
