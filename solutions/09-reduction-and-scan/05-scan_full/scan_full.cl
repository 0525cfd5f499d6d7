// out[i] is the sum of the elements before in[i] in its group, and totals[g] that of all of group
// g's. The group size is a power of two, and scratch has an int for each work-item.
kernel void scan_tiles(global const int* in, global int* out, global int* totals,
                       local int* scratch, int n) {
  // SOLUTION
  const int i = get_global_id(0);
  const int item = get_local_id(0);
  const int size = get_local_size(0);
  const int own = i < n ? in[i] : 0;

  int sum = own;
  for (int gap = 1; gap < size; gap *= 2) {
    scratch[item] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item >= gap) sum += scratch[item - gap];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (i < n) out[i] = sum - own;
  // The last work-item has the total even if it is spare, since spare ones add 0.
  if (item == size - 1) totals[get_group_id(0)] = sum;
  // SKELETON
  //: // TODO: scan as in scan_group, but leave each element out of its own result.
  //: // TODO: let one work-item write the group's total.
  // END
}

// Adds offsets[g] to each of group g's elements of out.
kernel void add_offsets(global int* out, global const int* offsets, int n) {
  // SOLUTION
  const int i = get_global_id(0);
  if (i < n) out[i] += offsets[get_group_id(0)];
  // SKELETON
  //: // TODO: add the group's offset to this work-item's element.
  // END
}
