// weights[rows][columns]    scales[rows][columns / block]    in[columns]    out[rows]
// Group g computes out[g]. Its size is a power of two, and scratch has a float for each work-item.
kernel void quantised_matvec(global const char* weights, global const half* scales,
                             global const float* in, global float* out, int columns, int block,
                             local float* scratch) {
  // TODO: add up this work-item's part of the row's products.
  // TODO: as a group, add up those sums, and let one work-item write the result.
}
