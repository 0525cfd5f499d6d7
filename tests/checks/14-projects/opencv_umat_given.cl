// Stands in for the answer's kernel, with a formula that host code would not hit upon.
kernel void dither(global const uchar* src, int src_step, int src_offset, global uchar* dst,
                   int dst_step, int dst_offset, int rows, int cols) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= cols || y >= rows) return;
  for (int byte = 3 * x; byte < 3 * x + 3; ++byte) {
    dst[dst_offset + y * dst_step + byte] = src[src_offset + y * src_step + byte] + x + 10 * y + 1;
  }
}
