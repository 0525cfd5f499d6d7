#define TILE 16

// matmul, in which a group reads its rows of a and its columns of b only once. Groups are
// TILE × TILE.
kernel void matmul_tiled(global const float* a, global const float* b, global float* c, int m,
                         int n, int k) {
  // TODO: declare a tile of a and a tile of b in local memory.
  // TODO: step along k. In each step, fill both tiles together, and add TILE terms to the sum.
  // TODO: store the sum, if this work-item has an output.
}
