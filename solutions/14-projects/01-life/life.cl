// out is the board one step after in. A cell is 1 if it is alive, and 0 if it is dead. The board
// wraps around at all four edges, and is at least 3×3.
kernel void life_step(global const int* in, global int* out, int width, int height) {
  // SOLUTION
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= width || y >= height) return;

  int neighbours = 0;
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx) {
      // A whole side is added first, because -1 % width is -1.
      const int column = (x + dx + width) % width;
      const int row = (y + dy + height) % height;
      if (dx != 0 || dy != 0) neighbours += in[row * width + column];
    }
  }
  const int alive = in[y * width + x];
  out[y * width + x] = neighbours == 3 || (alive && neighbours == 2);
  // SKELETON
  //: // TODO: count this cell's live neighbours, and write whether it is alive after the step.
  // END
}
