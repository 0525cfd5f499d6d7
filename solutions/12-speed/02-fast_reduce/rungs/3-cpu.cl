// From 2-many_each, for a CPU: a work-item reads one unbroken stretch, 16 floats at a time. A core
// then walks straight through memory, and needs neither a tree nor a barrier.

// Work-item i adds up the `each` floats from in[i * each] on, or those of them that exist.
kernel void sum_stretches(global const float* in, global float* partial, int n, int each) {
  const int first = get_global_id(0) * each;
  const int count = min(each, n - first);
  global const float* stretch = in + first;

  // Four sums, each over its own quarter: no addition waits for the one before, and the core
  // fetches ahead in four places at once.
  const int quarter = count / 64;
  float16 a = 0.0f, b = 0.0f, c = 0.0f, d = 0.0f;
  for (int i = 0; i < quarter; ++i) {
    a += vload16(i, stretch);
    b += vload16(i + quarter, stretch);
    c += vload16(i + 2 * quarter, stretch);
    d += vload16(i + 3 * quarter, stretch);
  }
  const float16 sixteen = (a + b) + (c + d);
  const float8 eight = sixteen.lo + sixteen.hi;
  const float4 four = eight.lo + eight.hi;
  float sum = (four.x + four.y) + (four.z + four.w);
  for (int i = 64 * quarter; i < count; ++i) sum += stretch[i];
  partial[get_global_id(0)] = sum;
}
