// From 1-naive: a group turns a tile over in local memory, so that it writes along rows too.
#define SIDE 32
#define GROUP_ROWS 8

kernel void transpose(global const float* in, global float* out, int width, int height) {
  local float tile[SIDE][SIDE];
  const int left = get_group_id(0) * SIDE;
  const int top = get_group_id(1) * SIDE;
  const int i = get_local_id(0);

  for (int j = get_local_id(1); j < SIDE; j += GROUP_ROWS) {
    if (left + i < width && top + j < height) tile[j][i] = in[(top + j) * width + left + i];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int j = get_local_id(1); j < SIDE; j += GROUP_ROWS) {
    if (top + i < height && left + j < width) out[(left + j) * height + top + i] = tile[i][j];
  }
}
