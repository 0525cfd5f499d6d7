// TODO: write the kernel that fast_conv.cpp launches. Its name and parameters are yours.
kernel void convolve(global const float* in, constant float* filter, global float* out, int width,
                     int height) {}
