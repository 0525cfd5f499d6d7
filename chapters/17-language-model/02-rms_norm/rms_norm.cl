#define EPSILON 1e-5f
#define MOST_EACH 8  // A row has at most so many columns for each work-item.

// Group g adds row g of update to row g of x, and writes that row, normalised, to out.
// The group size is a power of two, and scratch has a float for each work-item.
kernel void rms_norm(global float* x, global const float* update, global const float* gain,
                     global float* out, int columns, local float* scratch) {
  // TODO: add update to x, and keep this work-item's new values.
  // TODO: as a group, add up their squares.
  // TODO: write out, without reading x again.
}
