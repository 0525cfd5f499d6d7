// in is width × height, and out and argmax are width / window × height / window. One work-item
// writes a window's largest value, and its index in `in`. Of equal values, the lowest index wins.
kernel void pool_argmax(global const float* in, global float* out, global int* argmax, int width,
                        int height, int window) {
  // SOLUTION
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  const int out_width = width / window;
  if (x >= out_width || y >= height / window) return;

  const int corner = y * window * width + x * window;
  int winner = corner;
  float largest = in[corner];
  // The loops visit the indices in increasing order, so with `>` the lowest index wins a tie.
  for (int row = 0; row < window; ++row) {
    for (int column = 0; column < window; ++column) {
      const int i = corner + row * width + column;
      const float value = in[i];
      if (value > largest) {
        largest = value;
        winner = i;
      }
    }
  }
  out[y * out_width + x] = largest;
  argmax[y * out_width + x] = winner;
  // SKELETON
  //: // TODO: search this work-item's window, and write both its largest value and where that is.
  // END
}
