// In both kernels, in and out are width × height, there are 2 * radius + 1 weights, and one
// work-item writes one output.

kernel void blur_rows(global const float* in, constant float* weights, global float* out, int width,
                      int height, int radius) {
  // SOLUTION
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= width || y >= height) return;

  float sum = 0.0f;
  for (int k = -radius; k <= radius; ++k) {
    const int column = clamp(x + k, 0, width - 1);
    sum += weights[radius + k] * in[y * width + column];
  }
  out[y * width + x] = sum;
  // SKELETON
  //: // TODO: apply the weights along this pixel's row, from left to right.
  // END
}

kernel void blur_columns(global const float* in, constant float* weights, global float* out,
                         int width, int height, int radius) {
  // SOLUTION
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= width || y >= height) return;

  float sum = 0.0f;
  for (int k = -radius; k <= radius; ++k) {
    const int row = clamp(y + k, 0, height - 1);
    sum += weights[radius + k] * in[row * width + x];
  }
  out[y * width + x] = sum;
  // SKELETON
  //: // TODO: apply the weights along this pixel's column, from top to bottom.
  // END
}
