// partial[g] is the sum of group g's elements of in. The group size is a power of two, and scratch
// has an int for each work-item.
kernel void reduce_sum(global const int* in, global int* partial, local int* scratch, int n) {
  // SOLUTION
  const int i = get_global_id(0);
  const int item = get_local_id(0);
  const int size = get_local_size(0);

  // A spare work-item brings a 0, so the tree needs no guards of its own.
  scratch[item] = i < n ? in[i] : 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int gap = size / 2; gap > 0; gap /= 2) {
    if (item < gap) scratch[item] += scratch[item + gap];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (item == 0) partial[get_group_id(0)] = scratch[0];
  // SKELETON
  //: // TODO: put this work-item's element into scratch.
  //: // TODO: fold scratch in half until one value is left, and let one work-item write it.
  // END
}
