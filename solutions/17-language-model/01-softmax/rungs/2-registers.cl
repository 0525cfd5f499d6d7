// From the solution: the row stays in registers between the three steps.
#define KEPT 16

// The largest of the group's values, or their sum. Every work-item gets the result.
float combine(float value, bool largest, local float* scratch) {
  const int item = get_local_id(0);
  scratch[item] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int apart = get_local_size(0) / 2; apart > 0; apart /= 2) {
    if (item < apart) {
      const float other = scratch[item + apart];
      scratch[item] = largest ? fmax(scratch[item], other) : scratch[item] + other;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  const float result = scratch[0];
  // Nobody may use the scratch again until everybody has read the result.
  barrier(CLK_LOCAL_MEM_FENCE);
  return result;
}

// A work-item keeps its first KEPT values in registers, so a row of up to KEPT * size columns is read
// only once. The rest of a longer row is read again in each of the three steps.
kernel void softmax(global const float* in, global float* out, int columns, local float* scratch) {
  const int item = get_local_id(0);
  const int size = get_local_size(0);
  const int rest = item + KEPT * size;
  in += get_group_id(0) * columns;
  out += get_group_id(0) * columns;

  // A column beyond the row gets -INFINITY, which changes neither the maximum nor the sum.
  float kept[KEPT];
  float top = -INFINITY;
#pragma unroll
  for (int i = 0; i < KEPT; ++i) {
    const int column = item + i * size;
    kept[i] = column < columns ? in[column] : -INFINITY;
    top = fmax(top, kept[i]);
  }
  for (int column = rest; column < columns; column += size) top = fmax(top, in[column]);
  top = combine(top, true, scratch);

  // With the maximum subtracted, no exponential can overflow.
  float sum = 0.0f;
#pragma unroll
  for (int i = 0; i < KEPT; ++i) {
    kept[i] = exp(kept[i] - top);
    sum += kept[i];
  }
  for (int column = rest; column < columns; column += size) sum += exp(in[column] - top);
  const float scale = 1.0f / combine(sum, false, scratch);

#pragma unroll
  for (int i = 0; i < KEPT; ++i) {
    const int column = item + i * size;
    if (column < columns) out[column] = kept[i] * scale;
  }
  for (int column = rest; column < columns; column += size)
    out[column] = exp(in[column] - top) * scale;
}
