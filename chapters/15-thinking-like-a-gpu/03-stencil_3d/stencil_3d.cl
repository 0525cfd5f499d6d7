// An inner point of out is centre times its own value in `in`, plus side times the sum of its six
// neighbours. The border is copied. Work-item (x, y, k) computes `layers` points, from z = k * layers.
kernel void stencil_3d(global const float* in, global float* out, int width, int height, int depth,
                       int layers, float centre, float side) {
  // TODO: go through this work-item's layers, and keep the values that the next layer needs.
}
