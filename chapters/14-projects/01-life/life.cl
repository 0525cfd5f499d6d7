// out is the board one step after in. A cell is 1 if it is alive, and 0 if it is dead. The board
// wraps around at all four edges, and is at least 3×3.
kernel void life_step(global const int* in, global int* out, int width, int height) {
  // TODO: count this cell's live neighbours, and write whether it is alive after the step.
}
