// out[i] is in[i] minus the lowest of its group's elements. scratch has an int for each sub-group.
kernel void above_lowest(global const int* in, global int* out, local int* scratch, int n) {
  // TODO: find the lowest element of this sub-group, and let one lane put it into scratch.
  // TODO: once all sub-groups have done so, find the lowest of those, and subtract it.
}
