// Kernels that this chapter's checks hand to host code. The checks define FACTOR and EXTRA, so that
// this file is no answer to an exercise.

// The same parameters as the one below, to tell a result of the device's from one of the host's.
// Like a sum, it does not mind which input comes first.
kernel void doubled_add(global const float* a, global const float* b, global float* c, int n) {
  const int i = get_global_id(0);
  if (i < n) c[i] = 2 * (a[i] + b[i]);
}

kernel void vector_add(global const float* a, global const float* b, global float* c, int n) {
  const int i = get_global_id(0);
  if (i < n) c[i] = FACTOR * (a[i] + b[i]);
}

kernel void saxpy(float alpha, global const float* x, global float* y, int n) {
  const int i = get_global_id(0);
  if (i < n) y[i] = alpha * x[i] + y[i] + EXTRA;
}

// Likewise a stand-in for the kernel above.
kernel void saxpy_plus_one(float alpha, global const float* x, global float* y, int n) {
  const int i = get_global_id(0);
  if (i < n) y[i] = alpha * x[i] + y[i] + 1;
}
