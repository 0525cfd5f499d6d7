// Turns each pixel of an image, or of a region of one, into its opposite colour.
kernel void negative(global uchar* image, int step, int offset, int rows, int cols) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= cols || y >= rows) return;

  global uchar* pixel = image + offset + y * step + 3 * x;
  for (int channel = 0; channel < 3; ++channel) pixel[channel] = 255 - pixel[channel];
}
