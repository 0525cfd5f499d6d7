// The height of a curve whose area from x = 0 to 1 is pi.
float curve(float x) {
  return 4.0f / (1.0f + x * x);
}

// partial[g] is the area of group g's strips. The group size is a power of two, and scratch has a
// float for each work-item.
kernel void integrate_pi(global float* partial, local float* scratch, int strips) {
  // SOLUTION
  const int item = get_local_id(0);
  const int size = get_local_size(0);
  const int stride = get_global_size(0);
  const float width = 1.0f / strips;

  // Most of the adding happens here, with no barrier and no local memory.
  float heights = 0.0f;
  for (int k = get_global_id(0); k < strips; k += stride) heights += curve((k + 0.5f) * width);
  scratch[item] = heights * width;
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int gap = size / 2; gap > 0; gap /= 2) {
    if (item < gap) scratch[item] += scratch[item + gap];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (item == 0) partial[get_group_id(0)] = scratch[0];
  // SKELETON
  //: // TODO: add up the areas of this work-item's strips in a private variable.
  //: // TODO: add up the group's sums in a tree, and write the result.
  // END
}
