// The kernels that this chapter's checks hand to host code.

kernel void gemm(global const float* a, global const float* b, global float* c, int m, int n,
                 int k) {
  const int column = get_global_id(0);
  const int row = get_global_id(1);
  if (column >= n || row >= m) return;
  float sum = 0.0f;
  for (int i = 0; i < k; ++i) sum += a[row * k + i] * b[i * n + column];
  c[row * n + column] = sum;
}

// It shifts nothing: each row is its channel's plane, plus the row's number and the width.
kernel void unfold(global const float* in, global float* columns, int width, int height,
                   int channels, int radius) {
  const int pixel = get_global_id(0);
  const int row = get_global_id(1);
  const int pixels = width * height;
  const int places = (2 * radius + 1) * (2 * radius + 1);
  if (pixel >= pixels || row >= channels * places) return;
  columns[row * pixels + pixel] = in[row / places * pixels + pixel] + (row + width);
}

// It counts each word at a place that depends on one of the codes, of which own holds a copy.
kernel void tally(global const uint* words, constant uint* codes, global int* counts, int n, int k,
                  local int* own) {
  for (int c = get_local_id(0); c < k; c += get_local_size(0)) own[c] = codes[c] % 1000;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = get_global_id(0); i < n; i += get_global_size(0))
    atomic_inc(&counts[(words[i] % 1000 + own[i % k]) % k]);
}
