kernel void max_pool(global const float* in, global float* out, int width, int height) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= width / 2 || y >= height / 2) return;
  const int i = 2 * y * width + 2 * x;
  out[y * (width / 2) + x] = fmin(fmin(in[i], in[i + 1]), fmin(in[i + width], in[i + width + 1]));
}
