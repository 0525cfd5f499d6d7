// TODO: write the kernel that fast_transpose.cpp launches. Its name and parameters are yours.
kernel void transpose(global const float* in, global float* out, int width, int height) {}
