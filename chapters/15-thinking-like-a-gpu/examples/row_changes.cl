// How much each pixel differs from the one above it. Above row 0 there are zeros.
// Work-item (x, k) computes `rows` pixels of column x, from row k * rows on.
kernel void row_changes(global const float* in, global float* out, int width, int height,
                        int rows) {
  const int x = get_global_id(0);
  const int first = get_global_id(1) * rows;
  if (x >= width || first >= height) return;

  float above = first > 0 ? in[(first - 1) * width + x] : 0.0f;
  for (int y = first; y < min(first + rows, height); ++y) {
    const float here = in[y * width + x];
    out[y * width + x] = here - above;
    above = here;
  }
}
