// y = A x, for a matrix A in CSR. One work-item writes one element of y.
kernel void spmv_csr(global const int* row_start, global const int* columns,
                     global const float* values, global const float* x, global float* y, int rows) {
  // SOLUTION
  const int row = get_global_id(0);
  if (row >= rows) return;

  const int end = row_start[row + 1];
  float sum = 0.0f;
  for (int k = row_start[row]; k < end; ++k) sum += values[k] * x[columns[k]];
  y[row] = sum;
  // SKELETON
  //: // TODO: add up this row's entries, each multiplied by the element of x at its column.
  // END
}
