// In each of these kernels, tile has a float for each work-item of the group.

// Subtracts the first value of its group from each of n values.
kernel void from_first(global const float* in, global float* out, local float* tile, int n) {
  const int i = get_global_id(0);
  const int item = get_local_id(0);
  tile[item] = i < n ? in[i] : 0.0f;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (i < n) out[i] = tile[item] - tile[0];
}

// Each iteration rotates the group's values one position to the left.
// The launch has exactly one work-item for each value.
kernel void pass_the_parcel(global float* values, local float* tile, int turns) {
  const int item = get_local_id(0);
  const int next = (item + 1) % get_local_size(0);
  float parcel = values[get_global_id(0)];
  for (int turn = 0; turn < turns; ++turn) {
    tile[item] = parcel;
    barrier(CLK_LOCAL_MEM_FENCE);  // All have written, so it is safe to read.
    parcel = tile[next];
    barrier(CLK_LOCAL_MEM_FENCE);  // All have read, so it is safe to write again.
  }
  values[get_global_id(0)] = parcel;
}

// from_first, with the tile filled by one copy. The launch has exactly one work-item per value.
kernel void from_first_by_copy(global const float* in, global float* out, local float* tile) {
  const size_t start = get_group_id(0) * get_local_size(0);
  event_t copied = async_work_group_copy(tile, in + start, get_local_size(0), 0);
  wait_group_events(1, &copied);
  out[get_global_id(0)] = tile[get_local_id(0)] - tile[0];
}
