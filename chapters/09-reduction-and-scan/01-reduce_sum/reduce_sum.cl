// partial[g] is the sum of group g's elements of in. The group size is a power of two, and scratch
// has an int for each work-item.
kernel void reduce_sum(global const int* in, global int* partial, local int* scratch, int n) {
  // TODO: put this work-item's element into scratch.
  // TODO: fold scratch in half until one value is left, and let one work-item write it.
}
