// In both kernels, in and out are width × height, there are 2 * radius + 1 weights, and one
// work-item writes one output.

kernel void blur_rows(global const float* in, constant float* weights, global float* out, int width,
                      int height, int radius) {
  // TODO: apply the weights along this pixel's row, from left to right.
}

kernel void blur_columns(global const float* in, constant float* weights, global float* out,
                         int width, int height, int radius) {
  // TODO: apply the weights along this pixel's column, from top to bottom.
}
