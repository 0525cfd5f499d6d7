// Adds value to *sum, while other work-items may be doing the same.
void add_atomically(volatile global float* sum, float value) {
  // SOLUTION
  volatile global uint* bits = (volatile global uint*)sum;
  uint found = atomic_or(bits, 0);  // Reads, and changes nothing.
  uint expected;
  do {
    expected = found;
    const uint wanted = as_uint(as_float(expected) + value);
    found = atomic_cmpxchg(bits, expected, wanted);
  } while (found != expected);  // Another work-item got in first.
  // SKELETON
  //: // TODO: work out the new sum from the old one, and swap it in if the old one is still there.
  //: // TODO: if it is not, try again.
  // END
}

// Each of the n values in `in` goes to the sum that its key names.
kernel void atomic_float_add(global const float* in, global const int* keys, global float* sums,
                             int n) {
  const int i = get_global_id(0);
  if (i < n) add_atomically(&sums[keys[i]], in[i]);
}
