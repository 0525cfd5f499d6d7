// Chapter 6's kernel: a work-item for each output, with four loads of one float.
kernel void pool(global const float* in, global float* out, int width, int height) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= width / 2 || y >= height / 2) return;

  global const float* top = in + 2 * y * width + 2 * x;
  out[y * (width / 2) + x] = fmax(fmax(top[0], top[1]), fmax(top[width], top[width + 1]));
}
