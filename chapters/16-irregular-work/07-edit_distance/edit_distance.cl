// table has m + 1 rows of n + 1 cells, in tiles of side × side. Work-item t fills the tile in tile
// row t and tile column diagonal - t. The tiles of the earlier diagonals are filled already.
kernel void fill_tiles(global const char* a, global const char* b, global int* table, int m, int n,
                       int side, int diagonal) {
  // TODO: find this work-item's tile, and fill its cells row by row.
}
