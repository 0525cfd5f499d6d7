// From 2-many_each, for a CPU: a work-item reads one unbroken stretch, 16 floats at a time. A core
// then walks straight through memory, and needs neither a tree nor a barrier.

// Work-item i adds up the `each` floats from in[i * each] on, or those of them that exist.
kernel void sum_stretches(global const float* in, global float* partial, int n, int each) {
  const int first = get_global_id(0) * each;
  const int count = min(each, n - first);
  global const float* stretch = in + first;

  // Eight sums, each over its own part: no addition waits for the one before, and the core fetches
  // ahead in eight places at once.
  const int part = count / (8 * 16);
  float16 sums[8] = {0.0f};
  for (int i = 0; i < part; ++i) {
#pragma unroll
    for (int p = 0; p < 8; ++p) sums[p] += vload16(p * part + i, stretch);
  }
  float16 sixteen = 0.0f;
#pragma unroll
  for (int p = 0; p < 8; ++p) sixteen += sums[p];
  const float8 eight = sixteen.lo + sixteen.hi;
  const float4 four = eight.lo + eight.hi;
  float sum = (four.x + four.y) + (four.z + four.w);
  for (int i = 8 * 16 * part; i < count; ++i) sum += stretch[i];
  partial[get_global_id(0)] = sum;
}
