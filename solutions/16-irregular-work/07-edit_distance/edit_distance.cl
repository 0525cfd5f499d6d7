// table has m + 1 rows of n + 1 cells, in tiles of side × side. Work-item t fills the tile in tile
// row t and tile column diagonal - t. The tiles of the earlier diagonals are filled already.
kernel void fill_tiles(global const char* a, global const char* b, global int* table, int m, int n,
                       int side, int diagonal) {
  // SOLUTION
  const int t = get_global_id(0);
  if (t > diagonal) return;
  const int width = n + 1;
  const int top = t * side;
  const int left = (diagonal - t) * side;

  // For a tile beyond the bottom or the right edge, these loops do nothing.
  for (int row = top; row < min(top + side, m + 1); ++row) {
    for (int column = left; column < min(left + side, width); ++column) {
      const int cell = row * width + column;
      if (row == 0 || column == 0) {
        table[cell] = row + column;
        continue;
      }
      const int deleted = table[cell - width] + 1;
      const int inserted = table[cell - 1] + 1;
      const int replaced = table[cell - width - 1] + (a[row - 1] != b[column - 1]);
      table[cell] = min(min(deleted, inserted), replaced);
    }
  }
  // SKELETON
  //: // TODO: find this work-item's tile, and fill its cells row by row.
  // END
}
