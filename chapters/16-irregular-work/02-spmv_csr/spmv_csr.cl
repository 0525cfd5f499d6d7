// y = A x, for a matrix A in CSR. One work-item writes one element of y.
kernel void spmv_csr(global const int* row_start, global const int* columns,
                     global const float* values, global const float* x, global float* y, int rows) {
  // TODO: add up this row's entries, each multiplied by the element of x at its column.
}
