// partial[g] is the sum of group g's elements of in. The group size need not be a power of two.
// scratch has a float for each work-item.
kernel void sum_groups(global const float* in, global float* partial, local float* scratch, int n) {
  // SOLUTION
  const int i = get_global_id(0);
  const int item = get_local_id(0);

  scratch[item] = i < n ? in[i] : 0.0f;
  barrier(CLK_LOCAL_MEM_FENCE);

  int count = get_local_size(0);
  while (count > 1) {
    // Rounded up: of an odd count, the middle value has no partner and waits for the next round.
    const int gap = (count + 1) / 2;
    if (item + gap < count) scratch[item] += scratch[item + gap];
    barrier(CLK_LOCAL_MEM_FENCE);
    count = gap;
  }
  if (item == 0) partial[get_group_id(0)] = scratch[0];
  // SKELETON
  //: // TODO: add up the group's elements in a tree that can fold an odd number of values.
  // END
}
