// TODO: write the kernels that fast_reduce.cpp launches. Their names and parameters are yours.
kernel void sum_groups(global const float* in, global float* partial, int n) {}
