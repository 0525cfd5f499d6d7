kernel void darken(global const uchar* in, global uchar* out, int amount) {
  const int i = get_global_id(0);
  out[i] = max(in[i] - amount, 0);
}
