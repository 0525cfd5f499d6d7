// The work-items divide n copies of term among themselves, and each adds up its own.
kernel void add_copies(global float* sums, float term, int n) {
  const int stride = get_global_size(0);
  float sum = 0.0f;
  for (int k = get_global_id(0); k < n; k += stride) sum += term;
  sums[get_global_id(0)] = sum;
}
