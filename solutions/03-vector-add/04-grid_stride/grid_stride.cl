// a, b and c hold n floats each. The launch may have any number of work-items.
kernel void grid_stride(global const float* a, global const float* b, global float* c, int n) {
  // SOLUTION
  const int stride = get_global_size(0);
  for (int i = get_global_id(0); i < n; i += stride) c[i] = a[i] + b[i];
  // SKELETON
  //: // TODO: add every element that is assigned to this work-item.
  // END
}
