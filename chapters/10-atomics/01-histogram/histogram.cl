// Counts how often each byte occurs among the n in `in`. There are 256 bins, which start at zero.
kernel void histogram(global const uchar* in, global uint* bins, int n) {
  // TODO: count this work-item's element in its bin, which others may want at the same time.
}
