// One small kernel for each memory region other than global memory.

constant int kSteps = 10;

// Newton's square root, with its guess in global memory. It is right, but wasteful.
kernel void root_in_global(global const float* in, global float* out, int n) {
  const int i = get_global_id(0);
  if (i >= n) return;
  out[i] = 1.0f;
  for (int step = 0; step < kSteps; ++step) out[i] = 0.5f * (out[i] + in[i] / out[i]);
}

// The same, with its guess in private memory.
kernel void root(global const float* in, global float* out, int n) {
  const int i = get_global_id(0);
  if (i >= n) return;
  const float square = in[i];
  float guess = 1.0f;
  for (int step = 0; step < kSteps; ++step) guess = 0.5f * (guess + square / guess);
  out[i] = guess;
}

// How many coins pay each amount. The table must list the coins from largest to smallest.
kernel void count_coins(global const int* pence, constant int* coins, global int* out, int kinds,
                        int n) {
  const int i = get_global_id(0);
  if (i >= n) return;
  int rest = pence[i];
  int used = 0;
  for (int k = 0; k < kinds; ++k) {
    used += rest / coins[k];
    rest %= coins[k];
  }
  out[i] = used;
}

// Each value minus the mean of its group. tile has a float for each work-item of the group.
kernel void centre(global const float* in, global float* out, local float* tile, int n) {
  const int i = get_global_id(0);
  const int item = get_local_id(0);
  const int size = get_local_size(0);
  const int start = get_group_id(0) * size;
  const int count = min(size, n - start);

  if (i < n) tile[item] = in[i];
  barrier(CLK_LOCAL_MEM_FENCE);

  float sum = 0.0f;
  for (int k = 0; k < count; ++k) sum += tile[k];
  if (i < n) out[i] = tile[item] - sum / count;
}
