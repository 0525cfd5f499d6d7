// From 1-naive: each row of the window is one load, so a warp uses all the bytes that it fetches.
kernel void pool(global const float* in, global float* out, int width, int height) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= width / 2 || y >= height / 2) return;

  global const float* top = in + 2 * y * width;
  const float2 larger = fmax(vload2(x, top), vload2(x, top + width));
  out[y * (width / 2) + x] = fmax(larger.x, larger.y);
}
