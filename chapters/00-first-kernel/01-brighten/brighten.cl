// This function runs once for each value of the picture: from 0 (black) to 255 (white).
kernel void brighten(global const uchar* in, global uchar* out, int amount) {
  // i is the number of this run: 0, 1, 2, and so on.
  const int i = get_global_id(0);
  out[i] = in[i];  // TODO: add amount, but do not go above 255.
}
