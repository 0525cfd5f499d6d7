// TODO: write the kernels that spmv_balanced.cpp launches. Their names and parameters are yours.
kernel void short_rows(global const int* row_start, global const int* columns,
                       global const float* values, global const float* x, global float* y,
                       global int* list, int rows) {}
