// From 2-tiles: a work-item keeps 4 × 4 outputs in registers, so 8 loads feed 16 multiply-adds.
#define GROUP 16
#define EACH 4

kernel void multiply(global const float* a, global const float* b, global float* c, int m, int n,
                     int k) {
  local float a_tile[GROUP * EACH][GROUP];
  local float b_tile[GROUP][GROUP * EACH];
  const int x = get_local_id(0);
  const int y = get_local_id(1);
  // A work-item's outputs lie GROUP apart, so that neighbours still touch neighbouring floats.
  const int left = get_group_id(0) * GROUP * EACH + x;
  const int top = get_group_id(1) * GROUP * EACH + y;

  float sums[EACH][EACH] = {{0.0f}};
  for (int start = 0; start < k; start += GROUP) {
    for (int e = 0; e < GROUP * EACH; e += GROUP) {
      a_tile[y + e][x] = top + e < m && start + x < k ? a[(top + e) * k + start + x] : 0.0f;
      b_tile[y][x + e] = start + y < k && left + e < n ? b[(start + y) * n + left + e] : 0.0f;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = 0; i < GROUP; ++i) {
      float from_b[EACH];
      for (int s = 0; s < EACH; ++s) from_b[s] = b_tile[i][x + s * GROUP];
      for (int r = 0; r < EACH; ++r) {
        const float from_a = a_tile[y + r * GROUP][i];
        for (int s = 0; s < EACH; ++s) sums[r][s] += from_a * from_b[s];
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  for (int r = 0; r < EACH; ++r) {
    for (int s = 0; s < EACH; ++s) {
      const int row = top + r * GROUP;
      const int column = left + s * GROUP;
      if (row < m && column < n) c[row * n + column] = sums[r][s];
    }
  }
}
