int next_of(global const int* in, int i) {
  return in[i + 1];
}
