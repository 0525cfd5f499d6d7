// SOLUTION
// Returns the largest or the sum of the group's values, to every work-item.
float reduce(float value, bool largest, local float* scratch) {
  const int item = get_local_id(0);
  scratch[item] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int gap = get_local_size(0) / 2; gap > 0; gap /= 2) {
    if (item < gap) {
      const float other = scratch[item + gap];
      scratch[item] = largest ? fmax(scratch[item], other) : scratch[item] + other;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  const float result = scratch[0];
  barrier(CLK_LOCAL_MEM_FENCE);  // All have read it, so the next call may write to scratch.
  return result;
}
// SKELETON
//: // TODO: helper functions, if you want some, go here.
// END

// Group g turns row g of in into row g of out. The group size is a power of two, and scratch has a
// float for each work-item.
kernel void softmax(global const float* in, global float* out, int columns, local float* scratch) {
  // SOLUTION
  const int item = get_local_id(0);
  const int size = get_local_size(0);
  global const float* scores = &in[get_group_id(0) * columns];
  global float* shares = &out[get_group_id(0) * columns];

  float largest = -INFINITY;
  for (int i = item; i < columns; i += size) largest = fmax(largest, scores[i]);
  largest = reduce(largest, true, scratch);

  // No exponent is above 0, so nothing overflows. One of them is 0, so the total is at least 1.
  float total = 0.0f;
  for (int i = item; i < columns; i += size) total += exp(scores[i] - largest);
  total = reduce(total, false, scratch);

  for (int i = item; i < columns; i += size) shares[i] = exp(scores[i] - largest) / total;
  // SKELETON
  //: // TODO: as a group, find the row's largest value.
  //: // TODO: as a group, add up the exponentials.
  //: // TODO: write this work-item's outputs.
  // END
}
