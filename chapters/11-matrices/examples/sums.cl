// Three ways to add up the lines of a square matrix, with a work-item for each line.
#define TILE 32

// A warp's lanes go down neighbouring columns, so each request is for 32 neighbouring floats.
kernel void column_sums(global const float* in, global float* sums, int side) {
  const int column = get_global_id(0);
  if (column >= side) return;

  float sum = 0.0f;
  for (int i = 0; i < side; ++i) sum += in[i * side + column];
  sums[column] = sum;
}

// Each lane goes along a row of its own, so each request is for 32 floats that are a row apart.
kernel void row_sums(global const float* in, global float* sums, int side) {
  const int row = get_global_id(0);
  if (row >= side) return;

  float sum = 0.0f;
  for (int i = 0; i < side; ++i) sum += in[row * side + i];
  sums[row] = sum;
}

// row_sums, with the requests of column_sums. Groups have TILE work-items.
kernel void row_sums_tiled(global const float* in, global float* sums, int side) {
  local float tile[TILE][TILE + 1];
  const int item = get_local_id(0);
  const int top = get_group_id(0) * TILE;

  float sum = 0.0f;
  for (int left = 0; left < side; left += TILE) {
    for (int i = 0; i < TILE; ++i) {
      const bool inside = top + i < side && left + item < side;
      tile[i][item] = inside ? in[(top + i) * side + left + item] : 0.0f;
    }
    barrier(CLK_LOCAL_MEM_FENCE);  // The tile is full.
    for (int i = 0; i < TILE; ++i) sum += tile[item][i];
    barrier(CLK_LOCAL_MEM_FENCE);  // All have read the tile. It may be filled again.
  }
  if (top + item < side) sums[top + item] = sum;
}
