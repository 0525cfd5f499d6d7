// The launch may be larger than n.
kernel void scale(global float* values, float factor, int n) {
  const int i = get_global_id(0);
  if (i < n) values[i] *= factor;
}
