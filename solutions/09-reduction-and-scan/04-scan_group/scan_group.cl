// out[i] is the sum of in from the start of i's group up to and including in[i]. The group size is
// a power of two, and scratch has an int for each work-item.
kernel void scan_group(global const int* in, global int* out, local int* scratch, int n) {
  // SOLUTION
  const int i = get_global_id(0);
  const int item = get_local_id(0);
  const int size = get_local_size(0);

  int sum = i < n ? in[i] : 0;
  for (int gap = 1; gap < size; gap *= 2) {
    scratch[item] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);  // All have written, so it is safe to read.
    if (item >= gap) sum += scratch[item - gap];
    barrier(CLK_LOCAL_MEM_FENCE);  // All have read, so it is safe to write again.
  }
  if (i < n) out[i] = sum;
  // SKELETON
  //: // TODO: add what the work-item 1 place to the left has, then 2 places, then 4, and so on.
  // END
}
