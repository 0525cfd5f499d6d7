// Adds up each row of a matrix in CSR.
kernel void row_sums(global const int* row_start, global const float* values, global float* sums,
                     int rows) {
  const int row = get_global_id(0);
  if (row >= rows) return;
  float sum = 0.0f;
  for (int k = row_start[row]; k < row_start[row + 1]; ++k) sum += values[k];
  sums[row] = sum;
}
