// Two kernels that do the same: one long job for the even elements, and another for the odd ones.
// The group size must be even.

float shrink(float value) {
  for (int step = 0; step < 100; ++step) value = 0.99f * value;
  return value;
}

float grow(float value) {
  for (int step = 0; step < 100; ++step) value = value + 0.01f;
  return value;
}

// Every warp runs both jobs.
kernel void alternating(global const float* in, global float* out, int n) {
  const int i = get_global_id(0);
  if (i < n) out[i] = i % 2 == 0 ? shrink(in[i]) : grow(in[i]);
}

// The first half of a group takes its even elements, and the second half its odd ones.
kernel void regrouped(global const float* in, global float* out, int n) {
  const int item = get_local_id(0);
  const int pairs = get_local_size(0) / 2;
  const int place = item < pairs ? 2 * item : 2 * (item - pairs) + 1;
  const int i = get_group_id(0) * get_local_size(0) + place;
  if (i < n) out[i] = i % 2 == 0 ? shrink(in[i]) : grow(in[i]);
}
