// Chapter 9's tree: a work-item for each element, and pass after pass until one sum is left.
#define GROUP 256

// Adds up n floats from in[from] on, and writes each group's sum from out[to] on.
kernel void sum_groups(global const float* in, int from, global float* out, int to, int n) {
  local float sums[GROUP];
  const int i = get_global_id(0);
  const int item = get_local_id(0);
  sums[item] = i < n ? in[from + i] : 0.0f;
  for (int step = GROUP / 2; step > 0; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < step) sums[item] += sums[item + step];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (item == 0) out[to + get_group_id(0)] = sums[0];
}
