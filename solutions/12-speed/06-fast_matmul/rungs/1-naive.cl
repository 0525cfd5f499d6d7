// A work-item for each output: two loads from global memory for every multiply-add.
kernel void multiply(global const float* a, global const float* b, global float* c, int m, int n,
                     int k) {
  const int column = get_global_id(0);
  const int row = get_global_id(1);
  if (column >= n || row >= m) return;

  float sum = 0.0f;
  for (int i = 0; i < k; ++i) sum += a[row * k + i] * b[i * n + column];
  c[row * n + column] = sum;
}
