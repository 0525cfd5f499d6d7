#define EPSILON 1e-5f
#define MOST_EACH 8  // A row has at most so many columns for each work-item.

// Group g adds row g of update to row g of x, and writes that row, normalised, to out.
// The group size is a power of two, and scratch has a float for each work-item.
kernel void rms_norm(global float* x, global const float* update, global const float* gain,
                     global float* out, int columns, local float* scratch) {
  // SOLUTION
  const int item = get_local_id(0);
  const int size = get_local_size(0);
  const int row_start = get_group_id(0) * columns;

  // The new values stay in registers until the group knows their factor.
  float kept[MOST_EACH];
  float squares = 0.0f;
  for (int k = 0; k < MOST_EACH; ++k) {
    const int column = item + k * size;
    if (column < columns) {
      kept[k] = x[row_start + column] + update[row_start + column];
      x[row_start + column] = kept[k];
      squares += kept[k] * kept[k];
    }
  }

  scratch[item] = squares;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int gap = size / 2; gap > 0; gap /= 2) {
    if (item < gap) scratch[item] += scratch[item + gap];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  const float factor = rsqrt(scratch[0] / columns + EPSILON);

  for (int k = 0; k < MOST_EACH; ++k) {
    const int column = item + k * size;
    if (column < columns) out[row_start + column] = kept[k] * factor * gain[column];
  }
  // SKELETON
  //: // TODO: add update to x, and keep this work-item's new values.
  //: // TODO: as a group, add up their squares.
  //: // TODO: write out, without reading x again.
  // END
}
