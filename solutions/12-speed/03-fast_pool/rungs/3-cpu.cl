// From 2-pairs, for a CPU: a work-item walks along a whole row, 16 outputs at a time.

// fmax must also look out for NaN, which costs a CPU more instructions. The values are finite.
float16 larger(float16 a, float16 b) {
  return a > b ? a : b;
}

kernel void pool(global const float* in, global float* out, int width, int height) {
  const int y = get_global_id(1);
  const int outputs = width / 2;
  global const float* top = in + 2 * y * width;
  global const float* bottom = top + width;
  global float* row = out + y * outputs;

  for (int i = 0; i < outputs / 16; ++i) {
    const float16 left = larger(vload16(2 * i, top), vload16(2 * i, bottom));
    const float16 right = larger(vload16(2 * i + 1, top), vload16(2 * i + 1, bottom));
    vstore16(larger((float16)(left.even, right.even), (float16)(left.odd, right.odd)), i, row);
  }
  for (int x = outputs / 16 * 16; x < outputs; ++x) {
    const float2 pair = fmax(vload2(x, top), vload2(x, bottom));
    row[x] = fmax(pair.x, pair.y);
  }
}
