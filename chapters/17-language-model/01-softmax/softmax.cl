// TODO: helper functions, if you want some, go here.

// Group g turns row g of in into row g of out. The group size is a power of two, and scratch has a
// float for each work-item.
kernel void softmax(global const float* in, global float* out, int columns, local float* scratch) {
  // TODO: as a group, find the row's largest value.
  // TODO: as a group, add up the exponentials.
  // TODO: write this work-item's outputs.
}
