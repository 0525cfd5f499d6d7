// SOLUTION
// From 2-many_each, for a GPU: each load fetches four floats, which keeps more bytes on their way
// from memory.
#define GROUP 256

kernel void sum_groups(global const float* in, global float* partial, int n) {
  local float sums[GROUP];
  const int id = get_global_id(0);
  const int item = get_local_id(0);

  // A buffer's start is aligned for every vector type, so it may be read as an array of float4.
  global const float4* fours = (global const float4*)in;
  float4 sum = 0.0f;
  for (int i = id; i < n / 4; i += get_global_size(0)) sum += fours[i];
  const float tail = id < n % 4 ? in[n / 4 * 4 + id] : 0.0f;

  sums[item] = (sum.x + sum.y) + (sum.z + sum.w) + tail;
  for (int step = GROUP / 2; step > 0; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < step) sums[item] += sums[item + step];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (item == 0) partial[get_group_id(0)] = sums[0];
}
// SKELETON
//: // TODO: write the kernels that fast_reduce.cpp launches. Their names and parameters are yours.
//: kernel void sum_groups(global const float* in, global float* partial, int n) {}
// END
