// weights[rows][columns]    scales[rows][columns / block]    in[columns]    out[rows]
// Group g computes out[g]. Its size is a power of two, and scratch has a float for each work-item.
kernel void quantised_matvec(global const char* weights, global const half* scales,
                             global const float* in, global float* out, int columns, int block,
                             local float* scratch) {
  // SOLUTION
  const int item = get_local_id(0);
  const int size = get_local_size(0);
  const int row = get_group_id(0);
  const int blocks = columns / block;

  // A weight becomes a float only here, in a register.
  float sum = 0.0f;
  for (int column = item; column < columns; column += size) {
    const float scale = vload_half(row * blocks + column / block, scales);
    sum += scale * weights[row * columns + column] * in[column];
  }

  scratch[item] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int gap = size / 2; gap > 0; gap /= 2) {
    if (item < gap) scratch[item] += scratch[item + gap];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (item == 0) out[row] = scratch[0];
  // SKELETON
  //: // TODO: add up this work-item's part of the row's products.
  //: // TODO: as a group, add up those sums, and let one work-item write the result.
  // END
}
