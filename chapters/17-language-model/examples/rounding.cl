// Returns the sum of the group's values to every work-item. The group size is a power of two.
float group_sum(float value, local float* scratch) {
  const int item = get_local_id(0);
  scratch[item] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int gap = get_local_size(0) / 2; gap > 0; gap /= 2) {
    if (item < gap) scratch[item] += scratch[item + gap];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  const float sum = scratch[0];
  barrier(CLK_LOCAL_MEM_FENCE);  // All have read it, so the next call may write to scratch.
  return sum;
}

// Group g writes the variance of row g twice: by an unstable formula, and by a stable one.
kernel void variances(global const float* in, global float2* out, int columns,
                      local float* scratch) {
  const int item = get_local_id(0);
  const int size = get_local_size(0);
  global const float* row = &in[get_group_id(0) * columns];

  float sum = 0.0f;
  for (int i = item; i < columns; i += size) sum += row[i];
  const float mean = group_sum(sum, scratch) / columns;

  float squares = 0.0f;
  float distances = 0.0f;
  for (int i = item; i < columns; i += size) {
    squares += row[i] * row[i];
    distances += (row[i] - mean) * (row[i] - mean);
  }
  const float unstable = group_sum(squares, scratch) / columns - mean * mean;
  const float stable = group_sum(distances, scratch) / columns;
  if (item == 0) out[get_group_id(0)] = (float2)(unstable, stable);
}

#define MOST_EACH 4

// Subtracts its mean from each row, which has at most MOST_EACH columns for each work-item.
kernel void centre(global float* rows, int columns, local float* scratch) {
  const int item = get_local_id(0);
  const int size = get_local_size(0);
  global float* row = &rows[get_group_id(0) * columns];

  float kept[MOST_EACH];
  float sum = 0.0f;
  for (int k = 0; k < MOST_EACH; ++k) {
    const int column = item + k * size;
    kept[k] = column < columns ? row[column] : 0.0f;
    sum += kept[k];
  }
  const float mean = group_sum(sum, scratch) / columns;
  for (int k = 0; k < MOST_EACH; ++k) {
    const int column = item + k * size;
    if (column < columns) row[column] = kept[k] - mean;
  }
}

kernel void through_half(global const float* in, global half* packed, global float* out) {
  const int i = get_global_id(0);
  vstore_half(in[i], i, packed);
  out[i] = vload_half(i, packed);
}
