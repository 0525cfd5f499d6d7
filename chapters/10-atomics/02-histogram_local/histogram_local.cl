#define BINS 256

// histogram, in which a group first counts by itself. counts has room for BINS uints.
kernel void histogram_local(global const uchar* in, global uint* bins, local uint* counts, int n) {
  // TODO: clear the group's counts together.
  // TODO: count this work-item's element there.
  // TODO: add the group's counts to bins together, leaving out those that are zero.
}
