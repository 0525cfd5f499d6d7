// TODO: write the kernel that fast_pool.cpp launches. Its name and parameters are yours.
kernel void pool(global const float* in, global float* out, int width, int height) {}
