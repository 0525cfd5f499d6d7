// From 1-naive: each work-item first adds many elements in a register, so the tree, with its
// barriers and idle work-items, is paid for once in thousands of elements.
#define GROUP 256

kernel void sum_groups(global const float* in, global float* partial, int n) {
  local float sums[GROUP];
  const int item = get_local_id(0);
  float sum = 0.0f;
  for (int i = get_global_id(0); i < n; i += get_global_size(0)) sum += in[i];
  sums[item] = sum;
  for (int step = GROUP / 2; step > 0; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < step) sums[item] += sums[item + step];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (item == 0) partial[get_group_id(0)] = sums[0];
}
