// columns has a column for each pixel, and a row for each place of the window in each channel.
// One work-item writes one element.
kernel void unfold(global const float* in, global float* columns, int width, int height,
                   int channels, int radius) {
  // SOLUTION
  const int pixel = get_global_id(0);
  const int row = get_global_id(1);
  const int pixels = width * height;
  const int side = 2 * radius + 1;
  if (pixel >= pixels || row >= channels * side * side) return;

  // Neighbouring lanes have neighbouring pixels, so both the read and the write are coalesced.
  const int channel = row / (side * side);
  const int x = pixel % width + row % side - radius;
  const int y = pixel / width + row / side % side - radius;
  const bool inside = x >= 0 && x < width && y >= 0 && y < height;
  columns[row * pixels + pixel] = inside ? in[channel * pixels + y * width + x] : 0.0f;
  // SKELETON
  //: // TODO: find the channel and the place that this element comes from, and copy it or write 0.
  // END
}
