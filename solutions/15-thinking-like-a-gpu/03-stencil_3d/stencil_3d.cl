// An inner point of out is centre times its own value in `in`, plus side times the sum of its six
// neighbours. The border is copied. Work-item (x, y, k) computes `layers` points, from z = k * layers.
kernel void stencil_3d(global const float* in, global float* out, int width, int height, int depth,
                       int layers, float centre, float side) {
  // SOLUTION
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= width || y >= height) return;

  const int area = width * height;
  const int first = get_global_id(2) * layers;
  const int end = min(first + layers, depth);
  const bool at_edge = x == 0 || x == width - 1 || y == 0 || y == height - 1;

  // Each value at this x and y is read once, and used as next, as current and as previous.
  int i = first * area + y * width + x;
  float previous = first > 0 ? in[i - area] : 0.0f;
  float current = in[i];
  for (int z = first; z < end; ++z) {
    const float next = z < depth - 1 ? in[i + area] : 0.0f;
    if (at_edge || z == 0 || z == depth - 1) {
      out[i] = current;
    } else {
      const float in_layer = in[i - 1] + in[i + 1] + in[i - width] + in[i + width];
      out[i] = centre * current + side * (in_layer + previous + next);
    }
    previous = current;
    current = next;
    i += area;
  }
  // SKELETON
  //: // TODO: go through this work-item's layers, and keep the values that the next layer needs.
  // END
}
