// Turns rows into columns. in has height rows of width floats, and out has width rows of height.
kernel void transpose(global const float* in, global float* out, int width, int height) {
  // SOLUTION
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= width || y >= height) return;

  // A warp's reads lie side by side, but its writes are a whole row of out apart.
  out[x * height + y] = in[y * width + x];
  // SKELETON
  //: // TODO: copy this work-item's element of in, if it has one, to its place in out.
  // END
}
