// One work-item of each group goes through the row three times, and the others do nothing.
kernel void softmax(global const float* in, global float* out, int columns, local float* scratch) {
  if (get_local_id(0) != 0) return;
  global const float* scores = &in[get_group_id(0) * columns];
  global float* shares = &out[get_group_id(0) * columns];

  float largest = -INFINITY;
  for (int i = 0; i < columns; ++i) largest = fmax(largest, scores[i]);
  float total = 0.0f;
  for (int i = 0; i < columns; ++i) total += exp(scores[i] - largest);
  for (int i = 0; i < columns; ++i) shares[i] = exp(scores[i] - largest) / total;
}
