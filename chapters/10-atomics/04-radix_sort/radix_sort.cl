// The four bits of key from bit number `shift` up: 0 to 15.
uint digit_of(uint key, int shift) {
  return (key >> shift) & 15;
}

// Moves the n keys to out, in the order of their digits. Keys with equal digits keep their order.
// A group's first key with digit d belongs at starts[d * number of groups + group id].
// digits has room for a uint for each work-item of the group.
kernel void scatter_keys(global const uint* in, global const uint* starts, global uint* out,
                         local uint* digits, int n, int shift) {
  // TODO: store this key's digit in `digits`, for the group to read.
  // TODO: count the group's earlier keys with that digit, and store this key after them.
}
