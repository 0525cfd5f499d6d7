// out[i] is the sum of in from the start of i's group up to and including in[i]. The group size is
// a power of two, and scratch has an int for each work-item.
kernel void scan_group(global const int* in, global int* out, local int* scratch, int n) {
  // TODO: add what the work-item 1 place to the left has, then 2 places, then 4, and so on.
}
