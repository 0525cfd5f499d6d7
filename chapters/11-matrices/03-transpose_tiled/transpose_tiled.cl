#define TILE 16

// transpose, in which a warp both reads and writes along rows. Groups are TILE × TILE.
kernel void transpose_tiled(global const float* in, global float* out, int width, int height) {
  // TODO: declare a tile in local memory, and read the group's block of in into it, row by row.
  // TODO: when all of it is there, write the tile's columns as rows of out.
  // TODO: once that passes, change the tile's layout so that there are no bank conflicts.
}
