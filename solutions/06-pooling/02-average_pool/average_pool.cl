// in is width × height. One work-item writes the mean of one window × window square.
// The padding is narrower than the window, so every window holds at least one value of in.
kernel void average_pool(global const float* in, global float* out, int width, int height,
                         int window, int stride, int padding) {
  // SOLUTION
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  const int out_width = (width + 2 * padding - window) / stride + 1;
  const int out_height = (height + 2 * padding - window) / stride + 1;
  if (x >= out_width || y >= out_height) return;

  const int left = x * stride - padding;
  const int top = y * stride - padding;
  float sum = 0.0f;
  int count = 0;
  for (int row = top; row < top + window; ++row) {
    for (int column = left; column < left + window; ++column) {
      if (row < 0 || row >= height || column < 0 || column >= width) continue;
      sum += in[row * width + column];
      ++count;
    }
  }
  out[y * out_width + x] = sum / count;
  // SKELETON
  //: // TODO: compute the output's size, and where this work-item's window starts.
  //: // TODO: write the mean of those of its values that lie inside in.
  // END
}
