// From 1-naive: a group shares tiles of a and b. The two loads now come from local memory.
#define SIDE 16

kernel void multiply(global const float* a, global const float* b, global float* c, int m, int n,
                     int k) {
  local float a_tile[SIDE][SIDE];
  local float b_tile[SIDE][SIDE];
  const int column = get_global_id(0);
  const int row = get_global_id(1);
  const int x = get_local_id(0);
  const int y = get_local_id(1);

  float sum = 0.0f;
  for (int start = 0; start < k; start += SIDE) {
    a_tile[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0.0f;
    b_tile[y][x] = start + y < k && column < n ? b[(start + y) * n + column] : 0.0f;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = 0; i < SIDE; ++i) sum += a_tile[y][i] * b_tile[i][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (row < m && column < n) c[row * n + column] = sum;
}
