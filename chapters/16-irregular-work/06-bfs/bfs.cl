// Work-item i follows the edges of frontier[i]. Each vertex whose distance is still -1 gets the
// distance `level`, and is added to next. next_size[0] counts those vertices.
kernel void expand(global const int* edge_start, global const int* targets, global int* distances,
                   global const int* frontier, global int* next, global int* next_size, int size,
                   int level) {
  // TODO: claim each neighbour that has no distance yet, and add it to the next frontier.
}
