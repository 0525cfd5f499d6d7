// out[i] is in[i] minus the lowest of its group's elements. scratch has an int for each sub-group.
kernel void above_lowest(global const int* in, global int* out, local int* scratch, int n) {
  // SOLUTION
  const int i = get_global_id(0);
  const uint lane = get_sub_group_local_id();

  // A spare work-item has to take part, so it brings a value that is never the lowest.
  const int mine = i < n ? in[i] : INT_MAX;
  int lowest = sub_group_reduce_min(mine);
  if (lane == 0) scratch[get_sub_group_id()] = lowest;
  barrier(CLK_LOCAL_MEM_FENCE);

  // Each sub-group goes through all of scratch, which may have more elements than it has lanes.
  for (uint s = lane; s < get_num_sub_groups(); s += get_sub_group_size()) {
    lowest = min(lowest, scratch[s]);
  }
  lowest = sub_group_reduce_min(lowest);
  if (i < n) out[i] = mine - lowest;
  // SKELETON
  //: // TODO: find the lowest element of this sub-group, and let one lane put it into scratch.
  //: // TODO: once all sub-groups have done so, find the lowest of those, and subtract it.
  // END
}
