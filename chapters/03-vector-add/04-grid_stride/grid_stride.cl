// a, b and c hold n floats each. The launch may have any number of work-items.
kernel void grid_stride(global const float* a, global const float* b, global float* c, int n) {
  // TODO: add every element that is assigned to this work-item.
}
