// columns has a column for each pixel, and a row for each place of the window in each channel.
// One work-item writes one element.
kernel void unfold(global const float* in, global float* columns, int width, int height,
                   int channels, int radius) {
  // TODO: find the channel and the place that this element comes from, and copy it or write 0.
}
