// counts[g] is how many of group g's elements are above 0, and starts is the exclusive scan of
// counts. *done starts at 0.
kernel void count_and_scan(global const int* in, global int* counts, global int* starts,
                           global atomic_int* done, int n) {
  // TODO: count this group's elements that are above 0, and let one work-item store the count.
  // TODO: let that work-item announce it through `done`, with the right order and scope.
  // TODO: in the group that is the last to do so, fill `starts`.
}
