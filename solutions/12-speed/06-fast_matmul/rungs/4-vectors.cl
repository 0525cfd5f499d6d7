// From 3-registers: every load moves four floats, which pays for 8 × 8 outputs in registers. Four
// loads now feed 64 multiply-adds.
#define SIDE 128
#define DEPTH 8

// Four floats of a matrix's row, with zeros outside it. `column` is a multiple of 4.
float4 load4(global const float* matrix, int row, int column, int rows, int columns) {
  if (row >= rows || column >= columns) return 0.0f;
  global const float* at = matrix + row * columns + column;
  // A pointer to a vector gives one wide load, but only an aligned address may be used so.
  if (columns % 4 == 0) return *(global const float4*)at;
  const int left = columns - column;
  return (float4)(at[0], left > 1 ? at[1] : 0.0f, left > 2 ? at[2] : 0.0f, left > 3 ? at[3] : 0.0f);
}

void store4(float4 values, global float* matrix, int row, int column, int rows, int columns) {
  if (row >= rows || column >= columns) return;
  global float* at = matrix + row * columns + column;
  if (columns % 4 == 0) {
    *(global float4*)at = values;
    return;
  }
  at[0] = values.x;
  if (column + 1 < columns) at[1] = values.y;
  if (column + 2 < columns) at[2] = values.z;
  if (column + 3 < columns) at[3] = values.w;
}

// A group of 16 × 16 computes SIDE × SIDE outputs. A work-item has a 4 × 4 block in each quarter.
kernel __attribute__((reqd_work_group_size(16, 16, 1))) void multiply(global const float* a,
                                                                      global const float* b,
                                                                      global float* c, int m, int n,
                                                                      int k) {
  // a's tile is stored transposed, so that four rows are one load. Its padding parts the banks.
  local float4 a_tile[DEPTH][SIDE / 4 + 1];
  local float4 b_tile[DEPTH][SIDE / 4];
  const int x = get_local_id(0);
  const int y = get_local_id(1);
  const int left = get_group_id(0) * SIDE;
  const int top = get_group_id(1) * SIDE;
  // Each work-item fetches four floats of each tile.
  const int item = y * 16 + x;
  const int a_row = item / 2, a_column = item % 2 * 4;
  const int b_row = item / 32, b_column = item % 32 * 4;

  float8 sums[8];
#pragma unroll
  for (int r = 0; r < 8; ++r) sums[r] = 0.0f;
  for (int start = 0; start < k; start += DEPTH) {
    const float4 next_a = load4(a, top + a_row, start + a_column, m, k);
    const float4 next_b = load4(b, start + b_row, left + b_column, k, n);
    ((local float*)a_tile[a_column])[a_row] = next_a.x;
    ((local float*)a_tile[a_column + 1])[a_row] = next_a.y;
    ((local float*)a_tile[a_column + 2])[a_row] = next_a.z;
    ((local float*)a_tile[a_column + 3])[a_row] = next_a.w;
    b_tile[b_row][b_column / 4] = next_b;
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (int i = 0; i < DEPTH; ++i) {
      const float8 from_a = (float8)(a_tile[i][y], a_tile[i][y + 16]);
      const float8 from_b = (float8)(b_tile[i][x], b_tile[i][x + 16]);
      sums[0] += from_a.s0 * from_b;
      sums[1] += from_a.s1 * from_b;
      sums[2] += from_a.s2 * from_b;
      sums[3] += from_a.s3 * from_b;
      sums[4] += from_a.s4 * from_b;
      sums[5] += from_a.s5 * from_b;
      sums[6] += from_a.s6 * from_b;
      sums[7] += from_a.s7 * from_b;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
#pragma unroll
  for (int r = 0; r < 8; ++r) {
    const int row = top + r / 4 * (SIDE / 2) + 4 * y + r % 4;
    store4(sums[r].lo, c, row, left + 4 * x, m, n);
    store4(sums[r].hi, c, row, left + SIDE / 2 + 4 * x, m, n);
  }
}
