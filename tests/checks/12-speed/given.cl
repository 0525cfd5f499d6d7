// What roofline measures. Its times are played, so it need not make a verdict wait for all steps.
kernel void iterate(global const float* in, global float* out, int n, int steps) {
  const int i = get_global_id(0);
  if (i >= n) return;
  float value = in[i];
  for (int step = 0; step < min(steps, 4); ++step) value = 0.5f * value + 1.0f;
  out[i] = value;
}

// Every candidate of autotune. It doubles its input, but adds `error` to element `odd`, or leaves
// that element out. `scratch` only takes up room.
kernel void twice(global const float* in, global float* out, local float* scratch, int n, int odd,
                  float error, int left_out) {
  const int i = get_global_id(0);
  if (i >= n || (i == odd && left_out)) return;
  out[i] = 2.0f * in[i] + (i == odd ? error : 0.0f);
}
