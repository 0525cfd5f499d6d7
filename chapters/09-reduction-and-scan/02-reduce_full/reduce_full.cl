// partial[g] is the sum of group g's elements of in. The group size need not be a power of two.
// scratch has a float for each work-item.
kernel void sum_groups(global const float* in, global float* partial, local float* scratch, int n) {
  // TODO: add up the group's elements in a tree that can fold an odd number of values.
}
