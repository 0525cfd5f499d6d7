// a, b and c hold n floats each. There is a work-item for every four, and perhaps a few more.
kernel void add_float4(global const float* a, global const float* b, global float* c, int n) {
  // SOLUTION
  const int item = get_global_id(0);
  const int first = 4 * item;
  if (first + 4 <= n) {
    vstore4(vload4(item, a) + vload4(item, b), item, c);
  } else {
    // The tail has up to three elements. For work-items beyond it, this loop never starts.
    for (int i = first; i < n; ++i) c[i] = a[i] + b[i];
  }
  // SKELETON
  //: // TODO: add this work-item's four elements as one float4, or one by one if there are fewer.
  // END
}
