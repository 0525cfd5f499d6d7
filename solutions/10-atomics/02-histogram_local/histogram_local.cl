#define BINS 256

// histogram, in which a group first counts by itself. counts has room for BINS uints.
kernel void histogram_local(global const uchar* in, global uint* bins, local uint* counts, int n) {
  // SOLUTION
  const int i = get_global_id(0);
  const int item = get_local_id(0);
  const int group_size = get_local_size(0);

  for (int bin = item; bin < BINS; bin += group_size) counts[bin] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  if (i < n) atomic_inc(&counts[in[i]]);
  barrier(CLK_LOCAL_MEM_FENCE);

  // Within the group a bin now has one work-item, but other groups add to it too.
  for (int bin = item; bin < BINS; bin += group_size) {
    if (counts[bin] > 0) atomic_add(&bins[bin], counts[bin]);
  }
  // SKELETON
  //: // TODO: clear the group's counts together.
  //: // TODO: count this work-item's element there.
  //: // TODO: add the group's counts to bins together, leaving out those that are zero.
  // END
}
