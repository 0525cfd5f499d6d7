// Each point reads all its seven values, so a work-item reads most of its own values three times.
kernel void stencil_3d(global const float* in, global float* out, int width, int height, int depth,
                       int layers, float centre, float side) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= width || y >= height) return;

  const int area = width * height;
  const int first = get_global_id(2) * layers;
  const bool at_edge = x == 0 || x == width - 1 || y == 0 || y == height - 1;
  for (int z = first; z < min(first + layers, depth); ++z) {
    const int i = z * area + y * width + x;
    if (at_edge || z == 0 || z == depth - 1) {
      out[i] = in[i];
    } else {
      const float in_layer = in[i - 1] + in[i + 1] + in[i - width] + in[i + width];
      out[i] = centre * in[i] + side * (in_layer + in[i - area] + in[i + area]);
    }
  }
}
