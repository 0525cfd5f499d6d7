// The lesson's tree and scan, with max in place of +. tile has an int for each work-item.

// best[g] is the largest of group g's elements. The group size is a power of two.
kernel void highest(global const int* in, global int* best, local int* tile, int n) {
  const int i = get_global_id(0);
  const int item = get_local_id(0);
  const int size = get_local_size(0);

  tile[item] = i < n ? in[i] : INT_MIN;
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int gap = size / 2; gap > 0; gap /= 2) {
    if (item < gap) tile[item] = max(tile[item], tile[item + gap]);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (item == 0) best[get_group_id(0)] = tile[0];
}

// out[i] is the largest element from the start of i's group up to in[i].
kernel void record_so_far(global const int* in, global int* out, local int* tile, int n) {
  const int i = get_global_id(0);
  const int item = get_local_id(0);
  const int size = get_local_size(0);

  int record = i < n ? in[i] : INT_MIN;
  for (int gap = 1; gap < size; gap *= 2) {
    tile[item] = record;
    barrier(CLK_LOCAL_MEM_FENCE);  // All have written, so it is safe to read.
    if (item >= gap) record = max(record, tile[item - gap]);
    barrier(CLK_LOCAL_MEM_FENCE);  // All have read, so it is safe to write again.
  }
  if (i < n) out[i] = record;
}
