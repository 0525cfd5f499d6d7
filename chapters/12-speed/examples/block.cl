// c = a × b, for square matrices of an even side n. The launch is exactly n / 2 by n / 2.
kernel void block_each(global const float* a, global const float* b, global float* c, int n) {
  const int column = 2 * get_global_id(0);
  const int row = 2 * get_global_id(1);

  float sums[2][2] = {{0.0f}};
  for (int i = 0; i < n; ++i) {
    const float of_a[2] = {a[row * n + i], a[(row + 1) * n + i]};
    const float of_b[2] = {b[i * n + column], b[i * n + column + 1]};
    for (int y = 0; y < 2; ++y) {
      for (int x = 0; x < 2; ++x) sums[y][x] += of_a[y] * of_b[x];
    }
  }

  for (int y = 0; y < 2; ++y) {
    for (int x = 0; x < 2; ++x) c[(row + y) * n + column + x] = sums[y][x];
  }
}
