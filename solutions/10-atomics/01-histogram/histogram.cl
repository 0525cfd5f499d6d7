// Counts how often each byte occurs among the n in `in`. There are 256 bins, which start at zero.
kernel void histogram(global const uchar* in, global uint* bins, int n) {
  // SOLUTION
  const int i = get_global_id(0);
  if (i >= n) return;

  // Any number of work-items may have this byte, in this group and in others.
  atomic_inc(&bins[in[i]]);
  // SKELETON
  //: // TODO: count this work-item's element in its bin, which others may want at the same time.
  // END
}
