// The height of a curve whose area from x = 0 to 1 is pi.
float curve(float x) {
  return 4.0f / (1.0f + x * x);
}

// partial[g] is the area of group g's strips. The group size is a power of two, and scratch has a
// float for each work-item.
kernel void integrate_pi(global float* partial, local float* scratch, int strips) {
  // TODO: add up the areas of this work-item's strips in a private variable.
  // TODO: add up the group's sums in a tree, and write the result.
}
