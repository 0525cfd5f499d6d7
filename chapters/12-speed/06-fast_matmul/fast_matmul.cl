// TODO: write the kernel that fast_matmul.cpp launches. Its name and parameters are yours.
kernel void multiply(global const float* a, global const float* b, global float* c, int m, int n,
                     int k) {}
