// in is width × height. One work-item writes the mean of one window × window square.
// The padding is narrower than the window, so every window holds at least one value of in.
kernel void average_pool(global const float* in, global float* out, int width, int height,
                         int window, int stride, int padding) {
  // TODO: compute the output's size, and where this work-item's window starts.
  // TODO: write the mean of those of its values that lie inside in.
}
