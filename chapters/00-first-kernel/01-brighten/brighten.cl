// This function runs once for each value of the picture: from 0 (black) to 255 (white).
kernel void brighten(global const uchar* in, global uchar* out, int amount) {
  const int i = get_global_id(0);  // The number of this run: 0, 1, 2, and so on.
  out[i] = in[i];  // TODO: add amount, but do not go above 255.
}
