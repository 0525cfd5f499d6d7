// One step of heat on a ring of n cells: each keeps half, and gives a quarter to either neighbour.
kernel void spread(global const float* in, global float* out, int n) {
  const int i = get_global_id(0);
  if (i >= n) return;
  const int left = (i - 1 + n) % n;
  const int right = (i + 1) % n;
  out[i] = 0.25f * in[left] + 0.5f * in[i] + 0.25f * in[right];
}
