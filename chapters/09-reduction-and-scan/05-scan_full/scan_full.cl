// out[i] is the sum of the elements before in[i] in its group, and totals[g] that of all of group
// g's. The group size is a power of two, and scratch has an int for each work-item.
kernel void scan_tiles(global const int* in, global int* out, global int* totals,
                       local int* scratch, int n) {
  // TODO: scan as in scan_group, but leave each element out of its own result.
  // TODO: let one work-item write the group's total.
}

// Adds offsets[g] to each of group g's elements of out.
kernel void add_offsets(global int* out, global const int* offsets, int n) {
  // TODO: add the group's offset to this work-item's element.
}
