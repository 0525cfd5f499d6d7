// A work-item for each element. Neighbours read along a row, and so they write down a column.
kernel void transpose(global const float* in, global float* out, int width, int height) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x < width && y < height) out[x * height + y] = in[y * width + x];
}
