// in and out are width × height. filter is square, with 2 * radius + 1 weights in each row.
// One work-item writes one output.
kernel void conv2d(global const float* in, constant float* filter, global float* out, int width,
                   int height, int radius) {
  // SOLUTION
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= width || y >= height) return;

  const int side = 2 * radius + 1;
  float sum = 0.0f;
  for (int j = 0; j < side; ++j) {
    for (int i = 0; i < side; ++i) {
      const int column = x - radius + i;
      const int row = y - radius + j;
      // A pixel outside the image is 0, and would add nothing.
      if (column >= 0 && column < width && row >= 0 && row < height) {
        sum += filter[j * side + i] * in[row * width + column];
      }
    }
  }
  out[y * width + x] = sum;
  // SKELETON
  //: // TODO: centre the filter on this work-item's pixel, and add up each weight times the pixel
  //: // under it. Pixels outside the image count as 0.
  // END
}
