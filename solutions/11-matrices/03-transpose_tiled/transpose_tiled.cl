#define TILE 16

// transpose, in which a warp both reads and writes along rows. Groups are TILE × TILE.
kernel void transpose_tiled(global const float* in, global float* out, int width, int height) {
  // SOLUTION
  // Row r of the tile is rotated by r places, which spreads each column over the banks.
  local float tile[TILE][TILE];
  const int local_x = get_local_id(0);
  const int local_y = get_local_id(1);
  const int rotated = (local_x + local_y) % TILE;
  // Where in the input the group's block lies.
  const int left = get_group_id(0) * TILE;
  const int top = get_group_id(1) * TILE;

  const int in_x = left + local_x;
  const int in_y = top + local_y;
  if (in_x < width && in_y < height) tile[local_y][rotated] = in[in_y * width + in_x];
  barrier(CLK_LOCAL_MEM_FENCE);

  // The block's corner is transposed, but local_x still runs along a row.
  const int out_x = top + local_x;
  const int out_y = left + local_y;
  if (out_x < height && out_y < width) out[out_y * height + out_x] = tile[local_x][rotated];
  // SKELETON
  //: // TODO: declare a tile in local memory, and read the group's block of in into it, row by row.
  //: // TODO: when all of it is there, write the tile's columns as rows of out.
  //: // TODO: once that passes, change the tile's layout so that there are no bank conflicts.
  // END
}
