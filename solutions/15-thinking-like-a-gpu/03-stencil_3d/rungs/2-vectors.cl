// From the solution: a work-item computes four points that lie side by side, and reads them as one
// float4. So it asks memory for four times as much at once. The launch stays the same, and so each
// work-item takes only a quarter of the layers.

// Only an aligned address may be read like this: i is a multiple of 4.
float4 four_at(global const float* in, int i) {
  return *(global const float4*)(in + i);
}

// The points from x to x + 3, in the layers from first to end - 1.
void step_four(global const float* restrict in, global float* restrict out, int width, int height,
               int depth, int x, int y, int first, int end, float centre, float side) {
  const int area = width * height;
  int i = first * area + y * width + x;
  float4 previous = first > 0 ? four_at(in, i - area) : 0.0f;
  float4 current = four_at(in, i);
#pragma unroll 1
  for (int z = first; z < end; ++z) {
    const float4 next = z < depth - 1 ? four_at(in, i + area) : 0.0f;
    float4 result = current;
    if (y > 0 && y < height - 1 && z > 0 && z < depth - 1) {
      // Six of the eight neighbours to the left and right are in `current` already.
      const float4 left = (float4)(x > 0 ? in[i - 1] : 0.0f, current.xyz);
      const float4 right = (float4)(current.yzw, x + 4 < width ? in[i + 4] : 0.0f);
      const float4 in_layer = left + right + four_at(in, i - width) + four_at(in, i + width);
      result = centre * current + side * (in_layer + previous + next);
      if (x == 0) result.x = current.x;
      if (x + 4 == width) result.w = current.w;
    }
    *(global float4*)(out + i) = result;
    previous = current;
    current = next;
    i += area;
  }
}

// The solution's own steps, for sizes that 4 does not divide.
void step_one(global const float* in, global float* out, int width, int height, int depth, int x,
              int y, int first, int end, float centre, float side) {
  const int area = width * height;
  const bool at_edge = x == 0 || x == width - 1 || y == 0 || y == height - 1;
  int i = first * area + y * width + x;
  float previous = first > 0 ? in[i - area] : 0.0f;
  float current = in[i];
  for (int z = first; z < end; ++z) {
    const float next = z < depth - 1 ? in[i + area] : 0.0f;
    if (at_edge || z == 0 || z == depth - 1) {
      out[i] = current;
    } else {
      const float in_layer = in[i - 1] + in[i + 1] + in[i - width] + in[i + width];
      out[i] = centre * current + side * (in_layer + previous + next);
    }
    previous = current;
    current = next;
    i += area;
  }
}

kernel void stencil_3d(global const float* restrict in, global float* restrict out, int width,
                       int height, int depth, int layers, float centre, float side) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= width || y >= height) return;

  const int first = get_global_id(2) * layers;
  if (width % 4 != 0 || layers % 4 != 0) {
    step_one(in, out, width, height, depth, x, y, first, min(first + layers, depth), centre, side);
    return;
  }
  // The first quarter of a row's work-items covers the whole row, in the first quarter of the
  // layers. The second takes the next layers, and so on. Neighbours still read neighbouring floats.
  const int start = first + 4 * x / width * (layers / 4);
  const int end = min(start + layers / 4, depth);
  if (start < end)
    step_four(in, out, width, height, depth, 4 * x % width, y, start, end, centre, side);
}
