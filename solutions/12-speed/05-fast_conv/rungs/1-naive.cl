// Chapter 7's kernel: a work-item for each output, which tests and loads each of its 25 pixels.
kernel void convolve(global const float* in, constant float* filter, global float* out, int width,
                     int height) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= width || y >= height) return;

  float sum = 0.0f;
  for (int j = 0; j < 5; ++j) {
    for (int i = 0; i < 5; ++i) {
      const int column = x + i - 2;
      const int row = y + j - 2;
      if (column >= 0 && column < width && row >= 0 && row < height)
        sum += filter[j * 5 + i] * in[row * width + column];
    }
  }
  out[y * width + x] = sum;
}
