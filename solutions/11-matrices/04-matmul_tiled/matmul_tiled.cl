#define TILE 16

// matmul, in which a group reads its rows of a and its columns of b only once. Groups are
// TILE × TILE.
kernel void matmul_tiled(global const float* a, global const float* b, global float* c, int m,
                         int n, int k) {
  // SOLUTION
  local float a_tile[TILE][TILE];
  local float b_tile[TILE][TILE];
  const int local_x = get_local_id(0);
  const int local_y = get_local_id(1);
  const int column = get_global_id(0);
  const int row = get_global_id(1);

  float sum = 0.0f;
  for (int start = 0; start < k; start += TILE) {
    // Every work-item loads, also one without an output. Zeros add nothing to a sum.
    const int a_column = start + local_x;
    const int b_row = start + local_y;
    a_tile[local_y][local_x] = row < m && a_column < k ? a[row * k + a_column] : 0.0f;
    b_tile[local_y][local_x] = b_row < k && column < n ? b[b_row * n + column] : 0.0f;
    barrier(CLK_LOCAL_MEM_FENCE);

    for (int i = 0; i < TILE; ++i) sum += a_tile[local_y][i] * b_tile[i][local_x];
    // Nobody may load the next tiles while others still read these.
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (row < m && column < n) c[row * n + column] = sum;
  // SKELETON
  //: // TODO: declare a tile of a and a tile of b in local memory.
  //: // TODO: step along k. In each step, fill both tiles together, and add TILE terms to the sum.
  //: // TODO: store the sum, if this work-item has an output.
  // END
}
