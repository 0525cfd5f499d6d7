// SOLUTION
// From 2-rows, for a GPU: a work-item's block of outputs is four wide, so it shares pixels sideways
// too, and moves them as vectors.
#define ROWS 8

// Columns x - 2 to x + 5 of row y, with zeros outside the picture.
float8 row_at_border(global const float* in, int x, int y, int width, int height) {
  float pixels[8];
#pragma unroll
  for (int i = 0; i < 8; ++i) {
    const int column = x + i - 2;
    const bool inside = column >= 0 && column < width && y >= 0 && y < height;
    pixels[i] = inside ? in[y * width + column] : 0.0f;
  }
  return vload8(0, pixels);
}

kernel void convolve(global const float* in, constant float* filter, global float* out, int width,
                     int height) {
  const int x = get_global_id(0) * 4;
  const int top = get_global_id(1) * ROWS;
  if (x >= width || top >= height) return;
  // A pointer to a vector gives one wide load or store, but only an aligned address may be used so.
  const bool aligned = width % 4 == 0;

  // Only when its loops are unrolled can an array live in registers.
  float8 window[ROWS + 4];
  if (aligned && x >= 2 && x + 6 <= width && top >= 2 && top + ROWS + 2 <= height) {
#pragma unroll
    for (int j = 0; j < ROWS + 4; ++j) {
      global const float* at = in + (top + j - 2) * width + x;
      window[j] = (float8)(*(global const float2*)(at - 2), *(global const float4*)at,
                           *(global const float2*)(at + 4));
    }
  } else {
#pragma unroll
    for (int j = 0; j < ROWS + 4; ++j) window[j] = row_at_border(in, x, top + j - 2, width, height);
  }

#pragma unroll
  for (int y = 0; y < ROWS; ++y) {
    float4 sum = 0.0f;
#pragma unroll
    for (int j = 0; j < 5; ++j) {
      const float8 row = window[y + j];
      constant float* w = filter + j * 5;
      sum = sum + w[0] * row.s0123 + w[1] * row.s1234 + w[2] * row.s2345 + w[3] * row.s3456 +
            w[4] * row.s4567;
    }
    if (top + y >= height) break;
    global float* at = out + (top + y) * width + x;
    if (aligned) {
      *(global float4*)at = sum;
    } else {
      at[0] = sum.x;
      if (x + 1 < width) at[1] = sum.y;
      if (x + 2 < width) at[2] = sum.z;
      if (x + 3 < width) at[3] = sum.w;
    }
  }
}
// SKELETON
//: // TODO: write the kernel that fast_conv.cpp launches. Its name and parameters are yours.
//: kernel void convolve(global const float* in, constant float* filter, global float* out, int width,
//:                      int height) {}
// END
