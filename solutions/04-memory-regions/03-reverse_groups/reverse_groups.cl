// Each group reverses its own part of the n values. tile has an int for each of its work-items.
kernel void reverse_groups(global const int* in, global int* out, local int* tile, int n) {
  // SOLUTION
  const int i = get_global_id(0);
  const int item = get_local_id(0);
  const int size = get_local_size(0);
  const int start = get_group_id(0) * size;
  const int count = min(size, n - start);  // The last group may have fewer values than items.

  if (i < n) tile[item] = in[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (i < n) out[i] = tile[count - 1 - item];
  // SKELETON
  //: // TODO: put your value into the tile, wait for the group, and read your partner's value.
  // END
}
