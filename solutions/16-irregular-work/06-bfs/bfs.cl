// Work-item i follows the edges of frontier[i]. Each vertex whose distance is still -1 gets the
// distance `level`, and is added to next. next_size[0] counts those vertices.
kernel void expand(global const int* edge_start, global const int* targets, global int* distances,
                   global const int* frontier, global int* next, global int* next_size, int size,
                   int level) {
  // SOLUTION
  const int i = get_global_id(0);
  if (i >= size) return;

  const int from = frontier[i];
  const int end = edge_start[from + 1];
  for (int k = edge_start[from]; k < end; ++k) {
    const int to = targets[k];
    // Several edges may lead to this vertex, but only one swap finds the -1.
    if (atomic_cmpxchg(&distances[to], -1, level) == -1) next[atomic_inc(next_size)] = to;
  }
  // SKELETON
  //: // TODO: claim each neighbour that has no distance yet, and add it to the next frontier.
  // END
}
