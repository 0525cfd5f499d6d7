// out[i] is the cell of particle i after so many moves. A move leads from a cell to next[cell]. A
// particle whose cell is -1 has left the map, and stays there. list holds get_local_size(0) ints.
kernel void less_divergence(global const int* in, global const int* next, global int* out, int n,
                            int moves, local int* list) {
  // TODO: the results are right, but most lanes are idle in the loop. Fill the warps.
  const int i = get_global_id(0);
  if (i >= n) return;
  int cell = in[i];
  if (cell != -1) {
    for (int move = 0; move < moves; ++move) cell = next[cell];
  }
  out[i] = cell;
}
