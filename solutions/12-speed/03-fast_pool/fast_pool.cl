// SOLUTION
// From 2-pairs, for a GPU: a work-item writes two outputs, from two loads of four floats.
kernel void pool(global const float* in, global float* out, int width, int height) {
  const int i = get_global_id(0);
  const int y = get_global_id(1);
  const int outputs = width / 2;
  if (2 * i >= outputs || y >= height / 2) return;

  global const float* top = in + 2 * y * width;
  global float* row = out + y * outputs;
  if (2 * i + 1 < outputs) {
    const float4 larger = fmax(vload4(i, top), vload4(i, top + width));
    vstore2(fmax(larger.even, larger.odd), i, row);
  } else {
    const float2 larger = fmax(vload2(2 * i, top), vload2(2 * i, top + width));
    row[2 * i] = fmax(larger.x, larger.y);
  }
}
// SKELETON
//: // TODO: write the kernel that fast_pool.cpp launches. Its name and parameters are yours.
//: kernel void pool(global const float* in, global float* out, int width, int height) {}
// END
