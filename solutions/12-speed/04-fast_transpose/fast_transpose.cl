// SOLUTION
// From 3-padded, for a GPU: a tile four times as large. Each work-item has 16 loads on their way at
// once, and memory is read and written in longer runs.
#define SIDE 64
#define GROUP_ROWS 4

kernel void transpose(global const float* in, global float* out, int width, int height) {
  local float tile[SIDE][SIDE + 1];
  // Groups that follow each other go down the input, so that they write along the output's rows.
  const int top = get_group_id(0) * SIDE;
  const int left = get_group_id(1) * SIDE;
  const int i = get_local_id(0);

#pragma unroll
  for (int turn = 0; turn < SIDE / GROUP_ROWS; ++turn) {
    const int j = turn * GROUP_ROWS + get_local_id(1);
    tile[j][i] = left + i < width && top + j < height ? in[(top + j) * width + left + i] : 0.0f;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
  for (int turn = 0; turn < SIDE / GROUP_ROWS; ++turn) {
    const int j = turn * GROUP_ROWS + get_local_id(1);
    if (top + i < height && left + j < width) out[(left + j) * height + top + i] = tile[i][j];
  }
}
// SKELETON
//: // TODO: write the kernel that fast_transpose.cpp launches. Its name and parameters are yours.
//: kernel void transpose(global const float* in, global float* out, int width, int height) {}
// END
