// counts[g] is how many of group g's elements are above 0, and starts is the exclusive scan of
// counts. *done starts at 0.
kernel void count_and_scan(global const int* in, global int* counts, global int* starts,
                           global atomic_int* done, int n) {
  // SOLUTION
  local atomic_int own;
  const int i = get_global_id(0);
  const bool first = get_local_id(0) == 0;

  if (first) atomic_init(&own, 0);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (i < n && in[i] > 0) {
    atomic_fetch_add_explicit(&own, 1, memory_order_relaxed, memory_scope_work_group);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (!first) return;

  const int count = atomic_load_explicit(&own, memory_order_relaxed, memory_scope_work_group);
  counts[get_group_id(0)] = count;
  // This releases our count, and acquires those of all the groups that drew a ticket before us.
  const int ticket = atomic_fetch_add_explicit(done, 1, memory_order_acq_rel, memory_scope_device);
  const int groups = get_num_groups(0);
  if (ticket != groups - 1) return;

  int sum = 0;
  for (int g = 0; g < groups; ++g) {
    starts[g] = sum;
    sum += counts[g];
  }
  // SKELETON
  //: // TODO: count this group's elements that are above 0, and let one work-item store the count.
  //: // TODO: let that work-item announce it through `done`, with the right order and scope.
  //: // TODO: in the group that is the last to do so, fill `starts`.
  // END
}
