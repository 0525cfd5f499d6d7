// Turns rows into columns. in has height rows of width floats, and out has width rows of height.
kernel void transpose(global const float* in, global float* out, int width, int height) {
  // TODO: copy this work-item's element of in, if it has one, to its place in out.
}
